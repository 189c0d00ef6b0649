"""What might have been left out of one expression.

There are far more of these than of swaps, so any that shapes rule out is never made. Nor is one
that the enclosing expression gets anyway: in a product, it is all one which factor is doubled.
"""

import ast
from collections.abc import Iterator

from .nodes import LOAD, but, call, copied, item, name, names_read, numpy
from .sites import Code, Shape, Site

OF_ANY_NUMBER = ["abs", "sqrt", "exp", "log"]
OF_AN_ARRAY = ["sum", "mean", "min", "max", "linalg.norm", "copy"]
OF_A_MATRIX = ["transpose", "ravel", "diag"]
MOST_COUNTERS = 3


def wraps(site: Site, code: Code) -> Iterator[ast.expr]:
    node, shape = site.node, code.shapes.get(site.node)
    one, two = ast.Constant(1), ast.Constant(2)
    if isinstance(node, ast.Compare | ast.BoolOp):
        yield from (call(numpy(function), node) for function in ("logical_not", "all", "any"))
        return
    if isinstance(node, ast.Constant):
        return
    if not _is_a_factor(site):
        yield ast.UnaryOp(ast.USub(), node)
        yield from (ast.BinOp(node, op(), two) for op in (ast.Mult, ast.Div))
    if not _is_a_term(site):
        yield from (ast.BinOp(node, op(), one) for op in (ast.Add, ast.Sub))
    if site.is_index:
        yield ast.UnaryOp(ast.Invert(), node)
        return
    yield ast.BinOp(node, ast.Pow(), two)
    yield from (ast.BinOp(one, op(), node) for op in (ast.Sub, ast.Div))
    yield from (call(numpy(function), node) for function in OF_ANY_NUMBER)
    yield call(numpy("maximum"), node, ast.Constant(0))
    yield from (call(name(function), node) for function in code.functions)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
        yield but(node, op=ast.Pow())
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult | ast.MatMult):
        yield call(numpy("outer"), node.left, node.right)
    if shape != ():
        yield from _of_an_array(site, code, shape)


def _of_an_array(site: Site, code: Code, shape: Shape | None) -> Iterator[ast.expr]:
    node = site.node
    if shape is None or len(shape) > 1:
        yield from (call(numpy(function), node) for function in OF_A_MATRIX)
    yield from (call(numpy(function), node) for function in OF_AN_ARRAY)
    yield call(numpy("array"), node, name("float"))
    yield _column(node)
    if isinstance(node, ast.Name):
        yield from (item(node, counter) for counter in _counters(site, code))


def terms(site: Site, code: Code) -> Iterator[ast.expr]:
    """Variables that the code never reads come first."""
    node, shape = site.node, code.shapes.get(site.node)
    operators: list[type[ast.operator]] = []
    if not _is_a_factor(site):
        operators += [ast.Mult] if site.is_index else [ast.Mult, ast.Div]
    if not _is_a_term(site):
        operators += [ast.Add, ast.Sub]
    fitting = [v for v in site.variables if _broadcast(shape, code.variable_shapes.get(v))]
    for is_read in (False, True):
        variables = [name(v) for v in fitting if (v in code.read) == is_read]
        yield from (ast.BinOp(node, op(), v) for op in operators for v in variables)
    if site.is_index:
        return
    if isinstance(node, ast.Name):
        yield from (ast.BinOp(name(v), ast.Sub(), node) for v in fitting if v != node.id)
    if _is_a_factor(site):
        return
    arrays = _arrays(site, code)
    for counter in _counters(site, code):
        yield from (ast.BinOp(node, ast.Mult(), item(array, counter)) for array in arrays)
    for length in (name("len"), numpy("linalg.norm")):
        yield from (ast.BinOp(node, ast.Div(), call(length, array)) for array in arrays)
    if shape and len(shape) == 2:
        vectors = [name(v) for v in site.variables if code.variable_shapes.get(v) == shape[:1]]
        yield from (ast.BinOp(node, ast.Mult(), _column(vector)) for vector in vectors)


def borrowings(site: Site, code: Code) -> Iterator[ast.expr]:
    """Something else that the code works out, or could, of the same shape."""
    node, shape = site.node, code.shapes.get(site.node)
    if shape is None or isinstance(node, ast.Constant):
        return
    if not isinstance(node, ast.Name):
        shapes = code.variable_shapes
        yield from (name(v) for v in site.variables if v not in code.read or shapes.get(v) == shape)
    if shape == ():
        arrays = _arrays(site, code)
        yield from (item(array, counter) for counter in _counters(site, code) for array in arrays)
        yield from (call(name("len"), array) for array in arrays)
    unbound = set(code.variables).difference(site.variables)
    for group in code.alike:
        other = group[0].node
        if code.shapes.get(other) != shape or group[0].is_index != site.is_index:
            continue
        if unbound.isdisjoint(names_read(other)) and not any(_holds(s.node, node) for s in group):
            yield copied(other)


def _holds(outer: ast.expr, inner: ast.expr) -> bool:
    starts = [(node.lineno, node.col_offset) for node in (outer, inner)]
    ends = [(node.end_lineno, node.end_col_offset) for node in (outer, inner)]
    return starts[0] <= starts[1] and ends[0] >= ends[1]


def _is_a_factor(site: Site) -> bool:
    return isinstance(site.outer_operator, ast.Mult | ast.Div)


def _is_a_term(site: Site) -> bool:
    return isinstance(site.outer_operator, ast.Add | ast.Sub)


def _broadcast(first: Shape | None, second: Shape | None) -> bool:
    sizes = zip(reversed(first or ()), reversed(second or ()), strict=False)
    return all(a == b or 1 in (a, b) for a, b in sizes)


def _counters(site: Site, code: Code) -> list[ast.expr]:
    counters = [c for c in code.counters if c in site.variables and not code.variable_shapes.get(c)]
    return [name(counter) for counter in counters[:MOST_COUNTERS]]


def _arrays(site: Site, code: Code) -> list[ast.expr]:
    """The arguments that may be arrays."""
    given = (argument for argument in code.arguments if argument in site.variables)
    return [name(argument) for argument in given if code.variable_shapes.get(argument) != ()]


def _column(node: ast.expr) -> ast.expr:
    return item(node, ast.Tuple([ast.Slice(), ast.Constant(None)], LOAD))
