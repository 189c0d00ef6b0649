"""What might have been meant in place of one expression."""

import ast
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any, TypeVar

Node = TypeVar("Node", bound=ast.AST)
NUMPY = "__numpy__"  # the name by which an edit reaches NumPy, whatever the notebook calls it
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
    "zeros ones eye empty",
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
]
SIBLINGS = {
    name: list(dict.fromkeys(n for f in CONFUSED if name in f.split() for n in f.split()))
    for family in CONFUSED
    for name in family.split()
}
ALONG_AN_AXIS = {"sum", "mean", "min", "max", "std", "var", "prod", "argmin", "argmax", "norm"}
APPLIED = ["abs", "sqrt", "sum", "mean", "min", "max", "transpose", "ravel", "copy", "exp", "log"]


@dataclass(frozen=True)
class Vocabulary:
    """What the statement itself has to offer."""

    variables: list[str]
    arguments: list[str]
    counters: list[str]  # of its loops
    strings: list[str]
    functions: list[str]  # that it calls by a bare name, with one argument
    namespaces: set[str]  # such as np: names that it never binds, and reads attributes of

    @classmethod
    def of(cls, statement: ast.stmt) -> "Vocabulary":
        variables, counters, strings, functions, dotted = [], [], [], [], set()
        for node in ast.walk(statement):
            match node:
                case ast.arg(name) | ast.Name(name, ast.Store()) if name != "_":
                    variables.append(name)
                case ast.For(target) | ast.comprehension(target):
                    counters += [n.id for n in ast.walk(target) if isinstance(n, ast.Name)]
                case ast.Constant(str(text)) if text.isidentifier():
                    strings.append(text)
                case ast.Call(ast.Name(name), [_]) if name not in ("print", "range", "enumerate"):
                    functions.append(name)
                case ast.Attribute(ast.Name(name)):
                    dotted.add(name)
        return cls(
            variables=list(dict.fromkeys(variables)),
            arguments=[node.arg for node in ast.walk(statement) if isinstance(node, ast.arg)],
            counters=[name for name in dict.fromkeys(counters) if name != "_"],
            strings=list(dict.fromkeys(strings)),
            functions=list(dict.fromkeys(functions)),
            namespaces=dotted.difference(variables),
        )


def but(node: Node, **fields: Any) -> Node:
    """A new node like this one, with the same children but for these."""
    return type(node)(**dict(ast.iter_fields(node)) | fields)


def other_operators(op: ast.operator) -> list[ast.operator]:
    return [kind() for kind in OPERATORS.get(type(op), [])]


def swaps(node: ast.expr, words: Vocabulary, *, is_called: bool) -> Iterator[ast.expr]:
    if _is_a_namespace(node, words):
        return
    match node:
        case ast.BinOp():
            yield from _arithmetic(node)
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number) | float(number))):
            yield from map(ast.Constant, _constants(-number, words))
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
            yield from map(ast.Constant, _constants(value, words))
        case ast.Name(name) if is_called:
            yield from (_numpy(other) for other in SIBLINGS.get(name, ()))
            yield from (_name(other) for other in SIBLINGS.get(name, ()) if other != name)
        case ast.Attribute(value, name, ast.Load()):
            yield from (but(node, attr=other) for other in SIBLINGS.get(name, ()) if other != name)
            if not is_called:
                yield value
        case ast.Call():
            yield from _calls(node, words)
        case ast.Subscript(value, index, context):
            if not isinstance(index, ast.Tuple | ast.Constant):
                yield but(node, slice=ast.Tuple([ast.Slice(), index], ast.Load()))
            if isinstance(context, ast.Load):
                yield value
        case ast.Slice(lower, upper):
            yield from (ast.Slice(upper, lower), ast.Slice())
        case ast.Tuple(items) | ast.List(items):
            yield from (but(node, elts=other) for other in _reordered(items))
            if len(items) == 2 and ast.dump(items[0]) == ast.dump(items[1]):  # on a diagonal
                alike = swaps(items[0], words, is_called=False)
                yield from (but(node, elts=[other, other]) for other in alike)


def renamings(node: ast.expr, words: Vocabulary) -> Iterator[ast.expr]:
    match node:
        case ast.Constant(int() | float()):
            yield from map(_name, words.variables)
        case ast.Name(name) if name not in words.namespaces:
            yield from (but(node, id=other) for other in words.variables if other != name)


def is_a_quantity(node: ast.expr, words: Vocabulary) -> bool:
    """Whether arithmetic on it could make sense."""
    match node:
        case ast.Constant(value):
            return type(value) in (int, float)
        case ast.Name(ctx=context) | ast.Attribute(ctx=context) | ast.Subscript(ctx=context):
            return isinstance(context, ast.Load) and not _is_a_namespace(node, words)
        case ast.Call(ast.Name("range" | "enumerate" | "zip")):
            return False
    return isinstance(
        node, ast.BinOp | ast.UnaryOp | ast.Call | ast.Compare | ast.BoolOp | ast.IfExp
    )


