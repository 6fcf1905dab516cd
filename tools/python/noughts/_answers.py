"""Asks callables for their moves, and turns every kind of answer into a score for each move."""

from __future__ import annotations

import numbers
import reprlib
import time
from typing import TYPE_CHECKING, Any, Callable

from . import _core
from ._observations import Layout
from ._serving import adapter

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

# The library's kinds of Forfeit.
ILLEGAL_MOVE, CRASH, TIMEOUT = range(3)
# And the first of its Answers.
UNSAID, PROBABILITIES = range(2)


def _number_of(move: Any, layout: Layout) -> int | None:
    """Of a number, or without gravity a place in the observation, such as (row, col)."""
    game = layout.game
    if isinstance(move, numbers.Real) and not isinstance(move, bool):
        return int(float(move)) if float(move) in range(layout.moves) else None
    sides = (game.layers, game.rows, game.cols)[game.layers == 1:]
    sides = layout.shape if layout.name == "by-column" else sides
    if game.gravity or not isinstance(move, (tuple, list)) or len(move) != len(sides):
        return None
    number = 0
    for place, side in zip(move, sides):
        if place not in range(side):
            return None
        number = number * side + int(place)
    return number


class Scores:
    """A row of numbers for each answer, with one for each move."""

    def __init__(self, layout: Layout, answers: int, count: int) -> None:
        import numpy

        self.layout = layout
        self.weights = answers == PROBABILITIES
        self.array = numpy.full((count, layout.moves), 0.0 if self.weights else numpy.nan)
        self.listed = False  # Whether any answer was more than a move.

    def write(self, index: int, answer: Any) -> None:
        """The row stays as it is for an answer that names no move."""
        import numpy

        answer = answer.tolist() if hasattr(answer, "tolist") else answer
        if isinstance(answer, dict):
            self.listed = True
        else:
            try:
                items = numpy.asarray(answer, float).reshape(-1)
            except (TypeError, ValueError):
                return
            if len(items) == self.layout.moves > (1 if self.weights else 2):
                self.array[index] = items
                self.listed = True
                return
            if self.weights and len(items) > 3:
                raise ValueError(f"an answer has {len(items)} weights, and not {self.layout.moves}")
            answer = {items[0] if len(items) == 1 else tuple(items): 1}
        for move, score in answer.items():
            if (number := _number_of(move, self.layout)) is not None:
                self.array[index, number] = score

    def write_all(self, answers: ArrayLike) -> None:
        """From an array of moves or of scores, or a list of any answers."""
        import numpy

        count, moves = self.array.shape
        given: Any = answers if isinstance(answers, (list, tuple)) else numpy.asarray(answers)
        if not hasattr(given, "__len__") or getattr(given, "ndim", 1) == 0:
            raise TypeError("an agent must be a callable or an array, and a batch must be answered "
                            f"with an array, not {type(answers).__name__}")
        if len(given) != count:
            raise ValueError(f"there are {count} observations, and {len(given)} answers")
        is_array = isinstance(given, numpy.ndarray)
        if is_array and given.ndim > 1 and given.size == self.array.size:
            self.array[:] = given.reshape(count, moves)
            self.listed = True
        elif is_array and given.ndim == 1 and given.dtype.kind in "iu":
            known = numpy.flatnonzero((given >= 0) & (given < moves))
            self.array[known, given[known]] = 1
        elif is_array and given[:1].size > 3:
            raise ValueError(f"scores must have the shape (n, {moves}), not {given.shape}")
        else:
            for index, answer in enumerate(given):
                self.write(index, answer)


def _takes_kaggle_arguments(function: Callable[..., Any]) -> bool:
    return _core.are_kaggle_parameters([each["name"] for each in adapter().parameters_of(function)])


class Agent:
    """A callable that takes one observation, a batch, or Kaggle's two arguments."""

    def __init__(self, function: Callable[..., Any], layout: Layout, answers: int, batch: bool,
                 timeout: float | None = None) -> None:
        self.name = getattr(function, "__name__", type(function).__name__)
        self.kaggle = not batch and _takes_kaggle_arguments(function)
        self.layout = Layout(layout.game, "rows") if self.kaggle else layout
        self.answers = answers
        self._batch = batch
        self._timeout = timeout
        self._function = function

    def _answer(self, observation: NDArray[Any]) -> Any:
        if not self.kaggle:
            return self._function(observation.copy())
        game = self.layout.game
        board = (observation.reshape(-1) % 3).tolist()
        mark = 1 if board.count(1) == board.count(2) else 2
        return adapter().connectx(self._function, board, mark, game.rows, game.cols, game.k)

    def scores(self, observations: NDArray[Any]) -> Scores:
        scores = Scores(self.layout, self.answers, len(observations))
        if self._batch:
            scores.write_all(self._answer(observations))
        else:
            for index, observation in enumerate(observations):
                scores.write(index, self._answer(observation))
        return scores

    def _observations(self, asked: bytearray) -> NDArray[Any]:
        import numpy

        return numpy.frombuffer(asked, numpy.int8).reshape(-1, *self.layout.shape)

    def weigh(self, asked: bytearray) -> NDArray[Any] | None:
        """As the core's evaluations ask. None for lists whose meaning has not been said."""
        scores = self.scores(self._observations(asked))
        return None if scores.listed and self.answers == UNSAID else scores.array

    def play(self, asked: bytearray) -> tuple[Any, list[tuple[int, str]]]:
        """As the core's matches ask. A batch that fails loses each of its games."""
        observations = self._observations(asked)
        scores = Scores(self.layout, self.answers, len(observations))
        failures: list[tuple[int, str]] = []
        questions: Any = [observations] if self._batch else observations
        for index, given in enumerate(questions):
            start = time.monotonic()
            try:
                answer = self._answer(given)
                if not self._batch:
                    scores.write(index, answer)
            except (Exception, SystemExit) as error:
                failures.append((CRASH, f"{type(error).__name__}: {error}"))
                continue
            if self._batch:
                scores.write_all(answer)
            listed = self._batch or getattr(answer, "size", 1) > 3
            shown = "scores" if listed else reprlib.repr(answer)
            late = self._timeout is not None and time.monotonic() - start > self._timeout
            failures.append((TIMEOUT, f"it takes over {self._timeout} s") if late else
                            (ILLEGAL_MOVE, f"it answers {shown}, which names no legal move"))
        return scores.array, failures * (len(observations) if self._batch else 1)
