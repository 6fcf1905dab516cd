"""The command's analyses. Each gives a dict with the keys of the command's JSON."""

from __future__ import annotations

import json
from typing import Any, Sequence

from . import _arguments as arguments, _core
from ._arguments import BoardLike, Path


def census(rows: int = 3, cols: int | None = None, k: int | None = None, *, misere: bool = False,
           method: str | Sequence[str] = "sweep", threads: int | None = None,
           memory: int | None = None) -> dict[str, Any]:
    """Counts and classifies every reachable position. Several methods must agree."""
    names = method.split(",") if isinstance(method, str) else method
    methods = [arguments.choice("method", name, ("sweep", "hash", "count")) for name in names]
    return dict(_core.census(arguments.game(rows, cols, k, misere), methods,
                             arguments.resources(threads, memory)))


def solve(rows: int = 3, cols: int | None = None, k: int | None = None, *, misere: bool = False,
          save: Path | None = None, threads: int | None = None,
          memory: int | None = None) -> dict[str, Any]:
    """The census, with the values under perfect play. `save` names a file for Table to open."""
    return dict(_core.solve(arguments.game(rows, cols, k, misere),
                            None if save is None else arguments.path(save),
                            arguments.resources(threads, memory)))


def analysis_by(player: _core.Player, board: _core.Board) -> dict[str, Any]:
    result: dict[str, Any] = player.analyze(board)

    def cell(number: int) -> tuple[int, int]:
        return divmod(number - 1, board.game().cols)

    for key in ("best_moves", "best_line"):
        result[key] = [cell(number) for number in result[key]]
    for move in result["moves"]:
        move["cell"] = cell(move["cell"])
    return result


def analyze(board: BoardLike, *, rows: int | None = None, cols: int | None = None,
            k: int | None = None, misere: bool = False, threads: int | None = None,
            memory: int | None = None) -> dict[str, Any]:
    """The value of a position and of each move. Moves are (row, col), from 0."""
    parsed = arguments.board(board, arguments.hint(rows, cols, k, misere))
    return analysis_by(_core.Player(parsed.game(), arguments.resources(threads, memory)), parsed)


def check(board: BoardLike, *, rows: int | None = None, cols: int | None = None,
          k: int | None = None, misere: bool = False, first: str = "x") -> dict[str, Any]:
    """Any board's status and lines, and whether a game reaches it."""
    parsed = arguments.board(board, arguments.hint(rows, cols, k, misere))
    return dict(parsed.check(arguments.choice("first", first, arguments.STARTERS)))


def check_file(path: Path, *, rows: int | None = None, cols: int | None = None,
               k: int | None = None, misere: bool = False, first: str = "x",
               symbols: str | None = None, board: str | None = None,
               label: str | int | None = None, games: bool = False, base: int | None = None,
               summary: bool = False) -> dict[str, Any]:
    """Checks every board or game of a file, with the options of `noughts check`."""
    if base is not None and not games:
        raise ValueError("base is for lists of moves; add games=True")
    return dict(json.loads(_core.check_file(
        arguments.path(path), arguments.hint(rows, cols, k, misere),
        arguments.choice("first", first, arguments.STARTERS), symbols, board,
        None if label is None else str(label), arguments.flag("games", games),
        arguments.optional("base", base, 0, 1), arguments.flag("summary", summary))))
