"""Lookups in a saved table."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _analyses, _arguments as arguments, _arrays, _core
from ._arguments import BoardLike, Path

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class Table:
    """A file from solve(save=...) or `noughts solve --save`. It reads only the parts it needs."""

    def __init__(self, path: Path) -> None:
        self._solver = _core.Solver.open(arguments.path(path))
        game = self._solver.game()
        self.rows = game.rows
        self.cols = game.cols
        self.layers = game.layers
        self.k = game.k
        self.gravity = game.gravity
        self.wrap = game.wrap
        self.exact = game.exact
        self.misere = game.misere
        self._hint = game.hint()

    def value(self, board: BoardLike) -> str:
        """Gives "X wins", "O wins" or "draw"."""
        return self._solver.value(arguments.board(board, self._hint))

    def analyze(self, board: BoardLike, *, time_limit: float | None = None) -> dict[str, Any]:
        """As noughts.analyze."""
        return _analyses.analysis_by(self._solver, arguments.board(board, self._hint), time_limit)

    def lookup(self, boards: ArrayLike, *,
               symbols: _arrays.Symbols = _arrays.USUAL_SYMBOLS) -> _arrays.Codes:
        """As noughts.lookup."""
        return _arrays.values_by(self._solver, *_arrays.cells_of(boards, symbols, self.layers))

    def positions(self, *, ply: int | None = None, status: _arrays.Status | None = None,
                  canonical: bool = False, decisive: bool = False, sample: int | None = None,
                  seed: int = 1) -> dict[str, _arrays.Codes]:
        """As noughts.positions."""
        return _arrays.positions_by(self._solver, arguments.resources(None, None), ply, status,
                                    canonical, decisive, sample, seed)
