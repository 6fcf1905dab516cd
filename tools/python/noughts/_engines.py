"""Holds a game engine to the rules."""

from __future__ import annotations

import operator
from typing import Any, Callable, Iterable, Protocol

from . import _arguments as arguments, _core
from ._arguments import Side
from ._verify import Verification


class Engine(Protocol):
    """A game in play. A move is a cell, or under gravity a column, counted from 0."""

    def legal_moves(self) -> Iterable[int]: ...

    def play(self, move: int, /) -> object: ...

    def status(self) -> str: ...


class _IdleEngine:
    """It does nothing, so its time is that of the calling."""

    def legal_moves(self) -> Iterable[int]:
        return ()

    def play(self, move: int, /) -> None:
        pass

    def status(self) -> str:
        return "-"


def _answers(new_game: Callable[[], Engine],
             games: list[list[int]]) -> list[tuple[str, list[int], str]]:
    """The status, the legal moves and the problem after each game, up to the first problem."""
    answers: list[tuple[str, list[int], str]] = []
    try:
        for moves in games:
            engine = new_game()
            for move in moves:
                engine.play(move)
            legal = [operator.index(move) for move in engine.legal_moves()]
            answers.append((str(engine.status()), legal, ""))
    except Exception as error:
        answers.append(("", [], f"raises {error!r}"))
    return answers


def verify_engine(new_game: Callable[[], Engine], rows: Side = None, cols: int | None = None,
                  k: int | None = None, *, misere: bool = False, exhaustive: bool = False,
                  seed: int = 1, timed: bool = False, **rules: Any) -> Verification:
    """Holds an engine's legal moves and status to the rules, and finds its shortest wrong game.

    In a test, write `assert noughts.verify_engine(MyGame)`. new_game() makes an object with
    legal_moves(), play(move) and status(). A move is a cell, or under gravity a column, counted
    from 0. A status is "X", "O", "D" or "-". With `timed`, a pass also has "per_second".
    """
    if not callable(new_game):
        raise TypeError(f"verify_engine takes what makes a game, not {type(new_game).__name__}")
    return Verification(*_core.verify_engine(
        arguments.game(rows, cols, k, misere, rules), getattr(new_game, "__name__", "the engine"),
        lambda games, idle: _answers(_IdleEngine if idle else new_game, games),
        arguments.flag("exhaustive", exhaustive), arguments.integer("seed", seed, 0, 2**53),
        arguments.flag("timed", timed)))
