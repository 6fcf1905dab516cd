"""Calls a target in the convention that a `=` request gives; see runners/adapter.h."""

from __future__ import annotations

import enum
import inspect
import re
import sys
import traceback
from typing import Any, Callable

import noughts_outside as outside
from noughts_agents import connectx, scores_of

SCALARS = (str, int, float, type(None), enum.Enum)
VARIABLES = "board, player, row, col, cell, ply, stones, x_stones, o_stones"


class Context:
    """What the expressions of a convention can name."""

    def __init__(self, scope: dict[str, Any], size: tuple[int, int, int]) -> None:
        self.scope = scope
        self.size = size
        self.locals: dict[str, Any] = {}  # The target, self, and made-up arguments.
        self.cells: dict[str, Any] = {}  # The variables of enclosing functions.
        self.private: dict[str, str] = {}  # Attributes, by their names inside their classes.
        self.snapshot: Any = None
        self._compiled: dict[str, Any] = {}

    def compile(self, body: str) -> Callable[..., Any]:
        """A function of VARIABLES."""
        if body not in self._compiled:
            given = {**self.locals, **dict(zip(("rows", "cols", "k"), self.size)),
                     "_cells": self.cells, "_fill": fill, "_fill_fields": fill_fields,
                     "_connectx": connectx}
            text = re.sub(r"\.(__\w+)", lambda m: "." + self.private.get(m[1], m[1]), body)
            made: dict[str, Any] = {}
            exec(compile(f"def make({', '.join(given)}):\n def call({VARIABLES}):\n  {text}\n"
                         " return call", "<noughts>", "exec"), self.scope, made)
            self._compiled[body] = made["make"](**given)
        function: Callable[..., Any] = self._compiled[body]
        return function

    def place(self, path: str) -> str:
        """The path, with variables that the call's own would hide spelled out."""

        def spell(found: re.Match[str]) -> str:
            name = found[0]
            if name in self.cells:
                return f"_cells[{name!r}].cell_contents"
            return name if name in self.locals or name == "__import__" else f"globals()[{name!r}]"

        return re.sub(r"""(?<![\w.'"])[A-Za-z_]\w*""", spell, path)


def parameters_of(function: Any) -> list[dict[str, Any]]:
    # Since Python 3.14, a signature would evaluate annotations that may name nothing.
    options: Any = {} if sys.version_info < (3, 14) else {
        "annotation_format": __import__("annotationlib").Format.STRING}
    try:
        declared = inspect.signature(function, **options).parameters.values()
    except (ValueError, TypeError):
        return [{"name": "board", "optional": False}]
    return [{"name": each.name, "optional": each.default is not each.empty}
            for each in declared if each.kind <= each.POSITIONAL_OR_KEYWORD]


def value_of(symbol: str, context: Context) -> Any:
    if symbol in ("None", "undefined"):
        return None
    if symbol.startswith("@"):
        return eval(symbol[1:], context.scope, dict(context.locals, true=True, false=False))
    return symbol[1:-1] if symbol.startswith("'") else int(symbol)


def flattened(grid: Any) -> list[Any]:
    items = grid.values() if isinstance(grid, dict) else grid
    return [cell for row in items for cell in (row if isinstance(row, (list, tuple)) else [row])]


def fill(get_old: Callable[[], Any], board: Any) -> Any:
    """Puts the board into the old one where it fits, so that other names for that see it too."""
    try:
        old = get_old()
    except (KeyError, AttributeError, ValueError):
        return board
    if type(old) is not type(board) or isinstance(board, (str, tuple)):
        return board
    if isinstance(board, dict):
        old.clear()
        old.update(board)
    elif not isinstance(board, list):
        if old.shape != board.shape or old.dtype.kind != board.dtype.kind:
            return board
        old[...] = board
    elif len({id(row) for row in old if type(row) is list}) == len(board) == len(old) and all(
            type(row) is list for row in board):
        for old_row, row in zip(old, board):
            old_row[:] = row
    else:
        old[:] = board
    return old


def fill_fields(grid: Any, field: str, board: Any) -> None:
    for row in grid if isinstance(grid[0] if isinstance(grid, list) else 0, list) else [grid]:
        if isinstance(row, list):
            row[:] = [outside.Widget() if cell in (None, 0) else cell for cell in row]
    for cell, value in zip(flattened(grid), flattened(board)):
        if isinstance(cell, dict):
            cell[field] = value
        else:
            setattr(cell, field, value)


def assignment(context: Context, target: str, value: str) -> str:
    grid, _, field = target.partition("[].")
    place = context.place(grid)
    if field:
        return f"_fill_fields({place}, {field!r}, {value})"
    if value == "board" and not target.startswith("["):
        return f"{place} = _fill(lambda: {place}, board)"
    return f"{place} = {value}"


