"""Holds a callable to the rules."""

from __future__ import annotations

import enum
from typing import Any, Callable, Dict, Sequence

from . import _arguments as arguments, _core
from ._arguments import Side
from ._errors import AMBIGUOUS, Error
from ._serving import Server


class Verification(Dict[str, Any]):
    """The JSON of `noughts verify`. It is true only for a pass, and prints as the full report."""

    def __init__(self, data: dict[str, Any], verdict: str, report: str) -> None:
        super().__init__(data)
        self._verdict = verdict
        self._report = report

    def __bool__(self) -> bool:
        return bool(self["outcome"] == "pass")

    def __str__(self) -> str:
        return self._report

    def __repr__(self) -> str:
        # This is what a failed assertion shows.
        return f"<{self._verdict}>"


def _spelling(symbol: Any, place: int) -> str:
    """As --symbols spells it. What has no spelling there is named in the server's scope."""
    if isinstance(symbol, enum.Enum):
        return f"@type(symbols[{place}]).{symbol.name}"
    if isinstance(symbol, str):
        return f"'{symbol}'"
    return str(symbol) if symbol is None or type(symbol) is int else f"@symbols[{place}]"


def verify(function: Callable[..., Any], rows: Side = None, cols: int | None = None,
           k: int | None = None, *, misere: bool = False, domain: str = "reachable",
           first: str = "x", draws: bool = False, exhaustive: bool = False, seed: int = 1,
           board_as: str | None = None, symbols: Sequence[Any] | None = None,
           row_order: str | None = None, timed: bool = False, **rules: Any) -> Verification:
    """Proves a win checker right, or finds the smallest board on which it is wrong.

    In a test, write `assert noughts.verify(check_winner)`. It works out how the function wants its
    board; `board_as` and `symbols`, the values for X, O and an empty cell, say so outright.
    `row_order` is "top-down", as by default, or "bottom-up". With `timed`, a pass also has
    "per_second": its speed beside ours.
    """
    if not callable(function):
        raise TypeError(f"verify takes a function, not {type(function).__name__}")
    if symbols is not None:
        arguments.check_symbols(symbols)
    if board_as is not None:
        shapes = [shape for shape in _core.board_shapes() if shape != "dict-own"]
        board_as = shapes[arguments.choice("board_as", board_as, shapes)]
    game = arguments.game(rows, cols, k, misere, rules)
    server = Server(function, game, symbols)
    all_boards = arguments.choice("domain", domain, ("reachable", "all")) == 1
    data, verdict, report, withdrawn = _core.verify(
        game, server.name, server.serve, all_boards,
        arguments.choice("first", first, arguments.STARTERS), arguments.flag("draws", draws),
        arguments.flag("exhaustive", exhaustive), arguments.integer("seed", seed, 0, 2**53),
        board_as, symbols and [_spelling(each, place) for place, each in enumerate(symbols)],
        None if row_order is None
        else arguments.choice("row_order", row_order, ("top-down", "bottom-up")) == 1,
        arguments.flag("timed", timed))
    if withdrawn:
        raise Error(f"{server.name}: {data['error']}", AMBIGUOUS)
    if data["outcome"] == "load error":
        advice = "give board_as and symbols, or wrap it in a lambda that takes the board"
        trouble = "" if server.answered else f" (every call raises, as with {server.exception})"
        raise ValueError(f"{server.name} finds no win on any form of board{trouble}; {advice}")
    for finding in data["findings"][:1]:
        verdict += " {board} is {expected!r}, not {got!r}: {cause}".format(**finding)
    return Verification(data, verdict, report)
