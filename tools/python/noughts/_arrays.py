"""Batches of boards, as NumPy arrays of the shape (n, rows, cols) or (n, layers, rows, cols).

NumPy is imported on use.
"""

from __future__ import annotations

import enum
import math
import warnings
from typing import TYPE_CHECKING, Any, Sequence, Union

from . import _arguments as arguments, _core
from ._arguments import Side
from ._observations import Layout, cells_of_positions, first_position, rules_for

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

    from ._game import Position

    Codes = NDArray[numpy.int8]
    Boards = Union[ArrayLike, Sequence[Position]]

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


def cells_in(game: _core.Game, boards: Any, symbols: Symbols) -> tuple[NDArray[Any], list[int]]:
    if first_position(boards):
        boards, symbols = cells_of_positions(boards, game), USUAL_SYMBOLS
    cells, bits = cells_of(boards, symbols, game.layers)
    if cells.shape[1:] != shape_of(game):
        sides = ", ".join(map(str, shape_of(game)))
        raise ValueError(f"boards must have the shape (n, {sides}), not {cells.shape}")
    return cells, bits


def _game_and_cells(boards: Any, symbols: Symbols, k: Any, misere: bool,
                    rules: arguments.Rules) -> tuple[_core.Game, NDArray[Any], list[int]]:
    k, rules = arguments.split_game(k, rules)
    rules = rules_for(boards, rules)
    if rules.get("game") is not None:
        game = arguments.game(None, None, k, misere, rules)
        return game, *cells_in(game, boards, symbols)
    cells, bits = cells_of(boards, symbols, arguments.layers(rules))
    return arguments.game(cells.shape[-2], cells.shape[-1], k, misere, rules), cells, bits


def classify(boards: Boards, k: Side = None, *, misere: bool = False,
             symbols: Symbols = USUAL_SYMBOLS, threads: int | None = None, **rules: Any) -> Codes:
    """The Status of each board, reachable or not."""
    import numpy

    game, cells, bits = _game_and_cells(boards, symbols, k, misere, rules)
    results = numpy.empty(len(cells), numpy.int8)
    _core.classify(game, cells, bits, results, arguments.resources(threads, None))
    return results


def values_by(solver: _core.Solver, cells: NDArray[Any], bits: list[int]) -> Codes:
    import numpy

    results = numpy.empty(len(cells), numpy.int8)
    _core.lookup(solver, cells, bits, results)
    return results


def lookup(boards: Boards, k: Side = None, *, misere: bool = False,
           symbols: Symbols = USUAL_SYMBOLS, threads: int | None = None,
           memory: int | None = None, **rules: Any) -> Codes:
    """The value of each position under perfect play, as a Status. It solves what it must."""
    game, cells, bits = _game_and_cells(boards, symbols, k, misere, rules)
    return values_by(_core.Solver(game, arguments.resources(threads, memory)), cells, bits)


def _wanted_value(value: Status | str | None) -> int | None:
    names = ("x wins", "o wins", "draw", "win", "loss")
    if isinstance(value, Status):
        value = value.name.replace("_", " ")
    return None if value is None else arguments.choice("value", value, names)


def _wanted_status(status: Status | str | None) -> Status | None:
    if isinstance(status, str):
        return Status(arguments.choice(
            "status", status, ("in progress", "x wins", "o wins", "both", "draw")))
    return None if status is None else Status(status)


def positions_by(solver: _core.Solver, resources: _core.Resources, *,
                 ply: int | tuple[int, int] | None = None, status: Status | str | None = None,
                 canonical: bool = False, decisive: bool = False, sample: int | None = None,
                 seed: int = 1, per_ply: int | None = None, random_games: bool = False,
                 only_move: bool = False, value: Status | str | None = None,
                 plies_to_end: int | tuple[int, int] | None = None,
                 layout: str | None = None) -> dict[str, NDArray[Any]]:
    import numpy

    shape = shape_of(solver.game())
    cells = math.prod(shape)
    observer = None if layout is None else Layout(solver.game(), layout)
    if sample is not None and per_ply is not None:
        raise ValueError("give sample or per_ply, but not both")
    if random_games and sample is None and per_ply is None:
        raise ValueError("random_games goes with sample or per_ply")
    listed, notes = _core.positions(solver, _core.Selection(
        arguments.span("ply", ply, cells), _wanted_status(status),
        arguments.flag("canonical", canonical), arguments.flag("decisive", decisive),
        arguments.optional("sample", sample, 0, 2**53) if per_ply is None
        else arguments.integer("per_ply", per_ply, 0, 2**53),
        arguments.integer("seed", seed, 0, 2**53), per_ply is not None,
        arguments.flag("random_games", random_games), arguments.flag("only_move", only_move),
        _wanted_value(value), arguments.span("plies_to_end", plies_to_end, cells)), resources)
    for note in notes:
        warnings.warn(note, stacklevel=3)
    table = numpy.frombuffer(listed, numpy.int8).reshape(-1, 2 * cells + 5)
    result = {
        "boards": table[:, :cells].copy().reshape(-1, *shape),
        "move_values": table[:, cells:-5].copy().reshape(-1, *shape),
        "status": table[:, -5].copy(),
        "value": table[:, -4].copy(),
        "to_move": table[:, -3].copy(),
        "plies_to_end": table[:, -2:].copy().view("<i2").reshape(-1),
    }
    if observer is not None:
        result["observations"] = observer.observe(result["boards"])
    return result


def positions(rows: Side = None, cols: int | None = None, k: int | None = None, *,
              misere: bool = False, threads: int | None = None, memory: int | None = None,
              **options: Any) -> dict[str, NDArray[Any]]:
    """Reachable positions with their values, as arrays. It takes the rules, and these filters.

    `ply` and `plies_to_end` are a number, or a pair of the first and the last. `status` is a
    Status or its name, such as "x-wins", and `value` is one too, or "win" or "loss" for the side to
    move. `canonical`, `decisive` and `only_move` are flags. `sample` or `per_ply` is the size of a
    sample, which depends on `seed`, and is uniform unless it comes from `random_games`.

    "boards" and "to_move" hold 1 for X, -1 for O and 0 for neither. "status" and "value" hold a
    Status. "move_values" holds the value after a move in each cell, or -1 where there is no move.
    "plies_to_end" is -1 where it is not found in time. A `layout` adds "observations".
    """
    known = positions_by.__kwdefaults__ or {}
    filters = {name: options.pop(name) for name in known if name in options}
    resources = arguments.resources(threads, memory)
    solver = _core.Solver(arguments.game(rows, cols, k, misere, options), resources)
    return positions_by(solver, resources, **filters)
