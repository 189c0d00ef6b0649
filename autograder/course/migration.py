"""Turn a results folder of format 1 into a record, with the same grades, marks and feedback."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ..errors import UserError
from ..files import write
from ..formats import results1
from ..intake.archives import Refused, in_zip
from ..lms.brightspace import Brightspace
from ..lms.canvas import Canvas
from ..lms.directory import Directory
from ..lms.moodle import Moodle
from ..lms.systems import PLAIN
from ..model.grade import TOTAL, ManualMark
from ..model.result import digest
from ..tables import number, read_limited, read_table
from .arrivals import Arrivals
from .attempts import Attempt
from .classroom import Classroom
from .entering import UNKNOWN, Entering
from .history import Change, Line, Standing, save_standing
from .own_files import OwnFiles
from .record import LEDGER, STATE, Damaged, Options, Record, now
from .rules import Rules, read_input
from .sheet import SHEET, Entry

LOST = "lost"  # an option of a ledger that was rebuilt


@dataclass(frozen=True)
class LastRun:
    """A student as the last run of format 1 left them."""

    old: results1.Student
    page: results1.Page
    row: dict[str, str]  # of grades.csv


def read_ledger(out: Path) -> results1.Ledger:
    try:
        return msgspec.json.decode((out / STATE / LEDGER).read_bytes(), type=results1.Ledger)
    except (FileNotFoundError, msgspec.MsgspecError) as error:
        raise Damaged(out, error) from None


def remembered(out: Path, ledger: results1.Ledger, replaced: Collection[str]) -> Options:
    """The ledger's options, but for those that this run replaces. It kept only their paths."""
    inputs = {}
    for name in ("roster", "extensions", "config"):
        if name in ledger.options and name not in replaced:
            path = (out / ledger.options[name]).resolve()
            if not path.is_file():
                raise UserError(f"The last run used --{name} {path}. Pass it again, or --forget.")
            inputs[name] = read_input(out, path, None)
    options = Options(
        lab=ledger.lab,
        questions=tuple(ledger.questions),
        column=ledger.options.get("column", ""),
        lost=LOST in ledger.options,
    )
    return replace(options, **inputs)


def migrate(record: Record, rules: Rules, ledger: results1.Ledger) -> None:
    out, rows = record.out, _grade_rows(record.out)
    shown = {
        id_: LastRun(old, page, dict(next(iter(rows.find([id_])), ())))
        for id_, old in ledger.students.items()
        if (page := results1.page(out, old))
    }
    write(record.folder / "format-1" / LEDGER, (record.folder / LEDGER).read_bytes())
    with record.transaction():
        files = {id_: old.file for id_, old in ledger.students.items()}
        record.save_files(files.items())
        room = Classroom(record, rules, _attempts(record, rules, ledger, shown))
        arrivals = Arrivals(room.attempts, record.storage, rules.release.settings.limits)
        arrivals.date_by_worksheet(list(room.members.values()))
        dated = [replace(a, given_days=None) if a.time else a for a in arrivals.attempts]
        record.save_attempts(dated)
        record.save_options(rules.options)
        maxima = room.maxima | _maxima(shown.values())
        marks = {(m.student, m.question): record.save_mark(m) for m in _marks(ledger, maxima, room)}
        for id_, student in shown.items():
            save_standing(record, id_, _standing(id_, student, marks, maxima, room))
        _keep_changes(record)
        OwnFiles(record).adopt(files.values())


def _attempts(
    record: Record, rules: Rules, ledger: results1.Ledger, shown: dict[str, LastRun]
) -> list[Attempt]:
    is_same = results1.graded_by(ledger, record.storage.release(rules.options.release))
    system, feedback_as = _feedback_names(record.out, shown)
    if rules.roster and isinstance(rules.roster.system, Brightspace):
        system = Brightspace.name
    attempts: list[Attempt] = []
    for id_, student in shown.items():
        kept = results1.kept(record.out, student.old, student.page)
        write(record.storage.format_1_result(id_), msgspec.json.encode(kept))
        days = number(student.row.get("late", ""))
        attempt = Attempt(
            id=len(attempts) + 1,
            student=id_,
            name=student.row.get("name", ""),
            system=system,
            source="format 1",
            added=now(),
            submission=student.old.answers.get(TOTAL) or f"unread{len(attempts)}",
            late=True if days is None and student.page.extra_data.penalty else None,
            feedback_as=feedback_as.get(id_, ""),
            given_days=None if days is None else int(days),
            graded_by=rules.release.digest if is_same else "an earlier release",
        )
        attempts.append(attempt)
    return attempts


def _maxima(students: Collection[LastRun]) -> dict[str, float]:
    """As they were in the last run, which may have had another release."""
    maxima = {test.name: test.max_score for student in students for test in student.page.tests}
    for student in students:
        if possible := number(student.row.get("possible", "")):
            return maxima | {TOTAL: possible}
    return maxima


def _feedback_names(out: Path, ids: Collection[str]) -> tuple[str, dict[str, str]]:
    """The system that feedback.zip was made for, and each student's name in it."""
    with suppress(Refused):
        entries = in_zip(out / "feedback.zip")
        for system in (Moodle(), Canvas()):
            if claims := system.claim(entries, ids):
                return system.name, {hand_in.student: entry.name for entry, hand_in in claims}
    return PLAIN.name, {}


