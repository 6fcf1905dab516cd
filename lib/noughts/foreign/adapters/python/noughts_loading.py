"""Imports a file whole. A statement that cannot finish is given up, and the import goes on."""

from __future__ import annotations

import ast
import builtins
import copy
import importlib.machinery
import os
import re
import signal
import sys
import types
from typing import Any, Callable, Sequence

import noughts_outline as outline
import noughts_outside as outside


class Refusal(Exception):
    """A reason, for the user, why the target cannot be run."""


def read_source(path: str) -> tuple[str, ast.Module]:
    with open(path, "rb") as file:
        data = file.read()
    declared = re.match(rb"(?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)", data)  # PEP 263.
    encoding = os.environ["NOUGHTS_ENCODING"] or (
        "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else
        declared[1].decode() if declared else "utf-8")
    source = ""
    try:
        source = data.decode(encoding, "replace").removeprefix("\ufeff")
        # Compiling finds the errors that parsing leaves, such as a return outside a function.
        compile(source, path, "exec", dont_inherit=True)
        return source, ast.parse(source, path)
    except (SyntaxError, ValueError, LookupError) as error:
        place = f"line {getattr(error, 'lineno', None) or 1}"
        if re.search(r"""^\s*print\s+["'\w]|\bexcept \w+, \w+:|\braw_input\(""", source, re.M):
            raise Refusal(f"it is Python 2 ({place}); convert it to Python 3, as with 2to3")
        raise Refusal(f"{place}: {type(error).__name__}: {getattr(error, 'msg', error)}")


def statement_at(place: ast.AST, text: str) -> Any:
    statement = ast.parse(text).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, place)
    return statement


class SourceFile:
    def __init__(self, path: str, module: types.ModuleType) -> None:
        self.path = path
        self.module = module
        source, self.tree = read_source(path)
        self.lines = source.splitlines()


