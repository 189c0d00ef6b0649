"""One download, with each student's own numbers and order of options."""

import re
import sys
from collections import Counter
from dataclasses import replace

import pytest
from nbformat.v4 import new_code_cell, new_output

from autograder.errors import UserError
from autograder.grading.autograder import Autograder, Job
from autograder.kit.variants import variant_of
from autograder.model.result import Submission
from autograder.release.folder import release_files
from autograder.release.lab import load_lab
from autograder.release.notebooks import as_typed
from autograder.release.pipeline import draft
from autograder.release.revise import revise
from autograder.settings import Settings
from tests.grading.marking import verdicts
from tests.support import Released, as_bytes, put, run

HAND, CHOICE, COUNT = "margin_by_hand", "slack_of_one", 24
SETTINGS = Settings(exercises=[HAND, CHOICE], variants=COUNT)
SHOW = """
from svmkit.grader import Grader
grader = Grader("margins")
print(grader.show("slack_of_one"), grader.check("slack_of_one").headline, sep="\\n=\\n")
for student_id in (" Al ", "0042", 42):
    print("=", grader.show("margin_by_hand")._repr_markdown_(), sep="\\n")
"""


@pytest.fixture(scope="module")
def made():
    return draft(load_lab("margins"), 4, SETTINGS)


@pytest.fixture(scope="module")
def lab(made, tmp_path_factory):
    assert not made.errors
    return Released(put(tmp_path_factory.mktemp("variants"), release_files(made)))


@pytest.fixture(scope="module")
def shown(lab):
    return run(sys.executable, "-B", "-c", SHOW, cwd=lab.folder / "student").split("\n=\n")


def questions_for(lab, student):
    variant = lab.release.variant(str(variant_of(student, lab.release.id, COUNT)))
    return {exercise.name: exercise for exercise in variant.exercises}


def work(lab, typed, seen, saved_output="", **others):
    """A notebook that gives one id, with the right answers for the variant of another."""
    answers = {
        name: f"{name} = {as_typed(question.cases[-1].want)!r}"
        for name, question in questions_for(lab, seen).items()
        if name in (HAND, CHOICE)
    }
    notebook = lab.notebook(**answers, **others)
    first = next(cell for cell in notebook.cells if cell.cell_type == "code")
    first.source = first.source.replace('"solutions"', repr(typed))
    outputs = [new_output("display_data", {"text/markdown": saved_output})]
    notebook.cells.append(new_code_cell("pass", outputs=outputs))
    return notebook


def test_variants_differ_and_each_letter_is_right_in_some(lab):
    hand, choice = zip(*lab.release.variants.values(), strict=True)
    assert len({question.prompt for question in hand}) == COUNT
    assert set(Counter(question.cases[-1].want for question in choice)) == set("abcd")
    for question in choice:
        assert f"**({question.cases[-1].want})** On the boundary." in question.prompt


def test_the_students_files_hold_the_questions_and_no_answer(lab, shown):
    text = "\n".join(cell.source for cell in lab.blank.cells)
    assert 'student_id = ""' in next(c.source for c in lab.blank.cells if c.cell_type == "code")
    assert not re.search(r"\*\*\([a-d]\)\*\*", text)
    assert '"want":null' in lab.release.kit["svmkit/margins.json"].decode()
    assert not re.search(r'"want":[^n]', lab.release.kit["svmkit/margins.json"].decode())

    without_id, check, al, zeros, number = shown
    assert "Type your student id" in without_id
    assert check.startswith("○")
    assert al.startswith(questions_for(lab, "al")[HAND].prompt)
    assert zeros.strip() == number.strip()


def test_each_is_graded_on_what_they_saw_and_a_doubt_is_never_a_zero(lab, shown):
    def outcome(student, notebook):
        result = autograder.grade(Submission(student, {"a.ipynb": as_bytes(notebook)}))
        return verdicts(result), result

    al = questions_for(lab, "al")[CHOICE].cases[-1].want
    slip = next(
        f"al{n}" for n in range(99) if questions_for(lab, f"al{n}")[CHOICE].cases[-1].want != al
    )
    held = dict.fromkeys([HAND, CHOICE], "OtherVariant")
    with Autograder(Job(lab.release)) as autograder:
        for student in ("al", "bo", "cy"):
            assert not outcome(student, work(lab, student.upper(), student))[0]
        assert not outcome("al", work(lab, slip, slip))[0]
        assert set(outcome("al", work(lab, "", "al"))[0].values()) == {"NoStudentId"}
        # The id was changed after the questions were shown, as the name or the saved output tells.
        assert outcome("al", work(lab, slip, "al"))[0] == held
        assert outcome("9", work(lab, slip, "al", shown[2]))[0] == held
        assert outcome("9", work(lab, slip, "al"))[0][HAND] == "OtherVariant"

        found, copied = outcome(slip, work(lab, slip, "al"))
        assert found == {HAND: "lost", CHOICE: "lost"}
        assert str(variant_of("al", lab.release.id, COUNT)) in copied.answers[HAND].fits_variants
        assert not copied.answers[CHOICE].fits_variants
        (mistake,) = copied.answers[CHOICE].mark.hints
        chosen = re.search(rf"\({al}\)\*\* (.*)", questions_for(lab, slip)[CHOICE].prompt)[1]
        assert f"**({mistake[-1]})** {chosen}" in load_lab("margins").master.read_text()


def test_the_ta_sees_an_id_that_is_not_the_students_own(lab, tmp_path):
    ids = {"al": "al", "bo": "al", "cy": "cyy", "di": ""}
    files = {f"{who}.ipynb": work(lab, typed, typed or who) for who, typed in ids.items()}
    files["ed.ipynb"] = work(lab, "ed", "al")
    graded = lab.grade(put(tmp_path / "class", files), tmp_path / "out")
    assert [graded.rows[who]["total"] for who in ids] == ["3", "3", "3", ""]
    assert "bo: the notebook gives the id al, which is that of al" in graded.output
    assert "cy: the notebook gives the id cyy, which is nobody's" in graded.output
    assert "di: the notebook gives no student id" in graded.output
    assert "  al:" not in graded.output
    assert "appears when you run" not in (graded.out / "feedback" / "ed.html").read_text()


def test_a_revision_keeps_every_variants_questions(lab, made):
    dropped = draft(load_lab("margins"), 4, Settings(exercises=[CHOICE], variants=COUNT))
    revised, changes = revise(dropped.release, lab.release)
    assert changes == [f"Dropped: {HAND}"]
    for id_, (_, choice) in lab.release.variants.items():
        assert [question.prompt for question in revised.variants[id_]] == [choice.prompt]

    swapped = made.release.variants | {"1": made.release.variants["2"]}
    with pytest.raises(UserError, match="would differ from the one handed out"):
        revise(replace(made.release, variants=swapped), lab.release)
    with pytest.raises(UserError, match="cannot change `variants`"):
        revise(replace(made.release, settings=Settings()), lab.release)
