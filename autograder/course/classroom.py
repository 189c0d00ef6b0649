"""The class: everyone who submitted or should have, with the TA's files read and checked."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from ..errors import UserError, unknown
from ..intake.download import PLAIN, Download
from ..stored import Release
from .deadlines import Deadlines, moment
from .directory import Directory
from .gradebook import Gradebook
from .ledger import Ledger, Record
from .roster import Roster
from .sheet import TOTAL, read_sheet
from .student import Student, file_names


@dataclass
class Classroom:
    release: Release
    download: Download
    ledger: Ledger
    deadlines: Deadlines
    students: list[Student]
    gradebook: Gradebook | None = None
    notices: list[str] = field(default_factory=list)
    _directory: Directory[str] = field(default_factory=Directory)

    @classmethod
    def gather(
        cls, release: Release, download: Download, ledger: Ledger, roster: Roster | None
    ) -> "Classroom":
        students = [Student(s.student, s.name, s) for s in download.submissions]
        room = cls(release, download, ledger, Deadlines.of(release.settings), students)
        late = room.deadlines.policy.percent_per_day
        if late and not room.deadlines.due and download.system != "Canvas":
            raise UserError(
                "A late penalty needs a due date. Set `due` and `timezone` in --config."
            )
        if roster:
            room._enrol(roster)
        earlier = {id_: record.file for id_, record in ledger.students.items()}
        files = file_names([student.id for student in students], earlier)
        for student in students:
            student.file = files[student.id]
            ledger.students.setdefault(student.id, Record(student.file))
            ids = [*(student.person.ids if student.person else ())]
            ids += student.submission.aliases if student.submission else ()
            room._directory.add(student.id, student.id, ids, student.name)
        return room

    def who(self, typed: str, name: str = "") -> str:
        """The student whom a TA means by an id, a login, an email or a name."""
        found = self._directory.find([typed], typed)
        if len(found) > 1:
            raise ValueError(f"{typed!r} could be {' or '.join(found)}. Use one of those ids.")
        if not found and typed not in self.ledger.students:  # from an earlier download
            problem = unknown("student", typed, (student.id for student in self.students))
            raise ValueError(f"{problem} For someone who has not submitted, pass --roster.")
        named = self._directory.find(name=name)
        if found and named and found[0] not in named:
            raise ValueError(f"{typed} is not the id of {name}, who is {' or '.join(named)}.")
        return found[0] if found else typed

    def read_marks(self, path: Path) -> None:
        release = self.release
        points = release.points | {TOTAL: release.possible}
        written = [w.name for w in release.written]
        dropped = [*self.ledger.questions, *release.settings.drop]
        by_id = {student.id: student for student in self.students}
        for student in self.students:
            student.entries = {}
        for (id_, name), entry in read_sheet(path, points, written, dropped, self.who).items():
            if id_ in by_id:
                by_id[id_].entries[name] = entry

    def settle(self) -> None:
        timeless = 0
        for student in self.students:
            student.settle(self.release, self.ledger.students[student.id])
            if submission := student.submission:
                time = submission.time or self._worksheet_time(student)
                timeless += not time
                student.days_late, doubt = self.deadlines.days_late(
                    student.id, time, submission.late
                )
                if not (TOTAL in student.entries and student.entries[TOTAL].mark is not None):
                    student.penalty = self.deadlines.penalty(student.raw or 0, student.days_late)
                student.attention += [doubt] * bool(doubt)
        if timeless and (self.deadlines.due or self.deadlines.policy.percent_per_day):
            has_flag = self.download.system == "Canvas"
            outcome = (
                "its late flag counts as one day" if has_flag else "none of them counts as late"
            )
            self.notices.append(
                f"The download has no time for {timeless} submission(s), so {outcome}."
            )

    def _enrol(self, roster: Roster) -> None:
        system = self.download.system
        if PLAIN not in (system, roster.system) and system not in (roster.system, "Gradescope"):
            raise UserError(
                f"The download is from {system}, but the roster is from {roster.system}."
            )
        if system == "Brightspace" and not any(person.name for person in roster.people):
            raise UserError(
                "A Brightspace download names students only by name. Export the gradebook with "
                "First Name and Last Name."
            )
        matched, unmatched = roster.match(self.download)
        for student in self.students:
            if person := matched.get(student.id):
                student.person, student.name = person, person.name or student.name
            else:
                student.attention.append(f"this submission {unmatched[student.id]} on the roster")
        taken, ids = set(matched.values()), {student.id for student in self.students}
        for person in (person for person in roster.people if person not in taken):
            id_ = f"{person.id} (roster)" if person.id in ids else person.id
            self.students.append(Student(id_, person.name, None, person))

    def _worksheet_time(self, student: Student) -> datetime | None:
        """Moodle's download has no time, but its worksheet does, if it is in English."""
        if not (student.person and self.gradebook and self.deadlines.due):
            return None
        column = self.gradebook.roster.table.column("Last modified (submission)")
        try:
            zone = self.deadlines.zone or self.deadlines.due.tzinfo
            return moment(student.person.row[column], zone).replace(second=0)
        except ValueError:
            return None
