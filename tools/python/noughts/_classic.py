"""The three classic exercises, under their own names."""

from __future__ import annotations

import operator
from typing import Any, Callable, Sequence

from . import _arguments as arguments, _core
from ._arguments import BoardLike, Side


class TicTacToe:
    """Referees one game. X starts."""

    def __init__(self, rows: Side = None, cols: int | None = None, k: int | None = None, *,
                 misere: bool = False, **rules: Any) -> None:
        self._referee = _core.Referee(arguments.game(rows, cols, k, misere, rules))

    def move(self, player: str, row: int, col: int) -> str:
        """Gives "ok", "invalid", "X wins", "O wins" or "draw". An invalid move changes nothing."""
        # The core takes 32 bits, and anything larger is as far off the board.
        row, col = (max(-1, min(operator.index(each), 2**31 - 1)) for each in (row, col))
        return self._referee.move(player if isinstance(player, str) else "", row, col)

    def board(self) -> list[list[str]]:
        """A copy of the rows, with "" for an empty cell."""
        return self._referee.board()

    def current_player(self) -> str:
        """Gives "X" or "O". Every legal move passes the turn, the last one too."""
        return self._referee.current_player()

    def status(self) -> str:
        """Gives "in progress", "X wins", "O wins" or "draw"."""
        return self._referee.status()

    def __deepcopy__(self, memo: object = None) -> TicTacToe:
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), _referee=self._referee.copy())
        return copy

    __copy__ = __deepcopy__


def gameState(grid: Sequence[Sequence[str]], k: int | None = None) -> str:
    """For rows of "X", "O" and "", gives "X", "O", "D" (full, with no line) or ""."""
    if isinstance(grid, str) or not all(isinstance(cell, str) for row in grid for cell in row):
        raise TypeError('a grid must be a list of rows, each a list of "X", "O" and ""')
    return _core.game_state([list(row) for row in grid], arguments.optional("k", k))


def testTTT() -> None:
    """Classifies the exercise's four boards, and prints a message for each."""
    print(_core.test_ttt(), end="")


# Otherwise pytest would collect it after `from noughts import *`.
setattr(testTTT, "__test__", False)


def show(board: BoardLike) -> None:
    """Prints the rows."""
    print(arguments.board(board).show(), end="")


def checkwin(board: BoardLike) -> None:
    """Prints every completed line of both players, or that there is none."""
    print(arguments.board(board).check_win(), end="")


def _line_test(line: str, words: str) -> Callable[[BoardLike, str], bool]:
    def test(board: BoardLike, player: str) -> bool:
        is_x = arguments.choice("player", player, ("x", "o")) == 0
        return arguments.board(board).holds(is_x, line)

    test.__name__ = test.__qualname__ = "win" + line
    test.__doc__ = f"Whether the player holds {words}."
    return test


winrow1 = _line_test("row1", "the first row")
winrow2 = _line_test("row2", "the second row")
winrow3 = _line_test("row3", "the third row")
wincol1 = _line_test("col1", "the first column")
wincol2 = _line_test("col2", "the second column")
wincol3 = _line_test("col3", "the third column")
windia1 = _line_test("dia1", "the diagonal from the top left")
windia2 = _line_test("dia2", "the diagonal from the top right")
