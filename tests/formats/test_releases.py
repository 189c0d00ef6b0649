"""Stored releases of every format give the marks that they always gave."""

import json
import shutil
from dataclasses import replace

import pytest

from autograder.errors import UserError
from autograder.formats.releases import from_files, open_release, to_files
from autograder.kit.judge import verdict
from autograder.kit.outcomes import Returned
from tests.support import ROOT, rows_of, svmlab

KEPT = ROOT / "tests" / "formats"


@pytest.mark.parametrize(
    ("sample", "totals"), [("1", ["4.5", "1"]), ("1-judges", ["17.5", "8"])], ids=str
)
def test_a_release_and_results_of_format_1_still_open(tmp_path, sample, totals):
    kept = shutil.copytree(KEPT / sample, tmp_path / "kept")
    before = rows_of(kept / "results" / "grades.csv")
    output = svmlab("grade", kept / "release", kept / "class", "--out", kept / "results")
    assert rows_of(kept / "results" / "grades.csv") == before
    assert [row["total"] for row in before] == totals
    assert "moved" not in output


@pytest.mark.parametrize(("sample", "totals"), [("2-variants", ["6", "4"]), ("3", ["3", "1"])])
def test_a_release_with_variants_still_gives_each_student_their_marks(tmp_path, sample, totals):
    """Both students have the answers of the first one's variant."""
    svmlab("grade", KEPT / sample / "release", KEPT / sample / "class", "--out", tmp_path)
    before = rows_of(KEPT / sample / "grades.csv")
    assert rows_of(tmp_path / "grades.csv") == before
    assert [row["total"] for row in before] == totals


def test_a_judge_runs_against_the_kit_that_its_release_carries():
    release = open_release(KEPT / "1-judges" / "release")
    changed = release.kit["svmkit/compare.py"].replace(b"should be made of numbers", b"is odd")
    other = from_files(to_files(replace(release, kit=release.kit | {"svmkit/compare.py": changed})))

    def message(release):
        question = release.exercises[0]
        return verdict(question, question.cases[0], Returned("?")).message

    assert "should be made of numbers" in message(release)
    assert "is odd" in message(other)


def test_a_release_is_stored_whole(starter):
    exercise = starter.release.exercises[0]
    other = replace(exercise, cases=exercise.cases[::-1])
    stored = to_files(replace(starter.release, variants={"7": (other,)}, dropped=("gone",)))
    release = from_files(stored)
    assert to_files(release) == stored
    assert release.dropped == ("gone",)
    assert release.variant("7").exercises[0].cases[0].b == exercise.cases[-1].b
    assert release.variant("7").exercises[1] is release.exercises[1]


def test_a_newer_format_is_refused_by_name():
    with pytest.raises(UserError, match=r"format 99\. Upgrade svmlab"):
        from_files({"release.json": json.dumps({"format": 99}).encode()})
