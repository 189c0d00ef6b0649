"""The small edits of a statement. They know Python and NumPy, and nothing of any exercise."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from . import expressions
from .expressions import Vocabulary, but


class Size(IntEnum):
    """How much an edit adds. Smaller ones are fewer and likelier, so they are tried first."""

    SWAP = 1  # an operator, function or number for another, or something moved or removed
    NAME = 2  # a variable in place of another, or of a number
    WRAP = 3  # a function or a number applied to an expression
    TERM = 4  # one more variable in an expression


@dataclass(frozen=True)
class Edit:
    rank: int  # among the edits of its place, of which the likeliest come first
    at: ast.expr | ast.stmt  # what to underline
    holder: ast.AST
    field: str
    value: Any  # for that field of the holder

    @contextmanager
    def made(self) -> Iterator[None]:
        """In the tree itself, which is far quicker than in a copy."""
        before = getattr(self.holder, self.field)
        setattr(self.holder, self.field, self.value)
        try:
            yield
        finally:
            setattr(self.holder, self.field, before)


def edits_of(statement: ast.stmt, size: Size) -> Iterator[Edit]:
    """Those of the outermost expressions first, since a term is most often missing from a whole."""
    words, holders = Vocabulary.of(statement), list[ast.AST]([statement])
    for holder in holders:
        yield from _edits_in(holder, size, words, holders)


def _edits_in(
    holder: ast.AST, size: Size, words: Vocabulary, waiting: list[ast.AST]
) -> Iterator[Edit]:
    """The edits of its children, which then join those `waiting`."""
    for field, value in ast.iter_fields(holder):
        if field in ("annotation", "returns", "decorator_list"):
            continue
        children = value if isinstance(value, list) else [value]
        for i, child in enumerate(children):
            if not isinstance(child, ast.AST) or _is_idle(child):
                continue
            if isinstance(child, ast.stmt) and size is Size.SWAP:
                for rank, (at, block) in enumerate(_blocks(children, i, words)):
                    yield Edit(rank, at, holder, field, _located(block, child))
            elif isinstance(child, ast.expr):
                for rank, other in enumerate(_others(child, field, size, words)):
                    _located([other], child)
                    changed = [*value[:i], other, *value[i + 1 :]] if value is children else other
                    yield Edit(rank, child, holder, field, changed)
            waiting.append(child)


def _others(node: ast.expr, field: str, size: Size, words: Vocabulary) -> Iterator[ast.expr]:
    if size is Size.SWAP:
        yield from expressions.swaps(node, words, is_called=field == "func")
    elif size is Size.NAME:
        yield from () if field == "func" else expressions.renamings(node, words)
    elif field != "func" and expressions.is_a_quantity(node, words):
        adding = expressions.wraps if size is Size.WRAP else expressions.terms
        yield from adding(node, words)


def _blocks(
    block: list[ast.stmt], i: int, words: Vocabulary
) -> Iterator[tuple[ast.stmt, list[ast.stmt]]]:
    """The block with its statement number i changed, moved or removed, and what to underline."""
    before, statement, after = block[:i], block[i], block[i + 1 :]
    for other in _statements(statement, words, is_last=not after):
        yield statement, [*before, *other, *after]
    if after and not isinstance(statement, ast.Return):
        yield statement, [*before, after[0], statement, *after[1:]]
    if before and isinstance(outer := before[-1], ast.For | ast.While | ast.If):
        yield statement, [*before[:-1], but(outer, body=[*outer.body, statement]), *after]
    if isinstance(statement, ast.For | ast.While | ast.If) and (body := statement.body)[1:]:
        yield body[-1], [*before, but(statement, body=body[:-1]), body[-1], *after]
        yield body[0], [*before, body[0], but(statement, body=body[1:]), *after]


def _statements(
    node: ast.stmt, words: Vocabulary, *, is_last: bool
) -> Iterator[Sequence[ast.stmt]]:
    match node:
        case ast.AugAssign(target, op, value):
            for other in expressions.other_operators(op)[:2]:
                yield [but(node, op=other)]
            yield [ast.Assign([target], value)]
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            yield from ([ast.AugAssign(target, op(), value)] for op in (ast.Add, ast.Sub, ast.Mult))
            if is_last:
                yield [node, ast.Return(but(target, ctx=ast.Load()))]
        case ast.Expr(value):
            yield [ast.Return(value)]
            for name in words.variables:
                yield [ast.Assign([ast.Name(name, ast.Store())], value)]
        case ast.Break():
            yield [ast.Continue()]
        case ast.Continue():
            yield [ast.Break()]
        case ast.If(_, body, orelse):
            yield body
            if orelse:
                yield [but(node, orelse=[]), *orelse]
    if not isinstance(node, ast.Return | ast.FunctionDef | ast.For | ast.While):
        yield [ast.Pass()]


def _is_idle(node: ast.AST) -> bool:
    """A docstring, an import or a print."""
    match node:
        case ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))):
            return True
    return isinstance(node, ast.Import | ast.ImportFrom | ast.JoinedStr | ast.Raise)


def _located(nodes: list[Any], like: ast.AST) -> list[Any]:
    """Give the new nodes a place, without walking the old ones beneath them."""
    for node in nodes:
        if "lineno" in node._attributes and not hasattr(node, "lineno"):
            ast.copy_location(node, like)
            _located(list(ast.iter_child_nodes(node)), like)
    return nodes
