"""What might have been meant in place of one expression, of no more parts than it has."""

import ast
import math
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from .nodes import LOAD, but, called_name, copied, name, names_read, numpy
from .sites import Code, Site

OPERATORS: dict[type, list[type[ast.operator]]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add, ast.Mult, ast.Div],
    ast.Mult: [ast.Div, ast.Add, ast.Sub, ast.MatMult],
    ast.Div: [ast.Mult, ast.FloorDiv, ast.Sub],
    ast.FloorDiv: [ast.Div, ast.Mult, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.BitXor: [ast.Pow],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
}
COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
MOST_EXCHANGED = 4
NUMBERS = [0, 1, 2, -1, 0.5]
TOLERANCES = [1e-12, 1e-9, 1e-6, 1e-3]
CONFUSED = [
    "min max sum mean",
    "min max minimum maximum",
    "min max argmin argmax",
    "amin amax",
    "sum prod cumsum",
    "mean median std var",
    "any all",
    "zeros ones eye",
    "zeros_like ones_like",
    "sin cos",
    "exp log log2 log10 log1p",
    "sqrt square abs sign",
    "floor ceil round",
    "int float",
    "dot outer multiply",
    "add subtract",
    "vstack hstack column_stack concatenate",
    "eig eigh",
    "eigvals eigvalsh",
    "inv pinv",
    "sort argsort",
    "diag trace",
    "triu tril",
    "normal uniform",
    "rand randn",
    "random standard_normal",
    "logical_and logical_or",
    "size ndim",
    "transform fit_transform",
    "combinations permutations combinations_with_replacement",
    "list set",
]
SIBLINGS = {
    name: list(dict.fromkeys(n for f in CONFUSED if name in f.split() for n in f.split()))
    for family in CONFUSED
    for name in family.split()
}
SIBLINGS["empty"] = ["zeros", "ones"]  # and never the other way, since what it holds is chance
OPPOSITE_WORDS = {"eq": "ineq", "ineq": "eq"}
AXES = (("axis", 0), ("axis", 1), ("axis", -1), ("keepdims", True))
OPTIONS: dict[str, tuple[tuple[str, Any], ...]] = {
    **dict.fromkeys(["sum", "mean", "min", "max", "prod", "argmin", "argmax", "norm"], AXES),
    **dict.fromkeys(["std", "var"], (*AXES, ("ddof", 0))),
    **dict.fromkeys(["allclose", "isclose"], (("rtol", 0), ("atol", 0))),
}


def other_operators(op: ast.operator) -> list[ast.operator]:
    return [kind() for kind in OPERATORS.get(type(op), [])]


def swaps(site: Site, code: Code) -> Iterator[ast.expr]:
    yield from _swaps(site.node, code, is_called=site.is_called)
    if isinstance(site.slot.holder, ast.stmt) and site.is_read:
        yield from _exchanged(site)
    match site.slot.holder:  # in a loop only, since steps cannot cut a library short
        case ast.For(_, ast.Call(ast.Name("range"), [count]) as rounds) if rounds is site.node:
            yield but(rounds, args=[ast.BinOp(count, ast.Mult(), ast.Constant(100))])


def renamings(site: Site, code: Code) -> Iterator[ast.expr]:
    match site.node:
        case ast.Constant(int() | float() | None):
            yield from map(name, site.variables)
        case ast.Name(old) as node if not site.is_called and not code.is_a_namespace(node):
            others = site.variables if site.is_read else code.variables
            yield from (but(node, id=other) for other in others if other != old)
        case _ if isinstance(site.slot.holder, ast.Assign) and site.is_read:
            yield from map(name, site.variables)


def _exchanged(site: Site) -> Iterator[ast.expr]:
    """A statement's whole expression, with two of its variables in each other's places."""
    read = names_read(site.node)
    variables = [variable for variable in site.variables if variable in read]
    for first, second in combinations(variables[:MOST_EXCHANGED], 2):
        new = copied(site.node)
        for node in ast.walk(new):
            if isinstance(node, ast.Name):
                node.id = {first: second, second: first}.get(node.id, node.id)
        yield new


def _swaps(node: ast.expr, code: Code, *, is_called: bool) -> Iterator[ast.expr]:
    if code.is_a_namespace(node):
        return
    match node:
        case ast.BinOp():
            yield from _arithmetic(node)
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number) | float(number))):
            yield from map(ast.Constant, _constants(-number, code))
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.BoolOp(op, values):
            yield but(node, op=ast.Or() if isinstance(op, ast.And) else ast.And())
            yield from values
        case ast.Compare(_, ops):
            for i, comparison in enumerate(ops):
                for kind in COMPARISONS:
                    if not isinstance(comparison, kind):
                        yield but(node, ops=[*ops[:i], kind(), *ops[i + 1 :]])
        case ast.IfExp(_, body, orelse):
            yield from (but(node, body=orelse, orelse=body), body, orelse)
        case ast.Constant(value):
            yield from map(ast.Constant, _constants(value, code))
        case ast.Name(old) if is_called:
            yield from map(numpy, SIBLINGS.get(old, ()))
            yield from (name(other) for other in SIBLINGS.get(old, ()) if other != old)
        case ast.Attribute(value, old, ast.Load()):
            yield from (but(node, attr=other) for other in SIBLINGS.get(old, ()) if other != old)
            if not is_called:
                yield value
        case ast.Call():
            yield from _calls(node, code)
            yield from _options(node)
        case ast.Subscript(value, index, context):
            if not isinstance(index, ast.Tuple | ast.Constant):
                yield but(node, slice=ast.Tuple([ast.Slice(), index], LOAD))
            if isinstance(context, ast.Load):
                yield value
        case ast.Slice(lower, upper):
            yield from (ast.Slice(upper, lower), ast.Slice())
        case ast.Tuple(items) | ast.List(items):
            yield from (but(node, elts=other) for other in _reordered(items))
            if len(items) == 2 and ast.dump(items[0]) == ast.dump(items[1]):  # on a diagonal
                alike = _swaps(items[0], code, is_called=False)
                yield from (but(node, elts=[other, other]) for other in alike)


