"""Split a cell into top-level statements, keeping the good ones of a cell that does not parse."""

import ast
import copy
import re
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, pairwise

# A line that can begin a top-level statement.
OPENER = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
STRING = r"""Q{3}.*?Q{3}|Q(?:[^Q\\\n]|\\.){0,999}Q"""
NOT_CODE = re.compile(
    "|".join([r"#[^\n]*", r"\\\n", STRING.replace("Q", "'"), STRING.replace("Q", '"')]), re.DOTALL
)
MOST_ON_A_LINE = 300
LONGEST = 300  # lines at the left edge that one statement of a broken cell may span
IPYTHON_SYNTAX = re.compile(r"^[ \t]*([%!?]|>>>|In \[)|= *[%!]|\?[ \t]*$|\A\s", re.MULTILINE)
# These cell magics run their body as Python, in the notebook's namespace.
TRANSPARENT = re.compile(r"\A(?:\s*%%(?:time|capture|prun)\b.*)+")
# Line magics that define names, as plain Python.
DEFINING = {
    r"^([ \t]*(?:\w[\w, ]*= *)?)%time +": r"\1",
    r"^%pylab\b.*": "from pylab import *",
    r"^%run +(?:-i +)?(?:\./)?(\w+)(?:\.py)? *$": r"from \1 import *",
}
PARSE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True)
class Broken:
    """Lines that are not Python."""

    span: range
    line: int
    message: str

    @classmethod
    def by(cls, error: Exception, span: range, above: int = 0) -> "Broken":
        """`above` is the number of the cell's lines that the parser did not see."""
        line = getattr(error, "lineno", None)
        words = str(getattr(error, "msg", error))
        words = re.sub(r"(?<=line )\d+", lambda number: str(int(number[0]) + above), words)
        at = min(line + above, span[-1]) if line else span[0]
        return cls(span, at, f"{type(error).__name__}: {words}")


def split(source: str) -> list[ast.stmt | Broken]:
    """Line numbers count from the top of the cell."""
    pieces = _split(source)
    sharing = Counter(piece.lineno for piece in pieces if isinstance(piece, ast.stmt))
    for line, count in sharing.most_common(1):
        if count > MOST_ON_A_LINE:  # each statement is known by the whole of its lines
            return [Broken(range(line, line + 1), line, f"It has {count} statements on one line.")]
    return pieces


def _split(source: str) -> list[ast.stmt | Broken]:
    source = TRANSPARENT.sub(lambda magics: "\n" * magics[0].count("\n"), source)
    try:
        return _single_imports(ast.parse(source).body)
    except PARSE_ERRORS:
        pass
    above = blank_lines_above(source)
    try:
        return _parse_ipython(source.split("\n")[above:], above)
    except PARSE_ERRORS:
        return _salvage(source)


def blank_lines_above(source: str) -> int:
    """IPython drops these, so its line numbers are lower by this many."""
    return source[: len(source) - len(source.lstrip())].count("\n")


def _parse_ipython(lines: list[str], above: int) -> list[ast.stmt | Broken]:
    source = "\n".join(lines)
    if IPYTHON_SYNTAX.search(source):
        from IPython.core.inputtransformer2 import TransformerManager

        for magic, python in DEFINING.items():
            source = re.sub(magic, python, source, flags=re.MULTILINE)
        try:
            source = TransformerManager().transform_cell(source)
        except Exception as error:  # its tokenizer raises many kinds
            raise SyntaxError(str(error)) from None
    return _single_imports(ast.increment_lineno(ast.parse(source), above).body)


def _salvage(source: str) -> list[ast.stmt | Broken]:
    """Cut the cell wherever a statement could begin, and parse the pieces one by one."""
    lines = source.split("\n")
    # With strings and comments blanked, what is left shows the brackets and the real line starts.
    bare = NOT_CODE.sub(lambda text: _blanked(text[0]), source).split("\n")
    openers = [i for i, line in enumerate(bare) if OPENER.match(line)]
    undecorated = [i for before, i in pairwise(openers) if not bare[before].startswith("@")]
    edges = sorted({blank_lines_above(source), *openers[:1], *undecorated, len(lines)})
    depth_at = [0, *accumulate(map(brackets_opened, bare))]
    found: list[ast.stmt | Broken] = []
    k = 0
    while k < len(edges) - 1:
        start = edges[k]
        following = range(k + 1, min(k + LONGEST, len(edges)))
        closed = next((j for j in following if depth_at[edges[j]] <= depth_at[start]), k + 1)
        statements = _piece(lines, start, edges[closed])
        if closed > k + 1 and any(isinstance(statement, Broken) for statement in statements):
            closed = k + 1
            statements = _piece(lines, start, edges[closed])
        found += statements
        k = closed
    return found


def _blanked(text: str) -> str:
    if text.startswith("#"):
        return ""
    return "_" + "\n " * text.count("\n")


def brackets_opened(line: str) -> int:
    return sum(map(line.count, "([{")) - sum(map(line.count, ")]}"))


def _piece(lines: list[str], start: int, end: int) -> list[ast.stmt | Broken]:
    try:
        return _parse_ipython(lines[start:end], start)
    except PARSE_ERRORS as error:
        return [Broken.by(error, range(start + 1, end + 1), start)]


def _single_imports(statements: list[ast.stmt]) -> list[ast.stmt | Broken]:
    """`import missing, numpy` becomes two statements, so that one failure costs one name."""
    found: list[ast.stmt | Broken] = []
    for node in statements:
        if isinstance(node, ast.Try):  # its first import may fail here, and not for the student
            imports = [line for line in node.body if isinstance(line, ast.Import | ast.ImportFrom)]
            found += _single_imports([*imports])[1:]
        if isinstance(node, ast.Import | ast.ImportFrom) and len(node.names) > 1:
            for alias in node.names:
                single = copy.copy(node)
                single.names = [alias]
                found.append(single)
        else:
            found.append(node)
    return found
