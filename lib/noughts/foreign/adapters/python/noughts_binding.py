"""Finds the target among what was loaded, and describes the values that it can reach."""

from __future__ import annotations

import ast
import builtins
import enum
import inspect
import re
import types
from typing import Any, Iterator

import noughts_outline as outline
import noughts_outside as outside
from noughts_calling import Context, flattened, parameters_of
from noughts_loading import Loader, Refusal
from noughts_snapshot import Snapshot, fields_of, plain_name

# Attributes that a board itself has.
BOARD_ATTRIBUTES = {*dir(list), *dir(str), *dir(dict), *"""shape T sum trace diagonal flatten ravel
    reshape transpose tolist all any size flat astype min max""".split()}
BUILDING = frozenset("range list str int dict tuple np numpy array zeros full".split())
MOST_CELLS = 1000


class Record(types.SimpleNamespace):
    """A made-up argument, whose fields are items as well."""

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name)

    def get(self, name: str, default: Any = None) -> Any:
        return getattr(self, name, default)


def grid_of(value: Any) -> tuple[dict[str, Any], list[Any]] | None:
    """The form and the cells of a value that has the shape of a board."""
    forms: dict[type, str] = {tuple: "tuples", str: "text"}
    form = forms.get(type(value), "list")
    keys = []
    if hasattr(type(value), "tolist") and getattr(value, "ndim", 0) > 0:
        form, value = "numpy", value.tolist()
    if isinstance(value, dict):
        keys = [outline.spelling_of(key) or f"@{key!r}" for key in list(value)[:MOST_CELLS]]
        form, value = "dict", list(value.values())
    if not isinstance(value, (list, tuple, str)) or not 1 < len(value) <= MOST_CELLS:
        return None
    dims, cells = [len(value)], list(value)
    rows = all(isinstance(row, (list, tuple)) for row in value)
    texts = all(isinstance(row, str) and len(row) > 2 for row in value) and len(value) < 9
    if form != "dict" and (rows or texts) and len({len(row) for row in value}) == 1:
        dims, cells = [len(value), len(value[0])], [cell for row in value for cell in row]
        form = "text" if texts else form
    return ({"kind": "grid", "form": form, "dims": dims, "keys": keys}, cells) if cells else None


def slots_of(path: str, value: Any, names: set[str]) -> Iterator[dict[str, Any]]:
    """The value as the Slot of conventions/facts.h, and any fields of its cells as others."""
    spelling = outline.spelling_of(value)
    grid = None if isinstance(value, str) and len(value) < 9 else grid_of(value)
    if grid:
        slot, cells = grid
        spellings = [outline.spelling_of(cell) for cell in cells]
        if all(spellings) and not isinstance(cells[0], outside.Widget):
            yield {**slot, "name": path, "cells": spellings}
        # The widgets that a game would have put in the place of its placeholders are made up.
        placeholders = "text" in names and all(each in ("None", "0") for each in spellings)
        fields = {"text": ""} if placeholders else cell_fields(cells[-1])
        for field in fields:
            if field in names or isinstance(cells[-1], outside.Widget):
                held = [outline.spelling_of(cell_fields(cell).get(field, "")) for cell in cells]
                if all(held):
                    yield {**slot, "name": f"{path}[].{field}", "cells": held, "form": "list"}
        if not all(spellings):
            yield {"name": path, "kind": "object"}
    elif value is None or isinstance(value, outside.Unknown) or (
            isinstance(value, (list, dict)) and not flattened(value)):
        yield {"name": path, "kind": "unset", "value": spelling or ""}
    elif isinstance(value, outside.Widget):
        yield {"name": path, "kind": "widget", "value": outline.spelling_of(value.text) or ""}
    elif isinstance(value, enum.Enum):
        yield {"name": path, "kind": "enum", "value": spelling,
               "members": list(map(outline.spelling_of, type(value)))}
    else:
        kinds = {bool: "bool", int: "int", float: "int", str: "text"}
        yield {"name": path, "kind": kinds.get(type(value), "object"), "value": spelling or ""}


