"""Answers the command's requests, which targets/script.h defines, for a Python file."""

from __future__ import annotations

import enum
import json
import os
from typing import Any, Callable

import noughts_boards as boards
import noughts_loading as loading
import noughts_stand_ins as stand_ins
import noughts_survey as surveying

SCALARS = (str, int, float, type(None), enum.Enum)


def text_of(value: Any, outer: bool = True) -> str:
    """An answer as text. Of what an object or a tuple holds, only the scalars count."""
    if type(value) is str:
        return value
    if isinstance(value, enum.Enum):
        return value.name
    if hasattr(type(value), "tolist"):
        value = value.tolist()
    if isinstance(value, float) and value % 1 == 0:
        value = int(value)
    if isinstance(value, SCALARS):
        return str(value)
    if isinstance(value, (list, tuple, set)):
        # The cells of the winning line say only that there is one.
        cells = len(value) > 2 and all(type(each) in (int, tuple, list) for each in value)
        if cells or not outer or not value:
            return "line" if value else "None"
        return "|".join(text_of(each, False) for each in value)
    fields = value if isinstance(value, dict) else getattr(value, "__dict__", None)
    if not fields or not outer:
        return type(value).__name__ if value else "None"
    return "|".join(f"{name}={text_of(each, False)}" for name, each in fields.items())


def raised(error: BaseException) -> str:
    return f"\x15{type(error).__name__}: {error}"


class Caller:
    """Calls the target in one convention."""

    def __init__(self, task: dict[str, Any], scope: dict[str, Any], convention: dict[str, Any],
                 keys: Any = (), instance: Any = None) -> None:
        self._cols = task["cols"]
        self._answer_in = convention["answer_in"]
        self._cells = [
            {letter: boards.value_of(symbol, cell, scope)
             for letter, symbol in zip("XO.", convention["symbols"])}
            for cell in range(task["rows"] * task["cols"])
        ]
        self._build = boards.builder(
            convention["shape"], task["rows"], task["cols"], self._cells[0]["."], keys
        )
        self._instance = instance
        self._sizes = (task["rows"], task["cols"], task["k"])
        lines = ["def _noughts_call(self, board, player, row, col, cell, rows, cols, k):"]
        for name in ("board", "player"):
            place = convention[name + "_in"]
            if place:
                target = f"globals()[{place!r}]" if place.isidentifier() else place
                lines.append(f"  {target} = {name}")
        source = "\n".join(lines + [f"  return ({convention['call']})"])
        made: dict[str, Any] = {}
        exec(source, scope, made)
        self._call: Callable[..., Any] = made["_noughts_call"]
        self._ours = {convention[name].split(".")[-1] for name in ("board_in", "player_in")}
        # Flags that a call sets must not last into the next.
        self._holders = [scope, getattr(self._instance, "__dict__", {})]
        self._before = [dict(holder) for holder in self._holders]

    def _arguments(self, request: str) -> tuple[Any, ...]:
        cells, player, last = request.split()
        board = self._build([symbols[cell] for symbols, cell in zip(self._cells, cells)])
        return (board, self._cells[0][player], *divmod(int(last), self._cols), int(last))

    def show(self, request: str) -> str:
        return json.dumps([" ".join(repr(each).split("\n")) for each in self._arguments(request)])

    def answer(self, request: str) -> str:
        stand_ins.shown.clear()
        try:
            try:
                result = self._call(self._instance, *self._arguments(request), *self._sizes)
            except (SystemExit, stand_ins.Interrupted):
                # It has announced the end, and leaves or offers another game.
                result = "won" if self._answer_in == "result" and stand_ins.shown else None
            if self._answer_in == "result":
                return text_of(result)
            return self._shown() if self._answer_in == "output" else self._changes()
        except Exception as error:
            return raised(error)
        finally:
            for holder, before in zip(self._holders, self._before):
                holder.update(before)

    def _shown(self) -> str:
        # A drawn board has no word in it.
        lines = "".join(stand_ins.shown).splitlines()
        worded = (line for line in lines if sum(c.isalpha() and c not in "XOxo" for c in line) > 1)
        return "|".join(dict.fromkeys(line.strip().replace("=", " ") for line in worded))

    def _changes(self) -> str:
        changes = {}
        for holder, before in zip(self._holders, self._before):
            for name, value in list(holder.items()):
                if isinstance(value, SCALARS) and name not in self._ours:
                    if name not in before or before[name] is not value:
                        changes[name] = value
                        before.setdefault(name, None)
        return text_of(changes)


