"""Loads the definitions that a function needs, and not the program around them."""

from __future__ import annotations

import ast
import builtins
import importlib.machinery
import importlib.util
import os
import re
import sys
import types
from typing import Any, Iterable

import noughts_stand_ins as stand_ins

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
FILLING = frozenset("append extend insert add update setdefault".split())
PLAYING = frozenset("input print mainloop open".split())


class Refusal(Exception):
    """A reason, for the user, why the target cannot be run."""


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def attributes_in(node: ast.AST) -> set[str]:
    return {each.attr for each in ast.walk(node) if isinstance(each, ast.Attribute)}


def root_name(node: ast.AST) -> str:
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def changed_by(statement: ast.AST) -> set[str]:
    """The names that a statement binds, or whose values it fills."""
    if isinstance(statement, DEFINITIONS):
        return {statement.name}
    if isinstance(statement, (ast.Import, ast.ImportFrom)):
        return {(alias.asname or alias.name).split(".")[0] for alias in statement.names}
    if isinstance(statement, (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)):
        return set()
    names = set()
    if isinstance(getattr(statement, "ctx", None), ast.Store):
        names.add(root_name(statement))
    if isinstance(statement, ast.Call) and getattr(statement.func, "attr", "") in FILLING:
        names.add(root_name(statement.func))
    for field, value in ast.iter_fields(statement):
        # A loop's own variable is nobody's definition.
        if not (field == "target" and isinstance(statement, ast.For)):
            for child in value if isinstance(value, list) else [value]:
                names |= changed_by(child) if isinstance(child, ast.AST) else set()
    return names


def globals_used(node: ast.AST) -> set[str]:
    if isinstance(node, ast.ClassDef):
        parts = [*node.body, *node.bases, *node.decorator_list, *node.keywords]
        fields = set().union(*(changed_by(each) for each in parts if isinstance(each, ast.Assign)))
        return set().union(*map(globals_used, parts)) - fields
    if not isinstance(node, ast.FunctionDef):
        return names_in(node)
    local = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
    declared = set()
    for each in ast.walk(node):
        if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store):
            local.add(each.id)
        elif isinstance(each, (ast.Global, ast.Nonlocal)):
            declared.update(each.names)
    return names_in(node) - (local - declared) | names_in(node.args)


def parse(path: str) -> ast.Module:
    with open(path, "rb") as file:
        data = file.read()
    try:
        source = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeError:
        source = data.decode("latin-1")
    try:
        return ast.parse(source, path)
    except (SyntaxError, ValueError) as error:
        place = f"line {getattr(error, 'lineno', None) or 1}"
        if re.search(r"""^\s*print\s+["'\w]|\bexcept \w+, \w+:|\braw_input\(""", source, re.M):
            raise Refusal(f"it is Python 2 ({place}); convert it to Python 3, as with 2to3")
        raise Refusal(f"{place}: {type(error).__name__}: {getattr(error, 'msg', error)}")


