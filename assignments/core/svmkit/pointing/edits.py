"""The small edits of a statement. They know Python and NumPy, and nothing of any exercise."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from .additions import borrowings, terms, wraps
from .expressions import other_operators, renamings, swaps
from .nodes import LOAD, Slot, but, located, name
from .sites import Code, Site, is_idle

CHOSEN = "__edit__"  # the variable that says which of a switch's choices is in force
MOST_CHOICES = 50


class Size(IntEnum):
    """How much an edit adds. Smaller ones are fewer and likelier, so they are tried first."""

    SWAP = 1  # an operator, function or number for another, or something moved or removed
    NAME = 2  # a variable in place of another, or of a number
    WRAP = 3  # a function or a number applied to an expression
    TERM = 4  # one more variable in an expression
    BORROW = 5  # another of the code's expressions in place of this one
    TWIN = 6  # any of those, in each copy of an expression that is written more than once


MAKERS: dict[Size, Callable[[Site, Code], Iterator[ast.expr]]] = {
    Size.SWAP: swaps,
    Size.NAME: renamings,
    Size.WRAP: wraps,
    Size.TERM: terms,
    Size.BORROW: borrowings,
}


@dataclass(frozen=True, eq=False)
class Switch:
    """Edits of one place. They are compiled together, since that costs more than running one."""

    at: ast.expr | ast.stmt  # what to underline
    slots: Sequence[Slot]
    choices: Sequence[Any]  # for those slots
    rank: int = 0  # of its first choice, among the edits of its place

    @contextmanager
    def made(self, choice: int | None = None) -> Iterator[None]:
        """With that one choice or, by default, with whichever CHOSEN names as the code runs."""
        value = self._all() if choice is None else self.choices[choice]
        with ExitStack() as stack:
            for slot in self.slots:
                stack.enter_context(slot.holding(located(value, self.at)))
            yield

    def _all(self) -> Any:
        chosen = located(name(CHOSEN), self.at)
        *others, value = located(list(self.choices), self.at)
        place = {"lineno": chosen.lineno, "col_offset": chosen.col_offset}
        for i, other in enumerate(others):
            test = ast.Compare(chosen, [ast.Eq()], [ast.Constant(i, **place)], **place)
            value = ast.IfExp(test, other, value, **place)
        return value


def switches(code: Code, size: Size, matters: Callable[[ast.expr], bool]) -> Iterator[Switch]:
    """Every edit of that size, but for those of expressions that do not matter."""
    if size is Size.TWIN:
        for first, *others in code.alike:
            if others and matters(first.node):
                choices = [new for make in MAKERS.values() for new in make(first, code)]
                yield from _switches([first, *others], choices)
        return
    for site in code.sites if size in (Size.SWAP, Size.NAME) else code.quantities:
        if matters(site.node):
            yield from _switches([site], list(MAKERS[size](site, code)))
    if size is Size.SWAP:
        for slot in code.blocks:
            block = getattr(slot.holder, slot.field)
            for i in (i for i, statement in enumerate(block) if not is_idle(statement)):
                for rank, (at, other) in enumerate(_blocks(block, i, code)):
                    yield Switch(at, [slot], [other], rank)


def _switches(sites: list[Site], choices: list[ast.expr]) -> Iterator[Switch]:
    most = MOST_CHOICES if sites[0].is_read else 1
    for rank in range(0, len(choices), most):
        yield Switch(sites[0].node, [site.slot for site in sites], choices[rank:][:most], rank)


def _blocks(block: list[ast.stmt], i: int, code: Code) -> Iterator[tuple[ast.stmt, list[ast.stmt]]]:
    """The block with its statement number i changed, moved or removed, and what to underline."""
    before, statement, after = block[:i], block[i], block[i + 1 :]
    for other in _statements(statement, code, is_last=not after):
        yield statement, [*before, *other, *after]
    if after and not isinstance(statement, ast.Return):
        yield statement, [*before, after[0], statement, *after[1:]]
    if before and isinstance(outer := before[-1], ast.For | ast.While | ast.If):
        yield statement, [*before[:-1], but(outer, body=[*outer.body, statement]), *after]
    if after and isinstance(loop := after[0], ast.For | ast.While):
        yield statement, [*before, but(loop, body=[statement, *loop.body]), *after[1:]]
    if isinstance(statement, ast.For | ast.While | ast.If) and (body := statement.body)[1:]:
        if _can_leave(body[-1], statement):
            yield body[-1], [*before, but(statement, body=body[:-1]), body[-1], *after]
        if _can_leave(body[0], statement):
            yield body[0], [*before, body[0], but(statement, body=body[1:]), *after]


def _can_leave(inner: ast.stmt, outer: ast.stmt) -> bool:
    jumps = any(isinstance(node, ast.Break | ast.Continue) for node in ast.walk(inner))
    return not jumps or isinstance(outer, ast.If) or isinstance(inner, ast.For | ast.While)


def _statements(node: ast.stmt, code: Code, *, is_last: bool) -> Iterator[Sequence[ast.stmt]]:
    match node:
        case ast.AugAssign(target, op, value):
            for other in other_operators(op)[:2]:
                yield [but(node, op=other)]
            yield [ast.Assign([target], value)]
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            if code.is_bound(target):
                for kind in (ast.Add, ast.Sub, ast.Mult):
                    yield [ast.AugAssign(target, kind(), value)]
            if is_last:
                yield [node, ast.Return(but(target, ctx=LOAD))]
        case ast.Expr(value):
            yield [ast.Return(value)]
            for variable in code.variables:
                yield [ast.Assign([ast.Name(variable, ast.Store())], value)]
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
