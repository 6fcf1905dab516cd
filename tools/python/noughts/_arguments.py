"""Checks users' arguments, and turns them into what the core takes."""

from __future__ import annotations

import json
import numbers
import operator
import os
import re
from typing import TYPE_CHECKING, Any, Mapping, Sequence, Union

from . import _core

if TYPE_CHECKING:
    from ._game import Game

Path = Union[str, "os.PathLike[str]"]
# A Game may stand in the place of the first number of its rules.
Side = Union[int, "Game", None]
# A Position, text in any spelling that `noughts check` reads, or a list, a tuple or an array.
BoardLike = Any

# The keywords of the rules, beside the size, k and misere.
Rules = Mapping[str, Any]

STARTERS = ("x", "o", "either")


def integer(name: str, value: Any, least: int = 1, most: int = 20) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    if not least <= value <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return operator.index(value)


def optional(name: str, value: Any, least: int = 1, most: int = 20) -> int | None:
    return None if value is None else integer(name, value, least, most)


def span(name: str, value: Any, most: int) -> tuple[int, int] | None:
    """From a number, or a pair of the first and the last."""
    if value is None:
        return None
    ends = value if isinstance(value, (tuple, list)) and len(value) == 2 else (value, value)
    first = integer(name, ends[0], 0, most)
    return first, integer(name, ends[1], first, most)


def seconds(name: str, value: object) -> float | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number of seconds, not {type(value).__name__}")
    if not float(value) > 0:
        raise ValueError(f"{name} must be above 0, not {value}")
    return float(value)


def flag(name: str, value: Any) -> bool:
    if value not in (True, False):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def choice(name: str, value: Any, choices: Sequence[str]) -> int:
    """The place of `value` among `choices`, in either letter case, and with a hyphen or a space."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {type(value).__name__}")
    plain, *known = (re.sub("[-_]", " ", each.lower()) for each in (value, *choices))
    if plain not in known:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    return known.index(plain)


def layout(value: Any) -> int:
    return choice("layout", value, _core.layouts())


def check_symbols(symbols: Sequence[Any]) -> None:
    if len(symbols) != 3 or len(set(symbols)) != 3:
        raise ValueError(f"symbols must be three different values, X, O and empty, not {symbols!r}")


def path(value: Path) -> bytes:
    name = os.fsencode(value)
    if b"\0" in name:
        raise ValueError("a file's name cannot hold a null character")
    # To the reader, "-" is standard input.
    return b"./-" if name == b"-" else name


def text(name: str, value: Any) -> str | None:
    if value is not None and not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {type(value).__name__}")
    return value


def _named(rules: Rules) -> _core.Game | None:
    given = getattr(rules.get("game"), "_core", None)
    if isinstance(given, _core.Game):
        return given
    name = text("game", rules.get("game"))
    return None if name is None else _core.Game.named(name)


def split_game(value: Any, rules: Rules) -> tuple[Any, Rules]:
    """Moves a Game from the place of a number to the keyword `game`."""
    if not isinstance(getattr(value, "_core", None), _core.Game):
        return value, rules
    if rules.get("game") is not None:
        raise ValueError("give only one game")
    return None, {**rules, "game": value}


def layers(rules: Rules) -> int:
    named = _named(rules)
    return optional("layers", rules.get("layers")) or (1 if named is None else named.layers)


def _lines(value: Any) -> tuple[list[list[int]] | None, bytes | None]:
    """The winning sets, or the name of their file."""
    if isinstance(value, (str, bytes, os.PathLike)):
        return None, path(os.fsdecode(value))
    if value is None:
        return None, None
    return [[integer("a cell of lines", cell, 1, 400) for cell in line] for line in value], None


def hint(rows: Any, cols: int | None, k: int | None, misere: bool, rules: Rules) -> _core.Hint:
    """With neither rows nor a game's name, it leaves the size to the board."""
    rows, rules = split_game(rows, rules)
    for keyword in rules.keys() - {"game", "layers", "shape", "lines", *_core.rule_flags}:
        raise TypeError(f"got an unexpected keyword argument {keyword!r}")
    named = _named(rules)
    if rows is None and named is not None:
        rows, cols = named.rows, named.cols if cols is None else cols
    size = None
    if rows is not None:
        size = layers(rules), integer("rows", rows), integer("cols", rows if cols is None else cols)
    elif cols is not None or layers(rules) > 1:
        raise ValueError(f"give rows as well as {'layers' if cols is None else 'cols'}")
    given = {**rules, "misere": misere}
    flags = {key for key in _core.rule_flags if flag(key, given.get(key, False))}
    return _core.Hint(size, optional("k", k), text("shape", rules.get("shape")),
                      *_lines(rules.get("lines")), flags, named)


def game(rows: Side, cols: int | None, k: int | None, misere: bool, rules: Rules) -> _core.Game:
    if rows is None and rules.get("game") is None:
        rows = 3
    return hint(rows, cols, k, misere, rules).game()


def methods(value: str | Sequence[str] | None) -> list[int]:
    known = ("sweep", "hash", "count")
    if value is None:
        return []
    names = value.split(",") if isinstance(value, str) else value
    return [choice("method", name, known) for name in names]


def resources(threads: int | None, memory: int | None) -> _core.Resources:
    return _core.Resources(optional("threads", threads, 1, 4096) or 0,
                           optional("memory", memory, 1, 2**63) or 0)


def _plain(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"a cell must be a string, a number or None, not {type(value).__name__}")
    return value.tolist()


def position_in(value: Any, game: _core.Game | None = None) -> _core.Position | None:
    """If the value is a Position. It must be one of `game`, if that is given."""
    given = getattr(value, "_core", None)
    if not isinstance(given, _core.Position):
        return None
    if game is not None and given.game() != game:
        raise ValueError(f"the position is for another game: {given.game()}, and not {game}")
    return given


def board(value: BoardLike, known: _core.Hint | None = None) -> _core.Board:
    if given := position_in(value):
        return given.board()
    if isinstance(value, (list, tuple)) or getattr(value, "ndim", 0) > 0:
        value = json.dumps(value, default=_plain, ensure_ascii=False)
    if not isinstance(value, str):
        raise TypeError(f"a board must be a string, a list or an array, not {type(value).__name__}")
    return _core.Board(value.encode(), known or hint(None, None, None, False, {}))


def answers(value: str | None) -> int:
    """As the library's Answers."""
    return 0 if value is None else 1 + choice("answers", value, _core.answers())
