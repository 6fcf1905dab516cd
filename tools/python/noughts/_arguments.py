"""Checks users' arguments, and turns them into what the core takes."""

from __future__ import annotations

import json
import operator
import os
from typing import Any, Sequence, Union

from . import _core

Path = Union[str, "os.PathLike[str]"]
# Text in any spelling that `noughts check` reads, or a flat or nested list, tuple or array.
BoardLike = Any

STARTERS = ("x", "o", "either")


def integer(name: str, value: Any, least: int = 1, most: int = 20) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    if not least <= value <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return operator.index(value)


def optional(name: str, value: Any, least: int = 1, most: int = 20) -> int | None:
    return None if value is None else integer(name, value, least, most)


def flag(name: str, value: Any) -> bool:
    if value not in (True, False):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def choice(name: str, value: Any, choices: Sequence[str]) -> int:
    """The place of `value` among `choices`, in either letter case."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {type(value).__name__}")
    if value.lower() not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    return choices.index(value.lower())


def check_symbols(symbols: Sequence[Any]) -> None:
    if len(symbols) != 3 or len(set(symbols)) != 3:
        raise ValueError(f"symbols must be three different values, X, O and empty, not {symbols!r}")


def path(value: Path) -> bytes:
    name = os.fsencode(value)
    if b"\0" in name:
        raise ValueError("a file's name cannot hold a null character")
    # To the reader, "-" is standard input.
    return b"./-" if name == b"-" else name


def size(rows: int, cols: int | None) -> tuple[int, int]:
    return integer("rows", rows), integer("cols", rows if cols is None else cols)


def game(rows: int, cols: int | None, k: int | None, misere: bool) -> _core.Game:
    return _core.Game(*size(rows, cols), optional("k", k), flag("misere", misere))


def hint(rows: int | None, cols: int | None, k: int | None, misere: bool) -> _core.Hint:
    if rows is None and cols is not None:
        raise ValueError("give rows as well as cols")
    known = None if rows is None else size(rows, cols)
    return _core.Hint(known, optional("k", k), flag("misere", misere))


def resources(threads: int | None, memory: int | None) -> _core.Resources:
    return _core.Resources(optional("threads", threads, 1, 4096) or 0,
                           optional("memory", memory, 1, 2**63) or 0)


def _plain(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"a cell must be a string, a number or None, not {type(value).__name__}")
    return value.tolist()


def board(value: BoardLike, known: _core.Hint | None = None) -> _core.Board:
    if isinstance(value, (list, tuple)) or getattr(value, "ndim", 0) > 0:
        value = json.dumps(value, default=_plain, ensure_ascii=False)
    if not isinstance(value, str):
        raise TypeError(f"a board must be a string, a list or an array, not {type(value).__name__}")
    return _core.Board(value.encode(), known or _core.Hint(None, None, False))
