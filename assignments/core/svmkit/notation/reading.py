"""From a plainly spelt formula to a syntax tree. Nothing here is evaluated."""

import ast
import keyword
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from .invalid import Invalid, too_large

NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
TOKEN = re.compile(rf"(?P<number>{NUMBER})|(?P<name>[A-Za-z_]\w*)|\*\*|\S", re.ASCII)
SIGNS = {"^": "**", ".": "@", "∘": ".", "!": ".factorial()", "ᵀ": ".transpose()"}
SIGNS |= {sign: sign for sign in [*"+-*/@(),", "**"]}
OPERATORS = (ast.Add, ast.Sub, ast.Mult, ast.MatMult, ast.Div, ast.Pow)
SUM = "sum__"  # and then its indices. It takes all of the term that follows
KEYWORD = "keyword__"  # keeps a name such as lambda from Python's parser


@dataclass(frozen=True)
class Grammar:
    functions: Mapping[str, int]  # how many arguments each takes
    deepest: int
    has_sums: bool = False

    def is_sum(self, name: str) -> bool:
        return self.has_sums and name.startswith(SUM)


def tree(text: str, grammar: Grammar, typed: str) -> ast.expr:
    """A tree of arithmetic and calls alone, in which a number is kept as its digits.

    `typed` is the student's own text, for the message.
    """
    try:
        node = ast.parse(" ".join(_as_python(text, grammar)), mode="eval").body
        return _arithmetic(node, grammar, 0)
    except (SyntaxError, MemoryError, RecursionError):  # the parser's limits on nesting
        raise Invalid("syntax", f"{typed!r:.80} cannot be read as a formula.") from None


def _as_python(text: str, grammar: Grammar) -> Iterator[str]:
    """With every product written out, and brackets round what each sum covers."""
    open_sums = [0]  # within each open bracket
    previous, after_operand = "", False
    for match in TOKEN.finditer(text):
        token, kind = match.group(), match.lastgroup
        if not kind and token not in SIGNS:
            raise Invalid("syntax", f"A formula cannot hold {token!r} there.")
        if token in ")," or (token in "+-" and after_operand):
            yield from [")"] * open_sums[-1]
            open_sums[-1] = 0
        if after_operand and (kind or (token == "(" and previous not in grammar.functions)):
            yield "*"
        previous, after_operand = token, bool(kind) or token in ")!ᵀ"
        if token == "(":
            open_sums.append(0)
        elif token == ")" and len(open_sums) > 1:
            open_sums.pop()
        if grammar.is_sum(token):
            open_sums[-1] += 1
            after_operand = False
            yield f"{token}("
        elif kind == "number":
            yield repr(token)
        else:
            yield KEYWORD + token if keyword.iskeyword(token) else SIGNS.get(token, token)
    yield from [")"] * open_sums[-1]


def _arithmetic(node: ast.expr, grammar: Grammar, depth: int) -> ast.expr:
    """A copy, in which a.f(b) has become f(a, b)."""
    if depth > grammar.deepest:
        raise too_large()

    def inner(child: ast.expr) -> ast.expr:
        return _arithmetic(child, grammar, depth + 1)

    def call(name: str, arguments: list[ast.expr]) -> ast.expr:
        if len(arguments) != (1 if grammar.is_sum(name) else grammar.functions.get(name)):
            raise SyntaxError
        return ast.Call(ast.Name(name), list(map(inner, arguments)), [])

    match node:
        case ast.Name(name):
            return ast.Name(name.removeprefix(KEYWORD))
        case ast.Constant(str()):
            return node
        case ast.BinOp(left, op, right) if isinstance(op, OPERATORS):
            return ast.BinOp(inner(left), op, inner(right))
        case ast.UnaryOp(ast.UAdd() | ast.USub() as sign, operand):
            return ast.UnaryOp(sign, inner(operand))
        case ast.Call(ast.Name(name), arguments, []):
            return call(name, arguments)
        case ast.Call(ast.Attribute(first, name), others, []):
            return call(name, [first, *others])
    raise SyntaxError
