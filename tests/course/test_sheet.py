"""marks.csv: entering marks, stale copies, and the TA's files as people really save them."""

from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from autograder.course.deadlines import Deadlines
from autograder.course.record import Record
from autograder.course.sheet import read_sheet
from autograder.kit.written import PLACEHOLDER
from autograder.lms.roster import read_roster
from autograder.model.grade import ManualMark
from autograder.reports.folder import update
from autograder.settings import Settings
from tests.support import put
from tests.term import CHOICE, NAME, WHY, WRONG

WAYS = {
    "clean": lambda text: text.encode(),
    "semicolons": lambda text: text.replace(",", ";").replace("1.5", "1,5").encode(),
    "tabs in UTF-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "capitals": lambda text: (text[: text.index("\n")].upper() + text[text.index("\n") :]).encode(),
    "spaces": lambda text: text.replace(",", " , ").encode(),
    "empty rows": lambda text: ("\n" + text.replace("\n", "\n,,\n\n")).encode(),
    "title": lambda text: ("sep=,\nLab 2, spring term\n\n" + text).encode(),
}


@pytest.fixture
def marking(term):
    """al and bo have 3 of 5, and a written answer to mark."""
    term.grade(
        put(term.folder / "class", {f"{s}.ipynb": term.notebook(why=s) for s in ("al", "bo")})
    )
    return term


def mark_on_the_page(term, student, points, **fields):
    with Record.open(term.out) as record:
        graded = next(s for s in update(record).students if s.id == student)
        subject = graded.grade.scores[WHY].subject
        about = {"answer": subject.answer, "submission": subject.submission, "out_of": 2}
        record.save_mark(
            ManualMark(
                student=student, question=WHY, points=points, marker="Kim", **about, **fields
            )
        )
        update(record)


@pytest.mark.parametrize("saved", WAYS.values(), ids=WAYS)
def test_every_way_of_saving_reads_the_same(tmp_path, saved):
    sheet = "student,question,mark,comment\nZoé,WHY,1.5,très bien\nal,why,,"
    path = put(tmp_path, {"m.csv": saved(sheet)}) / "m.csv"
    entries = read_sheet(path, ["why"], lambda id_, name: id_.lower()).entries
    read = [(e.student, e.question, e.points, e.comment) for e in entries]
    assert read == [("zoé", "why", 1.5, "très bien"), ("al", "why", None, "")]

    people = read_roster(Path("r.csv"), saved("Name,Student ID\nZoé Ash,007\nAl Fir,010")).people
    assert [(p.id, p.name) for p in people] == [("007", "Zoé Ash"), ("010", "Al Fir")]

    deadlines = Deadlines.of(Settings(due="2027-03-27 23:59", timezone="Europe/Paris"))
    extensions = saved("student,due,days\nZoé,2027-04-01 17:00,\nal,,1.5")
    deadlines.read_extensions(Path("e.csv"), extensions, str.lower)
    until = datetime(2027, 4, 1, 17, 0, 59, tzinfo=ZoneInfo("Europe/Paris"))
    assert deadlines.extensions == {"zoé": until, "al": timedelta(days=1.5)}


@pytest.mark.parametrize("saved", WAYS.values(), ids=WAYS)
def test_rows_are_added_in_the_way_that_the_sheet_was_saved(marking, saved):
    sheet = saved(f"student,question,mark,comment\nal,{WHY},1.5,très bien")
    put(marking.out, {"marks.csv": sheet})
    for _ in range(2):
        marking.grade()
        assert marking.finals() == {"al": 4.5}
    assert (marking.out / "marks.csv").read_bytes().startswith(sheet)
    entries = read_sheet(marking.out / "marks.csv", [WHY], lambda id_, name: id_).entries
    assert [entry.student for entry in entries] == ["al", "bo"]


def test_an_unclear_row_is_named_and_nothing_is_taken(marking):
    for rows, message in [
        (f"al,{WHY},1,5,,", "line 3: it has more cells"),
        (f"al,{WHY},3", "line 3: the mark '3' is not a number from 0 to 2"),
        (f"al,{WHY},nan", "not a number"),
        (f"al,{WHY},1\nAL,{WHY},2", "line 4: AL already has a different row"),
        (f"al,{NAME},1", "needs a reason"),
        ("al,wyh_scale,1", f"Did you mean '{WHY}'"),
        (f"ali,{WHY},1", "Did you mean 'al'"),
        (f'al,{WHY},1,"good\ncy,{WHY},2,', "never closed"),
    ]:
        put(marking.out, {"marks.csv": f"student,question,mark,comment,reason\nbo,{WHY},2\n{rows}"})
        assert message in marking.refusal()
    assert "Marks:" not in marking.svmlab("history", marking.out, "bo")


