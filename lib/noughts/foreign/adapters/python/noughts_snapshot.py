"""The state that a checker can reach, kept so that it can be put back before each call."""

from __future__ import annotations

import collections
import copy
import enum
import io
import itertools
import operator
import types
from typing import Any, Iterable

import noughts_outside as outside

CONTAINERS = (list, dict, set, bytearray, collections.deque)
FIXED = (str, int, float, bytes, type(None), enum.Enum, outside.Unknown, io.IOBase, range)


def plain_name(attribute: str) -> str:
    """`__cells`, for `_Game__cells`."""
    private = attribute.startswith("_") and "__" in attribute[2:-2]
    return attribute[attribute.index("__", 2):] if private else attribute


def fields_of(value: Any) -> dict[str, Any]:
    slots = (name for cls in type(value).__mro__ for name, each in vars(cls).items()
             if isinstance(each, types.MemberDescriptorType) and not name.startswith("__"))
    return {**getattr(value, "__dict__", {}),
            **{name: getattr(value, name) for name in slots if hasattr(value, name)}}


class Snapshot:
    def __init__(self, roots: Iterable[Any], names: set[str], modules: set[str]) -> None:
        """It follows only the attributes in `names`, and only into the user's `modules`."""
        self._names = names
        self._modules = modules
        self._live: list[Any] = []
        self._saved: list[Any] = []
        self._objects: list[tuple[Any, dict[str, Any]]] = []
        self._arrays: list[tuple[Any, Any]] = []
        self._cells: list[tuple[Any, Any]] = []
        self._caches: list[Any] = []
        seen = {}
        pending = list(roots)
        while pending:
            value = pending.pop()
            if not isinstance(value, FIXED) and id(value) not in seen:
                seen[id(value)] = value
                pending += self._keep(value)

    def _keep(self, value: Any) -> list[Any]:
        """Gives what the value holds."""
        if isinstance(value, (*CONTAINERS, tuple, frozenset)):
            if isinstance(value, CONTAINERS):
                self._live.append(value)
                self._saved.append(copy.copy(value))
            return list(value.values() if isinstance(value, dict) else value)
        if isinstance(value, types.CellType):
            try:
                self._cells.append((value, value.cell_contents))
            except ValueError:
                return []
            return [value.cell_contents]
        if isinstance(value, types.MethodType):
            return [value.__self__, value.__func__]
        if isinstance(value, (staticmethod, classmethod, property)):
            return [value.fget if isinstance(value, property) else value.__func__]
        if hasattr(type(value), "ndim") and value.ndim:
            self._arrays += [(value, value.copy())] if value.flags.writeable else []
            return []
        if hasattr(type(value), "cache_clear"):
            self._caches += [] if value.cache_info().currsize else [value]
            return [value.__wrapped__]
        return self._keep_object(value)

    def _keep_object(self, value: Any) -> list[Any]:
        held: list[Any] = []
        if isinstance(value, types.FunctionType):
            if value.__module__ not in self._modules:
                return []
            held = [value.__defaults__, value.__kwdefaults__, value.__closure__]
            held += vars(value).values()
        elif isinstance(value, (type, types.ModuleType)):
            if getattr(value, "__module__", value.__name__) not in self._modules:
                return []
            held = list(getattr(value, "__bases__", ()))
        else:
            held = [type(value), *(getattr(value, name) for name in ("func", "args", "keywords")
                                   if type(value).__name__ == "partial")]
        fields = fields_of(value)
        if type(getattr(value, "__dict__", None)) is dict and len(vars(value)) == len(fields):
            self._live.append(vars(value))
            self._saved.append(fields)
        else:
            self._objects.append((value, fields))
        return held + [each for name, each in fields.items() if plain_name(name) in self._names]

    def changed_fields(self) -> dict[str, Any]:
        """The variables and attributes that have other values now."""
        pairs = [*zip(self._live, self._saved), *((fields_of(o), f) for o, f in self._objects)]
        return {plain_name(name): value
                for now, before in pairs if isinstance(now, dict)
                for name, value in now.items()
                if isinstance(name, str) and (name not in before or before[name] is not value)}

    def restore(self) -> None:
        pairs = zip(self._live, self._saved)
        try:
            changed = list(itertools.compress(pairs, map(operator.ne, self._live, self._saved)))
        except (Exception, outside.NotLoaded):  # Arrays, for one, do not compare so.
            changed = list(zip(self._live, self._saved))
        for live, saved in changed:
            live.clear()
            (live.update if isinstance(live, (dict, set)) else live.extend)(saved)
        for owner, fields in self._objects:
            now = fields_of(owner)
            for name in now.keys() - fields.keys():
                delattr(owner, name)
            for name, value in fields.items():
                if now.get(name, now) is not value:
                    setattr(owner, name, value)
        for array, saved in self._arrays:
            array[...] = saved
        for cell, value in self._cells:
            cell.cell_contents = value
        for cache in self._caches:
            cache.cache_clear()
