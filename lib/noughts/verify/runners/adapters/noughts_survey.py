"""Finds the target in a program, and what its source says about how it wants to be called."""

from __future__ import annotations

import ast
import enum
import re
import types
from typing import Any

import noughts_boards as boards
import noughts_loading as loading
import noughts_stand_ins as stand_ins

PLAYER_NAME = re.compile(r"player|turn|mark|symbol|letter|sign|current", re.I)
NOT_THE_BOARD = re.compile(r"button|btn|label|score|visit|weight|magic|guide|example|help", re.I)
X_NAME = re.compile(r"(.*_)?(x|cross)(_.*)?|.*(player|mark)x|.*player_?(1|one)|p1|human.*", re.I)
O_NAME = re.compile(
    r"(.*_)?(o|nought|circle|zero)(_.*)?|.*(player|mark)o|.*player_?(2|two)|p2|comp.*|ai.*", re.I
)
BUILDING = frozenset("range list str int dict tuple np numpy".split())


def candidates(program: loading.Program, classes: bool) -> list[str]:
    names = []
    for name, node in program.definitions.items():
        if isinstance(node, ast.ClassDef) == classes:
            names.append(name)
        if not classes:
            prefix = name + "." if isinstance(node, ast.ClassDef) else ""
            inner = (each.name for each in node.body if isinstance(each, ast.FunctionDef))
            names += [prefix + each for each in inner if not each.startswith("__")]
    return names


def parameters(function: Any, bound: bool) -> list[dict[str, Any]]:
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    code = getattr(function, "__code__", None)
    if code is None:
        return [{"name": "board", "optional": False}]
    names = code.co_varnames[: code.co_argcount]
    required = len(names) - len(function.__defaults__ or ())
    listed = [{"name": name, "optional": i >= required} for i, name in enumerate(names)]
    return listed[1:] if bound else listed


def tests_equality(node: ast.AST) -> bool:
    if isinstance(node, ast.Compare):
        return not isinstance(node.ops[0], (ast.Lt, ast.LtE, ast.Gt, ast.GtE))
    return isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "count"


def operands(test: ast.AST) -> list[ast.AST]:
    """What a comparison or a call compares, down into any collections."""
    found = list(ast.iter_child_nodes(test))
    for node in found:
        found += getattr(node, "elts", [])
    return found


def construct(cls: Any, rows: int, cols: int, k: int) -> tuple[Any, str]:
    """An instance, as far as its constructor gets, and why that failed if it did."""
    guesses = {r"k|.*(win|connect|length).*": k, r"cols|col.*|width|w": cols}
    guesses[r"n|rows|.*size.*|dim.*|height|h"] = rows
    arguments = {}
    unknown = []
    for parameter in parameters(cls.__init__, True):
        name = parameter["name"]
        known = [value for pattern, value in guesses.items() if re.fullmatch(pattern, name, re.I)]
        if known and (not parameter["optional"] or (rows, cols, k) != (3, 3, 3)):
            arguments[name] = known[0]
        elif not parameter["optional"]:
            unknown.append(name)

    def attempt(value: Any) -> tuple[Any, str]:
        instance = object.__new__(cls)
        given = {**arguments, **dict.fromkeys(unknown, value)}
        return instance, stand_ins.briefly(lambda: instance.__init__(**given))

    # What it needs besides is most often a window or a player, and next a size.
    made = attempt(stand_ins.Widget())
    if made[1] and unknown:
        sized = attempt(stand_ins.Size(rows))
        made = max(made, sized, key=lambda each: len(getattr(each[0], "__dict__", ())))
    return made


