"""A Solver's calls for agents, each with a solver of its own.

They take its arguments and the game's. Observations give the board's size, if their shape shows it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Callable

from ._observations import array_of, game_for
from ._solver import Player, Solver

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


def _solver_for(observations: NDArray[Any], layout: str, rows: int | None = None,
                cols: int | None = None, k: int | None = None, misere: bool = False,
                threads: int | None = None, memory: int | None = None, **rules: Any) -> Solver:
    game = game_for(observations, layout, rows, cols, k, misere, rules)
    return Solver(game.rows, game.cols, k, misere=misere, threads=threads, memory=memory, **rules)


def label(observations: ArrayLike, *, layout: str = "rows", distances: bool = True,
          **game: Any) -> dict[str, NDArray[Any]]:
    """As Solver.label: the values, best moves and distances of a batch of positions."""
    array = array_of(observations)
    return _solver_for(array, layout, **game).label(array, layout=layout, distances=distances)


def grade(agent: Callable[..., Any] | ArrayLike, observations: ArrayLike | None = None, *,
          layout: str = "rows", values: ArrayLike | None = None, time_limit: float | None = None,
          **game: Any) -> dict[str, Any]:
    """As Solver.grade: holds a callable, or an array of moves or scores, to perfect play."""
    array = None if observations is None else array_of(observations)
    solver = Solver(**game) if array is None else _solver_for(array, layout, **game)
    return solver.grade(agent, array, layout=layout, values=values, time_limit=time_limit)


def match(x: Player = "perfect", o: Player = "perfect", *, rounds: int = 100, seed: int = 1,
          layout: str = "rows", timeout: float | None = None, time_limit: float | None = None,
          **game: Any) -> dict[str, Any]:
    """As Solver.match: plays games, and grades every move."""
    return Solver(**game).match(x, o, rounds=rounds, seed=seed, layout=layout, timeout=timeout,
                                time_limit=time_limit)
