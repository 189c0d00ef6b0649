"""Downloads add up, and the record needs none of them again."""

import shutil
from itertools import permutations

import pytest

from tests.support import put, zip_of
from tests.term import NAME, RULES, WHY, WRONG

OLDER_AND_NEWER = {
    "Canvas": ("al_101_9001_a.ipynb", "al_101_10002_a-1.ipynb"),
    "Blackboard": (
        "HW_al_attempt_2026-10-04-09-00-00_a.ipynb",
        "HW_al_attempt_2026-10-05-08-00-00_a.ipynb",
    ),
    "Brightspace": (
        "7-88 - Al Ash - Oct 5, 2026 1130 AM/a.ipynb",
        "7-88 - Al Ash - Oct 5, 2026 105 PM/a.ipynb",
    ),
}


@pytest.mark.parametrize("late", ["cy.ipynb", "cy/starter.ipynb"])
def test_a_late_zip_is_added_to_the_class(term, late):
    whole = term.zip("all.zip", {"al.ipynb": term.notebook(), "bo.ipynb": term.notebook(WRONG)})
    term.grade(whole, "--roster", term.file("r.csv", "student\nal\nbo\ncy"))
    feedback = term.text("feedback/bo.html")
    whole.unlink()
    assert "Ran 1 " in term.grade(term.zip("late.zip", {late: term.notebook()})).output
    assert term.finals() == {"al": 3, "bo": 1, "cy": 3}
    assert term.text("feedback/bo.html") == feedback
    assert len(term.rows("gradebook.csv")) == 3


@pytest.mark.parametrize("names", OLDER_AND_NEWER.values(), ids=OLDER_AND_NEWER)
def test_the_latest_attempt_counts_in_whatever_order_the_downloads_come(term, names):
    older = term.zip("older.zip", {names[0]: term.notebook(WRONG)})
    newer = term.zip("newer.zip", {names[1]: term.notebook()})
    for order in permutations([older, newer]):
        for runs in ([order], [order[:1], order[1:], order[:1]]):
            shutil.rmtree(term.out, ignore_errors=True)
            for downloads in runs:
                term.grade(*downloads)
            assert list(term.finals().values()) == [3]


@pytest.mark.parametrize("name", ["al.ipynb", "Al Ash_51_assignsubmission_file/a.ipynb"])
def test_without_times_a_download_that_was_seen_before_undoes_nothing(term, name):
    rest = {name.replace("al", "bo").replace("Al Ash_51", "Bo_52"): term.notebook()}
    older = term.zip("older.zip", {name: term.notebook(WRONG)} | rest)
    term.grade(older)
    newer = term.zip("newer.zip", {name: term.notebook()} | rest)
    assert "nothing says when it came" in term.grade(newer).output
    assert "the one from newer.zip" in term.grade(older).output
    assert list(term.finals().values()) == [3, 3]


def test_choosing_and_removing(term):
    first = term.zip("1.zip", {"al_101_9001_a.ipynb": term.notebook(why="First")})
    term.grade(first)
    term.mark("101", WHY, 2)
    term.grade(term.zip("2.zip", {"al_101_9002_a.ipynb": term.notebook(WRONG, why="Second")}))
    term.mark("101", WHY, 0.5)
    term.grade()
    assert term.finals() == {"101": 1.5}

    term.run("choose", "al", 1)  # and the mark that it had comes back with it
    assert term.finals() == {"101": 5}
    third = term.zip("3.zip", {"al_101_9003_a.ipynb": term.notebook()})
    assert "after one was chosen" in term.grade(third).rows["101"]["status"]
    term.run("remove", "101", 3)
    term.grade(third)
    assert term.finals() == {"101": 5}
    assert "has 3 attempt(s)" in term.svmlab("choose", term.out, "101", 4, code=1)

    assert term.run("remove", "101").rows == term.grade(first).rows == {}
    assert not list(term.out.glob("feedback/*"))
    term.run("choose", "101", 2)
    assert term.finals() == {"101": 1.5}
    history = term.svmlab("history", term.out, "101")
    for words in ("2. from 2.zip", "COUNTS, as chosen", "removed", "2 of 2, by", "total 1.5 to 5"):
        assert words in history


