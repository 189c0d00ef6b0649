"""A student's final grade: a pure function of the Result, the TA's marks and the policy."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from enum import Enum
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from ..settings import Late
from .result import Fault, Graded, Result, Status

TOTAL = "total"  # the "question" of a mark that replaces the whole grade
UNREAD = "\ufffd"  # in a TA's text, for a letter that could not be told from others
Points = int | float  # both named, so that a stored grade gives back just what it was given


class Subject(Struct, frozen=True, gc=False):
    """What a mark is given to."""

    # The answer's digest; the submission's, for a total or where nothing was run. If a revised
    # release has changed what it rests on, a dot and a digest of those changes follow.
    answer: str
    submission: str  # the digest of all the files; empty if nothing was handed in
    out_of: Points

    @property
    def revision(self) -> str:
        return self.answer.partition(".")[2]

    def is_of_same_work(self, other: "Subject") -> bool:
        """The same files hold the same answers, however a later svmlab digests them."""
        digests = {subject.answer.partition(".")[0] for subject in (self, other)}
        return len(digests) == 1 or self.submission == other.submission

    def is_about(self, other: "Subject") -> bool:
        if self.answer == other.answer:
            return True
        return self.revision == other.revision and self.is_of_same_work(other)

    def fits(self, other: "Subject") -> bool:
        """Whether a mark that was given to one holds for the other."""
        return self.is_about(other) and self.out_of == other.out_of


class ManualMark(Struct, frozen=True, kw_only=True):
    """A TA's word on one answer. Without points it is a comment, or withdraws a mark."""

    student: str
    question: str
    points: float | None
    out_of: float
    answer: str
    submission: str
    marker: str
    rubric_items: tuple[str, ...] = ()  # their ids
    adjustment: float = 0  # the part of its points that was typed on top of those
    comment: str = ""
    reason: str = ""
    disputed: bool = False  # it disagrees with a mark that its marker had not seen
    source: str = ""  # the sheet's row or the packet that it came from
    id: int = 0  # the record gives these two
    given: datetime | None = None

    @property
    def subject(self) -> Subject:
        return Subject(self.answer, self.submission, self.out_of)

    @property
    def has_unread_text(self) -> bool:
        return UNREAD in self.comment or UNREAD in self.reason

    @property
    def remarks(self) -> list[str]:
        """Its reason and comment, as far as they are fit for the student to read."""
        return [text for text in (self.reason, self.comment) if text and UNREAD not in text]

    def fits(self, subject: Subject) -> bool:
        return self.subject.fits(subject)


class Policy(Struct, frozen=True, kw_only=True):
    """The course's rules, as they apply to one attempt."""

    points: dict[str, float]
    submission: str = ""
    late: Late = Late()
    days_late: int | None = 0  # None if unknown
    holds: tuple[str, ...] = ()  # doubts about the attempt as a whole
    revisions: dict[str, str] = {}  # by question: a digest of the release's changes that affect it

    def subject(self, question: str, answer: str) -> Subject:
        if revision := self.revisions.get(question):
            answer = f"{answer}.{revision}"
        out_of = self.possible if question == TOTAL else self.points[question]
        return Subject(answer, self.submission, out_of)

    @property
    def possible(self) -> float:
        return round(sum(self.points.values()), 6)


class Wait(Enum):
    """Why a question waits for a TA."""

    UNMARKED = "has no mark yet"
    DOUBT = "needs a TA's decision"
    CHANGED = "has changed since it was marked"
    REVISED = "rests on something that the release has changed since it was marked"
    RESCALED = "has another maximum than when it was marked"
    DISPUTED = "has two marks that disagree"


RETURNED = (Wait.CHANGED, Wait.REVISED, Wait.RESCALED, Wait.DISPUTED)