class Program:
    """One file, of which only a slice is run."""

    def __init__(self, path: str, module: types.ModuleType) -> None:
        self.path = path
        self.tree = parse(path)
        self.scope: dict[str, Any] = module.__dict__
        self.scope["__file__"] = path
        self.failures: dict[str, str] = {}
        self.statements: list[ast.stmt] = []
        self._done: set[ast.stmt] = set()
        self._add(self.tree.body)
        self._changes = {each: changed_by(each) for each in self.statements}
        self.definitions = {s.name: s for s in self.statements if isinstance(s, DEFINITIONS)}

    def _add(self, body: list[ast.stmt], main: bool = False) -> None:
        for statement in body:
            if isinstance(statement, ast.If) and "__name__" in names_in(statement.test):
                self._add(statement.body, True)
            elif isinstance(statement, ast.While):
                self.statements += [s for s in statement.body if isinstance(s, DEFINITIONS)]
            elif not main or isinstance(statement, (*DEFINITIONS, ast.Assign, ast.Import)):
                self.statements.append(statement)

    def hoist(self, name: str) -> None:
        """Makes a function inside another one a global, with the definitions beside it."""
        for outer in ast.walk(self.tree):
            body = outer.body if isinstance(outer, ast.FunctionDef) else []
            if any(isinstance(each, DEFINITIONS) and each.name == name for each in body):
                for each in body:
                    if isinstance(each, (*DEFINITIONS, ast.Assign)):
                        self.statements.append(each)
                        self._changes[each] = changed_by(each)
                self.definitions.update({s.name: s for s in body if isinstance(s, DEFINITIONS)})
                return

    def reach(self, nodes: Iterable[ast.AST]) -> list[ast.AST]:
        """The nodes, and the functions and classes that they use."""
        reached = list(nodes)
        for node in reached:
            used = (self.definitions.get(name) for name in sorted(globals_used(node)))
            reached += [each for each in used if each is not None and each not in reached]
        return reached

    def _plays(self, statement: ast.stmt) -> bool:
        if isinstance(statement, (*DEFINITIONS, ast.Import, ast.ImportFrom)):
            return False
        calls = [each.func for each in ast.walk(statement) if isinstance(each, ast.Call)]
        # A class is made all the same: most have a method that prints.
        reached = [n for n in self.reach(calls) if not isinstance(n, ast.ClassDef)]
        return any((names_in(node) | attributes_in(node)) & PLAYING for node in reached)

    def _sets_up(self, statement: ast.stmt) -> set[str]:
        """For a call such as make_lines(), the globals that it fills."""
        call = statement.value if isinstance(statement, ast.Expr) else None
        function = isinstance(call, ast.Call) and self.definitions.get(root_name(call.func))
        if not isinstance(function, ast.FunctionDef):
            return set()
        return set().union(*map(changed_by, function.body)) & globals_used(function)

    def load(self, names: Iterable[str]) -> None:
        needed = set(names) | {"*", "annotations"}
        chosen: set[ast.stmt] = set()
        while True:
            more = [
                each
                for each in self.statements
                if each not in chosen and (self._changes[each] | self._sets_up(each)) & needed
            ]
            if not more:
                break
            chosen.update(more)
            needed.update(*(globals_used(each) for each in more if not self._plays(each)))
        for statement in self.statements:
            if statement in chosen and statement not in self._done and not self._plays(statement):
                self._done.add(statement)
                self._run(statement)
        # What `from tkinter import *` would have brought.
        stars = [s for s in chosen if isinstance(s, ast.ImportFrom) and "*" in self._changes[s]]
        if any((star.module or "").split(".")[0] in stand_ins.GUI_MODULES for star in stars):
            unknown = needed - set(self.scope) - set(dir(builtins)) - set().union(
                *(changed_by(each) for node in self.tree.body for each in ast.walk(node))
            )
            if unknown:
                self.scope.update({name: stand_ins.Widget() for name in unknown})
                self._done.clear()
                self.failures.clear()
                self.load(names)

    def _run(self, statement: ast.stmt) -> None:
        if isinstance(statement, ast.ImportFrom) and statement.level > 0:
            statement.level = 0
            if statement.module is None:
                statement = ast.copy_location(ast.Import(statement.names), statement)
        if isinstance(statement, ast.FunctionDef):
            statement = NonlocalToGlobal(statement).visit(statement)

        def run() -> None:
            # Postponed annotations need none of the names in them.
            flags = annotations.compiler_flag
            exec(compile(ast.Module([statement], []), self.path, "exec", flags), self.scope)

        importing = isinstance(statement, (ast.Import, ast.ImportFrom))
        # A large library may take longer than a statement is given.
        failure = import_or_stand_in(run) if importing else stand_ins.briefly(run)
        for name in changed_by(statement) if failure else ():
            self.failures[name] = f"line {statement.lineno}: {failure}"


class NonlocalToGlobal(ast.NodeTransformer):
    """For a hoisted function, whose outer variables have become globals."""

    def __init__(self, function: ast.FunctionDef) -> None:
        self._function = function

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        return self.generic_visit(node) if node is self._function else node

    def visit_Nonlocal(self, node: ast.Nonlocal) -> ast.AST:
        return ast.copy_location(ast.Global(node.names), node)


def import_or_stand_in(run_import: Any) -> str:
    while True:
        try:
            run_import()
            return ""
        except ModuleNotFoundError as error:
            if not error.name or error.name in sys.modules:
                return str(error)
            sys.modules[error.name] = stand_ins.stand_in_module(error.name, True)
        except Exception as error:
            return f"{type(error).__name__}: {error}"


class Importer:
    """Stands in for GUI libraries, and loads the user's other files with the same care."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        if name.split(".")[0] in stand_ins.GUI_MODULES:
            return importlib.machinery.ModuleSpec(name, self)  # type: ignore[arg-type]
        # A file such as random.py beside the user's must not replace Python's own.
        if name in getattr(sys, "stdlib_module_names", ()):
            return None
        file = os.path.join(self._folder, *name.split(".")) + ".py"
        if not os.path.isfile(file):
            return None
        return importlib.machinery.ModuleSpec(name, self, origin=file)  # type: ignore[arg-type]

    def create_module(self, spec: Any) -> types.ModuleType | None:
        return None if spec.origin else stand_ins.stand_in_module(spec.name, False)

    def exec_module(self, module: Any) -> None:
        if module.__spec__.origin:
            program = Program(module.__spec__.origin, module)
            program.load(set().union(*map(changed_by, program.statements)))


def open_program(path: str) -> Program:
    folder = os.path.dirname(os.path.abspath(path))
    sys.meta_path.insert(0, Importer(folder))
    sys.path += [folder, os.path.dirname(folder), os.getcwd()]
    sys.argv = [path]
    module = sys.modules["noughts_target"] = types.ModuleType("noughts_target")
    return Program(path, module)
