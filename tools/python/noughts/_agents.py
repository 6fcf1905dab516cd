"""A Solver's calls for agents, each with a solver of its own.

They take its arguments and the game's. Observations give the board's size, if their shape shows it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Callable, Sequence

from ._game import game_of
from ._observations import game_for
from ._solver import Player, Solver

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from ._arguments import BoardLike
    from ._arrays import Boards


def _solver_for(observations: Any, layout: str, rows: int | None = None,
                cols: int | None = None, k: int | None = None, misere: bool = False,
                threads: int | None = None, memory: int | None = None, **rules: Any) -> Solver:
    game = game_for(observations, layout, rows, cols, k, misere, rules)
    return Solver(game_of(game), threads=threads, memory=memory)


def label(observations: Boards, *, layout: str = "rows", distances: bool = True,
          **game: Any) -> dict[str, NDArray[Any]]:
    """As Solver.label: the values, best moves and distances of a batch of positions."""
    solver = _solver_for(observations, layout, **game)
    return solver.label(observations, layout=layout, distances=distances)


def grade(agent: Callable[..., Any] | ArrayLike, observations: Boards | None = None, *,
          layout: str = "rows", values: ArrayLike | None = None, time_limit: float | None = None,
          answers: str | None = None, batch: bool = False, **game: Any) -> dict[str, Any]:
    """As Solver.grade: holds a callable, or an array of moves or scores, to perfect play."""
    solver = Solver(**game) if observations is None else _solver_for(observations, layout, **game)
    return solver.grade(agent, observations, layout=layout, values=values, time_limit=time_limit,
                        answers=answers, batch=batch)


def evaluate(policy: Player, *, layout: str = "rows", answers: str | None = None,
             batch: bool = False, **game: Any) -> dict[str, Any]:
    """As Solver.evaluate: a policy's exact scores and its exploitability."""
    return Solver(**game).evaluate(policy, layout=layout, answers=answers, batch=batch)


def match(x: Player = "perfect", o: Player = "perfect", *, rounds: int | None = None, seed: int = 1,
          layout: str = "rows", timeout: float | None = None, time_limit: float | None = None,
          answers: str | None = None, batch: bool = False, openings: Sequence[BoardLike] = (),
          swap: bool = False, **game: Any) -> dict[str, Any]:
    """As Solver.match: plays games, and grades every move."""
    return Solver(**game).match(x, o, rounds=rounds, seed=seed, layout=layout, timeout=timeout,
                                time_limit=time_limit, answers=answers, batch=batch,
                                openings=openings, swap=swap)
