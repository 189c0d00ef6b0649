"""A whole term played at random, against a model that knows nothing of sheets, refs or SQL."""

import shutil
import tempfile
from collections import defaultdict
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from unittest.mock import patch

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from autograder import files
from autograder.course.record import Record
from tests.support import as_bytes
from tests.term import CHOICE, NAME, RIGHT, RULES, WHY, WRONG, Term

STUDENTS = ("al", "bo")
DAYS = (4, 6, 7)  # of October, at 09:00. It is due on the 5th, at 13:30.
CODE = {RIGHT: 2, WRONG: 0}
students = st.sampled_from(STUDENTS)
work = st.tuples(st.sampled_from(list(CODE)), st.sampled_from(["Because", "Since"]))


class Killed(BaseException):
    pass


@dataclass(frozen=True)
class Given:
    question: str
    subject: tuple  # the answer and the maximum that the TA saw
    points: float
    reason: str  # no two marks share one


class Model:
    def __init__(self):
        self.attempts = defaultdict(dict)  # by student and day: the code and the text
        self.marks = defaultdict(list)
        self.extra_days = dict.fromkeys(STUDENTS, 0)
        self.points = {NAME: 2, CHOICE: 1, WHY: 2}

    def subject(self, student, question):
        code, text = self.attempts[student][max(self.attempts[student])]
        if question == "total":
            return (code, text), sum(self.points.values())
        return code if question == NAME else text, self.points[question]

    def by_hand(self, student, question):
        """The points, or "held", or None if nobody has marked it."""
        marks = [mark for mark in self.marks[student] if mark.question == question]
        fitting = [mark for mark in marks if mark.subject == self.subject(student, question)]
        return fitting[-1].points if fitting else "held" if marks else None

    def final(self, student):
        if (total := self.by_hand(student, "total")) is not None:
            return None if total == "held" else total
        code, written = self.by_hand(student, NAME), self.by_hand(student, WHY)
        if "held" in (code, written) or written is None:
            return None
        day = max(self.attempts[student])
        code = CODE[self.attempts[student][day][0]] if code is None else code
        raw = code + written + self.points.get(CHOICE, 0)
        return round(raw - round(raw * 0.1 * max(0, day - 5 - self.extra_days[student]), 2), 4)


@contextmanager
def killed_at(step):
    """As it replaces a file or begins a transaction, for the `step`th time in all."""
    steps = count(1)

    def fatal(function):
        def call(*args):
            if next(steps) == step:
                raise Killed
            return function(*args)

        return call

    with (
        patch.object(files.os, "replace", fatal(files.os.replace)),
        patch.object(Record, "transaction", fatal(Record.transaction)),
        suppress(Killed),
    ):
        yield


