"""Find a written answer in a notebook: between its markers, and whatever was added beside them."""

from collections.abc import Iterable, Mapping, Sequence

from ..kit.written import find_answer, marker_pattern
from ..model.release import Release, Written
from ..model.result import digest
from ..model.written import PICTURE, WrittenAnswer
from .beside import Neighbourhood, as_markdown
from .notebooks import Cell, Notebook
from .pictures import Album

MOST_WRITTEN = 50_000  # characters shown to the TA
MOST_NORMALISED = 1 << 20  # characters; splitting a text into words takes many times its size
MOST_BESIDE = 12  # cells looked at on each side of the markers
BLANK, LOST = digest(repr("")), digest(repr(None))  # the digests of answers that have no text


def written_answer(notebook: Notebook, question: Written, release: Release) -> WrittenAnswer:
    return answer_and_pictures(notebook, question, release)[0]


def answer_and_pictures(
    notebook: Notebook, question: Written, release: Release
) -> tuple[WrittenAnswer, Mapping[str, bytes]]:
    """The pictures are by their digests."""
    cells, album = _cells(notebook), Album(notebook.beside)
    marker = marker_pattern(question.name)
    marked = [number for number, cell in enumerate(cells) if marker.search(cell.source)]
    anchors = marked or _holding(cells, question.prompt)
    if not anchors:
        return WrittenAnswer(digest=LOST, text="", lost=True), {}
    start, end = anchors[0], anchors[-1] + 1
    span = cells[start:end]
    typed = find_answer("\n\n".join(cell.source for cell in span), question.name)
    near = Neighbourhood(release, album, answered=bool(typed))
    above = near.above(cells[:start][-MOST_BESIDE:]) if marked else []
    below = near.below(cells[end : end + MOST_BESIDE])
    if typed is None:
        between = None
        text = _join([*above, *map(near.added, span[:MOST_BESIDE]), *below])
    else:
        between = find_answer("\n\n".join(as_markdown(c, album) for c in span), question.name)
        above.append(near.added(span[0], marker.split(span[0].source, 1)[0]))
        below.insert(0, near.added(span[-1], marker.split(span[-1].source)[-1]))
        text = _labelled(_join(above), between or "", _join(below))
    text = _join([text, *album.named(text[:MOST_WRITTEN], question.name)])

    pictures = "".join(PICTURE.findall(text))
    # A format-1 release lacks its prose, and a guess at what was added must not unsettle a mark.
    added = text != between and (release.prose or typed == "")
    identity = _digest(text or typed) if added else _digest(typed)
    if len(text) > MOST_WRITTEN:
        text = text[:MOST_WRITTEN] + "\n\n… (cut short: see the notebook)"
    answer = WrittenAnswer(
        digest=digest(identity + pictures) if pictures else identity, text=text, lost=typed is None
    )
    return answer, album.pictures


def _cells(notebook: Notebook) -> Sequence[Cell]:
    """A script has no cells of prose, so its paragraphs stand in for them."""
    if notebook.script_text is None:
        return notebook.cells
    paragraphs = filter(str.strip, notebook.text.split("\n\n"))
    return [Cell(0, False, paragraph) for paragraph in paragraphs]


def _holding(cells: Sequence[Cell], prompt: str) -> list[int]:
    """The first cell with the prompt's longest line, for when the markers are gone."""
    line = max(prompt.split("\n"), key=len)
    return [number for number, cell in enumerate(cells) if line and line in cell.source][:1]


def _labelled(above: str, between: str, below: str) -> str:
    if not above and not below:
        return between
    parts = {"Above": above, "Between": between, "Below": below}
    return _join(f"###### {place} the markers\n\n{text}" for place, text in parts.items() if text)


def _digest(text: str | None) -> str:
    if not text:
        return LOST if text is None else BLANK
    return digest(" ".join(text[:MOST_NORMALISED].split()) + text[MOST_NORMALISED:])


def _join(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, paragraphs))
