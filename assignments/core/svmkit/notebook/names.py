"""Which names a top-level statement defines, reads and changes. Doubt counts as a yes."""

import __future__

import ast
import dis
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
CONSTANT = (ast.Constant, ast.UnaryOp, ast.BinOp, ast.Tuple, ast.operator, ast.unaryop, ast.Load)


@dataclass
class Names:
    code: CodeType
    # Its value cannot be changed by use: a function, an import or a constant.
    inert: bool
    stub: bool
    binds: set[str] = field(default_factory=set)
    uses: set[str] = field(default_factory=set)
    stores: set[str] = field(default_factory=set)  # x, in `x.a = 1`, `x[0] = 1` or `global x`
    commands: set[str] = field(default_factory=set)  # x, in the bare call `x.f(...)`
    imports: set[str] = field(default_factory=set)
    words: set[str] = field(default_factory=set)  # every global and attribute name


def names_in(node: ast.stmt, filename: str) -> Names:
    # Annotations never matter to a result, so an undefined one must not cost the answer.
    flags = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    code = compile(ast.Module([node], []), filename, "exec", flags, dont_inherit=True)
    compiled = set(global_or_attribute_names(code))
    names = Names(code, inert=_inert(node), stub=_stub(node), words=set(compiled))
    for child in _nodes(node):
        if isinstance(child, ast.Name):
            if child.id in compiled:
                (names.uses if isinstance(child.ctx, ast.Load) else names.binds).add(child.id)
        elif isinstance(child, (ast.Attribute, ast.Subscript)):
            if not isinstance(child.ctx, ast.Load):
                names.stores.add(_root(child))
        elif isinstance(child, ast.stmt):
            _note_statement(child, names)
        elif isinstance(child, (ast.MatchAs, ast.MatchStar)) and child.name:
            names.binds.add(child.name)
        elif isinstance(child, ast.NamedExpr):  # in a comprehension, it sets a global
            names.stores.add(child.target.id)
    names.binds &= {*code.co_names, "*"}
    names.stores &= compiled
    if isinstance(node, DEFINITIONS):
        names.binds = {node.name}
    return names


def _nodes(tree: ast.AST) -> list[ast.AST]:
    """As `ast.walk`, in a third of the time, without leaves such as an operator or `Load`."""
    found = [tree]
    for node in found:
        for value in vars(node).values():
            if type(value) is list:
                found += [item for item in value if isinstance(item, ast.AST)]
            elif isinstance(value, ast.AST) and value._fields:
                found.append(value)
    return found


def globals_read(code: CodeType) -> set[str]:
    """Exact, where `Names.uses` is quick."""
    inner = (globals_read(c) for c in code.co_consts if isinstance(c, CodeType))
    return {op.argval for op in dis.get_instructions(code) if op.opname == "LOAD_GLOBAL"}.union(
        *inner
    )


def _note_statement(node: ast.stmt, names: Names) -> None:
    if isinstance(node, DEFINITIONS):
        names.binds.add(node.name)
    elif isinstance(node, IMPORTS):
        for alias in node.names:
            path = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
            names.binds.add(alias.asname or alias.name.partition(".")[0])
            names.imports.add(path)
            names.words.update(path.split("."))
    elif isinstance(node, ast.Global):
        names.stores.update(node.names)
    elif isinstance(node, ast.AugAssign):
        names.uses |= {_root(node.target)} & names.words
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        names.commands.add(_root(node.value))


def global_or_attribute_names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from global_or_attribute_names(constant)


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _inert(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign) and all(isinstance(t, ast.Name) for t in node.targets):
        return all(isinstance(child, CONSTANT) for child in ast.walk(node.value))
    return isinstance(node, IMPORTS) or (
        isinstance(node, ast.FunctionDef) and not node.decorator_list
    )


def _stub(node: ast.stmt) -> bool:
    """`name = ...`, or a function with only a docstring and `...`."""
    if isinstance(node, ast.Assign):
        return isinstance(node.value, ast.Constant) and node.value.value is ...
    return isinstance(node, ast.FunctionDef) and all(
        isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant) for line in node.body
    )
