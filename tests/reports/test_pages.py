"""What the feedback page and the class report say."""

from bs4 import BeautifulSoup

from autograder.kit.marks import Mark, PartMark, Pointer
from autograder.notebook.dependencies import Excerpt
from autograder.templating import _environment
from tests.marking.classroom import with_photograph, writing
from tests.term import CHOICE, NAME, WHY, WRONG


def page(term, name):
    return BeautifulSoup(term.text(name), "html.parser")


def words(element):
    return " ".join(element.get_text(" ").split())


def test_feedback_sums_up_what_was_lost_and_puts_hints_first(term):
    term.grade(term.file("al.ipynb", term.notebook(WRONG, **{CHOICE: f'{CHOICE} = "a"'})))
    feedback = page(term, "feedback/al.html")
    lost = [words(row) for row in feedback.select(".lost tr")]
    assert [row.split()[:2] for row in lost] == [["−2", NAME], ["−1", CHOICE], ["−2", WHY]]
    assert lost[2].endswith("Not answered")
    card = words(feedback.find(id=NAME))
    assert card.index("Hint.") < card.index("What went wrong")
    question = feedback.find(id=CHOICE).select_one(".question")
    assert "(a)" in words(question) and "(b)" in words(question)


def test_a_long_case_is_folded_and_keeps_its_verdict_in_sight():
    numbers = [f"  row {number} = [0.25, 0.5]" for number in range(90)]
    text = "\n".join(["Smallest failing case", *numbers, "The result is wrong."])
    mark = Mark(
        name="check_kkt", parts=(PartMark(name="a", points=1, passed=False, feedback=text),)
    )
    macros = _environment().get_template("parts.html").module
    shown = BeautifulSoup(macros.output(mark.findings), "html.parser")
    assert shown.pre.text.count("\n") < 8 and shown.pre.text.endswith("The result is wrong.")
    assert shown.details.pre.text == text


def test_the_place_that_feedback_points_at_is_underlined():
    line = "    return a < b"
    pointer = Pointer(cell=4, line=2, text=line, start=11, end=16)
    macros = _environment().get_template("parts.html").module
    shown = BeautifulSoup(
        macros.code([Excerpt(4, 1, f"def f():\n{line}")], [pointer]), "html.parser"
    )
    assert shown.pre.text == f"  1  def f():\n  2  {line}\n"
    assert shown.pre.mark.text == "a < b" and pointer.remark in words(shown)


def test_a_picture_and_an_answer_beside_the_markers_reach_the_ta_and_the_student(term):
    files = {
        "al.ipynb": with_photograph(term.lab, "navy"),
        "bo.ipynb": writing(term.lab, below=["Just below."]),
    }
    term.grade(term.zip("class.zip", files))
    assert term.finals() == {}
    assert page(term, "feedback/al.html").img["src"].startswith("data:image/png")
    assert "Just below." in words(page(term, "written.html"))


def test_identical_answers_with_different_marks_are_pointed_out(term):
    texts = {"al": "It scales.", "bo": "It  scales.", "cy": "Other."}
    term.grade(
        term.zip("class.zip", {f"{s}.ipynb": term.notebook(why=t) for s, t in texts.items()})
    )
    for student, mark in {"al": 2, "bo": 1, "cy": 0}.items():
        term.mark(student, WHY, mark)
    warning = f"Identical answers to {WHY} have different marks: al has 2, bo has 1."
    assert warning in term.grade().output and warning in words(page(term, "report.html"))
    term.mark("bo", WHY, 1, reason="Copied")
    assert "Identical" not in term.grade().output


def test_under_a_total_nothing_waits_for_a_ta(term):
    term.grade(term.file("al.ipynb", term.notebook(why="So")))
    assert "waiting for a TA" in term.text("feedback/al.html")
    assert "yet to mark 1 question, worth 2 points." in term.text("feedback/al.html")
    assert "median 3 of 5 so far" in term.text("report.html")
    term.mark("al", "total", 4, reason="Agreed", comment="Mind $b$.\nAnd $w$.")
    term.grade()
    feedback = page(term, "feedback/al.html")
    assert "waiting" not in words(feedback.body)
    assert len(feedback.select(".callout math")) == 2 and feedback.select(".callout br")


def test_pages_tell_of_a_drop_a_scaling_ids_the_excused_and_the_written_marks(term):
    roster = (
        "Student,ID,Section,starter (7)\nPoints Possible,,,10\n"
        '"Lee, Al",101,A,\n"Lee, Al",102,A,\n"Ray, Cy",103,A,EX\n'
    )
    files = {
        f"leeal_{id_}_9{id_}_starter.ipynb": term.notebook(WRONG, why=why)
        for id_, why in {101: "So", 102: ""}.items()
    }
    options = ["--roster", term.file("roster.csv", roster), "--column", "starter"]
    term.grade(term.zip("canvas.zip", files), *options)
    term.mark("101", WHY, 1.5)
    term.revise(drop=[CHOICE])
    term.grade()
    feedback = words(page(term, "feedback/101.html").body)
    assert "1.5 of 4" in feedback and "scaled: 3.75 of 10" in feedback
    assert f"{CHOICE} was dropped" in feedback
    report = words(page(term, "report.html").body)
    assert "Lee, Al 101 · Lee, Al 102" in report
    assert "Excused in the gradebook, and left so (1): Ray, Cy 103" in report
    assert "Nothing handed in" not in report
    assert f"Mean Marked Waiting Blank {WHY} 1.5/2 1 0 1" in report
