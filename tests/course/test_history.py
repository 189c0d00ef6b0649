"""A mark holds only for what it was given to, and every move can be read later."""

import base64

import pytest
from nbformat.v4 import new_code_cell

from tests.support import Released, put, svmlab
from tests.term import CHOICE, NAME, RULES, WHY, WRONG, Term

MOVE = ("student", "exercise", "before", "after", "total before", "total after", "why")


def moves(term):
    return [tuple(row[column] for column in MOVE) for row in term.rows("changes.csv")]


@pytest.mark.parametrize("is_read_first", [True, False])
def test_a_total_is_held_when_a_question_is_dropped(term, is_read_first):
    roster = term.file("r.csv", "student\nal")
    term.grade(term.file("al.ipynb", term.notebook(WRONG, why="So")), "--roster", roster)
    term.mark("al", "total", 3.5, reason="Appeal")
    if is_read_first:
        term.grade()
        assert "waiting" not in term.text("feedback/al.html")
    term.revise(drop=[CHOICE])
    assert "another maximum" in term.grade().rows["al"]["status"]
    assert term.rows("gradebook.csv") == []
    assert "out of 5" in term.sheet()["al", "total"]["to check"]
    assert {move[4:6] for move in moves(term) if move[1] == CHOICE} == {
        ("3.5" if is_read_first else "1", "")
    }
    term.mark("al", "total", 3)
    term.grade()
    assert term.rows("gradebook.csv") == [{"student": "al", "starter": "3.00"}]


@pytest.mark.parametrize("points", [6, 1])
def test_a_mark_is_held_when_its_maximum_changes(term, points):
    term.grade(term.file("al.ipynb", term.notebook(why="So")))
    assert "(2 points, 1 answer)" in term.text("written.html")
    assert "1 answer awaits" in term.text("report.html")
    term.mark("al", WHY, 2)
    term.grade()
    term.revise(why_scale=points)
    for _ in range(2):
        term.grade()
        assert term.finals() == {}
    assert moves(term) == [
        ("al", WHY, "2", "", "5", "3", f"its maximum changed from 2 to {points}")
    ]
    term.mark("al", WHY, points)
    term.grade()
    assert term.finals() == {"al": 3 + points}


def test_an_override_is_held_when_a_constant_that_the_answer_reads_changes(term):
    def notebook(sign, aside):
        code = f"def {NAME}(X, y, w, b): return SIGN * y * (X @ w + b)"
        made = term.notebook(code, first=f"SIGN = {sign}")
        made.cells.append(new_code_cell(f"aside = {aside}"))
        return term.file("al.ipynb", made)

    term.grade(notebook(sign=-1, aside=0))
    term.mark("al", NAME, 1.5, reason="Only the sign")
    term.grade(notebook(sign=-1, aside=1))
    assert term.finals() == {"al": 2.5}
    assert "changed since it was marked" in term.grade(notebook(sign=0, aside=1)).output
    assert term.finals() == {}
    term.mark("al", NAME, "")
    term.grade()
    assert term.finals() == {"al": 1}


def test_a_mark_is_held_when_a_pasted_picture_changes(term):
    def notebook(picture):
        made = term.notebook(why="![](attachment:a.png)")
        cell = next(cell for cell in made.cells if "attachment:" in cell.source)
        cell.attachments = {"a.png": {"image/png": base64.b64encode(picture).decode()}}
        return term.file("al.ipynb", made)

    term.grade(notebook(b"\x89PNG one"))
    term.mark("al", WHY, 2)
    term.grade()
    assert term.finals() == {"al": 5}
    term.grade(notebook(b"\x89PNG two"))
    assert term.finals() == {}


def test_a_move_of_the_total_alone_has_its_true_cause(term):
    def download(day, why):
        name = f"HW_al_attempt_2026-10-0{day}-09-00-00_a.ipynb"
        return term.zip("d.zip", {name: term.notebook(why=why)})

    term.grade(download(6, "First"), "--config", term.file("rules.toml", RULES))
    term.grade("--extensions", term.file("e.csv", "student,days\nal,1"))
    term.grade(download(7, "First"), "--config", term.file("rules.toml", RULES))
    term.grade("--config", term.file("rules.toml", RULES.replace("= 10", "= 50")))
    assert [move[4:] for move in moves(term)] == [
        ("2.7", "1.5", "the late policy changed"),
        ("3", "2.7", "it is now 1 day(s) late"),
        ("2.7", "3", "it is now 0 day(s) late"),
    ]


def test_dropping_a_written_question_is_listed_for_good_and_students_are_told(term):
    files = {f"{who}.ipynb": term.notebook(why=who) for who in ("al", "bo")}
    roster = term.file("r.csv", "Student,ID,Section,HW (7)\nPoints Possible,,,10\nAl,al,,\nBo,bo,,")
    term.grade(put(term.folder / "class", files), "--roster", roster)
    term.mark("al", WHY, 1.5)
    assert "moved" not in term.grade().output
    term.revise(drop=[WHY])
    assert "marks of 2 student(s) moved" in term.grade().output
    dropped = [
        ("al", WHY, "1.5", "", "4.5", "3", "the exercise was dropped"),
        ("bo", WHY, "", "", "3", "3", "the exercise was dropped"),
    ]
    assert sorted(moves(term)) == dropped
    page = term.text("feedback/al.html")
    assert f"<code>{WHY}</code> was dropped" in page
    assert "scaled: 10 of 10" in page

    term.grade(term.file("bo.ipynb", term.notebook(WRONG)))
    assert moves(term)[0] == ("bo", NAME, "2", "0", "3", "1", "the submission changed")
    assert sorted(moves(term)[1:]) == dropped
    assert "total 4.5 to 3: the exercise was dropped" in term.svmlab("history", term.out, "al")


def test_a_corrected_data_file_regrades_and_returns_the_overrides_that_rest_on_it(tmp_path):
    lab, release = tmp_path / "starter", tmp_path / "release"
    svmlab("new", lab)
    put(lab, {"files/scale.txt": "2"})
    svmlab("release", lab, "--out", release)
    term = Term(Released(release), tmp_path)
    code = f"def {NAME}(X, y, w, b): return float(open('files/scale.txt').read()) * y * (X @ w + b)"
    term.grade(term.file("al.ipynb", term.notebook(code)))
    assert term.finals() == {"al": 1}
    others = {"bo.ipynb": code, "cy.ipynb": code, "di.ipynb": code, "ed.ipynb": WRONG}
    term.grade(put(tmp_path / "class", {name: term.notebook(c) for name, c in others.items()}))
    for student, question in (("bo", NAME), ("cy", "total"), ("ed", NAME)):
        term.mark(student, question, 0.5, reason="Nearly")
    term.grade()
    term.mark("di", NAME, 0.5, reason="Typed before the revision, and read after it")

    put(lab, {"files/scale.txt": "1"})
    svmlab("release", lab, "--out", release, "--revise")
    assert "Ran 5 " in term.grade().output
    corrected = ("al", NAME, "0", "2", "1", "3", "the exercise was corrected")
    assert [move for move in moves(term) if move[0] == "al"] == [corrected]
    assert term.finals() == {"al": 3, "ed": 1.5}
    assert "The release has changed" in term.sheet()["di", NAME]["to check"]
    term.mark("bo", NAME, "")
    term.mark("di", NAME, 0.5, to_check="")
    term.grade()
    assert term.finals() == {"al": 3, "bo": 3, "di": 1.5, "ed": 1.5}
