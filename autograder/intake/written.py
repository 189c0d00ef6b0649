"""Find the answer to a written question in a notebook."""

from ..kit.written import find_answer
from ..model.release import Release, Written
from ..model.result import WrittenAnswer, digest
from .notebooks import Notebook

MOST_SHOWN = 50_000  # characters


def written_answer(notebook: Notebook, question: Written, release: Release) -> WrittenAnswer:
    text = find_answer(notebook.text, question.name)
    if not text:
        return WrittenAnswer(digest=digest(repr(text)), text="", lost=text is None)
    if len(text) > MOST_SHOWN:
        shown = text[:MOST_SHOWN] + "\n\n… (cut short: see the notebook)"
        return WrittenAnswer(digest=digest(text), text=shown)
    return WrittenAnswer(digest=digest(" ".join(text.split())), text=text)