class Survey:
    """Loads the target. `facts` is the description that the command gets."""

    def __init__(self, program: loading.Program, task: dict[str, Any]) -> None:
        self._program = program
        self._size = (task["rows"], task["cols"])
        self._k = task["k"]
        self.instance: Any = None
        self.keys: list[Any] = []
        self.facts: dict[str, Any] = {"callees": [], "params": [], "property": False}
        self._nodes: list[ast.AST] = [ast.parse(task["call"] or "0", "--call", "eval")]
        program.load(loading.names_in(self._nodes[0]))
        if task["name"]:
            self._find(task["name"], task["referee"])
        self._nodes = program.reach(self._nodes)
        self._describe()

    def _find(self, name: str, referee: bool) -> None:
        program = self._program
        known = candidates(program, referee)
        methods = [each for each in known if each.endswith("." + name)]
        if name not in program.definitions and "." not in name:
            name = methods[0] if len(methods) == 1 else name
            program.hoist(name)
        owner, _, member = name.partition(".")
        program.load([owner])
        if owner in program.failures and owner not in program.scope:
            raise loading.Refusal(f"{owner} does not load: {program.failures[owner]}")
        target = program.scope.get(owner)
        if not (hasattr(target, member) if member else callable(target)):
            raise loading.Refusal(f"it has no {name}; it has {', '.join(known) or 'nothing'}")
        if isinstance(target, type) and not member and not referee:
            known = [each for each in known if each.startswith(name + ".")]
            raise loading.Refusal(f"{name} is a class; name one of {', '.join(known)}")
        self.facts["callees"] = [name]
        if member and isinstance(target, type):
            self._find_method(target, owner, member)
        elif not referee:
            function = getattr(target, member) if member else target
            self.facts["params"] = parameters(function, isinstance(function, types.MethodType))
            self._nodes.append(program.definitions.get(owner) or ast.Name(owner, ast.Load()))

    def _find_method(self, cls: Any, owner: str, member: str) -> None:
        # Its methods may use the global instance as well as self.
        ready = [each for each in self._program.scope.values() if type(each) is cls]
        self.instance, failure = (ready[0], "") if ready else construct(cls, *self._size, self._k)
        self.facts["trouble"] = failure and f"its constructor failed ({failure})"
        self.facts["callees"] = ["self." + member]
        takes = [each["name"] for each in parameters(cls.__init__, True)]
        if takes and boards.BOARD_NAME.search(takes[0]) and "size" not in takes[0]:
            self.facts["callees"].append(f"{owner}(board).{member}")
        self.facts["property"] = not callable(getattr(cls, member))
        if not self.facts["property"]:
            method = getattr(self.instance, member)
            self.facts["params"] = parameters(method, isinstance(method, types.MethodType))
        # The method, and those of any class that it may call.
        methods = [n for n in ast.walk(self._program.tree) if isinstance(n, ast.FunctionDef)]
        self._nodes += [each for each in methods if each.name == member]
        for node in self._nodes:
            used = loading.attributes_in(node)
            self._nodes += [n for n in methods if n.name in used and n not in self._nodes]

    def _variables(self) -> dict[str, Any]:
        """The globals and attributes that the target reads, with their values."""
        scope = self._program.scope
        functions = [node for node in self._nodes if not isinstance(node, ast.Expression)]
        names = set().union(*map(loading.globals_used, functions)) - {"self", "cls"}
        attributes = set().union(*map(loading.attributes_in, self._nodes))
        found = {name: scope.get(name) for name in sorted(names)}
        owners = {"self": self.instance, **found}
        for _ in range(2):
            inner = {}
            for path, owner in owners.items():
                plain = isinstance(owner, (types.ModuleType, stand_ins.Widget, enum.EnumMeta))
                for name in sorted(attributes) if hasattr(owner, "__dict__") and not plain else ():
                    if name in vars(owner) or name in vars(type(owner)):
                        inner[f"{path}.{name}"] = vars(owner).get(name, vars(type(owner)).get(name))
                    elif path == "self" and not any(name in vars(c) for c in type(owner).__mro__):
                        inner[f"{path}.{name}"] = None
            found.update(inner)
            owners = inner
        return {
            name: value
            for name, value in found.items()
            if (isinstance(value, stand_ins.Widget) and "." in name)
            or not (callable(value) or isinstance(value, (property, types.ModuleType)))
            and not hasattr(__import__("builtins"), name)
        }

    def _board_rank(self, name: str, value: Any) -> int:
        last = name.split(".")[-1]
        named = bool(boards.BOARD_NAME.search(last)) + ("board" in last.lower())
        shape = boards.shape_of(value, *self._size)
        if NOT_THE_BOARD.search(last) or (shape and isinstance(shape[1][0], stand_ins.Widget)):
            return 0
        if shape:
            return 1 + named + 2 * (boards.empty_of(shape[1]) is not None)
        unset = value is None or isinstance(value, stand_ins.Widget) or value in ([], {}, "")
        undefined = name.isidentifier() and name not in self._program.scope
        return max(named, undefined) if unset else 0

    def _written_boards(self) -> list[tuple[str, Any]]:
        """The values, anywhere in the file, that are written out as boards are."""
        found = []
        for parent in ast.walk(self._program.tree):
            if isinstance(parent, ast.FunctionDef):
                pairs = [(parent.name, n.value) for n in parent.body if isinstance(n, ast.Return)]
            elif isinstance(parent, ast.Assign):
                pairs = [(getattr(t, "id", getattr(t, "attr", "")), parent.value)
                         for t in parent.targets]
            elif isinstance(parent, ast.AnnAssign):
                pairs = [(getattr(parent.target, "id", getattr(parent.target, "attr", "")),
                          parent.value)]
            else:
                continue
            for name, node in pairs:
                if isinstance(node, (ast.List, ast.ListComp, ast.BinOp, ast.Dict, ast.DictComp,
                                     ast.Call)) and not NOT_THE_BOARD.search(name):
                    found += [(name, value) for value in self._evaluate(name, node)]
        return found

    def _evaluate(self, name: str, node: ast.expr) -> list[Any]:
        calls = {loading.root_name(n.func) for n in ast.walk(node) if isinstance(n, ast.Call)}
        wanted = [each["name"] for each in self.facts["params"]] + ["game", "b"]
        if not calls <= BUILDING or not (boards.BOARD_NAME.search(name) or name in wanted):
            return []
        self._program.load(loading.names_in(node) - {name} - set(self._program.definitions))
        values: list[Any] = []
        code = compile(ast.Expression(node), self._program.path, "eval")
        stand_ins.briefly(lambda: values.append(eval(code, self._program.scope)))
        return values

    def _own_board(self, places: list[tuple[str, Any]]) -> dict[str, str] | None:
        own = []
        for order, (_, value) in enumerate(places + self._written_boards()):
            shape, cells = boards.shape_of(value, *self._size) or ("", [object()])
            empty = boards.empty_of(cells)
            if shape == "dict-own" and not self.keys:
                self.keys = list(value)
            if empty is not None:
                # A numbered board beside a plain one is only the guide to its cells.
                guide = order >= len(places) and empty.strip("'") in ("number", "index")
                own.append((guide, order, {"shape": shape, "empty": empty}))
        return min(own)[2] if own else None

    def _marks(self) -> list[list[str]]:
        """The pairs of values that the file's names give to X and O."""
        scope = self._program.scope
        self._program.load(
            target.id
            for each in self._program.statements
            if isinstance(each, ast.Assign) and isinstance(each.value, (ast.Constant, ast.UnaryOp))
            for target in each.targets
            if isinstance(target, ast.Name)
        )
        holders = [scope, getattr(self.instance, "__dict__", {})]
        classes = [each for each in scope.values() if isinstance(each, type)]
        holders += [getattr(each, "__members__", vars(each)) for each in classes]
        pairs = []
        for holder in holders:
            spelled = {name: boards.spelling_of(value) for name, value in holder.items()}
            usable = {n: s for n, s in spelled.items() if s and s not in ("None", "''")}
            xs, os = ([s for n, s in usable.items() if p.fullmatch(n)] for p in (X_NAME, O_NAME))
            if xs and os and xs[0] != os[0]:
                rest = [s for s in usable.values() if s[0] == "@" and s not in (xs[0], os[0])]
                pairs.append([xs[0], os[0], *rest[:1]])
        return pairs

    def _seat_player(self) -> None:
        """For self.current_player.symbol, where no game has begun to set that."""
        for node in (each for part in self._nodes for each in ast.walk(part)):
            if isinstance(node, ast.Attribute) and PLAYER_NAME.search(node.attr):
                holder = getattr(node.value, "attr", "")
                if PLAYER_NAME.search(holder) and getattr(self.instance, holder, 0) is None:
                    setattr(self.instance, holder, types.SimpleNamespace(**{node.attr: "X"}))

    def _describe(self) -> None:
        self._seat_player()
        variables = self._variables()
        ranks = {name: self._board_rank(name, value) for name, value in variables.items()}
        places = sorted((name for name in ranks if ranks[name]), key=lambda name: -ranks[name])
        inside = [each for node in self._nodes for each in ast.walk(node)]
        values = [each.value for each in inside if isinstance(each, ast.Constant)]
        values += variables.values()
        tests = [each for each in inside if tests_equality(each)]
        compared = [n.value for t in tests for n in operands(t) if isinstance(n, ast.Constant)]
        compared += [value for value in variables.values() if isinstance(value, (str, enum.Enum))]
        literals = [v for v in values if isinstance(v, str) and len(v) <= 5]
        words = {getattr(each, "id", getattr(each, "attr", "")) for each in inside}
        functions = [node for node in self._nodes if isinstance(node, ast.FunctionDef)]
        importing = (ast.Import, ast.ImportFrom)
        imports = (each for each in self._program.statements if isinstance(each, importing))
        self.facts.update(
            board_in=places,
            player_in=[
                name
                for name, value in variables.items()
                if PLAYER_NAME.search(name.split(".")[-1]) and boards.spelling_of(value)
            ],
            own=self._own_board([(name, variables[name]) for name in places]),
            marks=self._marks(),
            literals=list(dict.fromkeys(map(boards.spelling_of, literals))),
            compared=[each for each in map(boards.spelling_of, compared) if each and len(each) < 8],
            numbered=bool(words & {"isdigit", "isnumeric", "isinstance", "isalpha"}),
            numpy=any("numpy" in ast.dump(each) for each in imports),
            keys=bool(self.keys),
            trivial=len(functions) == 1 and not any(map(loading.names_in, functions[0].body)),
        )
        failures = [f"{name} did not load ({why})" for name, why in self._program.failures.items()]
        self.facts["trouble"] = self.facts.get("trouble") or "".join(failures[:1])
