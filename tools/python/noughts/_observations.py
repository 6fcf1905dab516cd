"""Boards as frameworks for training agents hold them. NumPy is imported on use."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from . import _arguments as arguments, _core

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


def _unwrapped(observation: Any) -> Any:
    """PettingZoo puts the board in a dict, beside the mask of legal moves."""
    return observation["observation"] if isinstance(observation, dict) else observation


def array_of(observations: Any) -> NDArray[Any]:
    import numpy

    if isinstance(observations, (list, tuple)):
        observations = [_unwrapped(each) for each in observations]
    return numpy.asarray(observations)


def game_for(observations: NDArray[Any], layout: str, rows: int | None, cols: int | None,
             k: int | None, misere: bool, rules: arguments.Rules) -> _core.Game:
    """Where no size is given, it is that of the observations, if their shape shows it."""
    name = _core.layouts()[arguments.layout(layout)]
    sides = observations.shape[1:]
    sides = (sides[:-1] if name == "pettingzoo" else sides[1:] if "openspiel" in name else
             sides[::-1] if name == "by-column" else sides)
    if rows is None and cols is None and rules.get("game") is None and len(sides) >= 2:
        rows, cols = sides[-2:]
    return arguments.game(rows, cols, k, misere, rules)


class Layout:
    def __init__(self, game: _core.Game, name: str) -> None:
        self.game = game
        self.observer = _core.Observer(game, arguments.layout(name))
        self.name = _core.layouts()[arguments.layout(name)]
        self.shape = tuple(self.observer.shape())
        self.moves = game.cols if game.gravity else game.layers * game.rows * game.cols

    def numbers(self, observations: ArrayLike) -> NDArray[Any]:
        """A contiguous int8 array. Each observation may be nested or flat."""
        import numpy

        array = array_of(observations)
        size = math.prod(self.shape)
        if array.shape[1:] not in (self.shape, (size,)) and array.shape != (0,):
            raise ValueError(f"in the layout {self.name}, an observation of this game has the "
                             f"shape {self.shape} or ({size},), not {array.shape[1:]}")
        if array.dtype.kind not in "biuf":
            raise TypeError(f"observations must hold numbers, not {array.dtype}")
        array = array.reshape(-1, size)
        with numpy.errstate(invalid="ignore"):
            numbers = numpy.ascontiguousarray(array, numpy.int8)
        if array.dtype != numpy.int8 and (numbers != array).any():
            index, place = numpy.argwhere(numbers != array)[0]
            raise ValueError(f"observations[{index}]: {array[index, place]} is no mark")
        return numbers.reshape(-1, *self.shape)

    def board(self, observation: Any) -> _core.Board:
        return self.observer.board(self.game, self.numbers([observation]))

    def observe(self, boards: NDArray[Any]) -> NDArray[Any]:
        """From a contiguous int8 array of 1, -1 and 0."""
        import numpy

        observations = numpy.empty((len(boards), *self.shape), numpy.int8)
        self.observer.observe(boards, observations)
        return observations


def board_of(board: arguments.BoardLike, moves: str | None, layout: str | None, rows: int | None,
             cols: int | None, k: int | None, misere: bool, rules: arguments.Rules) -> _core.Board:
    """From a board, moves, or with a layout an observation."""
    if layout is None:
        return arguments.board_or_moves(board, moves, arguments.hint(rows, cols, k, misere, rules))
    if moves is not None:
        raise ValueError("layout goes with a board, and not with moves")
    return Layout(game_for(array_of([board]), layout, rows, cols, k, misere, rules),
                  layout).board(board)
