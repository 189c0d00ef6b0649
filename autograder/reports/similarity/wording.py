"""A pair's reasons in plain words."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from .ranking import Reason
from .traits import Kind

SENTENCES = {
    Kind.CODE: "{same} code in {questions}, names and layout aside.",
    Kind.NAME: "{same} choice of names.",
    Kind.COMMENT: "{same} comments.",
    Kind.TEXT: "{same} wording in {questions}.",
    Kind.PICTURE: "The same picture in {questions}.",
    Kind.OUTPUT: "The same wrong outputs in {questions}.",
    Kind.MISTAKE: "The same known mistake in {questions}.",
    Kind.VARIANT: "In {questions}, {borrower} gave the answer that fits the other's numbers.",
    Kind.ID: "The same student id is typed in both notebooks.",
}


def in_words(reasons: Sequence[Reason], ids: Mapping[int, str]) -> list[str]:
    """Like reasons share a sentence. `ids` are the two students', by position."""
    groups = defaultdict(list)
    for reason in reasons:
        is_theirs_alone = not reason.others
        groups[reason.topic.kind, _degree(reason), reason.borrower, is_theirs_alone].append(reason)
    lines = []
    for (kind, degree, borrower, _), group in groups.items():
        *first, last = (reason.topic.question for reason in group)
        what = SENTENCES[kind].format(
            same=degree,
            questions=f"{', '.join(first)} and {last}" if first else last,
            borrower="" if borrower is None else ids[borrower],
        )
        lines.append(f"{what} {_rarity(group)}")
    return lines


def _degree(reason: Reason) -> str:
    if reason.is_whole:
        return "The same"
    return "Much the same" if reason.overlap > 0.6 else "Partly the same"


def _rarity(group: Sequence[Reason]) -> str:
    fewest, most = min(r.others for r in group), max(r.others for r in group)
    if fewest < most:
        who = f"{fewest} to {most} others have"
    else:
        who = {0: "Nobody else has", 1: "1 other has"}.get(most, f"{most} others have")
    return f"{who} {'that' if group[0].is_whole else 'the rarest part of that'}."
