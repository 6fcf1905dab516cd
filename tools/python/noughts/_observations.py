"""Boards as frameworks for training agents hold them. NumPy is imported on use."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from . import _arguments as arguments, _core

if TYPE_CHECKING:
    from numpy.typing import NDArray


def _unwrapped(observation: Any) -> Any:
    """PettingZoo puts the board in a dict, beside the mask of legal moves."""
    return observation["observation"] if isinstance(observation, dict) else observation


def first_position(boards: Any) -> Any:
    """If they are a list of Positions."""
    listed = isinstance(boards, (list, tuple)) and len(boards) > 0
    return boards[0] if listed and arguments.position_in(boards[0]) else None


def rules_for(boards: Any, rules: arguments.Rules) -> arguments.Rules:
    """A list of Positions brings its game."""
    first = first_position(boards)
    return rules if first is None or rules.get("game") else {**rules, "game": first.game}


def cells_of_positions(positions: Any, game: _core.Game) -> NDArray[Any]:
    """As 1, -1 and 0."""
    import numpy
    texts = []
    for index, each in enumerate(positions):
        if (given := arguments.position_in(each, game)) is None:
            raise TypeError(f"item {index} must be a Position, as the first is")
        texts.append(str(given.board()).replace("/", ""))
    letters = numpy.frombuffer("".join(texts).encode(), numpy.uint8)
    cells: NDArray[Any] = (letters == ord("X")).astype(numpy.int8) - (letters == ord("O"))
    return cells.reshape(-1, *(game.layers, game.rows, game.cols)[game.layers == 1:])


def array_of(observations: Any) -> NDArray[Any]:
    import numpy

    if isinstance(observations, (list, tuple)):
        observations = [_unwrapped(each) for each in observations]
    return numpy.asarray(observations)


def game_for(observations: Any, layout: str, rows: arguments.Side, cols: int | None,
             k: int | None, misere: bool, rules: arguments.Rules) -> _core.Game:
    """Where no size is given, it is that of the observations, if their shape shows it."""
    name = _core.layouts()[arguments.layout(layout)]
    rules = rules_for(observations, rules)
    sides = () if first_position(observations) else array_of(observations).shape[1:]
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

    def numbers(self, observations: Any) -> NDArray[Any]:
        """A contiguous int8 array. Each observation may be nested or flat."""
        import numpy

        if first_position(observations):
            return self.observe(cells_of_positions(observations, self.game))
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


def board_in(game: _core.Game | _core.Hint, board: arguments.BoardLike, moves: str | None,
             layout: str | None) -> _core.Board | _core.Position:
    """From a Position, a board, moves, or with a layout an observation."""
    known = game.hint() if isinstance(game, _core.Game) else game
    if arguments.text("moves", moves) is not None:
        if layout is not None:
            raise ValueError("layout goes with a board, and not with moves")
        if board is not None:
            raise ValueError("give a board or moves, but not both")
        return known.game().play(str(moves))
    if given := arguments.position_in(board, game if isinstance(game, _core.Game) else None):
        return given
    if layout is None:
        return arguments.board(board, known)
    return Layout(known.game(), layout).board(board)


def board_of(board: arguments.BoardLike, moves: str | None, layout: str | None,
             rows: arguments.Side, cols: int | None, k: int | None, misere: bool,
             rules: arguments.Rules) -> _core.Board | _core.Position:
    """The same, where the rules may leave the size to the board. A Game or None is the start."""
    board, rules = arguments.split_game(board, rules)
    if board is None and moves is None and layout is None:
        moves = ""
    if layout is None and not arguments.position_in(board):
        return board_in(arguments.hint(rows, cols, k, misere, rules), board, moves, None)
    return board_in(game_for([board], layout or "rows", rows, cols, k, misere, rules), board, moves,
                    layout)