def wraps(node: ast.expr, words: Vocabulary) -> Iterator[ast.expr]:
    one, two, whole = ast.Constant(1), ast.Constant(2), ast.Slice()
    if isinstance(node, ast.Compare | ast.BoolOp):
        yield from (ast.UnaryOp(ast.Not(), node), _apply("all", node), _apply("any", node))
        return
    if isinstance(node, ast.Constant):
        return
    yield ast.UnaryOp(ast.USub(), node)
    for op, number in [(ast.Mult, two), (ast.Div, two), (ast.Pow, two), (ast.Add, one)]:
        yield ast.BinOp(node, op(), number)
    yield ast.BinOp(node, ast.Sub(), one)
    yield from (ast.BinOp(one, op(), node) for op in (ast.Sub, ast.Div))
    yield from (_apply(name, node) for name in APPLIED)
    yield from (ast.Call(_name(function), [node], []) for function in words.functions)
    yield ast.Call(_norm(), [node], [])
    yield _apply("maximum", node, ast.Constant(0))
    yield _apply("array", node, _name("float"))
    yield ast.Subscript(node, ast.Tuple([whole, ast.Constant(None)], ast.Load()), ast.Load())
    if isinstance(node, ast.Name):
        yield from (ast.Subscript(node, _name(i), ast.Load()) for i in words.counters)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
        yield but(node, op=ast.Pow())
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult | ast.MatMult):
        yield _apply("outer", node.left, node.right)


def terms(node: ast.expr, words: Vocabulary) -> Iterator[ast.expr]:
    variables, arguments = map(_name, words.variables), list(map(_name, words.arguments))
    for op, variable in product((ast.Mult, ast.Add, ast.Sub, ast.Div), variables):
        yield ast.BinOp(node, op(), variable)
    for counter, argument in product(words.counters[:3], arguments):
        yield ast.BinOp(node, ast.Mult(), ast.Subscript(argument, _name(counter), ast.Load()))
    for length, argument in product((_name("len"), _norm()), arguments):
        yield ast.BinOp(node, ast.Div(), ast.Call(length, [argument], []))


def _arithmetic(node: ast.BinOp) -> Iterator[ast.expr]:
    left, op, right = node.left, node.op, node.right
    yield from (but(node, op=other) for other in other_operators(op))
    yield from (left, right)
    if not isinstance(op, ast.Add | ast.Mult | ast.BitAnd | ast.BitOr):
        yield ast.BinOp(right, op, left)
    # With the brackets elsewhere.
    if isinstance(left, ast.BinOp):
        yield ast.BinOp(left.left, left.op, ast.BinOp(left.right, op, right))
    if isinstance(right, ast.BinOp):
        yield ast.BinOp(ast.BinOp(left, op, right.left), right.op, right.right)


def _constants(value: Any, words: Vocabulary) -> list[Any]:
    others: list[Any] = []
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, str):
        others = words.strings
    elif isinstance(value, int | float):
        others = [value + 1, value - 1, *NUMBERS, -value]
        if abs(value) < 1:
            others += TOLERANCES
        if value == 0:
            others += [math.inf, -math.inf]
    return [other for other in dict.fromkeys(others) if other != value]


def _calls(node: ast.Call, words: Vocabulary) -> Iterator[ast.expr]:
    function, args, keywords = node.func, node.args, node.keywords
    yield from (arg for arg in args[:2] if not isinstance(arg, ast.Starred))
    if isinstance(function, ast.Attribute) and not _is_a_namespace(function.value, words):
        yield function.value
    yield from (but(node, args=other) for other in _reordered(args))
    if args[1:]:
        yield from (but(node, args=args[:-1]), but(node, args=args[1:]))
    for keyword in keywords:
        yield but(node, keywords=[other for other in keywords if other is not keyword])
    name = function.attr if isinstance(function, ast.Attribute) else getattr(function, "id", "")
    if name in ALONG_AN_AXIS:
        for option, value in [("axis", 0), ("axis", 1), ("axis", -1), ("keepdims", True)]:
            yield but(node, keywords=[*keywords, ast.keyword(option, ast.Constant(value))])
    if name in ("range", "enumerate"):
        one = ast.Constant(1)
        yield but(node, args=[one, *args] if name == "range" else [*args, one])
    if name == "range" and len(args) == 1:
        yield but(node, args=[ast.BinOp(args[0], ast.Mult(), ast.Constant(100))])


def _reordered(items: list[ast.expr]) -> Iterator[list[ast.expr]]:
    for i in range(min(len(items) - 1, 6)):
        yield [*items[:i], items[i + 1], items[i], *items[i + 2 :]]


def _is_a_namespace(node: ast.expr, words: Vocabulary) -> bool:
    match node:
        case ast.Name(name):
            return name in words.namespaces
        case ast.Attribute(_, "linalg" | "random" | "newaxis"):
            return True
    return False


def _name(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _numpy(name: str) -> ast.Attribute:
    return ast.Attribute(_name(NUMPY), name, ast.Load())


def _norm() -> ast.Attribute:
    return ast.Attribute(_numpy("linalg"), "norm", ast.Load())


def _apply(name: str, *args: ast.expr) -> ast.Call:
    return ast.Call(_numpy(name), list(args), [])
