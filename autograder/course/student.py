"""A student's final marks: the Result, the TA's entries and the late policy, put together."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from ..grading.marking import digest
from ..grading.result import FAULT, GRADED, MISSING, REVIEW, Result
from ..intake.lms import Submission
from ..sandbox.session import NOT_PERMITTED
from ..stored import Release
from .ledger import Marked, Record
from .roster import Person
from .sheet import TOTAL, Entry

UNSAFE = re.compile(r'[\x00-\x1f/\\:*?"<>|]|^\.|^(con|prn|aux|nul|com\d|lpt\d)$', re.IGNORECASE)


@dataclass
class Student:
    id: str
    name: str
    submission: Submission | None
    person: Person | None = None
    file: str = ""
    result: Result = field(default_factory=lambda: Result(MISSING))
    entries: dict[str, Entry] = field(default_factory=dict)
    scores: dict[str, float | None] = field(default_factory=dict)
    awaiting: list[str] = field(default_factory=list)  # questions that wait for a TA
    attention: list[str] = field(default_factory=list)
    status: str = ""
    raw: float | None = None
    days_late: int = 0
    penalty: float = 0.0

    @property
    def total(self) -> float | None:
        return None if self.raw is None else round(self.raw - self.penalty, 4)

    @property
    def is_final(self) -> bool:
        return self.raw is not None and not self.awaiting

    @property
    def digests(self) -> dict[str, str]:
        result = self.result
        answers = {name: answer.digest for name, answer in result.answers.items()}
        written = {name: answer.digest for name, answer in result.written.items()}
        return answers | written | {TOTAL: result.files}

    def settle(self, release: Release, record: Record) -> None:
        """Work out the marks, and note in `record` which answer each entry was about."""
        result, given = self.result, self._given(record)
        unsettled = {
            name: answer.unsettled
            for name, answer in result.answers.items()
            if answer.unsettled and name not in given
        }
        for name, answer in result.answers.items():
            self.scores[name] = None if name in unsettled else given.get(name, answer.mark.score)
        for name, written in result.written.items():
            self.scores[name] = given.get(name, None if written.text or written.lost else 0.0)
            if self.scores[name] is None:
                self.awaiting.append(name)
                self.attention += [f"{name}: its markers are gone; see the notebook"] * written.lost
        self.attention += [
            f"{name} failed on a library that the lab does not permit"
            for name, answer in result.answers.items()
            if name not in given and NOT_PERMITTED in answer.mark.feedback
        ]
        if TOTAL in given:
            self.status, self.raw = GRADED, given[TOTAL]
            self.awaiting = [name for name in self.awaiting if name == TOTAL]
        elif result.status != GRADED:
            self.status = f"{result.status}: {result.reason}".removesuffix(": ")
        elif unsettled:
            reasons = {
                why: [n for n in unsettled if unsettled[n] == why] for why in unsettled.values()
            }
            listed = "; ".join(f"{', '.join(names)}: {why}" for why, names in reasons.items())
            self.status = f"{REVIEW}: {listed}"
        else:
            self.status, self.raw = GRADED, round(sum(s or 0.0 for s in self.scores.values()), 4)
        if self.status not in (GRADED, MISSING):
            self.attention.insert(0, self.status)

    def _given(self, record: Record) -> dict[str, float]:
        given, digests = {}, self.digests
        readable = self.result.status not in (FAULT, MISSING)
        for name, entry in self.entries.items():
            if entry.mark is None or name not in digests:
                continue
            given[name], row = entry.mark, f"{entry.mark:g}|{entry.comment}|{entry.reason}"
            if name not in record.marked or record.marked[name].row != row:
                # The TA was looking at the pages of the run before this one.
                record.marked[name] = Marked(row, record.answers.get(name, digests[name]))
            if readable and record.marked[name].answer != digests[name]:
                self.awaiting.append(name)
                self.attention.append(
                    f"{name} has changed since it was marked: check it and edit its row"
                )
        if readable:
            record.answers |= digests
        return given


def file_names(ids: Collection[str], earlier: Mapping[str, str]) -> dict[str, str]:
    """A name for each student's files that no other has, even where letter case is ignored."""
    safe = {id_: UNSAFE.sub("_", id_).encode()[:150].decode(errors="ignore") for id_ in ids}
    uses = Counter(name.casefold() for name in (safe | dict(earlier)).values())
    return {
        id_: earlier.get(id_)
        or (name if name == id_ and uses[name.casefold()] == 1 else f"{name}-{digest(id_)[:8]}")
        for id_, name in safe.items()
    }
