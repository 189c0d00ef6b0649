"""A run's work follows what has changed. test_term.py checks that no view goes stale for it."""

import zipfile
from unittest.mock import patch

from autograder.course import classroom
from autograder.course.storage import Storage
from tests.term import WHY, WRONG


def test_only_the_changed_students_results_are_read_and_a_damaged_one_is_graded_again(term):
    files = {f"s_{i}_900{i}_a.ipynb": term.notebook(why=f"Text {i}") for i in range(1, 4)}
    term.grade(term.zip("d.zip", files))
    term.mark("2", WHY, 1)
    with (
        patch.object(Storage, "result", autospec=True, side_effect=Storage.result) as read,
        patch.object(classroom, "final_grade", side_effect=classroom.final_grade) as worked_out,
        patch("autograder.reports.similarity.views._listed", return_value=[]),
    ):
        term.grade(term.file("s_4_9004_a.ipynb", term.notebook(WRONG)))
    assert {call.args[1].student for call in read.call_args_list} == {"2", "4"}
    assert worked_out.call_count == 2
    upload = zipfile.ZipFile(term.out / "feedback.zip")
    totals = ["3 of 5 so far", "4 of 5", "3 of 5 so far", "1 of 5"]
    for name, total in zip(upload.namelist(), totals, strict=True):
        assert total in upload.read(name).decode()

    before = term.text("grades.csv")
    next(term.out.glob(".svmlab/cache/*/*.json")).write_bytes(b"{")
    for memo in term.out.glob(".svmlab/cache/*/*.msgpack"):
        memo.write_bytes(memo.read_bytes().replace(b"\x40\x00", b"\x40\x08"))  # each 2.0 is 3.0
    assert "Ran 1 " in term.grade().output
    assert term.text("grades.csv") == before


def test_a_mark_that_comes_with_a_late_file_counts_for_a_student_who_was_worked_out_ahead(term):
    term.grade(term.file("al.ipynb", term.notebook(why="So")))
    term.mark("al", "why_scale", 1.5)
    term.grade(term.file("bo.ipynb", term.notebook()))
    assert term.finals() == {"al": 4.5, "bo": 3}