def _arithmetic(node: ast.BinOp) -> Iterator[ast.expr]:
    left, op, right = node.left, node.op, node.right
    yield from (but(node, op=other) for other in other_operators(op))
    yield from (left, right)
    if not isinstance(op, ast.Add | ast.Mult | ast.BitAnd | ast.BitOr):
        yield ast.BinOp(right, op, left)
    # With the brackets elsewhere.
    if isinstance(left, ast.BinOp):
        yield ast.BinOp(left.left, left.op, ast.BinOp(left.right, op, right))
        yield ast.BinOp(ast.BinOp(left.left, op, right), left.op, left.right)
        if isinstance(last := left.right, ast.BinOp):
            yield but(left, right=but(last, right=ast.BinOp(last.right, op, right)))
    if isinstance(right, ast.BinOp):
        yield ast.BinOp(ast.BinOp(left, op, right.left), right.op, right.right)
    match left:  # inside the call, as with the square of a sum
        case ast.Call(ast.Attribute(value) as method, []):
            yield but(left, func=but(method, value=ast.BinOp(value, op, right)))
        case ast.Call(_, [first, *rest]) if not isinstance(first, ast.Starred):
            yield but(left, args=[ast.BinOp(first, op, right), *rest])
    match right:
        case ast.Call(_, [first, *rest]) if not isinstance(first, ast.Starred):
            yield but(right, args=[ast.BinOp(left, op, first), *rest])
    if isinstance(op, ast.Add | ast.Sub):  # with a factor on the other term
        yield from (ast.BinOp(a, op, b) for a, b in _factor_moved(left, right))
        yield from (ast.BinOp(a, op, b) for b, a in _factor_moved(right, left))


def _factor_moved(giver: ast.expr, taker: ast.expr) -> Iterator[tuple[ast.expr, ast.expr]]:
    match giver:
        case ast.BinOp(first, ast.Mult() | ast.Div() as op, second):
            yield first, ast.BinOp(taker, op, second)
            if isinstance(op, ast.Mult):
                yield second, ast.BinOp(first, op, taker)


def _constants(value: Any, code: Code) -> list[Any]:
    others: list[Any] = []
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, str):
        others = [OPPOSITE_WORDS.get(value, value), *code.strings]
    elif isinstance(value, int | float):
        others = [value + 1, value - 1, *NUMBERS, -value]
        if abs(value) < 1:
            others += TOLERANCES
        if value == 0:
            others += [math.inf, -math.inf]
    return [other for other in dict.fromkeys(others) if other != value]


def _calls(node: ast.Call, code: Code) -> Iterator[ast.expr]:
    function, args = node.func, node.args
    operands = [arg for arg in args[:2] if not isinstance(arg, ast.Starred)]
    if isinstance(function, ast.Attribute) and not code.is_a_namespace(function.value):
        operands.insert(0, function.value)
    yield from operands
    yield from (but(node, args=other) for other in _reordered(args))
    if args[1:]:
        yield from (but(node, args=args[:-1]), but(node, args=args[1:]))
    match operands:
        case [left, right]:
            yield from (ast.BinOp(left, op(), right) for op in (ast.Mult, ast.MatMult, ast.Pow))
    match args:
        case [ast.BinOp(left, op, right), *rest]:  # outside the call
            yield ast.BinOp(but(node, args=[left, *rest]), op, right)
            yield ast.BinOp(left, op, but(node, args=[right, *rest]))


def _options(node: ast.Call) -> Iterator[ast.expr]:
    function, args, keywords = called_name(node), node.args, node.keywords
    for keyword in keywords:
        yield but(node, keywords=[other for other in keywords if other is not keyword])
    for option, value in OPTIONS.get(function, ()):
        if all(keyword.arg != option for keyword in keywords):
            yield but(node, keywords=[*keywords, ast.keyword(option, ast.Constant(value))])
    if function == "clip" and args[1:]:  # with no bound on one side
        yield but(node, args=[*args[:-1], ast.Constant(None)])
        yield but(node, args=[*args[:-2], ast.Constant(None), args[-1]])
    if function in ("range", "enumerate"):
        one = ast.Constant(1)
        yield but(node, args=[one, *args] if function == "range" else [*args, one])


def _reordered(items: list[ast.expr]) -> Iterator[list[ast.expr]]:
    for i in range(min(len(items) - 1, 6)):
        yield [*items[:i], items[i + 1], items[i], *items[i + 2 :]]
