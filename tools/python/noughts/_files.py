"""The commands that read files. Each gives a dict with the keys of the command's JSON."""

from __future__ import annotations

import json
from typing import Any, Sequence

from . import _arguments as arguments, _core
from ._arguments import Path
from ._solver import Solver


def _reading(hint: _core.Hint, first: str | None, symbols: str | None, board: str | None,
             games: bool, base: int | None, layout: str | None, pairs: str | None,
             encoding: str | None) -> _core.Reading:
    starter = None if first is None else arguments.choice("first", first, arguments.STARTERS)
    return _core.Reading(hint, starter, symbols, _column(board),
                         arguments.flag("games", games), arguments.optional("base", base, 0, 1),
                         None if layout is None else arguments.layout(layout),
                         None if pairs is None
                         else arguments.choice("pairs", pairs, ("row-col", "x-y", "offsets")),
                         encoding or "")


def _column(value: str | int | None) -> str | None:
    return None if value is None else str(value)


def check_file(path: Path, *, rows: int | None = None, cols: int | None = None,
               k: int | None = None, misere: bool = False, first: str = "x",
               symbols: str | None = None, board: str | None = None,
               label: str | int | None = None, games: bool = False, base: int | None = None,
               summary: bool = False, layout: str | None = None, pairs: str | None = None,
               encoding: str | None = None, **rules: Any) -> dict[str, Any]:
    """Checks every board or game of a file, with the options of `noughts check`."""
    if base is not None and not games:
        raise ValueError("base is for lists of moves; add games=True")
    reading = _reading(arguments.hint(rows, cols, k, misere, rules), first, symbols, board, games,
                       base, layout, pairs, encoding)
    return dict(json.loads(_core.check_file(arguments.path(path), reading, _column(label),
                                            arguments.flag("summary", summary))))


def grade_file(path: Path, *, move: str | int | Sequence[str | int] | None = None,
               scores: str | int | None = None, value: str | int | None = None,
               value_for: str | None = None, after: bool = False, games: bool = False,
               layout: str | None = None, rows: int | None = None, cols: int | None = None,
               k: int | None = None, misere: bool = False, first: str | None = None,
               to_move: str | None = None, symbols: str | None = None, board: str | None = None,
               base: int | None = None, summary: bool = False, solver: Solver | None = None,
               time_limit: float | None = None, pairs: str | None = None,
               encoding: str | None = None, answers: str | None = None,
               **rules: Any) -> dict[str, Any]:
    """Holds a file's moves, scores, values or games to perfect play, as `noughts grade` does.

    `move` is one column, or a row's and a column's. A `solver` or Table gives the game too.
    """
    if solver is not None and (misere or rules or (rows, cols, k) != (None, None, None)):
        raise ValueError("give a solver or the rules, but not both")
    core = None if solver is None else solver._core
    hint = arguments.hint(rows, cols, k, misere, rules) if core is None else core.game().hint()
    moves = [] if move is None else [move] if isinstance(move, (str, int)) else move
    if len(moves) > 2:
        raise ValueError(f"move must be one column or two, not {len(moves)}")
    return dict(json.loads(_core.grade_file(
        arguments.path(path),
        _reading(hint, first, symbols, board, games, base, layout, pairs, encoding),
        [str(each) for each in moves], _column(scores), _column(value),
        None if value_for is None
        else arguments.choice("value_for", value_for, ("x", "mover")) == 1,
        arguments.flag("after", after), _column(to_move), arguments.answers(answers),
        arguments.flag("summary", summary), core, arguments.seconds("time_limit", time_limit))))