def builder(form: str, sides: list[int], keys: list[Any]) -> Callable[[list[Any]], Any]:
    """A function from a flat list of cells to a board. `sides` ends with a row's width."""
    width = sides[-1]
    if form == "dict":
        return lambda flat: dict(zip(keys, flat))
    if form == "numpy":
        array = __import__("numpy").array
        return lambda flat: array(flat).reshape((-1, *sides) if width else -1)
    if len(sides) == 2:
        layer, size = builder(form, [width], keys), sides[0] * width
        return lambda flat: [layer(flat[at:at + size]) for at in range(0, len(flat), size)]
    rows: dict[str, Callable[[list[Any]], Any]] = {"text": "".join, "tuples": tuple}
    row = rows.get(form, list)
    if not width:
        return row
    whole: Callable[[list[Any]], Any] = tuple if form == "tuples" else list
    return lambda flat: whole([row(flat[at:at + width]) for at in range(0, len(flat), width)])


def stones_of(form: str, base: int, cells: str, letter: str) -> Any:
    if form == "flags":
        return [int(cell == letter) for cell in cells]
    held = [at for at, cell in enumerate(cells) if cell == letter]
    return sum(1 << at for at in held) if form == "bits" else [at + base for at in held]


def text_of(value: Any, outer: bool = True) -> str:
    """An answer as text. Of what an object or a tuple holds, only the scalars count."""
    if type(value) is str:
        return value
    if isinstance(value, enum.Enum):
        return value.name
    if hasattr(type(value), "tolist"):
        value = value.tolist()
    if isinstance(value, float) and value % 1 == 0:
        value = int(value)
    if isinstance(value, SCALARS):
        return str(value)
    if isinstance(value, (list, tuple, set)):
        # The cells of the winning line say only that there is one.
        cells = len(value) > 2 and all(type(each) in (int, tuple, list) for each in value)
        if cells or not outer or not value:
            return "line" if value else "None"
        return "|".join(text_of(each, False) for each in value)
    fields = value if isinstance(value, dict) else getattr(value, "__dict__", None)
    if not fields or not outer:
        return type(value).__name__ if value else "None"
    return "|".join(f"{name}={text_of(each, False)}" for name, each in fields.items())


def raised(error: BaseException) -> str:
    if isinstance(error, (outside.NotLoaded, ModuleNotFoundError)):
        kind = "\x18" if outside.lacks_module(error) else "\x17"
        return f"{kind}it needs {outside.missing(error)}"
    places = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
    ours = all(re.search(r"<noughts>|noughts_\w+\.py$", place) for place in places)
    mark = "\x16" if ours else "\x15"
    return f"{mark}{type(error).__name__}: {error}"


class Caller:
    def __init__(self, context: Context, request: str) -> None:
        fields = request.split("\t")
        call, self._answer_in, self.players, restores, self._form, width, order = fields[:7]
        self._snapshot = context.snapshot
        self._restores = restores == "1" and context.snapshot is not None
        self._cols = context.size[1]
        sides = [int(side) for side in width.split()]
        self._width = sides[-1]
        self._error = ""
        try:
            x, o, *players = (value_of(symbol, context) for symbol in fields[7:11])
            empties, keys = ([value_of(symbol, context) for symbol in field.split("\x1f") if symbol]
                             for field in fields[11:13])
            self._players = dict(zip("XO", players))
            # For each place in the board: its cell, and its value by that cell's letter.
            self._places = [(at, {"X": x, "O": o, ".": empties[at]}) if at >= 0 else
                            (0, dict.fromkeys("XO.", empties[0] if at == -1 else "#"))
                            for at in map(int, order.split())]
            self._build = builder(self._form, sides, keys)
            steps = [assignment(context, *pair) for pair in zip(fields[13::2], fields[14::2])]
            self._call = context.compile("; ".join([*steps, f"return ({call})"]))
            self._ours = {re.split(r"\W+", target.rstrip("']"))[-1] for target in fields[13::2]}
        except Exception as error:
            self._error = raised(error).replace("\x15", "\x16", 1)

    def answer(self, cells: str, player: str, last: int) -> str:
        if self._error or not self._restores:
            return self._error or self._answer(cells, player, last)
        try:
            return self._answer(cells, player, last)
        finally:
            self._snapshot.restore()

    def _answer(self, cells: str, player: str, last: int) -> str:
        outside.shown.clear()
        try:
            board, stones = None, [None] * 3
            if self._form in ("bits", "flags", "cells"):
                stones = [stones_of(self._form, self._width, cells, each) for each in player + "XO"]
            else:
                board = self._build([values[cells[at]] for at, values in self._places])
            try:
                result = self._call(board, self._players[player], *divmod(last, self._cols), last,
                                    len(cells) - cells.count("."), *stones)
            except (SystemExit, outside.Stopped):
                result = "stops"  # It leaves, or offers another game.
            if self._answer_in == "result":
                return text_of(result)
            if self._answer_in == "scores":
                return scores_of(result) or text_of(result)
            if self._answer_in == "output":
                return "".join(outside.shown).replace("\n", "\x1f")
            changed = self._snapshot.changed_fields() if self._snapshot else {}
            return text_of({name: value for name, value in changed.items()
                            if isinstance(value, SCALARS) and name not in self._ours | {"text"}})
        except (Exception, outside.NotLoaded) as error:
            return raised(error)

    def answers(self, request: str) -> list[str]:
        cells, *rest = request.split()
        if rest:
            return [self.answer(cells, rest[0], int(rest[1]))]
        return [self.answer(cells, player, 0) for player in self.players]
