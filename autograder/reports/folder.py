"""Write the results folder. All of it but marks.csv can be made again from the submissions."""

import json
import statistics
from pathlib import Path
from typing import Any

from ..course.classroom import Classroom
from ..course.sheet import TOTAL, add_rows
from ..course.student import Student
from ..course.tables import to_csv
from ..files import write, zipped
from ..grading.result import MISSING, REVIEW
from ..stored import Release
from ..templating import render
from . import changes, results_json
from .statistics import difficulties, distribution, groups

MOST_ON_A_PAGE = 1000  # written answers; a browser slows down beyond this


def write_reports(room: Classroom, out: Path) -> None:
    moved = changes.record_changes(room)
    if moved:
        write(out / "changes.csv", to_csv([changes.HEADER, *moved]))
        people = len({row[0] for row in moved})
        room.notices.append(f"The marks of {people} student(s) moved: see changes.csv.")
    write(out / "grades.csv", _grades(room))
    _write_gradebook(room, out)
    _write_students(room, out)
    _write_marking(room, out)
    write(out / "report.html", _report(room))
    room.ledger.save(out)


def _grades(room: Classroom) -> str:
    release = room.release
    rows: list[list[object]] = [["student", "status", "total", "possible", *release.points]]
    rows[0] += ["awaiting", "raw", "late", "penalty", "name"]
    for s in room.students:
        marks = [s.total, release.possible, *map(s.scores.get, release.points)]
        penalty = None if s.raw is None else s.penalty
        rows.append([s.id, s.status, *marks, len(s.awaiting), s.raw, s.days_late, penalty, s.name])
    return to_csv(rows)


def _write_gradebook(room: Classroom, out: Path) -> None:
    path, book = out / "gradebook.csv", room.gradebook
    if not book:
        path.unlink(missing_ok=True)  # an earlier one would hold stale marks
        return
    write(path, book.text(room.students))
    included = len(book.entries(room.students))
    waiting = sum(bool(s.raw is not None and s.awaiting) for s in room.students)
    room.notices.append(
        f"gradebook.csv has {included} of {len(book.roster.people)} students, as “{book.heading}”"
        + f", scaled from {book.possible:g} to {book.maximum:g}" * (book.maximum != book.possible)
        + "."
        + f" {waiting} are held back until their answers are marked." * bool(waiting)
    )


def _write_students(room: Classroom, out: Path) -> None:
    present = {s.id: s for s in room.students if s.submission}
    for student in present.values():
        results = json.dumps(_results(room.release, student), allow_nan=False)
        write(out / "results" / f"{student.file}.json", results)
        page = render("feedback.html", release=room.release, student=student)
        write(out / "feedback" / f"{student.file}.html", page)
    for id_, record in room.ledger.students.items():
        if id_ not in present:
            (out / "results" / f"{record.file}.json").unlink(missing_ok=True)
            (out / "feedback" / f"{record.file}.html").unlink(missing_ok=True)
    pages = [
        (s.submission.feedback_as, out / "feedback" / f"{s.file}.html")
        for s in room.students
        if s.submission and s.submission.feedback_as
    ]
    if pages:
        write(out / "feedback.zip", zipped((name, path.read_bytes()) for name, path in pages))
    else:
        (out / "feedback.zip").unlink(missing_ok=True)


def _results(release: Release, student: Student) -> dict[str, Any]:
    result, tests = student.result, []
    for name, score in student.scores.items():
        entry = student.entries.get(name)
        remark = f"From your TA: {entry.reason} {entry.comment}".strip() if entry else ""
        if name in result.answers:
            tests.append(results_json.answer_entry(result.answers[name], score, remark))
        elif score is not None:
            tests.append(results_json.entry(name, score, release.points[name], remark))
    extra = {key: getattr(student, key) for key in ("status", "awaiting", "raw", "penalty")}
    return results_json.document(result, tests, student.total) | {"extra_data": extra}


def _write_marking(room: Classroom, out: Path) -> None:
    release, sheet = room.release, out / "marks.csv"
    rows: list[dict[str, object]] = []
    for name, points in (release.points | {TOTAL: release.possible}).items():
        for student in room.students:
            offered = room.ledger.students[student.id].offered
            if _needs_row(student, name) and not (name in offered and sheet.exists()):
                offered += [name] * (name not in offered)
                rows.append(
                    {
                        "student": student.id,
                        "name": student.name,
                        "question": name,
                        "out of": points,
                    }
                )
    add_rows(sheet, rows)
    if release.written:
        answers = {
            w.name: sorted(
                (
                    s
                    for s in room.students
                    if (a := s.result.written.get(w.name)) and (a.text or a.lost)
                ),
                key=lambda s: w.name not in s.awaiting,
            )
            for w in release.written
        }
        write(
            out / "written.html",
            render("written.html", release=release, answers=answers, most=MOST_ON_A_PAGE),
        )


def _needs_row(student: Student, name: str) -> bool:
    if name in student.entries:
        return False
    if name == TOTAL:
        return student.result.status == REVIEW
    return name in student.scores and student.scores[name] is None


def _report(room: Classroom) -> str:
    release, students = room.release, room.students
    totals = [s.total for s in students if s.total is not None]
    mistakes, unnamed = groups(students)
    return render(
        "report.html",
        room=room,
        release=release,
        flagged=[s for s in students if s.attention],
        missing=[s for s in students if s.status == MISSING],
        awaiting=sum(len(s.awaiting) for s in students),
        totals=totals,
        median=statistics.median(totals or [0]),
        counts=distribution(totals, release.possible),
        difficulties=difficulties(release, students),
        mistakes=mistakes,
        unnamed=unnamed,
    )