class Score(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """One question of one student."""

    subject: Subject
    points: Points | None
    mark: ManualMark | None = None  # the one in force, or the one that went back to the TA
    wait: Wait | None = None

    @property
    def is_returned(self) -> bool:
        """Whether a mark that it had went back to the TA."""
        return self.wait in RETURNED

    @property
    def standing_mark(self) -> ManualMark | None:
        """The mark whose comment the student may read."""
        return None if self.is_returned else self.mark


class Grade(Struct, frozen=True, kw_only=True, dict=True):
    status: Status
    reason: str = ""
    scores: dict[str, Score]  # every question of the release
    override: Score  # of the total
    raw: Points | None = None
    days_late: int | None = 0
    penalty: Points | None = None
    attention: tuple[str, ...] = ()  # for the TA

    @property
    def total(self) -> float | None:
        if self.raw is None or self.penalty is None:
            return None
        return round(self.raw - self.penalty, 4)

    @property
    def markable(self) -> dict[str, Score]:
        return self.scores | {TOTAL: self.override}

    def score(self, question: str) -> Score:
        return self.override if question == TOTAL else self.scores[question]

    @cached_property
    def awaiting(self) -> list[str]:
        """The questions that a TA has to mark, or to mark again."""
        return [n for n, s in self.markable.items() if s.wait and s.wait is not Wait.DOUBT]

    @property
    def is_final(self) -> bool:
        return self.total is not None and not self.awaiting

    @property
    def summary(self) -> str:
        return f"{self.status}: {self.reason}" if self.reason else str(self.status)


def final_grade(result: Result | None, marks: Sequence[ManualMark], policy: Policy) -> Grade:
    """`result` is None if nothing was handed in. `marks` are one student's, oldest first."""
    by_question = defaultdict(list)
    for mark in marks:
        by_question[mark.question].append(mark)
    scores = {name: _score(result, name, by_question[name], policy) for name in policy.points}
    whole = policy.subject(TOTAL, policy.submission)
    override = _marked(Score(subject=whole, points=None), by_question[TOTAL])
    grade = Grade(
        status=Status.GRADED, scores=scores, override=override, days_late=policy.days_late
    )

    if override.points is not None:
        settled = {name: _overruled(score) for name, score in scores.items()}
        return replace(grade, scores=settled, raw=override.points, penalty=0.0)

    grade = replace(grade, attention=_attention(result, grade))
    unscored = [name for name, score in scores.items() if score.points is None]
    if unscored and not isinstance(result, Graded):
        if result is None:
            return replace(grade, status=Status.MISSING)
        return _held(grade, result.status, result.reason)
    if doubts := _doubts(result, grade):
        return _held(grade, Status.NEEDS_REVIEW, "; ".join([*doubts, *policy.holds]))
    raw = round(sum(score.points or 0.0 for score in scores.values()), 4)
    if policy.holds:
        return _held(replace(grade, raw=raw), Status.NEEDS_REVIEW, "; ".join(policy.holds))
    return replace(grade, raw=raw, penalty=penalty(raw, policy.days_late or 0, policy.late))


def penalty(raw: float, days: int, late: Late) -> float:
    if late.by_lms:
        return 0.0
    return round(raw * min(days * late.percent_per_day, late.most_percent) / 100, 2)


def in_force(marks: Sequence[ManualMark], subject: Subject) -> ManualMark | None:
    """Of one question's marks, the last that was given to this subject, or else the last."""
    for mark in reversed(marks):
        if mark.fits(subject):
            return mark
    return marks[-1] if marks else None


def _score(result: Result | None, name: str, marks: list[ManualMark], policy: Policy) -> Score:
    score = _automatic(result, name, policy)
    if not marks:
        return score
    marked = _marked(score, marks)
    if isinstance(result, Fault | None) and marked.is_returned:  # there is no answer to look at
        return score
    is_written = isinstance(result, Graded) and name in result.written
    if is_written and marked.mark and marked.wait is Wait.CHANGED:
        return replace(marked, points=marked.mark.points)  # the best estimate for "so far"
    return marked


def _automatic(result: Result | None, name: str, policy: Policy) -> Score:
    if not isinstance(result, Graded):
        return Score(subject=policy.subject(name, policy.submission), points=None)
    if answer := result.answers.get(name):
        subject = policy.subject(name, answer.digest)
        if answer.doubt:
            return Score(subject=subject, points=None, wait=Wait.DOUBT)
        return Score(subject=subject, points=answer.mark.score)
    written = result.written.get(name)
    subject = policy.subject(name, written.digest if written else policy.submission)
    if written and written.blank:
        return Score(subject=subject, points=0.0)
    return Score(subject=subject, points=None, wait=Wait.UNMARKED)


def _marked(score: Score, marks: list[ManualMark]) -> Score:
    mark = in_force(marks, score.subject)
    if mark is None:
        return score
    if mark.points is None and not mark.disputed:
        return replace(score, mark=mark) if mark.fits(score.subject) else score
    if mark.out_of != score.subject.out_of:
        return replace(score, points=None, mark=mark, wait=Wait.RESCALED)
    if not mark.subject.is_about(score.subject):
        wait = Wait.REVISED if mark.subject.is_of_same_work(score.subject) else Wait.CHANGED
        return replace(score, points=None, mark=mark, wait=wait)
    if mark.disputed:
        return replace(score, points=None, mark=mark, wait=Wait.DISPUTED)
    return replace(score, points=mark.points, mark=mark, wait=None)


def _overruled(score: Score) -> Score:
    """Under a total, no question waits."""
    if score.is_returned:
        return Score(subject=score.subject, points=None)
    return replace(score, wait=None)


def _held(grade: Grade, status: Status, reason: str) -> Grade:
    grade = replace(grade, status=status, reason=reason)
    return replace(grade, attention=(grade.summary, *grade.attention))


def _doubts(result: Result | None, grade: Grade) -> list[str]:
    """What leaves the student without a total. A written answer that waits does not."""
    answers = result.answers if isinstance(result, Graded) else {}
    names_by_reason = defaultdict(list)
    for name, score in grade.markable.items():
        if score.wait is Wait.DOUBT and (doubt := answers[name].doubt):
            names_by_reason[doubt.reason].append(name)
        elif score.wait and (name in answers or name == TOTAL):
            names_by_reason[f"it {score.wait.value}"].append(name)
    return [f"{', '.join(names)}: {reason}" for reason, names in names_by_reason.items()]


def _attention(result: Result | None, grade: Grade) -> tuple[str, ...]:
    answers = result.answers if isinstance(result, Graded) else {}
    written = result.written if isinstance(result, Graded) else {}
    lines = []
    for name, score in grade.markable.items():
        by_hand = score.mark is not None and score.mark.points is not None
        named_in_status = isinstance(result, Graded) and (name in answers or name == TOTAL)
        if score.wait and score.is_returned and not named_in_status:
            lines.append(f"{name} {score.wait.value}: settle it in `svmlab mark` or marks.csv")
        elif name in written and written[name].lost and score.wait:
            lines.append(f"{name}: its markers are gone; see the notebook")
        elif name in answers and answers[name].barred_library and not by_hand:
            lines.append(f"{name} failed on a library that the lab does not permit")
    unscored = [name for name, score in grade.scores.items() if score.points is None]
    if not isinstance(result, Graded) and 0 < len(unscored) < len(grade.scores):
        lines.append(f"its marks count once there is one for {', '.join(unscored)} too")
    return tuple(lines)
