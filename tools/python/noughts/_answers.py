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


def write_scores(answer: Any, layout: Layout, scores: NDArray[Any]) -> None:
    """`scores` is all NaN, and stays so for an answer that names no move."""
    import numpy

    answer = answer.tolist() if hasattr(answer, "tolist") else answer
    if not isinstance(answer, dict):
        try:
            items = numpy.asarray(answer, float).reshape(-1)
        except (TypeError, ValueError):
            return
        if len(items) == layout.moves > 2:
            scores[:] = items
            return
        answer = {items[0] if len(items) == 1 else tuple(items): 1}
    for move, score in answer.items():
        if (number := _number_of(move, layout)) is not None:
            scores[number] = score


def scores_in(answers: ArrayLike, layout: Layout, count: int) -> NDArray[Any]:
    """From an array of moves or of scores, or a list of any answers."""
    import numpy

    listed: Any = answers if isinstance(answers, (list, tuple)) else numpy.asarray(answers)
    if not hasattr(listed, "__len__") or getattr(listed, "ndim", 1) == 0:
        raise TypeError(f"an agent must be a callable or an array, not {type(answers).__name__}")
    if len(listed) != count:
        raise ValueError(f"there are {count} observations, and {len(listed)} answers")
    scores = numpy.full((count, layout.moves), numpy.nan)
    if isinstance(listed, numpy.ndarray) and listed.ndim > 1 and listed.size == scores.size:
        scores[:] = listed.reshape(scores.shape)
    elif isinstance(listed, numpy.ndarray) and listed.ndim == 1 and listed.dtype.kind in "iu":
        known = numpy.flatnonzero((listed >= 0) & (listed < layout.moves))
        scores[known, listed[known]] = 1
    elif isinstance(listed, numpy.ndarray) and listed[:1].size > 3:
        raise ValueError(f"scores must have the shape (n, {layout.moves}), not {listed.shape}")
    else:
        for answer, row in zip(listed, scores):
            write_scores(answer, layout, row)
    return scores


def _takes_kaggle_arguments(function: Callable[..., Any]) -> bool:
    return _core.are_kaggle_parameters([each["name"] for each in adapter().parameters_of(function)])


class Agent:
    """A callable that takes one observation, or Kaggle's observation and configuration."""

    def __init__(self, function: Callable[..., Any], layout: Layout) -> None:
        self.name = getattr(function, "__name__", type(function).__name__)
        self.kaggle = _takes_kaggle_arguments(function)
        self.layout = Layout(layout.game, "rows") if self.kaggle else layout
        self._function = function

    def answer(self, observation: NDArray[Any]) -> Any:
        if not self.kaggle:
            return self._function(observation.copy())
        game = self.layout.game
        board = (observation.reshape(-1) % 3).tolist()
        mark = 1 if board.count(1) == board.count(2) else 2
        return adapter().connectx(self._function, board, mark, game.rows, game.cols, game.k)

    def play(self, asked: bytearray, timeout: float | None) -> tuple[Any, list[tuple[int, str]]]:
        """As the core's matches ask."""
        import numpy

        observations = numpy.frombuffer(asked, numpy.int8).reshape(-1, *self.layout.shape)
        scores = numpy.full((len(observations), self.layout.moves), numpy.nan)
        failures = []
        for observation, row in zip(observations, scores):
            start = time.monotonic()
            try:
                answer = self.answer(observation)
                late = timeout is not None and time.monotonic() - start > timeout
                if not late:
                    write_scores(answer, self.layout, row)
            except (Exception, SystemExit) as error:
                row[:] = numpy.nan
                failures.append((CRASH, f"{type(error).__name__}: {error}"))
                continue
            shown = "scores" if getattr(answer, "size", 1) > 3 else reprlib.repr(answer)
            failures.append((TIMEOUT, f"it takes over {timeout} s") if late else
                            (ILLEGAL_MOVE, f"it answers {shown}, which names no legal move"))
        return scores, failures