def cell_fields(cell: Any) -> dict[str, Any]:
    if isinstance(cell, (enum.Enum, outside.Unknown)):
        return {}
    return dict(cell) if isinstance(cell, dict) else fields_of(cell)


class Binding:
    """One target, ready to be called. `facts` is what the command gets."""

    def __init__(self, loader: Loader, size: tuple[int, int, int], title: str,
                 names: set[str]) -> None:
        self._loader = loader
        self._size = size
        self._names = names
        self._scope = vars(loader.files[0].module)
        self._nodes = [node for file in loader.files for node in ast.walk(file.tree)]
        self._modules = {file.module.__name__ for file in loader.files}
        self.context = Context(self._scope, size)
        self.facts: dict[str, Any] = {"callees": [], "parameters": []}
        loader.supply(names | {title.partition(".")[0]})
        function = self._find(title) if title else None
        if function is not None:
            self.facts["parameters"] = parameters_of(function)
            self._make_arguments(function)
        roots = [function, *self.context.locals.values(), *self.context.cells.values()]
        self.context.snapshot = Snapshot(
            roots + [file.module for file in loader.files], names, self._modules)
        self.facts.update(variables=list(self._variables()), boards=list(self._written_boards()),
                          constants=self._constants(), given_up=loader.given_up,
                          numpy=any("numpy" in ast.dump(node) for node in self._nodes
                                    if isinstance(node, (ast.Import, ast.ImportFrom))))

    def _find(self, title: str) -> Any:
        name, _, member = title.partition(".")
        target = self._scope[name] if name in self._scope else self._nested(name)
        if isinstance(target, outside.Unknown):
            raise Refusal(f"it needs {target._noughts_why}")
        self.facts["callees"] = [title]
        if member and isinstance(target, type):
            return self._find_method(target, member)
        target = getattr(target, member, None) if member else target
        if not callable(target):
            raise Refusal(f"it has no {title}")
        self.context.locals[name] = self._scope.get(name, target)
        return target

    def _nested(self, name: str) -> Any:
        """A function inside another one exists only once that one has run."""
        for outer in self._nodes:
            if name in self._loader.nested or not isinstance(outer, ast.FunctionDef):
                continue
            if any(isinstance(each, ast.FunctionDef) and each.name == name
                   for each in outline.own_nodes(outer.body)):
                self._run_maker(outer)
        functions = [self._loader.nested.get(name)]
        for function in functions:
            free = zip(function.__code__.co_freevars, function.__closure__ or ()) if isinstance(
                function, types.FunctionType) else ()
            for variable, cell in free:
                if self.context.cells.setdefault(variable, cell) is cell:
                    held = self._loader.nested.get(variable)
                    functions += [] if held in functions else [held]
        return functions[0]

    def _run_maker(self, outer: ast.FunctionDef) -> None:
        owners = [n.name for n in self._nodes if isinstance(n, ast.ClassDef) and outer in n.body]
        if owners:
            maker = getattr(self._construct(self._scope[owners[0]]), outer.name)
        else:
            maker = self._scope.get(outer.name) or self._nested(outer.name)
        if callable(maker) and not isinstance(maker, outside.Unknown):
            arguments = self._guess_arguments(maker, outside.Widget())
            self._loader.step_through(outer.name, lambda: maker(**arguments))

    def _find_method(self, cls: type, member: str) -> Any:
        attribute = next((name for name in dir(cls) if plain_name(name) == member), None)
        if attribute is None:
            raise Refusal(f"it has no {cls.__name__}.{member}")
        instance = self.context.locals["self"] = self._construct(cls)
        self.context.private[member] = attribute
        self.facts["callees"] = ["self." + member]
        takes = [each["name"] for each in parameters_of(cls)][:1]
        first = takes[0] if takes else ""
        if re.search("board|grid|state|cells|squares", first) and "size" not in first:
            self.facts["callees"].append(f"{cls.__name__}(board).{member}")
        self.facts["property"] = not callable(getattr(cls, attribute))
        return None if self.facts["property"] else getattr(instance, attribute)

    def _guess_arguments(self, function: Any, other: Any) -> dict[str, Any]:
        rows, cols, k = self._size
        guesses = {r"k|.*(win_|_win|connect|length).*": k, r"cols|col.*|width|w": cols,
                   r"n|rows|.*size.*|dim.*|height|h": rows}
        arguments = {}
        for parameter in parameters_of(function):
            name = parameter["name"]
            known = [value for words, value in guesses.items() if re.fullmatch(words, name, re.I)]
            if not parameter["optional"] or (known and self._size != (3, 3, 3)):
                arguments[name] = known[0] if known else other
        return arguments

    def construct(self, cls: Any) -> Any:
        return cls() if self._size == (3, 3, 3) else cls(**self._guess_arguments(cls, None))

    def _construct(self, cls: Any) -> Any:
        """The file's own instance, since methods may use it as well as self, or else a new one."""
        for value in self._scope.values():
            if type(value) is cls:
                return value
        given_up = self._loader.given_up
        attempts = []
        # What it needs besides sizes is most often a window or a player, and next a size.
        for other in (outside.Widget(), outside.Size(self._size[0])):
            before = len(given_up)
            arguments = self._guess_arguments(cls, other)
            instance = (cls.__new__ if issubclass(cls, (list, dict)) else object.__new__)(cls)
            self._loader.step_through("__init__", lambda: instance.__init__(**arguments))
            attempts.append((instance, given_up[before:]))
            del given_up[before:]
            if not attempts[-1][1] or not any(each is other for each in arguments.values()):
                break
        instance, failed = min(attempts, key=lambda attempt: len(attempt[1]))
        given_up += failed
        return instance

    def _make_arguments(self, function: Any) -> None:
        """An object for each parameter whose fields the function reads."""
        name = getattr(function, "__name__", "")
        nodes = [each for node in self._nodes if isinstance(node, ast.FunctionDef)
                 and node.name == name for each in ast.walk(node)]
        for number, parameter in enumerate(self.facts["parameters"], 1):
            uses = [n for n in nodes if isinstance(n, (ast.Attribute, ast.Subscript))
                    and getattr(n.value, "id", "") == parameter["name"]]
            fields = {n.attr for n in uses if isinstance(n, ast.Attribute)} - BOARD_ATTRIBUTES
            items = {outline.key_of(n) for n in uses if isinstance(n, ast.Subscript)}
            items -= {parameter["name"]}
            if len(items) < 5:  # More would be the cells of a board.
                fields |= items
            if not fields or fields <= {"name", "value"}:
                continue
            classes = [node.name for node in self._nodes if isinstance(node, ast.ClassDef)
                       and fields <= {getattr(each, "attr", getattr(each, "name", ""))
                                      for each in ast.walk(node)}]
            cls = self._scope.get(classes[0]) if classes else None
            made = (self._construct(cls) if isinstance(cls, type)
                    else Record(**dict.fromkeys(fields)))
            self.context.locals[f"argument{number}"] = made
            parameter["kind"] = "object"

    def _is_own(self, value: Any) -> bool:
        """Whether its attributes may be the game's."""
        if isinstance(value, (type, types.ModuleType)):
            home = getattr(value, "__module__", value.__name__)
            return home in self._modules and not isinstance(value, enum.EnumMeta)
        own = type(value).__module__ in self._modules and not isinstance(value, enum.Enum)
        return own or isinstance(value, types.SimpleNamespace)

    def _members(self, path: str, owner: Any) -> dict[str, Any]:
        if isinstance(owner, dict):
            return {f"{path}[{key!r}]": owner[key] for key in self._names if key in owner}
        fields = fields_of(owner)
        for cls in type(owner).__mro__:
            if cls.__module__ in self._modules:
                fields = {**vars(cls), **fields}
        for name in fields:
            self.context.private[plain_name(name)] = name
        if path == "self":  # Attributes that only the start of a game would have set.
            unset = {n.attr for n in self._nodes if isinstance(n, ast.Attribute)
                     and getattr(n.value, "id", "") == "self"}
            fields = {**dict.fromkeys(sorted(unset - set(map(plain_name, fields)))), **fields}
        return {f"{path}.{plain_name(name)}": value for name, value in fields.items()
                if plain_name(name) in self._names}

    def _variables(self) -> Iterator[dict[str, Any]]:
        bound = outline.bound_names(self._nodes) | {
            n.arg for n in self._nodes if isinstance(n, ast.arg)}
        read = {n.id for n in self._nodes if isinstance(n, ast.Name)} & self._names
        attributes = {n.attr for n in self._nodes if isinstance(n, ast.Attribute)}
        level: dict[str, Any] = {
            name: None for name in sorted(read - set(dir(builtins)))
            if name not in attributes or name not in bound}
        level.update({name: value for name, value in self._scope.items() if name in read})
        for name, cell in self.context.cells.items():
            level[name] = cell.cell_contents if "empty" not in repr(cell) else None
        level.update(self.context.locals)
        level.update({f"__import__({file.module.__name__!r})": file.module
                      for file in self._loader.files[1:] if "." not in file.module.__name__})
        seen = set()
        for _ in range(4):
            deeper = {}
            for path, value in level.items():
                shared = outline.spelling_of(value) is not None
                if not shared and id(value) in seen:
                    continue
                seen.add(id(value))
                if self._is_own(value) or isinstance(value, dict):
                    deeper.update(self._members(path, value))
                code = callable(value) and not isinstance(value, (outside.Widget, outside.Unknown))
                if not code and not isinstance(value, (types.ModuleType, property, staticmethod)):
                    for slot in slots_of(path, value, self._names):
                        yield {"members": self._peers(value), **slot}
            level = deeper

    def _peers(self, value: Any) -> list[str]:
        """The names of the objects of its class, one of which it is now: the players, perhaps."""
        holders = {"": self._scope, "self.": fields_of(self.context.locals.get("self"))}
        peers: dict[int, str] = {}
        for prefix, holder in holders.items() if self._is_own(value) else ():
            for name, each in holder.items():
                if type(each) is type(value):
                    peers.setdefault(id(each), f"@{prefix}{name}")
        return list(peers.values())

    def _written_boards(self) -> Iterator[dict[str, Any]]:
        """The boards that are written out in code that has not run."""
        for node in self._nodes:
            pairs: list[tuple[str, ast.expr | None]] = []
            if isinstance(node, ast.FunctionDef):
                pairs = [(node.name, n.value) for n in node.body if isinstance(n, ast.Return)]
            elif isinstance(node, ast.Assign):
                pairs = [(outline.key_of(target), node.value) for target in node.targets]
            elif isinstance(node, ast.AnnAssign):
                pairs = [(outline.key_of(node.target), node.value)]
            for name, value in pairs:
                if not (isinstance(value, ast.Call) or value and outline.is_collection(value)):
                    continue
                calls = [each.func for each in ast.walk(value) if isinstance(each, ast.Call)]
                if all(outline.key_of(each) in BUILDING for each in calls):
                    yield from (slot for slot in slots_of(name, self._evaluate(value), set())
                                if slot["kind"] == "grid")

    def _evaluate(self, expression: ast.expr) -> Any:
        scope = {**self._scope, "self": self.context.locals.get("self")}
        values = []
        code = compile(ast.Expression(expression), "<board>", "eval")
        self._loader.step_through("", lambda: values.append(eval(code, scope)))
        return values[0] if values else None

    def _constants(self) -> list[list[str]]:
        holders: list[Any] = [vars(file.module) for file in self._loader.files]
        classes = [each for holder in holders for each in holder.values()
                   if isinstance(each, type) and each.__module__ in self._modules]
        holders += [each.__members__ if isinstance(each, enum.EnumMeta) else vars(each)
                    for each in classes]
        holders.append(fields_of(self.context.locals.get("self")))
        return [[name, spelling] for holder in holders for name, value in holder.items()
                for spelling in [outline.spelling_of(value)]
                if spelling and not name.startswith("__") and not inspect.isclass(value)]
