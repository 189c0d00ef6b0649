from unittest.mock import patch

import pytest
from bs4 import BeautifulSoup

from autograder.reports.similarity import views
from autograder.reports.similarity.profiles import Profiler
from tests.support import put
from tests.term import NAME, RIGHT, WHY

BUGGY = f"""\
def {NAME}(X, y, w, b):
    # go thru evry point and multply </pre><script>alert(1)</script>
    margs = []
    for k in range(len(X)):
        margs.append(y[k] * np.dot(X[k], w) + b)
    return np.array(margs)"""
ESSAY = "When you dubble w the line stays were it was, <svg onload=alert(1)> but all grow."
OWN = ["Both grow alike.", "The plane does not move.", "Scaling changes only the scores."]


@pytest.fixture
def download(term):
    files = {f"{id_}.ipynb": term.notebook(RIGHT, why) for id_, why in zip("abc", OWN, strict=True)}
    files |= {f"{id_}.ipynb": term.notebook(RIGHT, f"![]({id_}.png)") for id_ in "de"}
    files["x.ipynb"] = term.notebook(BUGGY, ESSAY)
    files["y.ipynb"] = term.notebook(BUGGY.replace("X[k]", "X[k ]"), ESSAY)
    return put(term.folder / "class", files | {"z.pdf": b"%PDF"})


def pairs(term):
    return [(row["student"], row["other"], row["evidence"]) for row in term.rows("similar.csv")]


def test_a_copy_is_shown_to_the_ta_alone(term, download):
    term.grade(download)
    assert term.text("similar.csv").startswith("student,other,")
    assert pairs(term)[0] == ("x", "y", "moderate")
    for row in term.rows("similar.csv")[1:]:
        assert row["evidence"] == "weak" and "wording" not in row["reasons"]
    reasons = term.rows("similar.csv")[0]["reasons"]
    assert f"The same code in {NAME}" in reasons and f"The same wording in {WHY}" in reasons

    page = BeautifulSoup(term.text("similar.html"), "html.parser")
    assert not page.select("script, svg")
    for side in page.select_one(".pair").select("pre"):
        assert "dubble" in side.select_one(".rare").text and "<svg onload" in side.text
    assert 'similar.html">Similar submissions</a>: 1 pair is' in term.text("report.html")
    for theirs in ("feedback/x.html", "results/x.json"):
        assert "similar" not in term.text(theirs).lower()


def test_partners_are_no_pair_but_their_work_can_be_copied(term, download):
    groups = term.file("groups.csv", "student,group\nx,1\ny,1\n")
    term.grade(download, "--groups", groups)
    assert not [pair for pair in pairs(term) if {"x", "y"} & set(pair)]
    assert "no pair stands out" in term.text("report.html")
    assert "No pair stands out" in term.text("similar.html")

    term.grade(term.file("late/w.ipynb", term.notebook(BUGGY, ESSAY)))
    assert pairs(term)[0][:2] == ("w", "x") and term.rows("similar.csv")[0]["other partners"] == "y"


def test_only_what_is_new_is_read_and_a_mark_changes_nothing(term, download):
    term.grade(download)
    before = term.text("similar.csv")
    term.mark("x", WHY, "1")
    with patch.object(views, "Profiler", side_effect=AssertionError):
        assert term.grade().rows["x"]["awaiting"] == "0"
    assert term.text("similar.csv") == before

    with patch.object(Profiler, "profile", autospec=True, side_effect=Profiler.profile) as profile:
        term.grade(term.file("again/y.ipynb", term.notebook(RIGHT, "My own words.")))
    assert profile.call_count == 1 and ("x", "y", "moderate") not in pairs(term)

    after = term.text("similar.csv")
    for path in term.out.rglob("*.msgpack"):
        path.write_bytes(path.read_bytes()[:40])
    term.grade()
    assert term.text("similar.csv") == after
