"""Perfect play in one game, with the work kept from one call to the next."""

from __future__ import annotations

import functools
import os
from typing import TYPE_CHECKING, Any, Callable, Sequence, Union

from . import _analyses, _arguments as arguments, _arrays, _core
from ._answers import Agent, Scores
from ._arguments import BoardLike, Path, Side
from ._game import game_of
from ._observations import Layout, board_in

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

# "random", "perfect", "perfect:0.8", "proof:FILE", or a callable that takes an observation.
Player = Union[str, Callable[..., Any]]

_BATCH = 1 << 14


class Solver:
    """It searches or solves as it must. Threads may share one."""

    def __init__(self, rows: Side = None, cols: int | None = None, k: int | None = None, *,
                 misere: bool = False, threads: int | None = None, memory: int | None = None,
                 **rules: Any) -> None:
        resources = arguments.resources(threads, memory)
        self._use(_core.Solver(arguments.game(rows, cols, k, misere, rules), resources), resources)
        self._remake: Any = functools.partial(Solver, self.game, threads=threads, memory=memory)

    def _use(self, solver: _core.Solver, resources: _core.Resources) -> None:
        self._core = solver
        self._resources = resources
        self._game = solver.game()
        self.game = game_of(self._game)

    def __getattr__(self, name: str) -> Any:
        """Its game's rules are its attributes too."""
        if name.startswith("_") or name not in vars(vars(self).get("game", self)):
            raise AttributeError(f"a {type(self).__name__} has no attribute {name!r}")
        return getattr(self.game, name)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy starts afresh, and a Table's opens the same file."""
        return self._remake, ()

    def _position(self, board: BoardLike, moves: str | None, layout: str | None,
                  to_move: str | None = None) -> _core.Position:
        return _analyses.position_of(board_in(self._game, board, moves, layout), to_move, moves,
                                     layout)

    def value(self, board: BoardLike = None, *, moves: str | None = None,
              layout: str | None = None) -> str:
        """Gives "X wins", "O wins" or "draw"."""
        return self._core.value(self._position(board, moves, layout))

    def analyze(self, board: BoardLike = None, *, moves: str | None = None,
                layout: str | None = None, time_limit: float | None = None,
                to_move: str | None = None) -> dict[str, Any]:
        """As noughts.analyze."""
        return _analyses.analysis_by(self._core, self._position(board, moves, layout, to_move),
                                     time_limit)

    def prove(self, board: BoardLike = None, *, moves: str | None = None, layout: str | None = None,
              time_limit: float | None = None, distance: bool = False, save: Path | None = None,
              work_dir: Path | None = None, to_move: str | None = None) -> dict[str, Any]:
        """As noughts.prove."""
        return _analyses.proof_by(self._core, self._position(board, moves, layout, to_move),
                                  distance, time_limit, save, work_dir)

    def lookup(self, boards: _arrays.Boards, *,
               symbols: _arrays.Symbols = _arrays.USUAL_SYMBOLS) -> _arrays.Codes:
        """As noughts.lookup."""
        return _arrays.values_by(self._core, *_arrays.cells_in(self._game, boards, symbols))

    def positions(self, **filters: Any) -> dict[str, NDArray[Any]]:
        """As noughts.positions."""
        return _arrays.positions_by(self._core, self._resources, **filters)

    def label(self, observations: _arrays.Boards, *, layout: str = "rows",
              distances: bool = True) -> dict[str, NDArray[Any]]:
        """The ground truth for a batch of positions.

        "value" holds a Status, and "mover_value" 1, 0 or -1 for the side that is or would be next.
        "best_moves" is a mask of the moves that keep the value: of cells, in the layout's order,
        or under gravity of columns. "plies_to_end" is -1 where it is not found in time.
        """
        import numpy

        form = Layout(self._game, layout)
        numbers = form.numbers(observations)
        count = len(numbers)
        labels: dict[str, NDArray[Any]] = {
            "value": numpy.empty(count, numpy.int8),
            "mover_value": numpy.empty(count, numpy.int8),
            "plies_to_end": numpy.empty(count * arguments.flag("distances", distances), "int16"),
            "best_moves": numpy.empty((count, form.moves), bool)}
        _core.label(self._core, form.observer, numbers, labels["value"], labels["mover_value"],
                    labels["plies_to_end"], labels["best_moves"], self._resources)
        if not distances:
            del labels["plies_to_end"]
        return labels

    def grade(self, agent: Callable[..., Any] | ArrayLike,
              observations: _arrays.Boards | None = None, *,
              layout: str = "rows", values: ArrayLike | None = None,
              time_limit: float | None = None, answers: str | None = None,
              batch: bool = False) -> dict[str, Any]:
        """Holds an agent's moves to perfect play, by default in every position of the game.

        The agent is a callable that takes an observation, or an array of its answers. An answer is
        a move from 0, or a score for each move. The result has the command's "totals" and "plies",
        and an array of "verdicts". The sign of each of `values` is held to the true value, which is
        the mover's in a layout for the mover, and otherwise X's. `answers` and `batch` are as for
        evaluate, and with the first the totals add the grades that are "expected".
        """
        import numpy

        form = Layout(self._game, layout)
        if observations is None and not callable(agent):
            raise ValueError("an array of answers needs the observations that it answers")
        if observations is None:
            observations = self.positions(status=_arrays.Status.IN_PROGRESS,
                                          layout=layout)["observations"]
        numbers = form.numbers(observations)
        kind = arguments.answers(answers)
        scores = Scores(form, kind, len(numbers))
        if callable(agent):
            self._ask(Agent(agent, form, kind, arguments.flag("batch", batch)), numbers, scores)
        else:
            scores.write_all(agent)
        grades = numpy.empty(len(numbers), numpy.uint8)
        solver = self._core.with_time_limit(arguments.seconds("time_limit", time_limit))
        result = _core.grade(solver, form.observer, numbers, scores.array, kind, grades,
                             self._resources)
        result["verdicts"] = numpy.array(_core.grades(), object)[grades]
        if values is not None:
            result["values_right"] = right = self._values_right(values, numbers, form)
            result["totals"].update(values=len(right), wrong_values=int((~right).sum()))
        return result

    def _ask(self, agent: Agent, numbers: NDArray[Any], scores: Scores) -> None:
        import numpy

        if agent.kaggle and scores.layout.name != "rows":
            raise ValueError("a Kaggle agent has its own layout, so give it boards in rows")
        going = numpy.flatnonzero(_core.in_progress(self._game, scores.layout.observer, numbers))
        for start in range(0, len(going), _BATCH):
            some = going[start:start + _BATCH]
            scores.array[some] = agent.scores(numbers[some]).array

    def _values_right(self, values: ArrayLike, numbers: NDArray[Any], form: Layout) -> NDArray[Any]:
        import numpy

        claimed = numpy.sign(numpy.asarray(values, float)).reshape(-1)
        if len(claimed) != len(numbers):
            raise ValueError(f"there are {len(numbers)} observations, and {len(claimed)} values")
        truth = self.label(numbers, layout=form.name, distances=False)
        for_x = (truth["value"] == _arrays.Status.X_WINS) * 1 - (
            truth["value"] == _arrays.Status.O_WINS)
        return numpy.asarray(claimed == (truth["mover_value"] if form.observer.for_mover()
                                         else for_x))

    def _player(self, given: Player, layout: str, answers: str | None, batch: bool,
                timeout: float | None = None) -> str | Agent:
        how = (Layout(self._game, layout), arguments.answers(answers),
               arguments.flag("batch", batch), arguments.seconds("timeout", timeout))
        if isinstance(given, str):
            return given
        if not callable(given):
            raise TypeError(f"a player must be a name or a callable, not {given!r}")
        return Agent(given, *how)

    def evaluate(self, policy: Player, *, layout: str = "rows", answers: str | None = None,
                 batch: bool = False) -> dict[str, Any]:
        """A policy's exact scores and its exploitability, as the JSON of `noughts evaluate`.

        A callable that gives a number for each move needs `answers`: "probabilities", or "scores",
        whose top moves it plays evenly. With `batch` it gets an array of observations, and answers
        for them all. It is asked once about each position, so it must not draw its move itself.
        """
        return _core.evaluate(self._core, self._player(policy, layout, answers, batch))

    def match(self, x: Player = "perfect", o: Player = "perfect", *, rounds: int | None = None,
              seed: int = 1, layout: str = "rows", timeout: float | None = None,
              time_limit: float | None = None, answers: str | None = None, batch: bool = False,
              openings: Sequence[BoardLike] = (), swap: bool = False) -> dict[str, Any]:
        """Plays games, and grades every move. The result is the JSON of `noughts match`.

        There are 100 rounds by default, or one for each of the `openings`; with `swap`, two.
        A callable loses a game by an illegal move, an exception, or a move that takes longer than
        `timeout` seconds. It runs in this process, and is not interrupted. `answers` and `batch`
        are as for evaluate.
        """
        first, second = (self._player(each, layout, answers, batch, timeout) for each in (x, o))
        starts = [self._position(each, None, None) for each in openings]
        if rounds is None:
            rounds = len(starts) * (2 if swap else 1) or 100
        solver = self._core.with_time_limit(arguments.seconds("time_limit", time_limit))
        return _core.match(solver, first, second, arguments.integer("rounds", rounds, 1, 10**9),
                           arguments.integer("seed", seed, 0, 2**53), starts,
                           arguments.flag("swap", swap), self._resources)


class Table(Solver):
    """A file from solve(save=...) or `noughts solve --save`. It reads only the parts it needs."""

    def __init__(self, path: Path) -> None:
        self._use(_core.Solver.open(arguments.path(path)), arguments.resources(None, None))
        self._remake = functools.partial(Table, os.path.abspath(path))
