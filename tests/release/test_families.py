"""One member of a family decides several exercises, the notebook's text and its model answers."""

import shutil
import sys
from collections import Counter

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_output

from autograder.errors import UserError
from autograder.formats.releases import from_files, to_files
from autograder.grading.autograder import Autograder, Job
from autograder.kit.edition import Edition
from autograder.kit.receipts import Receipt
from autograder.kit.variants import variant_of
from autograder.model.result import Submission
from autograder.release.folder import student_files
from autograder.release.lab import load_lab
from autograder.release.made_up import answered
from autograder.release.pipeline import draft
from autograder.release.revise import revise
from autograder.settings import Settings
from tests.grading.marking import verdicts
from tests.release.powers import write_lab
from tests.support import as_bytes, put, run

POWERS = {"square": 2, "cube": 3, "fourth": 4}
SEED, VARIANTS = 5, Settings(variants=7)
IN_THE_KERNEL = """
import numpy as np
from svmkit.grader import Grader
grader = Grader("powers")
def loss(m): return np.maximum(0, 1 - m) ** 3
def overall(m): return loss(m).sum()
for student_id in {ids!r}:
    example = grader.example("loss")
    print(grader.show("formula"), grader.check("loss").headline, example and example.power)
student_id = {ids[1]!r}
print(grader.export("powers.ipynb"))
"""


def drafted(folder, *edits, settings=VARIANTS):
    return draft(load_lab(str(write_lab(folder / "powers", *edits))), SEED, settings)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    made = drafted(tmp_path_factory.mktemp("family"))
    assert not made.errors
    return made


@pytest.fixture(scope="module")
def ids(made):
    """By power, an id that is dealt it."""
    found, release = {}, made.release
    for student in (f"s{number}" for number in range(40)):
        variant = release.variant(str(variant_of(student, release.id, len(release.variants))))
        found.setdefault(POWERS[variant.exercises[0].member], student)
    assert len(found) == len(POWERS)
    return found


def work(made, typed, power, shown_to=""):
    loss = f"def loss(m):\n    return np.maximum(0, 1 - m) ** {power}"
    notebook = answered(made.notebooks.solutions, {"loss": loss})
    first = next(cell for cell in notebook.cells if cell.cell_type == "code")
    first.source = first.source.replace('"solutions"', repr(typed))
    receipt = Receipt(exercise="", cases="", passed=(), code={}, versions={}, student=shown_to)
    outputs = [new_output("display_data", {"text/markdown": receipt.token})]
    notebook.cells.append(new_code_cell("pass", outputs=outputs))
    return notebook


def test_the_seed_deals_one_member_to_the_text_the_cases_and_the_model(tmp_path):
    made = drafted(tmp_path, settings=Settings())
    lab = made.assignment.source
    assert not made.errors
    assert not made.release.variants
    (member,) = set(made.release.members)
    assert f"Find each loss.\n\nYour power is {POWERS[member]}.\n\nGood luck." in made.release.prose
    model = made.release.judges[f"models/loss.{member}.py"].decode()
    assert f"\n    return shortfall**{POWERS[member]}" in model
    assert not any("student_id" in cell or "shortfall" in cell for cell in made.release.cells)
    assert min(Counter(lab.dealt(seed).version.member for seed in range(90)).values()) > 15


def test_variants_take_the_members_in_turn_and_each_is_stored_once(made):
    release = from_files(to_files(made.release))
    dealt = Counter(release.variant(id_).members for id_ in release.variants)
    assert sorted(dealt.values()) == [2, 2, 3]
    assert all(loss == overall for loss, overall in dealt)
    assert len(release.every_version) == len(made.audits) == 6
    assert 'grader.show("formula")' in release.cells
    assert "Good luck." in release.prose
    assert not any("Your power" in text for text in release.prose)
    for member, solved in made.by_member.items():
        assert f"Your power is {POWERS[member]}." in "".join(cell.source for cell in solved.cells)
    assert made.by_member.keys() == POWERS.keys()
    assert b"shortfall" not in release.kit["svmkit/powers.json"].replace(b"A shortfall of", b"")


