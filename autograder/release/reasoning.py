"""Why an answer is right, for the worked solutions alone.

It is the Markdown within a question's solution fences, which otter keeps from students, and the
exercise's `working` on the numbers that were drawn.
"""

import re
from dataclasses import replace

from nbformat.v4 import new_markdown_cell

from ..declarations import Choice, Exercise
from ..kit.questions import Autograded
from .markup import Section, fence
from .trials import posing_case

REASONING = "reasoning"  # the tag of such a cell in the solved notebook
LETTER = re.compile(r"\*\*\(([a-z])\)\*\*")
REASONS = re.compile(r"(?:^- \*\*\([a-z]\)\*\* .*(?:\n +\S.*)*\n?)+", re.MULTILINE)


def explained(section: Section, declared: Exercise, question: Autograded) -> Section:
    """With reasoning that fits the question as it was drawn. The section's cells are changed."""
    if declared.working_function:
        end = max(i for i, cell in enumerate(section.cells) if fence(cell) == "END SOLUTION")
        working = new_markdown_cell(declared.working_function(posing_case(question)))
        section = replace(section, cells=[*section.cells[:end], working, *section.cells[end:]])
    if isinstance(declared, Choice):
        for cell in section.reasoning:
            cell.source = _with_verdicts(cell.source, declared, question)
    return section


def _with_verdicts(text: str, declared: Choice, question: Autograded) -> str:
    """With the letters of this variant, and the reasons in their order, each with its verdict."""
    case = posing_case(question)
    right = case.want.lower()
    moved = {declared.reference(case).lower(): right}
    for mistake in question.mistakes:
        moved[declared.mistakes[mistake.name].function(case).lower()] = mistake.forms[-1]

    def judged(letter: re.Match[str]) -> str:
        return f"**({letter[1]}) is {'right' if letter[1] == right else 'wrong'}.**"

    def in_order(found: re.Match[str]) -> str:
        reasons = sorted(re.split(r"\n(?=- )", found[0].rstrip("\n")))
        return "".join(LETTER.sub(judged, reason, count=1) + "\n" for reason in reasons)

    text = LETTER.sub(lambda letter: f"**({moved.get(letter[1]) or letter[1]})**", text)
    return REASONS.sub(in_order, text).strip()
