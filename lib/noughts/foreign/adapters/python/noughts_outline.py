"""Describes each function and top-level statement as the Unit of conventions/facts.h."""

from __future__ import annotations

import ast
import enum
from typing import Any, Iterator, Sequence

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
COLLECTIONS = (ast.List, ast.Tuple, ast.Set)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.GeneratorExp)
# Calls that change neither their object nor their arguments.
PURE = frozenset(
    "print input len str int float bool list tuple set dict range enumerate zip sorted reversed sum"
    " min max any all abs isinstance format join count index get items keys values copy deepcopy"
    " choice upper lower strip split dump dumps write repr".split())


def spelling_of(value: Any) -> str | None:
    """A value as --symbols spells it, if it can."""
    if type(value).__module__ == "numpy" and hasattr(type(value), "item") and value.shape == ():
        value = value.item()
    if isinstance(value, enum.Enum):
        return f"@{type(value).__qualname__}.{value.name}"
    if isinstance(value, bool):
        return f"@{value}"
    if value is None or (isinstance(value, str) and len(value) <= 20 and value.isprintable()):
        return "None" if value is None else f"'{value}'"
    if isinstance(value, (int, float)) and value % 1 == 0:
        return str(int(value))
    return None


def key_of(node: ast.AST) -> str:
    """The last name in `self.board[0]` or `state["board"]`."""
    while isinstance(node, (ast.Subscript, ast.Starred)):
        index = getattr(getattr(node, "slice", None), "value", None)
        if isinstance(index, str) and index.isidentifier() and len(index) > 4:
            return index
        node = node.value
    if isinstance(node, ast.Attribute):
        return key_of(node.value) if node.attr in ("value", "text") and isinstance(
            node.value, ast.Subscript) else node.attr
    return node.id if isinstance(node, ast.Name) else ""


def sources_of(node: ast.AST | None) -> list[str]:
    """The literals and names whose values an expression may have, or hold."""
    if isinstance(node, ast.Constant):
        return list(filter(None, [spelling_of(node.value)]))
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return [f"-{each}" for each in sources_of(node.operand) if each.isdigit()]
    if isinstance(node, (ast.Name, ast.Attribute)):
        return [key_of(node)]
    if isinstance(node, ast.Subscript):
        whole = node.value
        if isinstance(whole, ast.Constant) and isinstance(whole.value, str):
            return [f"'{letter}'" for letter in whole.value]
        return sources_of(whole) if isinstance(whole, COLLECTIONS) else [key_of(node) + "[]"]
    if isinstance(node, ast.IfExp):
        return sources_of(node.body) + sources_of(node.orelse)
    if isinstance(node, ast.BinOp):
        lists = [each for each in (node.left, node.right) if is_collection(each)]
        return [source for each in lists for source in sources_of(each)] if lists else ["#"]
    if isinstance(node, ast.Call):
        name = key_of(node.func)
        if name in ("choice", "cycle", "list", "array") and node.args:
            return inside(sources_of(node.args[0]))
        return ["#"] if name in ("str", "range") else [name]
    if isinstance(node, (*COMPREHENSIONS, ast.DictComp)):
        return inside(sources_of(node.value if isinstance(node, ast.DictComp) else node.elt))
    parts = node.values if isinstance(node, (ast.Dict, ast.BoolOp)) else getattr(node, "elts", [])
    return list(dict.fromkeys(source for part in parts[:500] for source in sources_of(part)))


def inside(sources: list[str]) -> list[str]:
    return [each + "[]" if each.isidentifier() and each != "None" else each for each in sources]


def is_collection(node: ast.AST | None) -> bool:
    if isinstance(node, ast.BinOp):
        return is_collection(node.left) or is_collection(node.right)
    return isinstance(node, (*COLLECTIONS, *COMPREHENSIONS, ast.Dict, ast.DictComp))


def flows_into(target: ast.AST, value: ast.AST | None) -> Iterator[list[str]]:
    if isinstance(target, COLLECTIONS):
        values = getattr(value, "elts", [])
        for i, each in enumerate(target.elts):
            yield from flows_into(each, values[i] if len(values) == len(target.elts) else value)
    elif key_of(target):
        element = isinstance(target, ast.Subscript) or is_collection(value)
        yield from ([key_of(target) + "[]" * element, source] for source in sources_of(value))


def flows_of(node: ast.AST, function: str) -> Iterator[list[str]]:
    if isinstance(node, ast.Assign):
        for target in node.targets:
            yield from flows_into(target, node.value)
    elif isinstance(node, (ast.AnnAssign, ast.NamedExpr)):
        yield from flows_into(node.target, node.value)
    elif isinstance(node, (ast.For, ast.comprehension)):
        for name in (each.id for each in ast.walk(node.target) if isinstance(each, ast.Name)):
            yield from ([name, source] for source in inside(sources_of(node.iter)))
    elif isinstance(node, ast.Return):
        yield from flows_into(ast.Name(function), node.value)
    elif isinstance(node, ast.Call):
        name = key_of(node.func)
        if name == "append" and isinstance(node.func, ast.Attribute) and node.args:
            yield from flows_into(ast.Subscript(node.func.value, ast.Constant(0)), node.args[0])
        for i, argument in enumerate(node.args):
            yield from ([f"{name}#{i}", source] for source in sources_of(argument))
        for keyword in node.keywords:
            yield from flows_into(ast.Name(keyword.arg or ""), keyword.value)