def test_a_student_is_shown_checked_and_exported_as_their_own_member(made, ids, tmp_path):
    folder = put(tmp_path, student_files(made))
    nbformat.write(work(made, ids[3], 3), folder / "powers.ipynb")
    code = IN_THE_KERNEL.format(ids=["", ids[3], ids[2]])
    nobody, cube, square, exported, *_ = run(sys.executable, "-c", code, cwd=folder).split("\n")
    assert nobody.endswith("✗ loss: there is no student id None")
    assert cube == "Your power is 3. ✓ loss: passes every public check 3"
    assert square == "Your power is 2. ✗ loss: not right yet 2"
    assert exported.startswith("Hand in powers-submission.zip")


def test_each_is_graded_as_their_own_member_and_a_doubt_is_never_a_zero(made, ids):
    def outcome(student, notebook):
        return verdicts(autograder.grade(Submission(student, {"a.ipynb": as_bytes(notebook)})))

    with Autograder(Job(made.release)) as autograder:
        for power, student in ids.items():
            assert not outcome(student, work(made, student, power))
        # A classmate's answer is lost. `overall` follows through with the student's own model.
        for own in (2, 4):
            assert outcome(ids[own], work(made, ids[own], 3, ids[own])) == {"loss": "lost"}
        assert outcome("77", work(made, ids[2], 3, ids[2])) == {"loss": "lost"}
        assert set(outcome(ids[3], work(made, "", 3)).values()) == {"NoStudentId"}
        # The id was changed after the work was done, as the name, the output or nothing tells.
        held = {"loss": "OtherVariant"}
        assert outcome(ids[3], work(made, ids[2], 3)) == held
        assert outcome("77", work(made, ids[2], 3, ids[3])) == held
        assert outcome("77", work(made, ids[2], 3)) == held
        assert outcome("77", work(made, ids[2], 5)) == {"loss": "lost"}


def test_a_revision_keeps_each_variants_member(made, tmp_path):
    assert revise(made.release, made.release)[1] == ["No exercise changed."]
    new_law = '@law(two_short)\ndef more(got, case):\n    """More."""\n\n\n@law(two_short,'
    only_cubes = ("(0, 2, 12)", "(0, 2, 12 + (power == 3))")
    edited = drafted(tmp_path, only_cubes, ("@law(two_short,", new_law))
    revised, changes = revise(edited.release, made.release)
    assert changes == ["Changed: loss", "Changed: overall", "Left out, as new laws of loss: more"]
    for now, before in zip(revised.every_version, made.release.every_version, strict=True):
        assert (now.cases is before.cases) == (now.member != "cube")
    for version in Edition.decoded(revised.kit["svmkit/powers.json"]).versions["loss"]:
        assert [law.name for law in version.laws] == ["doubling"]

    shutil.rmtree(tmp_path / "powers")
    with pytest.raises(UserError, match="would differ from the one handed out"):
        revise(drafted(tmp_path, ('"cube": 3', '"fifth": 5')).release, made.release)


def test_a_fault_or_a_leak_of_any_member_stops_the_release(tmp_path):
    wrong = ("shortfall**{power}", "shortfall**{min(power, 3)}")
    leak = ("is {power}.", "is {power}. shortfall = np.maximum(0, 1 - m) return shortfall**2")
    *unfair, leaked = drafted(tmp_path, wrong, leak).errors
    assert [error.split(":")[0] for error in unfair] == ["loss.fourth", "overall.fourth"]
    assert leaked == "Leak: svmkit/powers.json holds code from the solution of loss."


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (("points=2", "points=power"), "same exercises and points"),
        (("    return exercise\n\n\n@family.text", "\n\n@family.text"), "must return its exercise"),
        (("def formula", "def overall"), "two exercises or texts named overall"),
        (("{{formula}}", "{{formulae}}"), "no cell holds the family's text {{formula}}"),
        (("{{formula}}", "So: {{formula}}"), "must stand on a line of its own"),
        (('"cube"', '"a cube"'), "letters, digits"),
        (("def margins", "other = Family({'a': 1})\ndef margins"), "can have only one"),
        (("is {power}.", "is {1 / (power - 3)}."), "member cube .* does not load"),
    ],
)
def test_an_authors_slip_is_named(tmp_path, edit, message):
    with pytest.raises(UserError, match=message):
        drafted(tmp_path, edit, settings=Settings(variants=2))
