"""The final grade, from a result, marks and a policy that are all made by hand."""

import pytest

from autograder.kit.marks import Mark, PartMark
from autograder.model.doubts import OutOfTime
from autograder.model.grade import TOTAL, ManualMark, Policy, final_grade
from autograder.model.result import Fault, Graded, MarkedAnswer, Status, Unreadable, WrittenAnswer
from autograder.settings import Late


def graded(doubt=None):
    mark = Mark(name="code", parts=(PartMark(name="all", points=6, passed=True),))
    return Graded(
        notebook="a.ipynb",
        answers={"code": MarkedAnswer(mark=mark, public=mark, digest="code", doubt=doubt)},
        written={"why": WrittenAnswer(digest="why", text="Because")},
    )


def policy(**fields):
    return Policy(points={"code": 6, "why": 4}, submission="files", late=Late(10), **fields)


def given(question, points, **fields):
    about = {"answer": question, "submission": "files"}
    out_of = {"code": 6, "why": 4, TOTAL: 10}[question]
    fields = about | {"out_of": out_of} | fields
    return ManualMark(student="al", question=question, points=points, marker="Kim", **fields)


WHY = given("why", 3)
OTHER = {"answer": "another", "submission": "other files"}


@pytest.mark.parametrize(
    ("result", "marks", "terms", "final"),
    [
        (graded(), [], {}, None),
        (graded(), [WHY], {}, 9),
        (graded(), [WHY], {"days_late": 2}, 7.2),
        (graded(), [WHY], {"days_late": None, "holds": ("no time",)}, None),
        (graded(), [given(TOTAL, 5)], {"days_late": 2, "holds": ("a draft",)}, 5),
        (graded(), [WHY, given("why", None)], {}, None),
        (graded(), [WHY, given("why", 1, **OTHER)], {}, 9),
        (graded(), [given("why", 3, submission="other files")], {}, 9),
        (graded(), [given("why", 3, answer="an older digest of it")], {}, 9),
        (graded(), [given("why", 3, **OTHER)], {}, None),
        (graded(), [given("why", 3, out_of=3)], {}, None),
        (graded(), [WHY, given("why", 1, disputed=True)], {}, None),
        (graded(), [WHY, given("code", 1, **OTHER)], {}, None),
        (graded(), [WHY, given("code", 1, **OTHER), given("code", None)], {}, 9),
        (graded(), [WHY, given(TOTAL, 5, **OTHER)], {}, None),
        (graded(OutOfTime()), [WHY], {}, None),
        (graded(OutOfTime()), [WHY, given("code", 0)], {}, 3),
        (Unreadable("a PDF"), [WHY], {}, None),
        (Unreadable("a PDF"), [WHY, given("code", 2)], {"days_late": 1}, 4.5),
        (Fault("no memory"), [WHY], {}, None),
    ],
)
def test_what_is_final(result, marks, terms, final):
    grade = final_grade(result, marks, policy(**terms))
    assert (grade.total if grade.is_final else None) == final


def test_nobody_without_a_result_gets_a_zero():
    results = {Status.MISSING: None, Status.FAULT: Fault("x"), Status.NOT_GRADED: Unreadable("x")}
    for status, result in results.items():
        grade = final_grade(result, [], policy())
        assert (grade.status, grade.total, grade.awaiting) == (status, None, [])
