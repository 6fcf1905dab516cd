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
CALL_VARIABLES = (
    "board player row col cell ply stones x_stones o_stones rows cols k symbols".split())
# An answer that starts with one of these is an exception.
RAISED = ("\x15", "\x16", "\x17", "\x18")


@functools.lru_cache(maxsize=None)
def adapter() -> Any:
    """The command's own code for building boards and reading answers."""
    for name in ("noughts_agents", "noughts_outside", "noughts_calling"):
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


class Server:
    def __init__(self, function: Callable[..., Any], game: _core.Game,
                 symbols: Sequence[Any] | None) -> None:
        name = getattr(function, "__name__", "")
        usable = name.isidentifier() and not keyword.iskeyword(name) and name not in CALL_VARIABLES
        self.name = name if usable else "function"
        self.exception = ""  # The first that a call raised.
        self.answered = False
        self._function = function
        self._context = adapter().Context({self.name: function, "symbols": symbols},
                                          (game.layers * game.rows, game.cols, game.k or 0))
        self._caller: Any = None

    def _unit(self) -> dict[str, Any]:
        texts = [(f"'{value}'", compared) for value, compared in _values_read(self._function, set())
                 if isinstance(value, str) and len(value) <= 5]
        return {"role": "function", "name": self.name, "title": self.name, "uses": ["unknown"],
                "literals": [text for text, _ in texts],
                "compared": [text for text, compared in texts if compared]}

    def _facts(self) -> dict[str, Any]:
        parameters = adapter().parameters_of(self._function) or [{"name": "board"}]
        return {"callees": [self.name], "parameters": parameters, "numpy": "numpy" in sys.modules}

    def _replies(self, requests: list[str]) -> Iterator[str]:
        for request in requests:
            if request[0] in "*?":
                yield json.dumps({"units": [self._unit()]} if request == "*" else self._facts())
            elif request[0] == "=":
                self._caller = adapter().Caller(self._context, request[1:])
            else:
                for answer in self._caller.answers(request):
                    if not answer.startswith(RAISED):
                        self.answered = True
                    elif not self.exception:
                        self.exception = answer[1:]
                    yield answer

    def serve(self, requests: bytes) -> bytes:
        with contextlib.redirect_stdout(adapter().outside.Terminal()):
            replies = list(self._replies(requests.decode().split("\n")[:-1]))
        return "".join(each.replace("\n", " ") + "\n" for each in replies).encode(errors="replace")