def own_nodes(body: Sequence[ast.AST]) -> list[ast.AST]:
    """All the nodes, but not those inside the functions that they define."""
    nodes = list(body)
    for node in nodes:
        if isinstance(node, FUNCTIONS):
            nodes += [*node.decorator_list, *node.args.defaults]
        else:
            nodes += ast.iter_child_nodes(node)
    return nodes


def bound_names(nodes: Sequence[ast.AST]) -> set[str]:
    names = {n.id for n in nodes if isinstance(n, ast.Name) and not isinstance(n.ctx, ast.Load)}
    names.update(n.name for n in nodes if isinstance(n, DEFINITIONS))
    return names | {(n.asname or n.name).split(".")[0] for n in nodes if isinstance(n, ast.alias)}


def changed_in_place(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load):
        return [key_of(node)]
    if isinstance(node, ast.AugAssign):
        return [key_of(node.target)]
    if isinstance(node, ast.Call) and key_of(node.func) not in PURE:
        # The command takes back the arguments of the functions that it can see into.
        name = key_of(node.func)
        handed = [*node.args, *([node.func.value] if isinstance(node.func, ast.Attribute) else [])]
        return [f"{name}#{key_of(each)}" for each in handed if key_of(each)]
    return []


def compared_in(node: ast.AST) -> list[ast.AST]:
    if isinstance(node, ast.Compare):
        ordering = isinstance(node.ops[0], (ast.Lt, ast.LtE, ast.Gt, ast.GtE))
        return [] if ordering else [node.left, *node.comparators]
    if isinstance(node, ast.Call) and key_of(node.func) in ("count", "index", "find"):
        return list(node.args)
    return []


def unit_of(body: Sequence[ast.AST], name: str = "",
            parameters: Sequence[str] | None = None) -> dict[str, Any]:
    """`parameters` are given for a function, whose local variables are its own."""
    nodes = own_nodes(body)
    bound = bound_names(nodes)
    shared = {name for n in nodes if isinstance(n, (ast.Global, ast.Nonlocal)) for name in n.names}
    local = set() if parameters is None else (bound | set(parameters)) - shared
    attributes = [n for n in nodes if isinstance(n, ast.Attribute)]
    constants = [n.value for n in nodes if isinstance(n, ast.Constant)]
    keys = [getattr(n.slice, "value", None) for n in nodes if isinstance(n, ast.Subscript)]
    uses = {n.id for n in nodes if isinstance(n, ast.Name)} - local
    uses.update(n.attr for n in attributes)
    uses.update(each for each in keys if isinstance(each, str) and each.isidentifier())
    uses.update(["text"] if "text" in constants else [])
    stored = {n.attr for n in attributes if not isinstance(n.ctx, ast.Load)}
    return {
        "name": name, "parameters": list(parameters or ()), "uses": sorted(uses),
        "binds": sorted((bound - local) | stored),
        "mutates": sorted({each for node in nodes for each in changed_in_place(node) if each}),
        "compared": [source for n in nodes for each in compared_in(n)
                     for source in sources_of(each)],
        "literals": list(dict.fromkeys(filter(None, map(spelling_of, constants[:500])))),
        "flows": [flow for node in nodes for flow in flows_of(node, name)],
    }


def is_main_block(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and "'__main__'" in ast.dump(node.test)


def function_units(body: Sequence[ast.AST]) -> Iterator[dict[str, Any]]:
    nodes = own_nodes(body)
    classes = {each: node for node in nodes if isinstance(node, ast.ClassDef) for each in node.body}
    for node in nodes:
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
            name, arguments = key_of(node.targets[0]), node.value.args
            parts: list[ast.AST] = [ast.Return(node.value.body)]
        elif isinstance(node, FUNCTIONS):
            name, arguments, parts = node.name, node.args, list(node.body)
        else:
            continue
        cls = classes[node].name if node in classes else ""
        names = [each.arg for each in (*arguments.posonlyargs, *arguments.args)]
        parts += [*arguments.defaults, *getattr(node, "decorator_list", [])]
        unit = unit_of(parts, cls if name == "__init__" else name,
                       names[1:] if cls and names[:1] in (["self"], ["cls"]) else names)
        yield {**unit, "role": "constructor" if name == "__init__" else "function",
               "line": node.lineno, "title": f"{cls}.{name}" if cls else name}
        if isinstance(node, FUNCTIONS):
            yield from function_units(node.body)


def units_of(tree: ast.Module, path: str) -> list[dict[str, Any]]:
    units = [{**unit_of([each]), "role": "main" if is_main_block(each) else "statement",
              "line": each.lineno} for each in tree.body]
    classes = (each for each in tree.body if isinstance(each, ast.ClassDef))
    units += [{"role": "class", "title": each.name, "line": each.lineno} for each in classes]
    return [{**unit, "file": path} for unit in (*units, *function_units(tree.body))]
