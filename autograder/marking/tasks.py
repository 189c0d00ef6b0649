"""What there is to mark. A task is a group of identical answers, an exercise, or a total."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from ..course.rubrics import Rubric
from ..course.student import Student
from ..model.grade import TOTAL, ManualMark, Score, Subject, Wait
from ..model.result import Graded, Status, digest
from ..model.written import PICTURE, WrittenAnswer
from .marks import PageMark, open_marks

EXCERPT = 140  # characters
LOST_MARKERS = "The markers are gone, so this is what stood near the question."
NOTICES = {
    Wait.CHANGED: "This has changed since it was marked.",
    Wait.REVISED: "The release has changed something that this rests on, since it was marked.",
    Wait.RESCALED: "The maximum has changed since this was marked.",
    Wait.DISPUTED: "These marks disagree. Choose one, or give your own.",
}


class Offer(Struct, frozen=True):
    """A mark that one key accepts."""

    label: str
    mark: PageMark


class Verdict(NamedTuple):
    """A group's one mark and its marker, or else a notice of why there is none, and offers."""

    mark: PageMark | None = None
    marker: str = ""
    notice: str = ""
    offers: tuple[Offer, ...] = ()


class Task(Struct, frozen=True, kw_only=True, rename="camel"):
    key: str
    question: str
    title: str
    answers: dict[str, Subject]  # by student
    who: str = ""
    named: bool = False  # whether `who` shows while the marking is anonymous
    excerpt: str = ""
    required: bool = True  # a grade waits for it, or did
    needs_reason: bool = False
    automatic: float | None = None  # what counts while there is no mark
    mark: PageMark | None = None
    marker: str = ""
    notice: str = ""
    offers: tuple[Offer, ...] = ()
    revision: str = ""  # changes when what the TA reads may have, though the key has not
    holder: str = ""  # the TA whose packet has it


@dataclass(frozen=True, kw_only=True)
class Paper:
    """What marking needs of one student, without the bulk of their result."""

    student: Student
    is_graded: bool
    written: dict[str, WrittenAnswer]
    identities: dict[str, str]  # by written question: a digest of what the TA is shown
    automatic: dict[str, float]  # by exercise
    flagged: frozenset[str]  # the exercises that a TA should look at

    @classmethod
    def of(cls, student: Student) -> "Paper":
        result = student.result
        answers = result.answers if isinstance(result, Graded) else {}
        written = result.written if isinstance(result, Graded) else {}
        return cls(
            student=student,
            is_graded=isinstance(result, Graded),
            written=written,
            identities={n: digest(a.digest + " ".join(a.text.split())) for n, a in written.items()},
            automatic={name: answer.mark.score for name, answer in answers.items()},
            flagged=frozenset(n for n, a in answers.items() if a.doubt or a.barred_library),
        )

    def score(self, question: str) -> Score:
        return self.student.grade.score(question)

    def key(self, question: str) -> str:
        """Identical written answers share one, unless a TA gave a reason to treat one apart."""
        answer, score = self.written.get(question), self.score(question)
        if answer and answer.text and not answer.lost and not (score.mark and score.mark.reason):
            return digest(f"{question} {self.identities[question]}")
        return digest(f"{question} {score.subject.answer} {self.student.id}")


def written_tasks(papers: Iterable[Paper], question: str, rubric: Rubric) -> list[Task]:
    groups = defaultdict(list)
    for paper in papers:
        answer, score = paper.written.get(question), paper.score(question)
        if paper.is_graded and (score.wait or score.mark or (answer and not answer.blank)):
            groups[paper.key(question)].append(paper)
    return [task_for(group, question, rubric) for group in groups.values()]


def held_questions(paper: Paper) -> list[str]:
    """The exercises, and perhaps the total, that wait for a TA or that one has overridden."""
    grade = paper.student.grade
    names = [
        name
        for name in paper.automatic
        if name in grade.scores
        and (name in paper.flagged or grade.scores[name].wait or grade.scores[name].mark)
    ]
    if grade.override.mark or _total_is_needed(paper):
        names.append(TOTAL)
    return names


