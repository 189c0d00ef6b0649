"""The record: its format, damage and recovery, other people's files, and two writers at once."""

import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from autograder.course.classroom import Classroom
from autograder.course.locks import running
from autograder.course.record import Record
from autograder.model.grade import ManualMark
from autograder.reports.folder import update
from tests.support import ROOT, put, rows_of, run
from tests.term import RULES, WHY

RECORD, BACKUP = ".svmlab/record.sqlite", ".svmlab/backup.sqlite"
DAMAGE = {
    "deleted": lambda path: path.unlink(),
    "emptied": lambda path: path.write_bytes(b""),
    "overwritten": lambda path: path.write_bytes(b"not a database" * 99),
    "garbled": lambda path: path.write_bytes(path.read_bytes().replace(b"TABLE", b"\xff" * 5)),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:20_000]),
    "zeroed": lambda path: path.write_bytes(
        path.read_bytes()[:8192].ljust(path.stat().st_size, b"\0")
    ),
}
FINALS = {"al": 4.5, "cy": 4}


def give(record, student, points):
    subject = Classroom.load(record).student(student).grade.scores[WHY].subject
    about = {"answer": subject.answer, "submission": subject.submission, "out_of": subject.out_of}
    record.save_mark(
        ManualMark(student=student, question=WHY, points=points, marker="Kim", **about)
    )


@pytest.fixture
def marked(term):
    """al is a day late, bo's mark is stale, and cy's was saved after the last backup."""
    files = {
        "HW_al_attempt_2026-10-06-09-00-00_a.ipynb": term.notebook(why="al"),
        "HW_bo_attempt_2026-10-04-09-00-00_a.ipynb": term.notebook(why="bo"),
        "HW_cy_attempt_2026-10-04-09-00-00_a.ipynb": term.notebook(why="cy"),
    }
    term.grade(term.zip("1.zip", files), "--config", term.file("rules.toml", RULES))
    term.mark("al", WHY, 2)
    term.mark("bo", WHY, 2)
    again = {"HW_bo_attempt_2026-10-05-09-00-00_a.ipynb": term.notebook(why="Second thoughts")}
    term.grade(term.zip("2.zip", again))
    with Record.open(term.out) as record:
        give(record, "cy", 1)
    return term


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_record_is_refused_and_recovered_whole(marked, damage):
    assert "not damaged" in marked.svmlab("recover", marked.out, code=1)
    damage(marked.out / RECORD)
    before = marked.text("grades.csv")
    assert "svmlab recover" in marked.refusal(marked.folder / "1.zip")
    assert marked.text("grades.csv") == before
    assert "all 3 manual mark(s)" in marked.run("recover").output
    assert marked.finals() == FINALS
    marked.grade()
    assert marked.finals() == FINALS


def test_without_the_backup_the_marks_return_and_the_options_are_asked_for(marked):
    for name in (RECORD, BACKUP):
        DAMAGE["overwritten"](marked.out / name)
    marked.run("recover")
    downloads = marked.folder / "1.zip", marked.folder / "2.zip"
    assert "could not be recovered" in marked.refusal(*downloads)
    marked.grade(*downloads, "--config", marked.folder / "rules.toml", "--forget")
    assert marked.finals() == FINALS


def test_deleting_the_whole_record_makes_nothing_final(marked):
    shutil.rmtree(marked.out / ".svmlab")
    downloads = marked.folder / "1.zip", marked.folder / "2.zip"
    assert "not as svmlab left it" in marked.refusal(*downloads)
    sheet, marked.out = marked.text("marks.csv"), marked.folder / "afresh"
    put(marked.out, {"marks.csv": sheet})
    marked.grade(*downloads, "--config", marked.folder / "rules.toml")
    assert marked.finals() == {"al": 4.5}


def test_a_newer_format_and_another_lab_are_refused(marked, margins):
    output = marked.svmlab("grade", margins.folder, "--out", marked.out, code=1)
    assert "holds the results of starter" in output
    with closing(sqlite3.connect(marked.out / RECORD)) as db:
        db.execute("PRAGMA user_version = 3")
    assert "has format 3" in marked.refusal()


@pytest.mark.parametrize(
    "name", ["grades.csv", "gradebook.csv", "feedback.zip", "results/101.json"]
)
def test_a_file_that_svmlab_did_not_write_is_never_overwritten(term, name):
    term.out = put(term.folder, {name: "mine"})
    download = term.zip("d.zip", {"al_101_9001_a.ipynb": term.notebook()})
    assert name in term.refusal(download, "--roster", term.file("r.csv", "id\n101"))
    assert (term.out / name).read_text() == "mine"
    assert not (term.out / ".svmlab").exists()


def test_files_that_svmlab_has_no_need_of_are_left_alone(term):
    mine = dict.fromkeys(["gradebook.csv", "feedback.zip", "results/notes.json"], "student\nal")
    term.out = put(term.folder, mine)
    term.grade(term.file("al.ipynb", term.notebook()))
    assert "Rename your --roster" in term.refusal("--roster", term.out / "gradebook.csv")
    term.run("remove", "al")
    assert {name: (term.out / name).read_text() for name in mine} == mine


def test_a_view_that_the_ta_has_edited_is_theirs(marked):
    put(marked.out, {"grades.csv": "my notes"})
    assert "grades.csv" in marked.refusal()
    (marked.out / "grades.csv").rename(marked.out / "notes.csv")
    marked.grade()
    assert marked.finals() == FINALS


def test_marking_goes_on_during_a_run_and_rewrites_only_that_student(marked):
    marked.grade()
    written = {path: path.stat().st_mtime_ns for path in marked.out.glob("feedback/*")}
    with running(marked.out), Record.open(marked.out) as record:
        assert "Another svmlab" in marked.refusal()
        room = Classroom.load(record)
        give(record, "bo", 0.5)
        update(record)
        assert room.is_current()
    assert marked.finals() == FINALS | {"bo": 3.5}
    assert [p.stem for p, time in written.items() if p.stat().st_mtime_ns != time] == ["bo"]


def test_views_are_written_with_nothing_that_needs_linux(marked):
    script = """
import sys, pathlib
sys.modules.update(dict.fromkeys(["fcntl", "resource", "autograder.runner", "autograder.grading"]))
from autograder.commands import record
from autograder.reports.folder import Record, update
update(Record.open(pathlib.Path(sys.argv[1])))
record.late(pathlib.Path(sys.argv[1]), "al", "0", None)
"""
    run(sys.executable, "-c", script, marked.out)
    assert marked.finals() == FINALS | {"al": 5}


def test_results_of_format_2_still_open(term):
    kept = shutil.copytree(ROOT / "tests/formats/2/results", term.out)
    before = [rows_of(kept / name) for name in ("grades.csv", "gradebook.csv", "changes.csv")]
    term.release = next(kept.glob(".svmlab/releases/*"))
    assert "moved" not in term.grade().output
    assert [rows_of(kept / n) for n in ("grades.csv", "gradebook.csv", "changes.csv")] == before
    assert term.finals() == {"al": 4.05, "cy": 2}
