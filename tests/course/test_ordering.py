"""Attempts with no dates: an older download undoes nothing, and a doubt goes to the TA."""

import io
import os
import shutil
import zipfile

import pytest

from tests.support import ROOT, as_bytes, put
from tests.term import RIGHT, RULES, WRONG

MOODLE = "Al Ash_51_assignsubmission_file/a.ipynb"


def saved_on(day, files):
    """A zip whose entries bear this day of October."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name, (2026, 10, day, 9, 0, 0)), as_bytes(content))
    return buffer.getvalue()


@pytest.fixture
def work(term):
    """The older is worth 1, and the newer 3."""
    return as_bytes(term.notebook(WRONG)), as_bytes(term.notebook(RIGHT))


@pytest.mark.parametrize("kind", ["Moodle", "plain", "own zip"])
@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_the_times_in_a_zip_give_the_order(term, work, kind, order):
    for i in order:
        if kind == "own zip":
            download = term.file(f"{i}/al.zip", saved_on(4 + i, {"starter.ipynb": work[i]}))
        else:
            files = {MOODLE: work[i]} if kind == "Moodle" else {"al.ipynb": work[i], "bo.pdf": ""}
            download = term.file(f"{i}.zip", saved_on(4 + i, files))
        term.grade(download)
    assert list(term.finals().values()) == [3]


@pytest.mark.parametrize("newer", ["al.ipynb", "HW_al_attempt_2026-10-05-08-00-00_a.ipynb"])
def test_a_file_that_looks_older_is_held_until_the_ta_gives_the_order(term, work, newer):
    new = put(term.folder / "new", {newer: work[1]})
    term.grade(new, "--roster", term.file("r.csv", "student\nal"))
    old = put(term.folder / "old", {"al.ipynb": work[0]})
    os.utime(old / "al.ipynb", (1e9, 1e9))
    assert (
        "from old came last, but may be older than that from new"
        in term.grade(old).rows["al"]["status"]
    )
    assert term.rows("gradebook.csv") == []
    term.grade(new, "--latest")
    term.grade(old, "--latest")  # the order is known by now
    assert term.finals() == {"al": 3}


@pytest.mark.parametrize("resubmission", ["mail/al.ipynb", "again/al.ipynb", "again.zip"])
def test_a_resubmission_with_no_date_counts_and_is_listed(term, work, resubmission):
    first = term.zip("class.zip", {"al.ipynb": work[0], "bo.ipynb": work[0]})
    term.grade(first)
    if resubmission.endswith(".zip"):
        path = term.zip(resubmission, {"al.ipynb": work[1], "bo.ipynb": work[0]})
    else:
        path = term.file(resubmission, work[1])
    output = term.grade(path.parent if resubmission.startswith("again/") else path).output
    assert "Taken as the latest" in output
    term.grade(first)
    assert term.finals() == {"al": 3, "bo": 1}


def test_a_zip_that_was_downloaded_earlier_is_held_if_its_entries_say_nothing(term, work):
    old, new = (term.zip(f"{i}.zip", {"al.ipynb": work[i], "bo.pdf": ""}) for i in (0, 1))
    os.utime(old, (1e9, 1e9))
    term.grade(new)
    assert "may be older" in term.grade(old).rows["al"]["status"]


def test_an_emailed_file_follows_an_lms_attempt(term, work):
    roster = term.file("r.csv", "Student,ID,SIS Login ID,Section\nAl Ash,101,al,A")
    term.grade(term.zip("canvas.zip", {"ashal_101_900_a.ipynb": work[0]}), "--roster", roster)
    term.grade(term.file("al.ipynb", work[1]))
    assert list(term.finals().values()) == [3]


def test_an_lms_attempt_does_not_displace_an_emailed_one_by_coming_last(term, work):
    roster = term.file("r.csv", "Student,ID,SIS Login ID,Section\nAl Ash,101,al,A")
    term.grade(term.file("al.ipynb", work[1]), "--roster", roster)
    download = term.zip("canvas.zip", {"ashal_101_900_a.ipynb": work[0]})
    assert "may be older" in term.grade(download).output
    assert term.finals() == {}


def test_a_file_that_is_replaced_where_it_lies_counts_unless_it_is_older(term, work):
    term.grade(term.file("class/al.ipynb", work[0]).parent)
    assert "Taken as the latest" in term.grade(term.file("class/al.ipynb", work[1])).output
    assert term.finals() == {"al": 3}
    older = term.file("class/al.ipynb", term.notebook(WRONG, first="draft = 1"))
    os.utime(older, (1e9, 1e9))
    term.grade(older.parent)
    assert term.finals() == {}
    term.run("choose", "al", 2)
    assert term.finals() == {"al": 3}


def test_a_download_is_older_if_it_holds_an_attempt_that_has_been_replaced(term, work):
    term.grade(term.file("class/bo.ipynb", work[0]).parent)
    term.grade(put(term.folder / "class", {"al.ipynb": work[1], "bo.ipynb": work[1]}))
    old = {"al.ipynb": work[0], "bo.ipynb": work[0]}
    for download in (term.file("zipped again.zip", saved_on(30, old)), term.folder / "class"):
        put(term.folder / "class", old)
        term.grade(download)
        assert term.finals() == {"al": 3, "bo": 3}


def test_the_worksheets_time_goes_to_the_later_of_two_downloads(term, work):
    zips = [term.file(f"{i}.zip", saved_on(4 + i, {MOODLE: work[i]})) for i in (1, 0)]
    sheet = "Identifier,Full name,Grade,Maximum Grade,Last modified (submission)\n"
    sheet = term.file("w.csv", f"{sheet}Participant 51,Al Ash,,5,2026-10-06 09:00")
    term.grade(*zips, "--roster", sheet, "--config", term.file("rules.toml", RULES))
    assert term.finals() == {"51": 2.7}


@pytest.mark.parametrize("second", [0, 1], ids=["older", "newer"])
def test_a_download_with_a_worksheet_displaces_an_undated_one_only_if_newer(term, work, second):
    zips = [term.file(f"{i}.zip", saved_on(4 + i, {MOODLE: work[i]})) for i in (0, 1)]
    term.grade(zips[1 - second])
    sheet = "Identifier,Full name,Grade,Maximum Grade,Last modified (submission)\n"
    sheet = term.file("w.csv", f"{sheet}Participant 51,Al Ash,,5,2026-10-0{4 + second} 09:00")
    term.grade(zips[second], "--roster", sheet)
    assert term.finals() == {"51": 3}


def test_a_record_that_kept_no_origins_keeps_its_order_and_gains_them(term, work):
    shutil.copytree(ROOT / "tests/formats/2/results", term.out)
    term.release = next(term.out.glob(".svmlab/releases/*"))
    before = term.grade().rows
    after = term.grade(term.file("elsewhere/al.ipynb", work[0])).rows
    assert after.pop("al") != before["al"]
    assert after == {student: row for student, row in before.items() if student != "al"}


def test_an_earlier_zip_is_held_even_where_the_later_one_lay(term, work):
    term.grade(term.zip("class.zip", {"al.ipynb": work[1], "bo.pdf": ""}))
    restored = term.zip("class.zip", {"al.ipynb": work[0], "bo.pdf": ""})
    os.utime(restored, (1e9, 1e9))
    assert "may be older" in term.grade(restored).rows["al"]["status"]


def test_an_upload_follows_a_text_entry_in_the_same_lms_and_is_listed(term, work):
    term.grade(term.zip("canvas.zip", {"ashal_101_text.html": "<p>It will follow.</p>"}))
    graded = term.grade(term.zip("canvas.zip", {"ashal_101_900_a.ipynb": work[1]}))
    assert "Taken as the latest" in graded.output
    assert term.finals() == {"101": 3}


def test_a_file_replaced_in_the_class_folder_follows_one_that_was_emailed_meanwhile(term, work):
    folder = put(term.folder / "class", {"al.ipynb": work[0], "bo.ipynb": work[0]})
    term.grade(folder)
    draft = term.notebook(WRONG, first="draft = 1")
    term.grade(put(term.folder / "mail", {"al.ipynb": draft, "bo.ipynb": work[1]}))
    term.grade(put(folder, {"al.ipynb": work[1]}))
    assert term.finals() == {"al": 3, "bo": 3}
    term.run("remove", "al", 2)
    assert term.finals() == {"al": 3, "bo": 3}
