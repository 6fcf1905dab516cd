"""Answers the command's requests, which runners/adapter.h defines, for a Python file."""

from __future__ import annotations

import json
import os
import sys
from typing import Any

import noughts_outline as outline
import noughts_outside as outside
from noughts_binding import Binding
from noughts_calling import Caller, raised, text_of
from noughts_loading import Loader, Refusal

REFEREE = ("move", "board", "status", "current_player currentPlayer")


def read(game: Any, names: str) -> Any:
    value = getattr(game, next(name for name in names.split() if hasattr(game, name)))
    return value() if callable(value) else value


def state_of(game: Any) -> list[str]:
    board, status, turn = (read(game, names) for names in REFEREE[1:])
    cells = "".join([str(cell or ".") for row in board for cell in row]).replace(" ", ".")
    return [cells, text_of(status), text_of(turn)]


class Server:
    def __init__(self, loader: Loader, size: tuple[int, int, int]) -> None:
        self._loader = loader
        self._size = size
        self._title = ""
        self._binding: Any = None
        self._caller: Any = None
        self._game: Any = None

    def _restore(self) -> None:
        if self._binding is not None:
            self._binding.context.snapshot.restore()

    def _bind(self, request: str) -> dict[str, Any]:
        self._restore()
        self._title, names = request.split("\t")
        outside.calling = False
        try:
            self._binding = Binding(self._loader, self._size, self._title, set(names.split()))
            return dict(self._binding.facts)
        except Refusal as refusal:
            return {"error": str(refusal)}
        finally:
            outside.calling = True

    def _referee(self, new_game: bool, request: str) -> str:
        moves = [move.split(",") for move in request.split()]
        try:
            if new_game:
                self._game = self._binding.construct(self._binding.context.locals[self._title])
            for names in REFEREE:
                if not any(hasattr(self._game, name) for name in names.split()):
                    return f"\x16the class has no {names.split()[0]}"
            for player, row, col in moves[:-1]:
                self._game.move(player, int(row), int(col))
            before = state_of(self._game)
            player, row, col = moves[-1]
            result = text_of(self._game.move(player, int(row), int(col)))
            return "\t".join([*before, result, *state_of(self._game)])
        except (Exception, SystemExit, outside.Stopped, outside.NotLoaded) as error:
            return raised(error)

    def replies(self, request: str) -> list[str]:
        kind, rest = request[0], request[1:]
        if kind == "*":
            units = [outline.units_of(file.tree, file.path) for file in self._loader.files]
            last = [{"role": "last", "name": name} for name in self._loader.callables()[-1:]]
            return [json.dumps({"units": sum(units, last)})]
        if kind == "?":
            return [json.dumps(self._bind(rest))]
        if kind in "!+":
            return [self._referee(kind == "!", rest).replace("\n", " ")]
        if kind == "=":
            self._restore()
            self._caller = Caller(self._binding.context, rest)
            return []
        return [answer[:20000].replace("\n", " ") for answer in self._caller.answers(request)]


def main() -> None:
    path, _, start, rows, cols, k, patience = sys.argv[1:]
    for descriptor in (3, 4):
        os.set_inheritable(descriptor, False)
    with open(3, encoding="utf-8", errors="replace", newline="\n") as requests, \
            open(4, "w", buffering=1, encoding="utf-8", errors="replace") as replies:
        outside.install()
        loader = Loader(float(patience))
        try:
            loader.load(path, start)
        except (Refusal, OSError) as error:
            print(json.dumps({"error": str(error)}), file=replies)
            return
        server = Server(loader, (int(rows), int(cols), int(k)))
        for request in requests:
            for reply in server.replies(request[:-1]):
                replies.write(reply + "\n")


if __name__ == "__main__":
    main()