def state_of(game: Any, result: Any) -> list[str]:
    def read(*names: str) -> Any:
        value = getattr(game, names[-1] if hasattr(game, names[-1]) else names[0])
        return value() if callable(value) else value

    cells = "".join([str(cell or ".") for row in read("board") for cell in row]).replace(" ", ".")
    turn = read("current_player", "currentPlayer")
    return [text_of(result), cells, text_of(read("status")), text_of(turn)]


def referee(make: Callable[[], Any], request: str) -> str:
    """Plays a new game, and gives its state before and after the last move."""
    moves = [move.split(",") for move in request.split()]
    try:
        game = make()
        for player, row, col in moves[:-1]:
            game.move(player, int(row), int(col))
        before = state_of(game, "")
        player, row, col = moves[-1]
        return "\t".join(before[1:] + state_of(game, game.move(player, int(row), int(col))))
    except (Exception, SystemExit, stand_ins.Interrupted) as error:
        return raised(error)


class Server:
    def __init__(self, task: dict[str, Any]) -> None:
        self._task = task
        self._program = loading.open_program(task["path"])
        if not task["name"] and not task["call"]:
            names = ", ".join(surveying.candidates(self._program, task["referee"]))
            raise loading.Refusal(f"name what to verify, as FILE:NAME; it has {names or 'nothing'}")
        self._survey = surveying.Survey(self._program, task)
        self._caller: Caller | str = ""
        self._game: Any = None
        stand_ins.calling = True

    def _new_game(self) -> Any:
        cls = self._program.scope[self._task["name"]]
        size = [self._task[key] for key in ("rows", "cols", "k")]
        self._game = cls() if size == [3, 3, 3] else surveying.construct(cls, *size)[0]
        return self._game

    def reply(self, request: str) -> str | None:
        kind, rest = request[0], request[1:]
        if kind == "?":
            return json.dumps({**self._survey.facts, "in_page": stand_ins.Widget.was_read})
        if kind in "!+":
            return referee(self._new_game if kind == "!" else lambda: self._game, rest)
        if kind == "=":
            try:
                convention = json.loads(rest)
                self._caller = Caller(self._task, self._program.scope, convention,
                                      self._survey.keys, self._survey.instance)
            except Exception as error:
                self._caller = raised(error)
            return None
        if isinstance(self._caller, str):
            return self._caller
        return self._caller.show(rest) if kind == "$" else self._caller.answer(request)


def main() -> None:
    for descriptor in (3, 4):
        os.set_inheritable(descriptor, False)
    stand_ins.install()
    reply: Callable[[str], str | None]
    try:
        reply = Server(json.loads(os.environ.pop("NOUGHTS_TASK"))).reply
    except (loading.Refusal, OSError, SyntaxError) as error:
        refusal = json.dumps({"error": str(error)})
        reply = lambda request: refusal  # noqa: E731
    stand_ins.Widget.was_read = False
    pending = b""
    with open(4, "wb") as replies:
        while chunk := os.read(3, 4096):
            *requests, pending = (pending + chunk).split(b"\n")
            for request in requests:
                text = reply(request.decode())
                if text is not None:
                    replies.write(text.replace("\n", " ").encode(errors="replace")[:60000] + b"\n")
            replies.flush()