def test_taking_the_extra_notebook_out_of_an_unzipped_download_settles_it(term):
    files = {"al_101_9001_a.ipynb": term.notebook(), "al_101_9002_b.ipynb": term.notebook(WRONG)}
    download = term.zip("d.zip", files)
    assert term.grade(download).rows["101"]["status"].startswith("needs review")
    files.popitem()
    for again in (put(term.folder / "unzipped", files), download):
        term.grade(again)
        assert term.finals() == {"101": 3}


def test_one_of_two_notebooks_can_be_chosen(term):
    both = {"a.ipynb": term.notebook(WRONG), "old/b.ipynb": term.notebook()}
    download = term.zip("d.zip", {"al_101_9001_work.zip": zip_of(both)})
    term.grade(download)
    choose = "choose", term.out, "101", 1, "--notebook"
    assert "work.zip/a.ipynb, work.zip/old/b.ipynb" in term.svmlab(*choose, "c.ipynb", code=1)
    term.svmlab(*choose, "b.ipynb")
    term.grade(download)
    assert term.finals() == {"101": 3}


def test_an_emailed_file_joins_the_same_persons_attempts(term):
    roster = term.file("r.csv", "Student,ID,SIS Login ID,Section\nAl Ash,101,aash,A")
    term.grade(term.zip("d.zip", {"ashal_101_9001_a.ipynb": "{"}), "--roster", roster)
    term.grade(term.file("aash.ipynb", term.notebook()))
    assert term.finals() == {"101": 3}
    assert term.rows("gradebook.csv")[1]["starter"] == "3.00"
    assert list(term.run("remove", "aash").rows) == ["101"]


def test_a_student_known_only_by_an_emailed_file_is_uploaded_under_the_lms_id(term):
    roster = term.file("r.csv", "Student,ID,SIS Login ID,Section\nAl Ash,101,aash,A")
    term.grade(term.file("aash.ipynb", term.notebook()), "--roster", roster)
    row = term.rows("gradebook.csv")[1]
    assert (row["ID"], row["starter"]) == ("101", "3.00")


def test_a_grade_that_moves_is_listed_though_the_students_id_changes_with_it(term):
    roster = term.file("r.csv", "Student,ID,SIS Login ID,Section\nAl Ash,101,aash,A")
    term.grade(term.zip("d.zip", {"ashal_101_9001_a.ipynb": term.notebook()}), "--roster", roster)
    term.grade(term.file("aash.ipynb", term.notebook(WRONG)))
    term.run("choose", "101", 1)
    term.run("remove", "101", 1)
    last = term.rows("changes.csv")[0]
    assert (last["student"], last["total before"], last["total after"]) == ("aash", "3", "1")


def test_a_regrade_needs_no_download_roster_or_config(term):
    download = term.zip("d.zip", {"HW_al_attempt_2026-10-06-09-00-00_a.ipynb": term.notebook()})
    roster, rules = term.file("r.csv", "student\nal"), term.file("rules.toml", RULES)
    term.grade(download, "--roster", roster, "--config", rules)
    for path in (download, roster, rules):
        path.unlink()
    term.out = term.out.rename(term.folder / "moved")
    term.revise(drop=[NAME])
    assert "Ran 1 " in term.grade().output
    assert term.rows("gradebook.csv") == [{"student": "al", "starter": "0.90"}]


def test_damaged_files_on_record_are_a_fault_until_the_download_comes_again(term):
    download = term.file("al.ipynb", term.notebook())
    term.grade(download)
    next(term.out.glob(".svmlab/submissions/*")).write_bytes(b"PK")
    shutil.rmtree(term.out / ".svmlab/cache")
    output = term.svmlab("grade", term.release, "--out", term.out, code=3)
    assert "pass its download again" in output
    assert term.finals() == {}
    term.grade(download)
    assert term.finals() == {"al": 3}


@pytest.mark.parametrize("options", [["--lms", "plain"], []], ids=["said", "seen"])
def test_a_plain_class_that_looks_like_canvas_stays_plain(term, options):
    names = ["al_2027_101_hw"] if options else ["al_2027_101_hw", "bo_2027_101_hw"]
    folder = put(term.folder / "class", {f"{name}.ipynb": term.notebook() for name in names})
    term.grade(folder, *options)
    term.grade(folder)
    assert list(term.grade(term.file("cy_2027_102_hw.ipynb", "")).rows) == [
        *names,
        "cy_2027_102_hw",
    ]
    for source in ([term.release, folder], [term.out]) if options else ():
        assert "al_2027_101_hw, functional_margins: 2 of 2" in term.svmlab(
            "explain", *source, names[0], NAME
        )