def task_for(group: Sequence[Paper], question: str, rubric: Rubric) -> Task:
    first = group[0]
    scores = [paper.score(question) for paper in group]
    mark, marker, notice, offers = _verdict(group, question, rubric)
    answer = first.written.get(question)
    automatic = scores[0].points
    by_hand = scores[0].mark is not None and scores[0].mark.points is not None
    required = by_hand or any(score.wait for score in scores)
    if question == TOTAL:
        automatic, required = first.student.grade.total, required or _total_is_needed(first)
    elif question in first.automatic:
        automatic = first.automatic[question]
        if question in first.flagged or required:
            reason = "The automatic mark was checked, and stands."
            accepted = PageMark(adjustment=automatic, reason=reason)
            offers = (Offer("The automatic mark", accepted), *offers)
    elif answer and answer.lost:
        notice = notice or LOST_MARKERS
    return Task(
        key=first.key(question),
        question=question,
        title="The total" if question == TOTAL else question,
        answers={paper.student.id: paper.score(question).subject for paper in group},
        who=", ".join(_who(paper.student) for paper in group[:20]),
        named=question == TOTAL or not first.is_graded,
        excerpt=_excerpt(answer),
        required=required,
        needs_reason=question == TOTAL or question in first.automatic,
        automatic=None if required else automatic,
        mark=mark,
        marker=marker,
        notice=notice,
        offers=offers,
        revision="" if answer else digest(repr(first.student.grade)),
    )


def _total_is_needed(paper: Paper) -> bool:
    """Whether the student is held for a cause that no question's mark will end."""
    grade = paper.student.grade
    if grade.total is not None or grade.status is Status.MISSING:
        return False
    return not any(grade.scores[name].wait for name in paper.automatic if name in grade.scores)


def _verdict(group: Sequence[Paper], question: str, rubric: Rubric) -> Verdict:
    scores = [paper.score(question) for paper in group]
    given = [score.mark for score in scores if score.mark and score.mark.points is not None]
    waits = [score.wait for score in scores if score.is_returned and score.wait]
    distinct = {(mark.points, mark.rubric_items) for mark in given}
    if not waits and (not given or (len(given) == len(group) and len(distinct) == 1)):
        stored = next(iter(given), None) or next((s.mark for s in scores if s.mark), None)
        if stored is None or (stored.points is None and not stored.comment):
            return Verdict()
        return Verdict(mark=PageMark.of(stored, rubric), marker=stored.marker)
    sides: list[ManualMark] = []
    for paper, score in zip(group, scores, strict=True):
        fitting = open_marks(paper.student.marks, question, score.subject)
        sides += fitting or ([score.mark] if score.mark else [])
    offers = {
        PageMark.of(side, rubric): _label(side, rubric) for side in sides if side.points is not None
    }
    if Wait.DISPUTED in waits:
        notice = NOTICES[Wait.DISPUTED] if len(offers) > 1 else "This mark needs confirming."
    elif waits:
        notice = NOTICES[waits[0]]
    elif len(distinct) > 1:
        notice = "These answers are identical, and their marks differ."
    else:
        notice = "An identical answer has been marked already."
    return Verdict(notice=notice, offers=tuple(Offer(label, m) for m, label in offers.items()))


def _label(mark: ManualMark, rubric: Rubric) -> str:
    label = f"From {mark.marker}" if mark.marker else "The earlier mark"
    if mark.out_of != rubric.out_of:
        return f"{label}, scaled from {mark.points:g} of {mark.out_of:g}"
    return label


def _who(student: Student) -> str:
    return f"{student.name} ({student.id})" if student.name else student.id


def _excerpt(answer: WrittenAnswer | None) -> str:
    if answer is None:
        return ""
    lines = PICTURE.sub("[picture]", answer.text[: 3 * EXCERPT]).split("\n")
    text = " ".join(" ".join(line for line in lines if not line.startswith("######")).split())
    return text[:EXCERPT] + "…" if len(text) > EXCERPT else text
