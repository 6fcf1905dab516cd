"""Boards in each convention, and the conventions that a value shows."""

from __future__ import annotations

import enum
import re
from typing import Any, Callable

BOARD_NAME = re.compile(r"board|grid|state|square|cell|field|matrix|spot|slot|table|tab|pos", re.I)


def value_of(symbol: str, cell: int, scope: dict[str, Any]) -> Any:
    """A symbol as --symbols spells it, for the given cell."""
    numbers = {"number": cell + 1, "index": cell, "'number'": str(cell + 1), "'index'": str(cell)}
    if symbol in numbers:
        return numbers[symbol]
    if symbol in ("None", "null", "undefined"):
        return None
    if re.fullmatch(r"-?\d+|'.*'", symbol):
        return symbol[1:-1] if symbol[0] == "'" else int(symbol)
    return eval(symbol[1:], scope) if len(symbol) > 1 and symbol[0] == "@" else symbol


def spelling_of(value: Any) -> str | None:
    if isinstance(value, enum.Enum):
        return f"@{type(value).__qualname__}.{value.name}"
    if value is None or isinstance(value, str):
        return "None" if value is None else f"'{value}'"
    if isinstance(value, (int, float)) and value % 1 == 0:
        return str(int(value))
    return None


def builder(shape: str, rows: int, cols: int, filler: Any, keys: Any) -> Callable[[list[Any]], Any]:
    """A function from a flat list of cells to a board."""
    spans = [slice(row * cols, (row + 1) * cols) for row in range(rows)]
    cells = range(rows * cols)
    keys_of = {
        "dict": [cell + 1 for cell in cells],
        "dict-0": cells,
        "dict-text": [str(cell + 1) for cell in cells],
        "dict-pairs": [divmod(cell, cols) for cell in cells],
        "dict-own": keys,
    }
    if shape in keys_of:
        return lambda flat: dict(zip(keys_of[shape], flat))
    if shape.startswith("numpy"):
        array: Callable[[list[Any]], Any] = __import__("numpy").array
        return array if shape == "numpy-flat" else lambda flat: array(flat).reshape(rows, cols)
    builders: dict[str, Callable[[list[Any]], Any]] = {
        "nested": lambda flat: [flat[span] for span in spans],
        "flat": lambda flat: flat,
        "ten": lambda flat: [filler, *flat],
        "ten-filled": lambda flat: ["#", *flat],
        "tuples": lambda flat: tuple(tuple(flat[span]) for span in spans),
        "string": "".join,
        "rows": lambda flat: ["".join(flat[span]) for span in spans],
    }
    return builders[shape]


def shape_of(value: Any, rows: int, cols: int) -> tuple[str, list[Any]] | None:
    """The shape and cells of a value that is a board of this game, or of tic-tac-toe."""
    if hasattr(type(value), "tolist") and hasattr(value, "ndim"):
        inner = shape_of(value.tolist(), rows, cols)
        return inner and ("numpy" if inner[0] == "nested" else "numpy-flat", inner[1])
    if not isinstance(value, (list, tuple, dict, str)):
        return None
    items = list(value.values() if isinstance(value, dict) else value)
    for height, width in ((rows, cols), (3, 3)):
        if len(items) == height and all(isinstance(row, (list, tuple, str)) for row in items):
            if all(len(row) == width for row in items) and width > 1:
                shape = "rows" if isinstance(items[0], str) else "nested"
                return shape, [cell for row in items for cell in row]
        if any(isinstance(item, (list, tuple)) for item in items):
            continue
        if len(items) == height * width:
            shapes = {dict: "dict-own", str: "string"}
            return shapes.get(type(value), "flat"), items
        if len(items) == height * width + 1 and isinstance(value, list):
            return "ten" if items[0] == items[1] else "ten-filled", items[1:]
    return None


def empty_of(cells: list[Any]) -> str | None:
    """The spelling of an empty cell, if these are the cells of an empty board."""
    for symbol in ("number", "index", "'number'", "'index'"):
        if cells == [value_of(symbol, cell, {}) for cell in range(len(cells))]:
            return symbol
    spellings = set(map(spelling_of, cells))
    spelling = spellings.pop()
    return None if spellings or spelling in ("'X'", "'O'", "'x'", "'o'") else spelling
