"""Marking by hand, and the TA's files as people really save them."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from autograder.course.deadlines import Deadlines, moment
from autograder.course.roster import read_roster
from autograder.course.sheet import Entry, read_sheet
from autograder.errors import UserError
from autograder.kit.written import PLACEHOLDER, find_answer, markers
from autograder.settings import Late, Settings
from tests.support import put

PARIS = ZoneInfo("Europe/Paris")
RULES = Settings(due="2027-03-27 23:59", timezone="Europe/Paris", late=Late(10, 25, 5))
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


def marks(tmp_path, content):
    path = put(tmp_path, {"m.csv": content}) / "m.csv"
    return read_sheet(path, {"why": 2, "code": 3}, ["why"], ["gone"], lambda id_, name: id_.lower())


@pytest.mark.parametrize("saved", WAYS.values(), ids=WAYS)
def test_every_way_of_saving_reads_the_same(tmp_path, saved):
    sheet = "student,question,mark,comment\nZoé,WHY,1.5,très bien\nal,why,,\nal,gone,9,"
    assert marks(tmp_path, saved(sheet)) == {("zoé", "why"): Entry(1.5, "très bien", "")}

    put(tmp_path, {"r.csv": saved("Name,Student ID\nZoé Ash,007\nAl Fir,010")})
    people = read_roster(tmp_path / "r.csv").people
    assert [(p.id, p.name) for p in people] == [("007", "Zoé Ash"), ("010", "Al Fir")]

    put(tmp_path, {"e.csv": saved("student,due,days\nZoé,2027-04-01 17:00,\nal,,1.5")})
    deadlines = Deadlines.of(RULES)
    deadlines.read_extensions(tmp_path / "e.csv", str.lower)
    until = datetime(2027, 4, 1, 17, 0, 59, tzinfo=PARIS)
    assert deadlines.extensions == {"zoé": until, "al": timedelta(days=1.5)}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("al,why,1,5,,", "line 2: it has more cells"),
        ("al,why,3", "line 2: the mark '3' is not a number from 0 to 2"),
        ("al,why,nan", "not a number"),
        ("al,why,1\nAL,why,2", "line 3: AL already has a different row"),
        ("al,code,3", "needs a reason"),
        ("al,wyh,1", "Did you mean 'why'"),
        ('al,why,1,"good\nbo,why,2,', "never closed"),
    ],
)
def test_an_unclear_row_is_named(tmp_path, rows, message):
    with pytest.raises(UserError, match=message):
        marks(tmp_path, f"student,question,mark,comment,reason\n{rows}")


@pytest.mark.parametrize(
    "text", ["2027-03-25", "25/03/2027", "3/25/2027 23:59", "25.03.2027", "March 25, 2027 11:59 PM"]
)
def test_dates_as_people_write_them(text):
    assert moment(text, PARIS) == datetime(2027, 3, 25, 23, 59, 59, tzinfo=PARIS)


@pytest.mark.parametrize(
    "text", ["01/02/2027", "March 25", "Friday", "2027-03-25 17:00 XYZ", "46000"]
)
def test_an_unclear_date_is_refused(text):
    with pytest.raises(ValueError, match="Write it as"):
        moment(text, PARIS)


def test_the_late_policy():
    deadlines = Deadlines.of(RULES)
    times = ["2027-03-28 00:04", "2027-03-28 00:06", "2027-03-29 02:00", "2027-03-27 22:59Z"]
    assert [deadlines.days_late("al", datetime.fromisoformat(t), None)[0] for t in times] == [
        0,
        1,
        2,
        0,
    ]
    assert [deadlines.penalty(20, days) for days in (0, 1, 2, 9)] == [0, 2, 4, 5]


def test_what_counts_as_a_written_answer():
    start, end = markers("why")
    assert find_answer(f"Why?\n\n{start}\n\n{PLACEHOLDER}\n\n{end}", "why") == ""
    assert find_answer(f"{start} So **it is**\n\n{PLACEHOLDER}\n\nand\n\n{end}", "why").split() == [
        "So", "**it", "is**", "and",
    ]  # fmt: skip
    assert find_answer(f"{start}\n\nBecause.", "why") is None


def test_marking_by_hand_from_start_to_finish(starter, tmp_path):
    def writing(text):
        notebook = starter.notebook()
        next(cell for cell in notebook.cells if "Doubling" in cell.source).source = text
        return notebook

    lost = starter.notebook()
    lost.cells = [cell for cell in lost.cells if "ends here" not in cell.source]
    files = {
        "al.ipynb": writing("As $w^2$ grows"),
        "bo.ipynb": writing(PLACEHOLDER),
        "cy.ipynb": lost,
    }
    folder, out = put(tmp_path / "class", files | {"di.pdf": "%PDF"}), tmp_path / "out"

    def state():
        graded = starter.grade(folder, out)
        return {s: (row["total"], row["awaiting"]) for s, row in graded.rows.items()}, graded.output

    rows, output = state()
    assert rows == {"al": ("3", "1"), "bo": ("3", "0"), "cy": ("3", "1"), "di": ("", "0")}
    assert "cy: why_scale: its markers are gone" in output
    assert "<msup>" in (out / "written.html").read_text()

    sheet = "Question;Student;Mark;Comment;Reason\nwhy_scale;al;1,5;<b>close;\ntotal;di;4;;paper\n"
    put(out, {"marks.csv": sheet})
    rows, _ = state()
    assert (rows["al"], rows["di"]) == (("4.5", "0"), ("4", "0"))
    assert (out / "marks.csv").read_text() == sheet
    assert "&lt;b&gt;close" in (out / "feedback/al.html").read_text()

    put(folder, {"al.ipynb": writing("Something else"), "ed.ipynb": writing("Late")})
    rows, output = state()
    assert rows["al"] == ("4.5", "1")
    assert "al: why_scale has changed since it was marked" in output
    assert (out / "marks.csv").read_text() == sheet + "why_scale;ed;;;\n"

    put(out, {"marks.csv": sheet.replace("1,5", "1")})
    assert state()[0]["al"] == ("4", "0")
