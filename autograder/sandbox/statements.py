"""Split a cell into top-level statements, keeping the good ones of a cell that does not parse."""

import ast
import copy
import re
from dataclasses import dataclass
from itertools import pairwise

# A line that can begin a top-level statement.
OPENER = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
UNFINISHED = ("never closed", "unterminated triple", "unexpected EOF", "expected an indented")
LONGEST = 300  # lines at the left edge that one statement of a broken cell may span
# These cell magics run their body as Python, in the notebook's namespace.
TRANSPARENT = re.compile(r"\A(?:\s*%%(?:time|capture|prun)\b.*)+")
# Line magics that define names, as plain Python.
DEFINING = {
    r"^([ \t]*(?:[\w, ]+= *)?)%time +": r"\1",
    r"^%pylab\b.*": "from pylab import *",
    r"^%run +(?:-i +)?(?:\./)?(\w+)(?:\.py)? *$": r"from \1 import *",
}
PARSE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass
class Broken:
    """Lines that are not Python."""

    span: range
    line: int
    message: str

    @classmethod
    def by(cls, error: Exception, span: range) -> "Broken":
        line = min(getattr(error, "lineno", None) or span[0], span[-1])
        return cls(span, line, f"{type(error).__name__}: {getattr(error, 'msg', error)}")


def split(source: str) -> list[ast.stmt | Broken]:
    """Line numbers count from the top of the cell."""
    source = TRANSPARENT.sub(lambda magics: "\n" * magics[0].count("\n"), source)
    try:
        return _single_imports(ast.parse(source).body)
    except PARSE_ERRORS:
        pass
    try:
        return _single_imports(_parse_ipython(source, 0))
    except PARSE_ERRORS:
        return _salvage(source.split("\n"))


def _parse_ipython(source: str, above: int) -> list[ast.stmt]:
    body = source.lstrip("\n")
    above += len(source) - len(body)
    if re.search(r"^\s*([%!?]|>>>|In \[)|= *[%!]|\?\s*$|\A\s", body, re.MULTILINE):
        from IPython.core.inputtransformer2 import TransformerManager

        for magic, python in DEFINING.items():
            body = re.sub(magic, python, body, flags=re.MULTILINE)
        above += body[: len(body) - len(body.lstrip())].count("\n")
        try:
            body = TransformerManager().transform_cell(body)
        except Exception as error:  # its tokenizer raises many kinds
            raise SyntaxError(str(error)) from None
    return ast.parse("\n" * above + body).body


def _salvage(lines: list[str]) -> list[ast.stmt | Broken]:
    openers = [i for i, line in enumerate(lines) if OPENER.match(line)]
    undecorated = [i for j, i in pairwise(openers) if lines[j][0] != "@"]
    edges = sorted({0, *openers[:1], *undecorated, len(lines)})
    found: list[ast.stmt | Broken] = []
    k = 0
    while k < len(edges) - 1:
        taken, statements = _next_statement(lines, edges[k : k + LONGEST])
        found += statements
        k += taken
    return found


def _next_statement(lines: list[str], edges: list[int]) -> tuple[int, list[ast.stmt | Broken]]:
    """The shortest run of chunks that parses, or else the first chunk as broken."""
    errors = []
    for taken, end in enumerate(edges[1:], 1):
        source = "\n".join(lines[edges[0] : end])
        try:
            return taken, _single_imports(_parse_ipython(source, edges[0]))
        except PARSE_ERRORS as error:
            errors.append(Broken.by(error, range(edges[0] + 1, end + 1)))
            if "unicode error" in errors[-1].message:  # a whole string, with a bad escape in it
                return taken, [errors[-1]]
            if not any(sign in errors[-1].message for sign in UNFINISHED):
                break
    return 1, [errors[0]]


def _single_imports(statements: list[ast.stmt]) -> list[ast.stmt | Broken]:
    """`import missing, numpy` becomes two statements, so that one failure costs one name."""
    found: list[ast.stmt | Broken] = []
    for node in statements:
        if isinstance(node, ast.Try):  # its first import may fail here, and not for the student
            imports = [line for line in node.body if isinstance(line, ast.Import | ast.ImportFrom)]
            found += _single_imports([*imports])[1:]
        if isinstance(node, ast.Import | ast.ImportFrom) and len(node.names) > 1:
            for alias in node.names:
                found.append(single := copy.copy(node))
                single.names = [alias]
        else:
            found.append(node)
    return found
