"""Derivations as an author sets them, from the manual's example to the student's kit."""

import re
import shutil
import sys
from dataclasses import replace

import pytest

from autograder.authoring import Bound, Conditions, Derivation, Formula
from autograder.kit import derivation
from autograder.release.lab import load_lab
from autograder.release.leaks import find_leaks
from autograder.release.pipeline import draft
from autograder.release.trials import try_answer
from autograder.templating import TEMPLATES
from tests.kit.derivation.trying import last_case
from tests.manual.pages import DOCS
from tests.manual.reader import Reader
from tests.support import put, run

EXERCISE, CELLS, _, SLIP, _, FEEDBACK, *_ = DOCS["derivations"].blocks()
SYMBOLS = {"u": "number", "v": "number", "a": "positive"}


@pytest.fixture(scope="module")
def drafted(tmp_path_factory):
    folder = shutil.copytree(TEMPLATES / "starter", tmp_path_factory.mktemp("labs") / "starter")
    put(folder, {"exercises/best_constant.py": EXERCISE.text})
    Reader(folder).add_cells(replace(CELLS, path="starter.ipynb"))
    lab = load_lab(str(folder))
    return lab, draft(lab, 1)  # the seed of the manual


def test_the_manuals_example_is_fair_and_gives_the_feedback_shown(drafted):
    _, made = drafted
    assert made.errors == []
    names = {}
    exec(SLIP.text, names)
    mark = try_answer(made.release.exercises[-1], names["best_constant"]).mark()
    assert mark.score == 1
    assert " ".join(mark.feedback.split()) == " ".join(FEEDBACK.text.partition("\n")[2].split())


def test_students_get_no_line_of_the_answer_and_the_scan_would_find_one(drafted):
    lab, made = drafted
    squeezed = b"".join(made.release.kit.values()).replace(b" ", b"")
    assert b"c_iy_i" not in squeezed
    assert b"-2sum_i" not in squeezed
    notes = {"files/notes.txt": rb"dJ/db = -2 \sum_i c_i(y_i-b) = 0"}
    leaky = replace(made.release, kit=made.release.kit | notes)
    assert find_leaks(leaky, made.notebooks, [(lab.exercises, leaky, made.notebooks)]) == [
        "files/notes.txt holds a line of the step “slope” of best_constant"
    ]


def test_a_student_typesets_it_with_the_kit_alone(drafted, tmp_path):
    put(tmp_path, drafted[1].release.kit)
    code = f"""
import sys
from svmkit.grader import Grader
grader = Grader("starter")
print(grader.typeset("best_constant"))
{SLIP.text}
print(grader.typeset("best_constant", best_constant[0]), grader.typeset("best_constant"), sep="\\n")
print("sympy" in sys.modules or "autograder" in sys.modules)
"""
    printed = run(sys.executable, "-X", "utf8", "-c", code, cwd=tmp_path)
    assert re.findall(r"\*\*Step (\d)", printed) == ["1", "2", "1", "1", "2"]
    assert printed.count("Not answered yet.") == 2
    assert r"\frac{\partial J}{\partial b}" in printed
    assert "This follows from your own slope, so it earns its points." in printed
    assert printed.endswith("False\n")


def test_a_derivative_need_not_be_of_a_quadratic():
    exercise = Derivation(
        "logistic",
        symbols={"b": "number", "y_i": "label"},
        define="J = sum_i log(1 + exp(-y_i b))",
        steps=[Conditions("slope", given="dJ/db = 0", answer="sum_i y_i/(1 + exp(y_i b)) = 0")],
    )
    case = last_case(exercise)
    right = "dJ/db = -sum_i y_i exp(-y_i b)/(1 + exp(-y_i b))\n= 0"
    assert not derivation.check(right, case)[0].fault
    assert derivation.check("sum_i y_i/(1 + exp(-y_i b)) = 0", case)[0].fault.kind == "false"


@pytest.mark.parametrize(
    ("symbols", "step", "message"),
    [
        ({"u": "real"}, Formula("s", "u", answer="u = 1"), "the kinds are 'number'"),
        ({"u_1": "number"}, Formula("s", "u", answer="u = 1"), "made of letters"),
        (SYMBOLS, Formula("s", "q", answer="q = 1"), "q means nothing"),
        (SYMBOLS, Formula("s", "u", given="t = a", answer="u = a"), "t is not among the symbols"),
        (SYMBOLS, Formula("s", "u", without="t", answer="u = a"), "t, which is not a symbol"),
        (SYMBOLS, Formula("s", "u", uses="s", answer="u = a"), "not a step before it"),
        (SYMBOLS, Formula("s", "u", given="2u = a", answer="u = a"), "its own answer fails"),
        (SYMBOLS, Formula("s", "u", answer="u = a"), "add stated=True"),
        (SYMBOLS, Formula("s", "u", stated=True, answer="v = a"), "needs a line u = …"),
        (SYMBOLS, Conditions("s", given="u >= a; u <= 0", answer="none"), "No numbers"),
        (SYMBOLS, Conditions("s", given="u >= a; v >= 0", answer="v >= 0"), "missing"),
        (
            SYMBOLS,
            Bound("s", "u", given="u <= a", attained="u = a", answer="u <= 2a"),
            "smaller bound",
        ),
    ],
)
def test_an_authors_slip_is_named(symbols, step, message):
    with pytest.raises(ValueError, match=message):
        last_case(Derivation("slip", symbols=symbols, steps=[step]))
