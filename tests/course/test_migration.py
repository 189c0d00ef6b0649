"""A results folder of format 1 becomes a record, whole.

In the sample, 1 is a day late, 2 changed a marked answer, 3 sent a PDF, 4 has an override, 5 was
marked but left out of the last download, and 6 has a total for handing in nothing.
"""

import shutil
import zipfile

import pytest

from tests.support import ROOT, Released, put
from tests.term import CHOICE, WHY, Term

FINALS = {"1": 2.7, "3": 4, "4": 2.5, "6": 2.5}


@pytest.fixture
def old(tmp_path):
    folder = shutil.copytree(ROOT / "tests/formats/1/term", tmp_path / "term")
    term = Term(Released(folder / "release.zip"), folder)
    term.out = folder / "results"
    return term


def views(term):
    marks = {key: (row["mark"], row["comment"], row["reason"]) for key, row in term.sheet().items()}
    returned = zipfile.ZipFile(term.out / "feedback.zip").namelist()
    return term.rows("grades.csv"), term.rows("gradebook.csv"), marks, returned


@pytest.mark.parametrize("has_cache", [True, False])
def test_nothing_changes_with_or_without_the_download(old, has_cache):
    if not has_cache:
        shutil.rmtree(old.out / ".svmlab/results")
    before = views(old)
    assert "format 1" in old.svmlab("history", old.out, "1", code=1)
    for downloads in ([], [old.folder / "download.zip"], []):
        assert "moved" not in old.grade(*downloads).output
        assert views(old) == before
        assert old.finals() == FINALS
        for words in ("Très bien", "Which side should each point be on?", "1 day late"):
            assert words in old.text("feedback/1.html")


def test_a_late_only_download_loses_nobody_and_finds_the_absent_students_mark(old):
    old.grade(old.folder / "ed.zip")
    assert old.finals() == FINALS | {"5": 4.5}
    assert "Because" in old.text("feedback/1.html")
    assert "has changed" in old.sheet()["2", WHY]["to check"]


def test_a_stale_mark_that_was_edited_before_the_upgrade_counts(old):
    old.mark("2", WHY, 2)
    old.grade(old.folder / "download.zip")
    assert old.finals() == FINALS | {"2": 5}


def test_under_another_release_those_without_files_are_held(old):
    old.revise(drop=[CHOICE])
    assert "pass its download again" in old.grade().rows["1"]["status"]
    assert old.finals() == {}
    old.grade(old.folder / "download.zip")
    assert old.finals() == {"1": 1.8, "4": 1.5}  # and the two totals were out of 5


def test_an_option_whose_file_is_gone_is_asked_for(old):
    rules = (old.folder / "rules.toml").rename(old.folder / "elsewhere.toml")
    assert "Pass it again, or --forget" in old.refusal()
    old.grade("--config", rules)
    assert old.finals() == FINALS


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_damaged_ledger_makes_nothing_final(old, is_deleted):
    put(old.out, {".svmlab/ledger.json": '{"lab": "sta'})
    if is_deleted:
        (old.out / ".svmlab/ledger.json").unlink()
    download = old.folder / "download.zip"
    assert "svmlab recover" in old.refusal(download)
    old.svmlab("recover", old.out)
    assert "could not be recovered" in old.refusal(download)
    options = "--config", old.folder / "rules.toml", "--roster", old.folder / "worksheet.csv"
    old.grade(download, *options, "--forget")
    assert old.finals() == FINALS
