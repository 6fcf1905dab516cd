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
        self._player = _core.Player.open(arguments.path(path))
        game = self._player.game()
        self.rows = game.rows
        self.cols = game.cols
        self.k = game.k
        self.misere = game.misere
        self._hint = _core.Hint((game.rows, game.cols), game.k, game.misere)

    def value(self, board: BoardLike) -> str:
        """Gives "X wins", "O wins" or "draw"."""
        return self._player.value(arguments.board(board, self._hint))

    def analyze(self, board: BoardLike) -> dict[str, Any]:
        """As noughts.analyze."""
        return _analyses.analysis_by(self._player, arguments.board(board, self._hint))

    def lookup(self, boards: ArrayLike, *,
               symbols: _arrays.Symbols = _arrays.USUAL_SYMBOLS) -> _arrays.Codes:
        """As noughts.lookup."""
        return _arrays.values_by(self._player, *_arrays.cells_of(boards, symbols))

    def positions(self, *, ply: int | None = None, status: _arrays.Status | None = None,
                  canonical: bool = False, decisive: bool = False, sample: int | None = None,
                  seed: int = 1) -> dict[str, _arrays.Codes]:
        """As noughts.positions."""
        return _arrays.positions_by(self._player, arguments.resources(None, None), ply, status,
                                    canonical, decisive, sample, seed)
