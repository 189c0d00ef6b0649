"""The places in a statement that can be edited, and what the statement has to offer there."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from .nodes import Slot, called_name, names_read

Shape = tuple[int, ...]
COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
NOT_QUANTITIES = ("range", "enumerate", "zip", "print")


@dataclass(frozen=True)
class Site:
    """One expression."""

    node: ast.expr
    slot: Slot
    variables: tuple[str, ...]  # that have a value by then
    is_index: bool  # or an argument of `range`

    @property
    def is_called(self) -> bool:
        return self.slot.field == "func"

    @property
    def is_read(self) -> bool:
        """Whether any other expression could stand in its place."""
        stored = isinstance(getattr(self.node, "ctx", None), ast.Store | ast.Del)
        return not stored and not isinstance(self.node, ast.Starred)

    @property
    def outer_operator(self) -> ast.operator | None:
        return self.slot.holder.op if isinstance(self.slot.holder, ast.BinOp) else None


class Code:
    """One top-level statement."""

    def __init__(self, tree: ast.stmt) -> None:
        self.tree = tree
        self.sites: list[Site] = []
        self.blocks: list[Slot] = []
        # Of each number or array, when the unedited code first worked it out.
        self.shapes: dict[ast.expr, Shape] = {}
        self._visit(tree, (), is_index=False)
        nodes = [site.node for site in self.sites]
        self.arguments = _distinct(n.arg for n in ast.walk(tree) if isinstance(n, ast.arg))
        self.variables = _distinct([*self.arguments, *_stored(tree)])
        self.read = names_read(tree)
        loops = (n for n in ast.walk(tree) if isinstance(n, ast.For | ast.comprehension))
        self.counters = _distinct(name for loop in loops for name in _stored(loop.target))
        self.strings: list[str] = []
        self.functions: list[str] = []  # that it calls by a bare name, with one argument
        self._namespaces = set()
        for node in nodes:
            match node:
                case ast.Constant(str(text)) if text.isidentifier():
                    self.strings.append(text)
                case ast.Call(ast.Name(name), [_]) if name not in (
                    *NOT_QUANTITIES,
                    *self.functions,
                ):
                    self.functions.append(name)
                case ast.Attribute(ast.Name(name)) if name not in self.variables:
                    self._namespaces.add(name)

    def is_a_namespace(self, node: ast.expr) -> bool:
        """Such as np: a name that the statement never binds, and reads attributes of."""
        match node:
            case ast.Name(name):
                return name in self._namespaces
            case ast.Attribute(_, "linalg" | "random" | "newaxis"):
                return True
        return False

    def is_bound(self, target: ast.expr) -> bool:
        """Whether the target of an assignment already has a value."""
        if not isinstance(target, ast.Name):
            return True
        return any(site.node is target and target.id in site.variables for site in self.sites)

    @cached_property
    def quantities(self) -> list[Site]:
        """The sites at which arithmetic could make sense."""
        return [s for s in self.sites if s.is_read and not s.is_called and self._counts(s.node)]

    @cached_property
    def alike(self) -> list[list[Site]]:
        """The quantities that are more than a name or a number, grouped by what they say."""
        groups: dict[str, list[Site]] = {}
        for site in self.quantities:
            if not isinstance(site.node, ast.Name | ast.Constant):
                groups.setdefault(ast.dump(site.node), []).append(site)
        return list(groups.values())

    @cached_property
    def variable_shapes(self) -> dict[str, Shape]:
        return {node.id: shape for node, shape in self.shapes.items() if isinstance(node, ast.Name)}

    def _counts(self, node: ast.expr) -> bool:
        match node:
            case ast.Constant(value):
                return type(value) in (int, float)
            case ast.Name() | ast.Attribute() | ast.Subscript():
                return not self.is_a_namespace(node)
            case ast.Call():
                return called_name(node) not in (*NOT_QUANTITIES, "append")
        return isinstance(node, ast.BinOp | ast.UnaryOp | ast.Compare | ast.BoolOp | ast.IfExp)

    def _visit(self, holder: ast.AST, bound: tuple[str, ...], *, is_index: bool) -> None:
        """Outer expressions come first, since a term is most often missing from a whole."""
        if isinstance(holder, ast.FunctionDef | ast.Lambda):
            bound += tuple(n.arg for n in ast.walk(holder.args) if isinstance(n, ast.arg))
        elif isinstance(holder, COMPREHENSIONS):
            bound += tuple(name for each in holder.generators for name in _stored(each.target))
        for field, value in ast.iter_fields(holder):
            if field in ("annotation", "returns", "decorator_list", "pattern"):
                continue
            children = value if isinstance(value, list) else [value]
            known = bound
            if children and isinstance(children[0], ast.stmt):
                self.blocks.append(Slot(holder, field))
                known += tuple(_stored(holder.target)) if isinstance(holder, ast.For) else ()
            if field == "args":  # NumPy takes for ever over a list that holds itself
                known = tuple(name for name in known if name != _appended_to(holder))
            indexes = _holds_indices(holder, field) or (is_index and _passes_indices_on(holder))
            for i, child in enumerate(children):
                if not isinstance(child, ast.AST) or is_idle(child):
                    continue
                if isinstance(child, ast.expr):
                    slot = Slot(holder, field, i if value is children else None)
                    self.sites.append(Site(child, slot, tuple(dict.fromkeys(known)), indexes))
                self._visit(child, known, is_index=indexes)
                if isinstance(child, ast.stmt):
                    known += tuple(_stored(child))


def is_idle(node: ast.AST) -> bool:
    """A docstring, an import or a print."""
    match node:
        case ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))):
            return True
    return isinstance(node, ast.Import | ast.ImportFrom | ast.JoinedStr | ast.Raise)


def _appended_to(node: ast.AST) -> str:
    match node:
        case ast.Call(ast.Attribute(ast.Name(name), "append")):
            return name
    return ""


def _holds_indices(holder: ast.AST, field: str) -> bool:
    is_range = isinstance(holder, ast.Call) and called_name(holder) == "range"
    return field == "slice" or (is_range and field == "args")


def _passes_indices_on(holder: ast.AST) -> bool:
    return isinstance(holder, ast.Tuple | ast.Slice | ast.BinOp)


def _stored(node: ast.AST) -> Iterator[str]:
    """The variables that it assigns, outside the functions and comprehensions within it."""
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id != "_":
        yield node.id
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.FunctionDef | ast.Lambda | COMPREHENSIONS):
            yield from _stored(child)


def _distinct(names: Iterator[str] | list[str]) -> list[str]:
    return list(dict.fromkeys(names))
