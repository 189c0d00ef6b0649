"""The class as the record has it: everyone who submitted or should have, and their grades."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import TypeVar

from msgspec.structs import replace

from ..errors import UserError, unknown
from ..formats.releases import open_release
from ..intake.archives import Refused, unpacked
from ..intake.choosing import notebook_named
from ..intake.notebooks import Notebook
from ..lms.brightspace import Brightspace
from ..lms.canvas import Canvas
from ..lms.directory import Directory
from ..lms.moodle import Moodle
from ..model.grade import TOTAL, Grade, ManualMark, Policy, final_grade
from ..model.result import Fault, Graded, Result
from .attempts import Attempt, counting, latest
from .deadlines import Deadlines
from .groups import pooled, read_groups, together, with_group_work
from .members import Member, members_of
from .memo import Memo, key_of
from .outlines import Outline
from .policies import Policies
from .record import Record
from .revisions import Revisions
from .rules import Rules, place
from .student import Student, file_names

T = TypeVar("T")
Marks = Mapping[str, Sequence[ManualMark]]  # by student


class Unidentified(UserError, ValueError):
    """What a TA typed names no one student. A sheet's reader adds the row."""


class Classroom:
    """Made from what the record holds, or from what a run is about to put there."""

    def __init__(self, record: Record, rules: Rules, attempts: Sequence[Attempt]) -> None:
        self.record, self.rules, self.attempts = record, rules, list(attempts)
        self.release, self.options = rules.release, rules.options
        self._first_release = record.storage.first_release() or self.options.release
        self.members = {member.id: member for member in members_of(attempts, rules.roster)}
        self.files = file_names(self.members, record.files())
        self.deadlines = self._deadlines()
        names = self._group_names()
        self._unpooled = with_group_work(self.members, names)
        groups = together(names)
        self.members = pooled(self._unpooled, groups)
        zone = self.deadlines.local
        self.counting = {id_: counting(m.attempts, zone) for id_, m in self.members.items()}
        teams = together({id_: a.team for id_, a in self.counting.items() if a and a.team})
        self._group_of = {id_: group for group in (*groups, *teams) for id_ in group}
        self._ahead: dict[str, Student] = {}
        self._marks_ahead: Marks = {}
        has_times = any(attempt.time or attempt.late is not None for attempt in attempts)
        self._policies = Policies(self.release, self.deadlines, has_times)

    @classmethod
    def load(cls, record: Record) -> "Classroom":
        with record.transaction():
            options, attempts = record.options(), record.attempts()
        release = open_release(record.storage.release(options.release))
        systems = {attempt.system for attempt in attempts}
        return cls(record, Rules.of(record.out, options, release, systems), attempts)

    def is_current(self) -> bool:
        """False once another command has changed the options or the attempts."""
        return self.record.options() == self.options and self.record.attempts() == self.attempts

    @cached_property
    def maxima(self) -> dict[str, float]:
        """Of each question, and of the total."""
        return self.release.points | {TOTAL: self.release.possible}

    @property
    def dropped(self) -> list[str]:
        """The questions that students were set, and that no longer count."""
        known = dict.fromkeys([*self.options.questions, *self.release.dropped])
        return [name for name in known if name not in self.maxima]

    def who(self, typed: str, name: str = "") -> str:
        """The student whom a TA means by an id, a login, an email or a name."""
        if typed in self.members and name in ("", self.members[typed].name):
            return typed
        found = self._directory.find([typed], typed) or self._formerly.find([typed])
        if len(found) > 1:
            raise Unidentified(f"{typed!r} could be {' or '.join(found)}. Use one of those ids.")
        if not found:
            problem = unknown("student", typed, self.members)
            raise Unidentified(f"{problem} For someone who has not submitted, pass --roster.")
        named = self._directory.find(name=name)
        if named and found[0] in self.members and found[0] not in named:
            raise Unidentified(f"{typed} is not the id of {name}, who is {' or '.join(named)}.")
        return found[0]

    def students(self) -> list[Student]:
        marks = self.record.marks()
        ahead, self._ahead = self._ahead, {}
        if marks != self._marks_ahead:
            ahead = {}
        return [ahead.get(id_) or self._student(m, marks) for id_, m in self.members.items()]

    def work_ahead(self, ids: Iterable[str]) -> None:
        """Of students whose results are stored. It serves the next `students`, if no mark comes."""
        marks = self._marks_ahead = self.record.marks()
        self._ahead = {id_: self._student(self.members[id_], marks) for id_ in ids}

    def student(self, id_: str) -> Student:
        group = [self.members[member] for member in self._group_of.get(id_, [id_])]
        marks = self.record.marks([alias for member in group for alias in member.ids])
        return self._student(self.members[id_], marks)

    def result(self, id_: str) -> Result | None:
        if (attempt := self.counting[id_]) is None:
            return None
        found = self.record.storage.result(attempt, self.options.basis)
        return found or Fault("its result is no longer stored: run `svmlab grade` again")

    def submitted_files(self, attempt: Attempt | None) -> Mapping[str, bytes]:
        """With any zip opened, if it can be."""
        files = (attempt and self.record.storage.files(attempt)) or {}
        try:
            return unpacked(files, self.release.settings.limits)
        except Refused:
            return files

    def notebook(self, attempt: Attempt | None, result: Graded) -> Notebook | None:
        """The one that was graded, if it is on record."""
        files = self.submitted_files(attempt)
        return notebook_named(result.notebook, files) if result.notebook in files else None

    def ungraded(self) -> list[Attempt]:
        """Those that count and have no result, or only a fault."""
        due = {
            attempt.id: attempt
            for id_, attempt in self.counting.items()
            if attempt and not attempt.graded_by and self._outline(id_, self._stamp(id_)).is_due
        }
        return list(due.values())

    def save_memos(self) -> None:
        """After `students`, so that the next run works out only the grades that have changed."""
        self._outlines.save()
        self._grades.save()

    def memo(self, name: str, kind: type[T]) -> Memo[T]:
        return Memo(self.record.storage.cache(self.options.basis) / f"{name}.msgpack", kind)

    def ids_of(self, id_: str) -> tuple[str, ...]:
        """All of one student's, even if they are no longer in the class."""
        return self.members[id_].ids if id_ in self.members else (id_,)

    def numbered_attempts(self, id_: str) -> dict[int, Attempt]:
        """In order of arrival, so that a number never changes."""
        member = self.members.get(id_)
        attempts = member.attempts if member else [a for a in self.attempts if a.student == id_]
        return dict(enumerate(sorted(attempts, key=lambda attempt: attempt.id), 1))

    def marks_of(self, id_: str, marks: Marks) -> list[ManualMark]:
        ids = self.ids_of(id_)
        if len(ids) == 1:
            return list(marks.get(ids[0], ()))
        return sorted((m for alias in ids for m in marks.get(alias, ())), key=lambda m: m.id)

    def _student(self, member: Member, marks: Marks) -> Student:
        attempt, own = self.counting[member.id], self.marks_of(member.id, marks)
        partners = tuple(id_ for id_ in self._group_of.get(member.id, ()) if id_ != member.id)
        policy = self._policies.policy(member, attempt)
        counted, stamp = self._shared(own, partners, marks), self._stamp(member.id)
        made_from = key_of(self.release.digest, self._first_release, stamp, counted, policy)
        outline = self._outline(member.id, stamp)
        grade = self._grades.get(made_from, partial(self._grade, member.id, counted, policy))
        attention = list(grade.attention)
        if member.mismatch:
            attention.append(f"this submission {member.mismatch} on the roster")
        if attempt and outline.typed_id is not None:
            attention += self._on_typed_id(outline.typed_id, attempt, [member.id, *partners])
        # The LMS's latest, even if a partner's file or an emailed one is the one that counts.
        returnable = [a for a in self._unpooled[member.id].attempts if a.feedback_as]
        in_lms = latest(returnable, self.deadlines.local)
        return Student(
            id=member.id,
            ids=member.ids,
            name=member.name,
            file=self.files[member.id],
            person=member.person,
            attempts=member.attempts,
            attempt=attempt,
            feedback_as=in_lms.feedback_as if in_lms else "",
            partners=partners,
            marks=tuple(own),
            grade=grade,
            made_from=made_from,
            outline=outline,
            attention=tuple(attention),
            read_result=partial(self.result, member.id),
        )

    def _grade(self, id_: str, marks: Sequence[ManualMark], policy: Policy) -> Grade:
        result = self.result(id_)
        if isinstance(result, Graded) and self._revisions:
            read_notebook = partial(self.notebook, self.counting[id_], result)
            policy = replace(policy, revisions=self._revisions.of(result, read_notebook))
        return final_grade(result, marks, policy)

    @cached_property
    def _revisions(self) -> Revisions | None:
        if self._first_release == self.options.release:
            return None
        stored = self.record.storage.release
        release = open_release(stored(self.options.release))  # without the TA's settings
        try:
            return Revisions(open_release(stored(self._first_release)), release)
        except UserError:  # it is lost, so anything may have changed
            return Revisions(dataclasses.replace(release, exercises=()), release)

    def _stamp(self, id_: str) -> str:
        attempt = self.counting[id_]
        return self.record.storage.stamp(attempt, self.options.basis) if attempt else ""

    def _outline(self, id_: str, stamp: str) -> Outline:
        return self._outlines.get(key_of(stamp), lambda: Outline.of(self.result(id_)))

    @cached_property
    def _outlines(self) -> Memo[Outline]:
        return self.memo("outlines", Outline)

    @cached_property
    def _grades(self) -> Memo[Grade]:
        return self.memo("grades", Grade)

    def _on_typed_id(self, typed: str, attempt: Attempt, own: Sequence[str]) -> list[str]:
        """The id in the notebook chose its variant, so it should be the student's own."""
        if not typed:
            return ["the notebook gives no student id"]
        found = self._directory.find([typed], typed)
        if not set(found).isdisjoint(own):
            return []
        if found:
            return [f"the notebook gives the id {typed}, which is that of {' or '.join(found)}"]
        # These downloads go by a number of their own, which students do not know.
        if not self.rules.roster and attempt.system in (Brightspace.name, Canvas.name, Moodle.name):
            return []
        return [f"the notebook gives the id {typed}, which is nobody's in the class"]

    def _shared(
        self, own: list[ManualMark], partners: Sequence[str], marks: Marks
    ) -> list[ManualMark]:
        """A partner's mark serves where the student has none. A total is one student's alone."""
        if not partners:
            return own
        last = {mark.question: mark for mark in own}
        marked = {TOTAL, *(name for name, mark in last.items() if mark.points is not None)}
        theirs = [m for id_ in partners for m in self.marks_of(id_, marks)]
        theirs = sorted((m for m in theirs if m.question not in marked), key=lambda m: m.id)
        return own + theirs

    def _deadlines(self) -> Deadlines:
        deadlines = Deadlines.of(self.release.settings)
        has_flags = any(attempt.system == Canvas.name for attempt in self.attempts)
        if deadlines.charges and not deadlines.due and not has_flags:
            raise UserError(
                "A late penalty needs a due date. Set `due` and `timezone` in --config."
            )
        if given := self.options.extensions:
            deadlines.read_extensions(place(self.rules.out, given), given.content, self.who)
        for member in self.members.values():
            if member.person and member.person.extension:
                deadlines.extend(member.id, member.person.extension)
        return deadlines

    def _group_names(self) -> dict[str, str]:
        """As the TA or the roster states them."""
        names = {m.id: m.person.group for m in self.members.values() if m.person and m.person.group}
        if given := self.options.groups:
            names = read_groups(place(self.rules.out, given), given.content, self.who)
        return {id_: names[id_] for id_ in self.members if id_ in names}

    @cached_property
    def _directory(self) -> Directory[str]:
        directory = Directory[str]()
        for member in self.members.values():
            ids = [*member.ids, *(member.person.ids if member.person else ())]
            own = (attempt for attempt in member.attempts if attempt.student in member.ids)
            ids += [alias for attempt in own for alias in attempt.aliases]
            directory.add(member.id, member.id, ids, member.name)
        return directory

    @cached_property
    def _formerly(self) -> Directory[str]:
        """Those who are on the record, but no longer in the class."""
        directory = Directory[str]()
        for id_ in self.files.keys() - self.members.keys():
            directory.add(id_, id_)
        return directory