class Loader:
    """User code reaches it as __noughts__, from the lines that `_guard` adds."""

    def __init__(self, patience: float) -> None:
        self.files: list[SourceFile] = []
        self.given_up: list[dict[str, Any]] = []
        self.nested: dict[str, Any] = {}  # The functions that other functions have defined.
        self.stepping = ""  # The function whose statements may be given up now.
        self._patience = patience
        self._statements: list[tuple[SourceFile, ast.stmt, str]] = []
        self._main_has_run = False
        setattr(builtins, "__noughts__", self)
        signal.signal(signal.SIGALRM, self._on_alarm)

    def _on_alarm(self, _: int, frame: Any) -> None:
        if not frame.f_globals.get("__name__", "").startswith("noughts_"):
            raise outside.Stopped(f"it runs for more than {self._patience:g} s")

    def begin(self, timed: bool = True) -> None:
        os.write(4, b" ")  # The command takes it as progress.
        signal.setitimer(signal.ITIMER_REAL, self._patience * timed, 0.05)

    def caught(self) -> None:
        """A loop round input() often swallows every exception."""
        if isinstance(sys.exc_info()[1], (outside.Stopped, outside.NotLoaded)):
            raise

    def made(self, name: str, function: Any) -> None:
        if not outside.calling:
            self.nested[name] = function

    def give_up(self, number: int) -> bool:
        file, statement, function = self._statements[number]
        if function and function != self.stepping:
            return False
        self.begin()
        error = sys.exc_info()[1]
        why = f"it raises {type(error).__name__}: {error}".splitlines()[0]
        if isinstance(error, (outside.Stopped, SystemExit)):
            why = "it exits" if isinstance(error, SystemExit) else str(error)
        elif isinstance(error, (outside.NotLoaded, ModuleNotFoundError)):
            why = f"it needs {outside.missing(error)}"
        unit = outline.unit_of([statement])
        self.given_up.append({**unit, "file": file.path, "line": statement.lineno, "why": why,
                              "text": file.lines[statement.lineno - 1].strip(),
                              "lacks_module": outside.lacks_module(error)})
        frame = sys._getframe(1)
        for name in outline.bound_names(outline.own_nodes([statement])):
            if frame.f_locals is frame.f_globals and name not in frame.f_globals:
                needs = f"{name}, but line {statement.lineno} was given up: {why}"
                if isinstance(error, ModuleNotFoundError):
                    needs = outside.missing(error)
                frame.f_globals[name] = outside.Unknown(needs, outside.lacks_module(error))
        return True

    def _guard(self, file: SourceFile, body: list[ast.stmt], function: str) -> list[ast.stmt]:
        guarded = []
        for statement in body:
            future = isinstance(statement, ast.ImportFrom) and statement.module == "__future__"
            if future or isinstance(getattr(statement, "value", None), ast.Constant):
                guarded.append(statement)
                continue
            if isinstance(statement, ast.Import) and len(statement.names) > 1:
                # A missing module must not take the others with it.
                imports = [ast.copy_location(ast.Import([n]), statement) for n in statement.names]
                guarded += self._guard(file, list(imports), function)
                continue
            # A large library may take longer to import than a statement is given.
            timed = not isinstance(statement, (ast.Import, ast.ImportFrom))
            wrapper = statement_at(statement, f"""try: __noughts__.begin({timed})
except:
    if not __noughts__.give_up({len(self._statements)}): raise""")
            self._statements.append((file, copy.deepcopy(statement), function))
            wrapper.body = [statement] if function else [*wrapper.body, statement]
            guarded.append(wrapper)
        return guarded

    def _run(self, file: SourceFile, body: Sequence[ast.stmt]) -> None:
        tree = ast.Module(copy.deepcopy(list(body)), [])
        nodes = list(ast.walk(tree))
        tree.body = self._guard(file, tree.body, "")
        for node in nodes:
            if isinstance(node, ast.ExceptHandler):
                node.body.insert(0, statement_at(node, "__noughts__.caught()"))
            elif isinstance(node, ast.FunctionDef):
                self._instrument(file, node)
        try:
            exec(compile(tree, file.path, "exec", dont_inherit=True), vars(file.module))
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)

    def _instrument(self, file: SourceFile, function: ast.FunctionDef) -> None:
        """Constructors and the makers of functions are run step by step, if we call them."""
        makes = False
        for node in [function, *outline.own_nodes(function.body)]:
            body = getattr(node, "body", None)
            if not isinstance(body, list) or isinstance(node, ast.ClassDef):
                continue
            for each in list(body) if node is function or type(node) is not type(function) else ():
                if isinstance(each, ast.FunctionDef):
                    made = f"__noughts__.made({each.name!r}, {each.name})"
                    body.insert(body.index(each) + 1, statement_at(each, made))
                    makes = True
        if makes or function.name == "__init__":
            function.body = self._guard(file, function.body, function.name)

    def step_through(self, function: str, call: Callable[[], Any]) -> str:
        """Makes the call, giving up those of the function's statements that fail."""
        self.stepping = function
        try:
            self.begin()
            call()
            return ""
        except BaseException as error:
            return f"{type(error).__name__}: {error}"
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            self.stepping = ""

    def supply(self, names: set[str]) -> None:
        """Runs what an import leaves out, if only that can define some of the names."""
        file = self.files[0]
        scope = vars(file.module)

        def lacks(name: str) -> bool:
            return name in names and (name not in scope or isinstance(scope[name], outside.Unknown))

        blocks = [n for n in file.tree.body if isinstance(n, ast.If) and outline.is_main_block(n)]
        bound = outline.bound_names(outline.own_nodes(blocks))
        bound.update(*(n.names for n in ast.walk(file.tree) if isinstance(n, ast.Global)))
        if not self._main_has_run and any(lacks(name) and name not in scope for name in bound):
            self._main_has_run = True
            self._run(file, [statement for block in blocks for statement in block.body])
        for name in bound - set(scope) if self.given_up else ():
            scope[name] = outside.Unknown(f"{name}, which no statement that ran has made")
        loops = [n for n in file.tree.body if not isinstance(n, outline.DEFINITIONS)]
        self._run(file, [n for n in outline.own_nodes(loops)
                         if isinstance(n, ast.FunctionDef) and lacks(n.name)])

    def callables(self) -> list[str]:
        """The names of the file's, in the order in which they were first bound."""
        return [name for name, value in vars(self.files[0].module).items()
                if callable(value) and not name.startswith("__")]

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        if name.split(".")[0] in outside.GUI_MODULES:
            return importlib.machinery.ModuleSpec(name, self)  # type: ignore[arg-type]
        if name.split(".")[0] in getattr(sys, "stdlib_module_names", ()):
            return None
        spec = importlib.machinery.PathFinder.find_spec(name, path)
        origin = (spec and spec.origin) or ""
        installed = re.search(r"-packages/|/python3\.\d+/", origin)
        if not spec or not origin.endswith(".py") or installed:
            return None
        spec.loader = self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: Any) -> types.ModuleType | None:
        if spec.origin:
            return None
        module = outside.gui_module(spec.name)
        setattr(module, "__all__", self._starred(spec.name))
        return module

    def _starred(self, library: str) -> list[str]:
        """What `from library import *` brings: the names that the files use, and do not define."""
        nodes = [node for file in self.files for node in ast.walk(file.tree)]
        free = {node.id for node in nodes if isinstance(node, ast.Name)} - set(dir(builtins))
        free -= outline.bound_names(nodes) | {n.arg for n in nodes if isinstance(n, ast.arg)}
        free -= {name for file in self.files for name in vars(file.module)}
        lower_case = not library.startswith(("tkinter", "PyQt", "PySide"))
        return [name for name in free if not name.startswith("_")
                and (lower_case or name[0].isupper() or name in ("mainloop", "messagebox"))]

    def exec_module(self, module: Any) -> None:
        if module.__spec__.origin:
            self._load(module.__spec__.origin, module)
            self.begin()

    def _load(self, path: str, module: types.ModuleType) -> None:
        self.files.append(SourceFile(path, module))
        self._run(self.files[-1], self.files[-1].tree.body)

    def load(self, path: str, start: str) -> None:
        folder = os.path.dirname(path)
        sys.meta_path.insert(0, self)
        # A file such as random.py beside the user's must not replace Python's own.
        packages = [i for i, each in enumerate(sys.path) if each.endswith("-packages")]
        sys.path.insert(packages[0] if packages else len(sys.path), folder)
        sys.path += [os.path.dirname(folder), start]
        sys.argv = [path]
        name = os.path.splitext(os.path.basename(path))[0]
        taken = name in sys.modules or name in getattr(sys, "stdlib_module_names", ())
        module = types.ModuleType(name + "_" * taken)
        # Relative imports find the folder and its parent.
        for package, place in (("noughts_parent", os.path.dirname(folder)),
                               ("noughts_parent.folder", folder)):
            sys.modules[package] = types.ModuleType(package)
            sys.modules[package].__path__ = [place]
        module.__dict__.update(__file__=path, __package__=package)
        sys.modules[module.__name__] = module
        # A pickle that the script saved names its classes so.
        setattr(sys.modules["__main__"], "__getattr__", lambda name: getattr(module, name))
        self._load(path, module)
