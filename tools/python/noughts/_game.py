"""Games and positions, as values."""
from __future__ import annotations

import functools
from typing import Any

from . import _arguments as arguments, _core
from ._observations import board_in


class Game:
    """A board and its rules: a name such as "connect4", or the keywords that every call takes.

    Each of those keywords is an attribute too.
    """

    layers: int
    rows: int
    cols: int
    k: int | None
    _core: _core.Game

    def __init__(self, rows: arguments.Side | str = None, cols: int | None = None,
                 k: int | None = None, *, misere: bool = False, **rules: Any) -> None:
        if isinstance(rows, str):
            rows, rules = None, dict(**rules, game=rows)
        vars(self).update(vars(game_of(arguments.game(rows, cols, k, misere, rules))))

    def start(self) -> Position:
        return self.position(moves="")

    def position(self, board: arguments.BoardLike = None, *, moves: str | None = None,
                 layout: str | None = None) -> Position:
        """From a board that a game reaches, or from moves as the command's --moves takes them."""
        return Position(self, board_in(self._core, board, moves, layout).position())

    def __getattr__(self, name: str) -> Any:
        """Tells a type checker that there is an attribute for each rule."""
        raise AttributeError(f"a Game has no attribute {name!r}")

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("a Game cannot be changed")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._core == other._core

    def __hash__(self) -> int:
        return hash((self.layers, self.rows, self.cols, self.k))

    def __repr__(self) -> str:
        return f"<Game {self._core}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(Game, **keywords_of(self._core)), ()


def keywords_of(core: _core.Game) -> dict[str, Any]:
    return {"layers": core.layers, "rows": core.rows, "cols": core.cols, "k": core.k,
            "shape": core.shape, "lines": core.lines, **core.flags()}


def game_of(core: _core.Game) -> Game:
    game = object.__new__(Game)
    vars(game).update(keywords_of(core), _core=core)
    return game


class Position:
    """A board that a game reaches. Game.start and Game.position make one, and it never changes.

    A move counts from 0: it is a cell, row by row, or under gravity a column.
    """

    __slots__ = ("_game", "_core")

    def __init__(self, game: Game, core: _core.Position) -> None:
        self._game = game
        self._core = core

    def play(self, move: int) -> Position:
        """The position after a legal move."""
        return Position(self._game, self._core.play(arguments.integer("move", move, 0, 399)))

    @property
    def game(self) -> Game:
        return self._game

    @property
    def legal_moves(self) -> list[int]:
        return self._core.legal_moves()

    @property
    def status(self) -> str:
        """One of "in progress", "X wins", "O wins" and "draw"."""
        return self._core.status()

    @property
    def to_move(self) -> str | None:
        """Gives "X" or "O", or None once the game is over."""
        return self._core.to_move() if self.status == "in progress" else None

    @property
    def board(self) -> str:
        """As the command writes it, such as "XO./XO./X.."."""
        return str(self._core.board())

    @property
    def ply(self) -> int:
        return self._core.ply()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and (self.game, self.board) == (other.game, other.board)

    def __hash__(self) -> int:
        return hash(self.board)

    def __repr__(self) -> str:
        return f"<Position {self.board} in {self._core.game()}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _replay, (self._game, self._core.moves())


def _replay(game: Game, moves: list[int]) -> Position:
    return functools.reduce(Position.play, moves, game.start())