def machine_for(lab):
    @cache
    def notebook(code, text):
        return as_bytes(Term(lab, Path()).notebook(code, why=text))

    class Machine(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.term, self.model = Term(lab, Path(tempfile.mkdtemp())), Model()
            self.copies, self.reasons, self.kill = [], count(), None

        def teardown(self):
            shutil.rmtree(self.term.folder)

        def grade(self, *args):
            if self.kill:
                with killed_at(self.kill):
                    self.term.grade(*args)
            self.kill = None
            self.term.grade(*args)
            self.copies.append((self.term.text("marks.csv"), self.subjects()))

        def subjects(self):
            present = [student for student in STUDENTS if self.model.attempts[student]]
            questions = (NAME, WHY, "total")
            return {(s, q): self.model.subject(s, q) for s in present for q in questions}

        def zip_of(self, handed_in):
            contents = {}
            for student, day in handed_in:
                self.model.attempts[student][day] = self.work[student, day]
                name = f"HW_{student}_attempt_2026-10-0{day}-09-00-00_a.ipynb"
                contents[name] = notebook(*self.work[student, day])
            return self.term.zip("download.zip", contents)

        @initialize(works=st.lists(work, min_size=6, max_size=6), day=st.sampled_from(DAYS[:2]))
        def begin(self, works, day):
            self.work = dict(zip([(s, d) for s in STUDENTS for d in DAYS], works, strict=True))
            roster = self.term.file("roster.csv", "student\nal\nbo")
            options = "--config", self.term.file("rules.toml", RULES), "--roster", roster
            self.grade(self.zip_of([("al", day)]), *options)

        @rule(
            handed_in=st.lists(st.tuples(students, st.sampled_from(DAYS)), min_size=1, max_size=3)
        )
        def download(self, handed_in):
            self.grade(self.zip_of(handed_in))

        @rule(
            student=students,
            question=st.sampled_from([WHY, WHY, WHY, NAME, "total"]),
            points=st.sampled_from([0, 0.5, 1]),
            then=st.sampled_from([None, *DAYS]),
        )
        def mark(self, student, question, points, then):
            """The run that reads the mark may also bring another attempt."""
            if not self.model.attempts[student]:
                return
            given = Given(question, self.model.subject(student, question), points, self.reason())
            self.model.marks[student].append(given)
            self.term.mark(student, question, points, reason=given.reason)
            self.grade(*([self.zip_of([(student, then)])] if then else []))

        def reason(self):
            return f"reason {next(self.reasons)}."

        @rule(data=st.data())
        def save_a_stale_copy(self, data):
            text, _ = data.draw(st.sampled_from(self.copies))
            self.term.file("out/marks.csv", text)
            self.grade()

        @rule(data=st.data(), student=students)
        def mark_in_a_stale_copy(self, data, student):
            """A first mark, for whatever answer the copy was written for."""
            text, subjects = data.draw(st.sampled_from(self.copies))
            marked = any(mark.question == WHY for mark in self.model.marks[student])
            if marked or (student, WHY) not in subjects:
                return
            given = Given(WHY, subjects[student, WHY], 1, self.reason())
            self.model.marks[student].append(given)
            self.term.file("out/marks.csv", text)
            self.term.mark(student, WHY, 1, reason=given.reason)
            self.grade()

        @rule(drop=st.booleans(), most=st.sampled_from([2, 4]))
        def revise(self, drop, most):
            self.model.points = {NAME: 2, WHY: most} | ({} if drop else {CHOICE: 1})
            self.term.revise(drop=[CHOICE] if drop else [], why_scale=most)
            self.grade()

        @rule(student=students, days=st.integers(0, 2))
        def extend(self, student, days):
            self.model.extra_days[student] = days
            rows = "".join(f"\n{s},{days}" for s, days in self.model.extra_days.items())
            self.grade("--extensions", self.term.file("extensions.csv", f"student,days{rows}"))

        @rule()
        def make_every_view_afresh(self):
            """What was kept from run to run must equal what is made from nothing."""
            self.grade()
            out = self.term.out
            views = [*out.glob("*.html"), *out.glob("[gs]*.csv"), *out.glob("[fr]*/*")]
            kept = {path: path.read_bytes() for path in views}
            for path in (*views, *out.glob(".svmlab/cache/*/*.msgpack")):
                path.unlink()
            self.grade()
            assert {path: path.read_bytes() for path in views} == kept

        @precondition(lambda self: not self.kill)
        @rule(step=st.integers(1, 30))
        def kill_the_next_run(self, step):
            self.kill = step

        @invariant()
        def the_grades_are_the_models(self):
            finals = {s: self.model.final(s) for s in STUDENTS if self.model.attempts[s]}
            finals = {student: total for student, total in finals.items() if total is not None}
            assert self.term.finals() == finals
            uploads = self.term.rows("gradebook.csv")
            assert {row["student"]: float(row["starter"]) for row in uploads} == finals

        @invariant()
        def no_mark_is_lost(self):
            with Record.open(self.term.out) as record:
                marks = record.marks()
            for student in STUDENTS:
                kept = [(mark.question, mark.points, mark.reason) for mark in marks[student]]
                assert kept == [(m.question, m.points, m.reason) for m in self.model.marks[student]]

    return Machine


def test_a_term(starter):
    chosen = settings(
        max_examples=15, stateful_step_count=15, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(machine_for(starter), settings=chosen)
