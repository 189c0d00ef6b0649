"""Traits: the small things in a text that two students can have in common.

A few linear patterns read the text. It is never parsed, so broken code has traits too.
"""

import builtins
import keyword
import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from ...model.written import PICTURE
from ...notebook.splitting import brackets_opened

TOKENS_IN_A_RUN, WORDS_IN_A_RUN = 4, 3
LANGUAGE = {*keyword.kwlist, *dir(builtins)}
SPELLING = {"np", "numpy", "float", "dot", "matmul", "@", "(", ")", ",", "\\"}  # easily changed
LITERAL = re.compile(
    r"""
    (?P<comment>\#[^\n]*)
    | ^[ \t]*(?P<docstring>r?(?P<quotes>"{3}|'{3}).*?(?:(?P=quotes)|\Z))
    | "{3}.*?(?:"{3}|\Z) | '{3}.*?(?:'{3}|\Z) | "(?:\\.|[^"\\\n])*"? | '(?:\\.|[^'\\\n])*'?
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
LINE = re.compile(r"[^\s;][^\n;]*")
TOKEN = re.compile(r"\.?[^\W\d]\w*|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|\*\*|[-+*/<>=!]=|\S")
PARAMETER = re.compile(r"[(,]\s*(\w+)")
NAME = re.compile(r"(?<![.\w])[^\W\d]\w{2,}")
WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")  # Chinese and Japanese have no spaces
# What stands for a picture in a written answer, whether or not it was handed in.
OURS = re.compile(rf"{PICTURE.pattern}|\*\[A picture [^`\n]{{,40}}`[^`\n]{{,200}}`\]\*")
SYMBOL = re.compile(r"\w+|[^\s'\"]")


class Kind(IntEnum):
    CODE = 0
    NAME = 1
    COMMENT = 2
    TEXT = 3
    PICTURE = 4
    OUTPUT = 5
    MISTAKE = 6
    VARIANT = 7
    ID = 8


class Passage(NamedTuple):
    """A stretch of text, with a hash for each of its traits."""

    kind: Kind
    start: int
    end: int
    traits: Sequence[int]


@lru_cache(1 << 14)
def trait(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def in_code(source: str) -> list[Passage]:
    """Each statement counts alone and without its names, so reordering and renaming do nothing."""
    passages: list[Passage] = []

    def set_aside(literal: re.Match[str]) -> str:
        if group := literal.lastgroup:
            passages.append(Passage(Kind.COMMENT, *literal.span(group), _word_runs(literal[group])))
        else:  # a proof is a string, with a step on each line
            for line in LINE.finditer(source, *literal.span()):
                symbols = list(map(trait, SYMBOL.findall(line[0])))
                passages.append(Passage(Kind.CODE, *line.span(), _runs(symbols, TOKENS_IN_A_RUN)))
        return _blank(literal)

    bare = LITERAL.sub(set_aside, source)
    parameters: tuple[str, ...] = ()
    for start, end in _statements(bare):
        statement = bare[start:end]
        if not parameters and statement.startswith("def ") and statement.endswith(":"):
            parameters = tuple(PARAMETER.findall(statement))
        else:
            passages.append(Passage(Kind.CODE, start, end, _shape(statement, parameters)))
    names = set(NAME.findall(bare)) - LANGUAGE
    return [*passages, Passage(Kind.NAME, 0, len(source), [trait(name) for name in names])]


def in_prose(text: str) -> list[Passage]:
    pictures = [
        Passage(Kind.PICTURE, *found.span(), [trait(found[0])]) for found in PICTURE.finditer(text)
    ]
    return [*pictures, Passage(Kind.TEXT, 0, len(text), _word_runs(text))]


def in_detail(passage: Passage, source: str) -> Iterator[Passage]:
    """Where each name or run of words stands. Only the page needs to know."""
    kind, start, end, traits = passage
    if kind is Kind.NAME:
        for name in NAME.finditer(LITERAL.sub(_blank, source)):
            yield Passage(kind, *name.span(), [trait(name[0])])
    elif kind in (Kind.COMMENT, Kind.TEXT):
        words = list(WORD.finditer(OURS.sub(_blank, source[start:end])))
        lasts = words[min(WORDS_IN_A_RUN, len(words)) - 1 :]
        for first, last, run in zip(words, lasts, traits, strict=False):
            yield Passage(kind, start + first.start(), start + last.end(), [run])
    else:
        yield passage


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _statements(bare: str) -> Iterator[tuple[int, int]]:
    """Where each starts and ends, in code without comments or strings."""
    start, depth = None, 0
    for found in LINE.finditer(bare):
        line = found[0].rstrip()
        start = found.start() if start is None else start
        depth += brackets_opened(line)
        if depth <= 0 and not line.endswith("\\"):
            yield start, found.start() + len(line)
            start, depth = None, 0
    if start is not None:
        yield start, len(bare)


@lru_cache(4096)
def _shape(statement: str, parameters: tuple[str, ...]) -> list[int]:
    """Each short run of its tokens, and the whole. A parameter is known by its position."""
    tokens = TOKEN.findall(statement)
    roles = [parameters.index(t) if t in parameters else _role(t) for t in tokens]
    shape = [role for role in roles if role is not None]
    return [*_runs(shape, TOKENS_IN_A_RUN), *_runs(shape, len(shape))]


@lru_cache(1 << 14)
def _role(token: str) -> int | None:
    word = token.removeprefix(".")
    if not word or word in SPELLING:
        return None
    if word[0].isdecimal():
        return trait(repr(float(token)))
    is_chosen = token.isidentifier() and token not in LANGUAGE
    return trait("a name" if is_chosen else word)


@lru_cache(256)  # a stub's docstring is in nearly every answer
def _word_runs(text: str) -> list[int]:
    words = map(str.casefold, WORD.findall(OURS.sub(_blank, text)))
    return _runs(list(map(trait, words)), WORDS_IN_A_RUN)


def _runs(items: list[int], width: int) -> list[int]:
    """Integers, unlike strings, hash the same in every process."""
    if width >= len(items):
        return [hash(tuple(items))] if items else []
    return list(map(hash, zip(*(items[i:] for i in range(width)), strict=False)))
