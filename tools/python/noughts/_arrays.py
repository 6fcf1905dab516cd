"""Batches of boards, as NumPy arrays of the shape (n, rows, cols) or (n, layers, rows, cols).

NumPy is imported on use.
"""

from __future__ import annotations

import enum
import math
from typing import TYPE_CHECKING, Any, Sequence

from . import _arguments as arguments, _core

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

    Codes = NDArray[numpy.int8]

# How X, O and an empty cell are spelled.
Symbols = Sequence[Any]
USUAL_SYMBOLS = (1, -1, 0)


class Status(enum.IntEnum):
    """A status or a value, as arrays hold it."""

    IN_PROGRESS = 0
    X_WINS = 1
    O_WINS = 2
    BOTH = 3
    DRAW = 4


def shape_of(game: _core.Game) -> tuple[int, ...]:
    return (game.rows, game.cols) if game.layers == 1 else (game.layers, game.rows, game.cols)


def cells_of(boards: ArrayLike, symbols: Symbols, layers: int) -> tuple[NDArray[Any], list[int]]:
    """A contiguous array of integers, and the bits of each symbol in it."""
    import numpy

    array = numpy.asarray(boards)
    if array.ndim < 3 or array.shape[1:-2] != (() if layers == 1 else (layers,)):
        shape = "(n, rows, cols)" if layers == 1 else f"(n, {layers}, rows, cols)"
        raise ValueError(f"boards must have the shape {shape}, not {array.shape}")
    arguments.check_symbols(symbols)
    kind = array.dtype.kind
    if kind not in "iufUSTO":
        raise TypeError(f"boards must hold numbers or strings, not {array.dtype}")
    if kind != "O" and any(isinstance(each, (str, bytes)) != (kind in "UST") for each in symbols):
        raise TypeError(f"an array of {array.dtype} cannot hold the symbols {symbols!r}; "
                        "give symbols=(x, o, empty)")
    if kind in "iu" and array.dtype.isnative:
        limits = numpy.iinfo(array.dtype)
        if all(isinstance(each, int) and limits.min <= each <= limits.max for each in symbols):
            return numpy.require(array, None, ["C", "A"]), [each % 2**64 for each in symbols]
    cells = numpy.zeros(array.shape, numpy.int8)
    for number, symbol in enumerate(symbols, 1):
        as_bytes = kind == "S" and isinstance(symbol, str)
        cells[array == (symbol.encode() if as_bytes else symbol)] = number
    return cells, [1, 2, 3]


def game_of(cells: NDArray[Any], k: int | None, misere: bool, rules: arguments.Rules) -> _core.Game:
    if rules.get("game") is None:
        return arguments.game(cells.shape[-2], cells.shape[-1], k, misere, rules)
    game = arguments.game(None, None, k, misere, rules)
    require_shape(cells, game)
    return game


def require_shape(cells: NDArray[Any], game: _core.Game) -> None:
    if cells.shape[1:] != shape_of(game):
        sides = ", ".join(map(str, shape_of(game)))
        raise ValueError(f"boards must have the shape (n, {sides}), not {cells.shape}")


def classify(boards: ArrayLike, k: int | None = None, *, misere: bool = False,
             symbols: Symbols = USUAL_SYMBOLS, threads: int | None = None, **rules: Any) -> Codes:
    """The Status of each board, reachable or not."""
    import numpy

    cells, bits = cells_of(boards, symbols, arguments.layers(rules))
    results = numpy.empty(len(cells), numpy.int8)
    _core.classify(game_of(cells, k, misere, rules), cells, bits, results,
                   arguments.resources(threads, None))
    return results


def values_by(solver: _core.Solver, cells: NDArray[Any], bits: list[int]) -> Codes:
    import numpy

    require_shape(cells, solver.game())
    results = numpy.empty(len(cells), numpy.int8)
    _core.lookup(solver, cells, bits, results)
    return results


def lookup(boards: ArrayLike, k: int | None = None, *, misere: bool = False,
           symbols: Symbols = USUAL_SYMBOLS, threads: int | None = None,
           memory: int | None = None, **rules: Any) -> Codes:
    """The value of each position under perfect play, as a Status. It solves what it must."""
    cells, bits = cells_of(boards, symbols, arguments.layers(rules))
    game = game_of(cells, k, misere, rules)
    return values_by(_core.Solver(game, arguments.resources(threads, memory)), cells, bits)


def positions_by(solver: _core.Solver, resources: _core.Resources, ply: int | None,
                 status: Status | None, canonical: bool, decisive: bool, sample: int | None,
                 seed: int) -> dict[str, Codes]:
    import numpy

    shape = shape_of(solver.game())
    cells = math.prod(shape)
    listed = _core.positions(
        solver, arguments.optional("ply", ply, 0, cells),
        None if status is None else Status(status),
        arguments.flag("canonical", canonical), arguments.flag("decisive", decisive),
        arguments.optional("sample", sample, 0, 2**53), arguments.integer("seed", seed, 0, 2**53),
        resources)
    table = numpy.frombuffer(listed, numpy.int8).reshape(-1, 2 * cells + 3)
    return {
        "boards": table[:, :cells].copy().reshape(-1, *shape),
        "move_values": table[:, cells:-3].copy().reshape(-1, *shape),
        "status": table[:, -3].copy(),
        "value": table[:, -2].copy(),
        "to_move": table[:, -1].copy(),
    }


def positions(rows: int | None = None, cols: int | None = None, k: int | None = None, *,
              misere: bool = False, ply: int | None = None, status: Status | None = None,
              canonical: bool = False, decisive: bool = False, sample: int | None = None,
              seed: int = 1, threads: int | None = None,
              memory: int | None = None, **rules: Any) -> dict[str, Codes]:
    """Reachable positions with their values, as int8 arrays, under the command's filters.

    "boards" and "to_move" hold 1 for X, -1 for O and 0 for neither. "status" and "value" hold a
    Status. "move_values" holds the value after a move in each cell, or -1 where there is no move.
    """
    resources = arguments.resources(threads, memory)
    solver = _core.Solver(arguments.game(rows, cols, k, misere, rules), resources)
    return positions_by(solver, resources, ply, status, canonical, decisive, sample, seed)