def test_marking_by_hand_from_start_to_finish(term):
    lost = term.lab.notebook()
    lost.cells = [cell for cell in lost.cells if "ends here" not in cell.source]
    files = {
        "al.ipynb": term.notebook(why="As $w^2$ grows"),
        "bo.ipynb": term.notebook(why=PLACEHOLDER),
        "cy.ipynb": lost,
    }
    folder = put(term.folder / "class", files | {"di.pdf": "%PDF"})

    def state():
        graded = term.grade(folder)
        return {s: (row["total"], row["awaiting"]) for s, row in graded.rows.items()}, graded.output

    rows, output = state()
    assert rows == {"al": ("3", "1"), "bo": ("3", "0"), "cy": ("3", "1"), "di": ("", "0")}
    assert "cy: why_scale: its markers are gone" in output
    assert "<msup>" in term.text("written.html")

    sheet = "Question;Student;Mark;Comment;Reason\nwhy_scale;al;1,5;<b>close;\ntotal;di;4;;paper\n"
    put(term.out, {"marks.csv": sheet})
    rows, _ = state()
    assert (rows["al"], rows["di"]) == (("4.5", "0"), ("4", "0"))
    sheet += "why_scale;cy;;;\n"
    assert term.text("marks.csv") == sheet
    assert "&lt;b&gt;close" in term.text("feedback/al.html")

    put(folder, {"al.ipynb": term.notebook(why="Else"), "ed.ipynb": term.notebook(why="Late")})
    rows, output = state()
    assert rows["al"] == ("4.5", "1")
    assert "al: why_scale has changed since it was marked" in output
    assert "close" not in term.text("feedback/al.html")
    assert term.text("marks.csv") == sheet + "why_scale;ed;;;\n"

    put(term.out, {"marks.csv": sheet.replace("1,5", "1")})
    assert state()[0]["al"] == ("4", "0")


def test_a_stale_copy_loses_no_mark_and_no_row(marking):
    blank = marking.text("marks.csv")
    marking.mark("al", WHY, 1)
    marking.grade()
    first = marking.text("marks.csv")
    marking.mark("al", WHY, 2, comment="On a second look")
    marking.mark("bo", WHY, 0.5)
    marking.grade(marking.file("cy.ipynb", marking.notebook(why="Late")))
    newest = marking.sheet()
    for stale in (blank, first, "student,question,mark\n"):
        put(marking.out, {"marks.csv": stale})
        marking.grade()
        assert marking.finals() == {"al": 5, "bo": 3.5}
        assert {key: row["mark"] for key, row in marking.sheet().items()} == {
            key: row["mark"] for key, row in newest.items()
        }
    (marking.out / "marks.csv").unlink()
    marking.grade()
    assert marking.sheet() == newest


def test_a_sheet_that_stays_open_can_be_saved_again_and_again(marking):
    window = marking.sheet()

    def save(student, points):
        window[student, WHY]["mark"] = points
        marking.save_sheet(window.values())
        marking.grade()

    save("al", 1)
    save("bo", 1)
    save("al", 2)
    assert marking.finals() == {"al": 5, "bo": 4}
    save("al", 1)  # a change of mind, which looks just like an older copy
    assert marking.finals() == {"bo": 4}
    assert "disagrees with the 2" in marking.sheet()["al", WHY]["to check"]
    marking.mark("al", WHY, 1, to_check="")
    marking.grade()
    assert marking.finals() == {"al": 4, "bo": 4}


def test_a_mark_typed_into_an_old_copy_is_for_the_old_answer(marking):
    window = marking.sheet()
    marking.grade(marking.file("al.ipynb", marking.notebook(why="Second thoughts")))
    window["al", WHY]["mark"] = 2
    marking.save_sheet(window.values())
    marking.grade()
    assert marking.finals() == {}
    marking.run("choose", "al", 1)
    assert marking.finals() == {"al": 5}


def test_emptying_a_mark_withdraws_it_and_deleting_its_row_does_not(marking):
    marking.mark("al", WHY, 1)
    marking.mark("al", NAME, 0, reason="Copied")
    marking.grade()
    marking.save_sheet(row for key, row in marking.sheet().items() if key != ("al", NAME))
    marking.grade()
    assert marking.finals() == {"al": 2}
    marking.mark("al", NAME, "")
    marking.grade()
    assert marking.finals() == {"al": 4}


def test_the_sheet_shows_marks_given_elsewhere_and_never_undoes_them(marking):
    window = marking.sheet()
    mark_on_the_page(marking, "al", 4 / 3, comment="- Dobře\n'almost'")
    mark_on_the_page(marking, "bo", 2)
    assert marking.sheet()["al", WHY]["mark"] == "1.3333"

    path = marking.out / "marks.csv"
    for encoding in ("cp1250", "ascii"):  # as a spreadsheet may save it, with nothing edited
        path.write_bytes(marking.text("marks.csv").encode(encoding, errors="replace"))
        marking.grade()
        assert "Dobře" in marking.text("feedback/al.html")
        path.unlink()
        marking.grade()

    window["bo", WHY]["mark"] = 1
    marking.save_sheet(window.values())
    assert "two marks that disagree" in marking.grade().output
    assert marking.finals() == {"al": 4.3333}