def _marks(
    ledger: results1.Ledger, maxima: dict[str, float], room: Classroom
) -> Iterator[ManualMark]:
    if not (path := room.record.out / SHEET).exists():
        return
    sheet = Entering(room, {}).read(path)
    for entry in sheet.entries:
        if mark := _mark(entry, ledger, maxima, room):
            comment, reason = sheet.as_known(mark.comment), sheet.as_known(mark.reason)
            yield replace(mark, comment=comment, reason=reason)


def _mark(
    entry: Entry, ledger: results1.Ledger, maxima: dict[str, float], room: Classroom
) -> ManualMark | None:
    if entry.is_blank:
        return None
    old = ledger.students.get(entry.student, results1.Student(""))
    attempt = room.counting.get(entry.student)
    submission = attempt.submission if attempt else old.answers.get(TOTAL, "")
    answer = old.answers.get(entry.question, submission)
    if (marked := old.marked.get(entry.question)) and marked.answer != answer:
        as_it_was = f"{entry.points or 0:g}|{entry.comment}|{entry.reason}"
        if marked.row in (as_it_was, UNKNOWN):  # not edited since the answer changed
            answer, submission = marked.answer, UNKNOWN
    # Format 1 never read or corrected the `out of` column.
    stated = entry.out_of, maxima.get(entry.question), room.maxima.get(entry.question)
    fitting = (most for most in stated if most is not None and most >= (entry.points or 0))
    if (out_of := next(fitting, None)) is None:
        return None  # of a question long dropped, or a row that the run will object to
    return ManualMark(
        student=entry.student,
        question=entry.question,
        points=entry.points,
        out_of=out_of,
        answer=answer,
        submission=submission,
        marker=SHEET,
        comment=entry.comment,
        reason=entry.reason,
        source=f"{SHEET} ",
    )


def _standing(
    id_: str,
    student: LastRun,
    marks: dict[tuple[str, str], ManualMark],
    maxima: dict[str, float],
    room: Classroom,
) -> Standing:
    page, awaiting = student.page, student.page.extra_data.awaiting
    scores = {test.name: test.score for test in page.tests}
    attempt = room.counting.get(id_)
    submission = attempt.submission if attempt else ""
    lines = {}
    for name in dict.fromkeys([*scores, *awaiting, *room.maxima]):
        mark = marks.get((id_, name))
        is_override = name == TOTAL and mark is not None and mark.points is not None
        points = page.score if is_override else scores.get(name)
        lines[name] = Line(
            points=None if name in awaiting else points,
            out_of=maxima.get(name, 0),
            answer=student.old.answers.get(name, submission),
            mark=0,
        )
    is_final = page.score is not None and not awaiting
    return Standing(
        lines=lines,
        total=page.score,
        is_final=is_final,
        was_final=is_final,
        status=page.extra_data.status,
        days_late=attempt.given_days if attempt else None,
        penalty=page.extra_data.penalty,
        submission=submission,
        release=attempt.graded_by if attempt else "",
    )


def _keep_changes(record: Record) -> None:
    for row in reversed(_dicts(record.out / "changes.csv", "why")):
        change = Change(
            time=now(),
            student=row["student"],
            question=row.get("exercise", ""),
            before=number(row.get("before", "")),
            after=number(row.get("after", "")),
            total_before=None,
            total_after=None,
            cause=row["why"],
            is_move=True,
        )
        record.put("changes", change)


def _grade_rows(out: Path) -> Directory[tuple[tuple[str, str], ...]]:
    rows = Directory[tuple[tuple[str, str], ...]]()
    for row in _dicts(out / "grades.csv", "status"):
        rows.add(tuple(row.items()), row["student"])
    return rows


def _dicts(path: Path, needed: str) -> list[dict[str, str]]:
    """The rows of a view, or none if it is gone or is no longer one."""
    try:
        table = read_table(path, read_limited(path), lambda k, _: {"student", needed} <= {*k}, "")
    except (FileNotFoundError, UserError):
        return []
    return [{name.lower(): row[c] for c, name in enumerate(table.header)} for row in table.rows]


def rebuild_ledger(out: Path) -> None:
    """From the views, which say whose marks were stale. The options cannot be had."""
    rows = _dicts(out / "grades.csv", "status")
    files = {path.stem for path in out.glob("results/*.json")}
    students = {}
    for id_ in (row["student"] for row in rows):
        hashed = f"-{digest(id_)[:8]}"
        file = next((f for f in files if f.endswith(hashed)), id_) if id_ not in files else id_
        old = students[id_] = results1.Student(file)
        if cached := results1.cached(out, file):
            old.scores = {
                name: sum(part.points for part in answer.mark.parts if part.passed)
                for name, answer in cached.answers.items()
            }
            old.answers = {name: answer.digest for name, answer in cached.answers.items()}
            old.answers |= {name: answer.digest for name, answer in cached.written.items()}
            old.answers[TOTAL] = cached.files
        if page := results1.page(out, old):
            # Of the answers that await a TA, those with a mark have changed since it was given.
            scored = {TOTAL, *(test.name for test in page.tests)}
            stale = scored.intersection(page.extra_data.awaiting)
            old.marked = dict.fromkeys(stale, results1.Marked(UNKNOWN, UNKNOWN))
    ledger = results1.Ledger("", 1, students=students, options={LOST: "yes"})
    write(out / STATE / LEDGER, msgspec.json.encode(ledger))
