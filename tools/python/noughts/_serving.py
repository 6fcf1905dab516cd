"""Answers the core's requests for a callable, as the command's adapter does for a file."""

from __future__ import annotations

import contextlib
import dis
import functools
import inspect
import json
import keyword
import sys
import types
from typing import Any, Callable, Iterator, Sequence

from . import _core

# A function with one of these names would be hidden in its own call.
CALL_VARIABLES = ("self", "board", "player", "row", "col", "cell", "rows", "cols", "k", "symbols")
# An answer that starts with this is an exception.
RAISED = "\x15"


@functools.lru_cache(maxsize=None)
def _adapter() -> Any:
    """The command's own code for building boards and reading answers."""
    for part in ("stand_ins", "loading", "boards", "survey", "serving"):
        name = "noughts_" + part
        sys.modules[name] = module = types.ModuleType(name)
        exec(compile(_core.adapter(name + ".py"), name + ".py", "exec"), vars(module))
    return module


def _values_read(function: Any, seen: set[Any]) -> Iterator[tuple[Any, bool]]:
    """The constants and outer variables of a function and its helpers, and if each is compared."""
    function = inspect.unwrap(getattr(function, "func", function))
    function = getattr(function, "__func__", function)
    if not isinstance(function, types.FunctionType) or function in seen or len(seen) > 20:
        return
    seen.add(function)
    scope = dict(function.__globals__)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        with contextlib.suppress(ValueError):
            scope[name] = cell.cell_contents
    codes = [function.__code__]
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, types.CodeType)]
        steps = list(dis.get_instructions(code))
        for step, after in zip(steps, steps[1:]):
            if step.opname in ("LOAD_GLOBAL", "LOAD_DEREF") and step.argval in scope:
                yield scope[step.argval], True
                yield from _values_read(scope[step.argval], seen)
            elif step.opname == "LOAD_CONST":
                several = isinstance(step.argval, (tuple, frozenset))
                for value in step.argval if several else [step.argval]:
                    yield value, after.opname in ("COMPARE_OP", "CONTAINS_OP")


def _parameters(function: Callable[..., Any]) -> list[dict[str, Any]]:
    try:
        declared = inspect.signature(function).parameters.values()
    except ValueError:
        return [{"name": "board", "optional": False}]
    listed = [{"name": each.name, "optional": each.default is not each.empty}
              for each in declared if each.kind <= each.POSITIONAL_OR_KEYWORD]
    return listed or [{"name": "board", "optional": False}]


class Server:
    def __init__(self, function: Callable[..., Any], game: _core.Game,
                 symbols: Sequence[Any] | None) -> None:
        name = getattr(function, "__name__", "")
        usable = name.isidentifier() and not keyword.iskeyword(name) and name not in CALL_VARIABLES
        self.name = name if usable else "function"
        self.exception = ""  # The first that a call raised.
        self.answered = False
        self._function = function
        self._task = {"rows": game.rows, "cols": game.cols, "k": game.k}
        self._scope = {self.name: function, "symbols": symbols}
        self._caller: Any = None

    def _facts(self) -> dict[str, Any]:
        read = list(_values_read(self._function, set()))
        texts = [(f"'{value}'", compared) for value, compared in read
                 if isinstance(value, str) and len(value) <= 5]
        return {
            "callees": [self.name], "params": _parameters(self._function), "own": None,
            "trouble": "", "board_in": [], "player_in": [], "marks": [],
            "literals": list(dict.fromkeys(text for text, _ in texts)),
            "compared": [text for text, compared in texts if compared],
            "numpy": "numpy" in sys.modules,
        }

    def _replies(self, requests: list[str]) -> Iterator[str]:
        for request in requests:
            if request == "?":
                yield json.dumps(self._facts())
            elif request[0] == "=":
                self._caller = _adapter().Caller(self._task, self._scope, json.loads(request[1:]))
            elif request[0] == "$":
                yield self._caller.show(request[1:])
            else:
                answer = self._caller.answer(request)
                if answer[:1] != RAISED:
                    self.answered = True
                elif not self.exception:
                    self.exception = answer[1:]
                yield answer

    def serve(self, requests: bytes) -> bytes:
        with contextlib.redirect_stdout(_adapter().stand_ins.Screen()):
            replies = list(self._replies(requests.decode().split("\n")[:-1]))
        return "".join(each.replace("\n", " ") + "\n" for each in replies).encode(errors="replace")
