"""Tell what a student added near a written answer's markers from what we handed out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, takewhile

from ..kit.written import PLACEHOLDER
from ..model.release import Release
from .notebooks import Cell
from .pictures import Album, fenced

MOST_LINES = 300  # of one cell that are compared with ours
LONGEST_LINE = 10_000  # characters; none of ours is longer
ANY_MARKER = re.compile(r"Your answer to `?\w+`? (?:starts|ends) here")
OUR_WORDS = re.compile(
    r"<!-- (?:BEGIN|END) QUESTION -->|\*[\d.]+ points?, marked by a TA\.\*|(?:\*\*)?[▼▲] "
    rf"|{ANY_MARKER.pattern}(?:\*\*)?|{re.escape(PLACEHOLDER)}"
)
SECTION = re.compile(r"#+ (?!.{0,40}\b(?:answer|solution))", re.IGNORECASE)


class Handout:
    """What every student's notebook came with."""

    def __init__(self, code: Sequence[str], prose: Sequence[str]) -> None:
        self.code = {_squeezed(source) for source in code} - {""}
        lines = {_squeezed(OUR_WORDS.sub("", line)) for text in prose for line in text.split("\n")}
        # A line such as `$$` or `---` is as likely the student's as ours.
        self.lines = {line for line in lines if re.search(r"\w", line)}
        self._paragraphs = tuple(line for line in self.lines if len(line) > 40)
        self._longest = max(map(len, self.lines), default=0)
        self._pairs = {pair for line in self.lines for pair in pairwise(line.split())}

    def resembles(self, line: str) -> bool:
        if len(line) > 2 * self._longest:
            return False
        pairs = list(pairwise(line.split()))
        return len(pairs) > 7 and sum(pair in self._pairs for pair in pairs) > 0.8 * len(pairs)

    def without_our_start(self, line: str) -> str:
        """What a student typed on to the end of one of our paragraphs."""
        if not line.startswith(self._paragraphs):
            return line
        return line.removeprefix(max(filter(line.startswith, self._paragraphs), key=len))


_handout = lru_cache(4)(Handout)


@dataclass(frozen=True)
class Neighbourhood:
    """Walks away from the markers, and gathers the student's own until it meets a cell of ours."""

    release: Release
    album: Album
    answered: bool  # if so, a line much like one of ours is taken to be from before a revision

    @property
    def handout(self) -> Handout:
        prompts = tuple(question.prompt for question in self.release.written)
        return _handout(self.release.cells, self.release.prose + prompts)

    def above(self, cells: Sequence[Cell]) -> list[str]:
        found: list[str] = []
        for cell in takewhile(self._may_be_added_to, reversed(cells)):
            found.insert(0, self.added(cell))
            if self._first_of_ours(cell) is not None:
                break
        return found

    def below(self, cells: Sequence[Cell]) -> list[str]:
        found = []
        for cell in takewhile(self._may_be_added_to, cells):
            # A format-1 release lacks its prose, so a heading stands for it.
            if not self.release.prose and not cell.is_code and SECTION.match(cell.source):
                break
            first = self._first_of_ours(cell)
            if first is not None:  # what follows that line belongs to the next part of the lab
                found.append(self.added(cell, "\n".join(_lines(cell.source)[:first])))
                break
            found.append(self.added(cell))
        return found

    def added(self, cell: Cell, part: str | None = None) -> str:
        """The student's own in a cell, or in a part of its source, as Markdown."""
        if is_plain_code(cell):
            return as_markdown(cell, self.album)
        lines = _lines(OUR_WORDS.sub("", cell.source if part is None else part))
        own = [self.handout.without_our_start(line) for line in lines if not self._is_ours(line)]
        return self.album.markdown("\n".join(own).strip(), cell.attachments)

    def _may_be_added_to(self, cell: Cell) -> bool:
        released = cell.is_code and _squeezed(cell.source) in self.handout.code
        return not released and not ANY_MARKER.search(cell.source)

    def _first_of_ours(self, cell: Cell) -> int | None:
        """The number of the first line that is ours, whether or not it has been edited."""
        handout = self.handout
        for number, line in enumerate([] if cell.is_code else _lines(cell.source)):
            edited = handout.without_our_start(line) != line or handout.resembles(line)
            if edited or self._is_ours(line):
                return number
        return None

    def _is_ours(self, line: str) -> bool:
        if _squeezed(line) in self.handout.lines:
            return True
        return self.answered and self.handout.resembles(line)


def is_plain_code(cell: Cell) -> bool:
    """One stray key turns a marker's cell into code, and it is still prose."""
    return cell.is_code and not ANY_MARKER.search(cell.source)


def as_markdown(cell: Cell, album: Album) -> str:
    if not is_plain_code(cell):
        return album.markdown(cell.source, cell.attachments)
    source = cell.source.replace(PLACEHOLDER, "").strip()
    return "\n\n".join([fenced(source), *album.outputs(cell)]) if source else ""


def _lines(text: str) -> list[str]:
    return text.split("\n", MOST_LINES)


def _squeezed(text: str) -> str:
    return " ".join(text[:LONGEST_LINE].split())
