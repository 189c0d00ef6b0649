"""A cell's top-level statements."""

import ast
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha1

from .definitions import defined_in
from .names import Names, names_in
from .splitting import PARSE_ERRORS, Broken, split


@dataclass(frozen=True, kw_only=True)
class Lines:
    """Some lines of a cell."""

    filename: str  # made from the cell's source, so that parsing can be cached
    cell_lines: list[str]
    span: range
    line: int  # the one to point at

    @cached_property
    def source(self) -> str:
        return "\n".join(self.cell_lines[self.span.start - 1 : self.span.stop - 1])

    @cached_property
    def text(self) -> str:
        """Without the white space that an export may change."""
        return "".join(self.source.split())


@dataclass(frozen=True, kw_only=True)
class Statement(Lines):
    node: ast.stmt
    names: Names


@dataclass(frozen=True, kw_only=True)
class NotPython(Lines):
    error: str

    @cached_property
    def meant_to_define(self) -> set[str]:
        return defined_in(self.source)


@lru_cache(4096)
def statements_in(source: str) -> list[Statement | NotPython]:
    filename, lines = f"<cell {sha1(source.encode()).hexdigest()}>", source.split("\n")
    return [_statement(piece, filename, lines) for piece in split(source)]


def _statement(piece: ast.stmt | Broken, filename: str, lines: list[str]) -> Statement | NotPython:
    if isinstance(piece, ast.stmt):
        first = min(node.lineno for node in [piece, *getattr(piece, "decorator_list", ())])
        span = range(first, (piece.end_lineno or piece.lineno) + 1)
        try:
            names = names_in(piece, filename)
        except PARSE_ERRORS as error:  # such as `return` outside a function
            piece = Broken.by(error, span)
        else:
            if "".join(lines[first - 1 : first]).startswith("%run "):
                names.binds.add("*")  # a script can define anything
            return Statement(
                filename=filename, cell_lines=lines, span=span, line=first, node=piece, names=names
            )
    return NotPython(
        filename=filename, cell_lines=lines, span=piece.span, line=piece.line, error=piece.message
    )
