"""Short ways to make and to change the nodes of a syntax tree."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

Node = TypeVar("Node", bound=ast.AST)
NUMPY = "__numpy__"  # the name by which an edit reaches NumPy, whatever the notebook calls it
LOAD = ast.Load()
PLACED = (ast.expr, ast.stmt, ast.keyword, ast.comprehension, ast.arguments, ast.arg)


@dataclass(frozen=True)
class Slot:
    """A field of a node, or one item of that field."""

    holder: ast.AST
    field: str
    index: int | None = None

    @contextmanager
    def holding(self, value: Any) -> Iterator[None]:
        """In the tree itself, which is far quicker than in a copy."""
        before = getattr(self.holder, self.field)
        if (i := self.index) is not None:
            value = [*before[:i], value, *before[i + 1 :]]
        setattr(self.holder, self.field, value)
        try:
            yield
        finally:
            setattr(self.holder, self.field, before)


def but(node: Node, **fields: Any) -> Node:
    """A new node like this one, with the same children but for these."""
    return type(node)(**dict(ast.iter_fields(node)) | fields)


def copied(old: Any) -> Any:
    """A tree of new nodes, which have no place yet."""
    if isinstance(old, list):
        return [copied(each) for each in old]
    if not isinstance(old, ast.AST):
        return old
    return type(old)(**{field: copied(value) for field, value in ast.iter_fields(old)})


def located(new: Any, like: ast.expr | ast.stmt) -> Any:
    """Give the new nodes a place, without walking the old ones beneath them."""
    if isinstance(new, list):
        for node in new:
            located(node, like)
    elif isinstance(new, PLACED) and "lineno" not in vars(new):
        for child in vars(new).values():
            located(child, like)
        line, column = like.lineno, like.col_offset
        vars(new).update(lineno=line, end_lineno=line, col_offset=column, end_col_offset=column)
    return new


def name(identifier: str) -> ast.Name:
    return ast.Name(identifier, LOAD)


def item(whole: ast.expr, index: ast.expr) -> ast.Subscript:
    return ast.Subscript(whole, index, LOAD)


def call(function: ast.expr, *args: ast.expr) -> ast.Call:
    return ast.Call(function, list(args), [])


def numpy(path: str) -> ast.expr:
    """Such as "sum" or "linalg.norm"."""
    node: ast.expr = name(NUMPY)
    for attribute in path.split("."):
        node = ast.Attribute(node, attribute, LOAD)
    return node


def called_name(node: ast.Call) -> str:
    function = node.func
    return function.attr if isinstance(function, ast.Attribute) else getattr(function, "id", "")


def names_read(node: ast.AST) -> set[str]:
    read = set()
    for each in ast.walk(node):
        match each:
            case ast.Name(identifier, ast.Load()) | ast.AugAssign(ast.Name(identifier)):
                read.add(identifier)
    return read