def test_text_in_another_encoding_is_never_rewritten(marking):
    marking.mark("al", WHY, 1, comment="Dobře, ať")
    path = marking.out / "marks.csv"
    path.write_bytes(marking.text("marks.csv").encode("cp1250"))
    graded = marking.grade(marking.file("cy.ipynb", marking.notebook(why="Late")))
    assert "save it as CSV UTF-8" in graded.output
    text = path.read_bytes().decode("cp1250")
    assert "Dobře, ať" in text
    assert "\ncy," in text
    assert marking.finals() == {"al": 4}
    assert "Dob" not in marking.text("feedback/al.html") + marking.text("results/al.json")

    mark_on_the_page(marking, "bo", 2, comment="Téměř très bien")
    text = path.read_bytes().decode("cp1250")
    assert "Dobře, ať" in text and "Tém?? tr?s bien" in text

    path.write_bytes(text.encode("utf-8-sig"))
    assert "UTF-8" not in marking.grade().output
    for student, comment in (("al", "Dobře, ať"), ("bo", "Téměř très bien")):
        assert comment in marking.text(f"feedback/{student}.html")
        assert marking.sheet()[student, WHY]["comment"] == comment


def test_letters_on_which_the_code_pages_agree_are_read_and_others_make_the_sheet_unicode(marking):
    comment = "Größe prüfen – “évident”"
    assert len({comment.encode(page) for page in ("cp1250", "cp1252", "cp1254", "cp1257")}) == 1
    marking.mark("al", WHY, 1, comment=comment)
    put(marking.out, {"marks.csv": marking.text("marks.csv").encode("cp1252")})
    mark_on_the_page(marking, "bo", 2, comment="Dobře")
    assert comment in marking.text("feedback/al.html")
    assert [row["comment"] for row in marking.sheet().values()] == [comment, "Dobře"]
    for text, page in (("уд", "cp1251"), ("use δ", "cp1253"), ("Yanlış", "cp1254")):
        put(
            marking.out, {"m.csv": f"student,question,mark,comment\nal,{WHY},1,{text}".encode(page)}
        )
        sheet = read_sheet(marking.out / "m.csv", [WHY], lambda id_, name: id_)
        assert not sheet.table.is_legible(sheet.entries[0].comment)


def test_valid_utf_8_is_utf_8_and_a_mark_may_have_an_exponent(marking):
    put(marking.out, {"marks.csv": f"student,question,mark,comment\nal,{WHY},1.5E+00,锅笛郴巩"})
    marking.grade()
    assert marking.finals() == {"al": 4.5}
    assert "锅笛郴巩" in marking.text("feedback/al.html")


def test_an_id_that_lost_its_zeros_is_matched_after_a_late_only_download(term):
    term.grade(term.file("00123.ipynb", term.notebook(why="Because")))
    term.save_sheet(row | {"student": "123", "mark": 2} for row in term.rows("marks.csv"))
    term.grade(term.file("00456.ipynb", term.notebook()))
    assert term.finals() == {"00123": 5, "00456": 3}
    assert len(term.rows("marks.csv")) == 1


def test_marks_for_a_student_who_was_not_graded_count_once_they_are_all_there(term):
    term.grade(term.file("di.pdf", "%PDF"))
    term.mark("di", NAME, 2, reason="On paper")
    assert f"one for {CHOICE}, {WHY} too" in term.grade().output
    assert term.finals() == {}
    term.mark("di", CHOICE, 0, reason="On paper")
    term.mark("di", WHY, 1.5)
    term.grade()
    assert term.finals() == {"di": 3.5}
    assert "On paper" in term.text("feedback/di.html")
    term.grade(term.file("di.ipynb", term.notebook(WRONG)))
    assert term.finals() == {}


def test_another_sheet_is_named_until_it_is_taken_in(marking):
    other = put(marking.out, {"marks_ta1.csv": marking.text("marks.csv").replace(",,2,", ",1,2,")})
    marking.mark("bo", WHY, 2)
    assert "marks_ta1.csv is not counted" in marking.grade().output
    for _ in range(2):
        assert "not counted" not in marking.grade("--marks", other / "marks_ta1.csv").output
        assert marking.finals() == {"al": 4}  # and bo's two marks disagree
    assert "1 of 2, by marks_ta1.csv" in marking.svmlab("history", marking.out, "al")
