"""Which answers a revised release affects, though the student's files are the same."""

from dataclasses import replace

import pytest

from autograder.course.revisions import Revisions
from autograder.intake.notebooks import Cell, Notebook
from autograder.model.result import Graded
from tests.term import CHOICE, NAME

DATA = {"files/a.txt": b"1", "files/b.txt": b"1", "given.py": b"A = open('files/a.txt').read()"}


def affected(first, release, code="", beside=None):
    cells = (Cell(1, True, code), Cell(2, True, f"{CHOICE} = 'a'"))
    result = Graded(notebook="", answers=dict.fromkeys([NAME, CHOICE]), written={})
    return set(Revisions(first, release).of(result, lambda: Notebook("", cells, beside or {})))


@pytest.mark.parametrize(
    ("code", "depends"),
    [
        (f"def {NAME}(): return np.loadtxt('files/a.txt')", True),
        (f"def {NAME}(): return np.loadtxt(Path('files') / 'a.txt')", True),
        (f"A = {{}}\nA.update(np.load('files/a.txt'))\ndef {NAME}(): return A", True),
        (f"from given import A\ndef {NAME}(): return A", True),
        (f"from mine import A\ndef {NAME}(): return A", True),
        ("%run mine.py", True),
        (f"def {NAME}(): return np.loadtxt('files/b.txt')", False),
        (f"shown = np.loadtxt('files/a.txt')\ndef {NAME}(): return 1", False),
    ],
)
def test_a_corrected_file_affects_the_answers_that_can_reach_it(starter, code, depends):
    first = replace(starter.release, kit=starter.release.kit | DATA)
    release = replace(first, kit=first.kit | {"files/a.txt": b"2"})
    found = affected(first, release, code, {"mine.py": b"from given import A"})
    assert found - {CHOICE} == ({NAME, "total"} if depends else set())
    assert CHOICE not in found or "%run" in code


def test_cases_judges_and_libraries_affect_an_answer_and_hints_limits_and_drops_do_not(starter):
    first, code = starter.release, f"import scipy\ndef {NAME}(): return scipy.e"
    exercise, choice = first.exercises

    def revised(**fields):
        return replace(first, exercises=(replace(exercise, **fields), choice))

    own = revised(judge=replace(exercise.judge, module="judges.lab.own"))
    judges = {"svmkit/judges/lab/own.py": b"from .near import x", "svmkit/judges/lab/near.py": b""}
    own = replace(own, judges=judges)
    for before, after in [
        (first, revised(cases=exercise.cases[1:])),
        (first, replace(first, settings=type(first.settings)(libraries=("numpy",)))),
        (first, own),
        (own, replace(own, judges=judges | {"svmkit/judges/lab/near.py": b"x = 1"})),
    ]:
        assert affected(before, after, code) == {NAME, "total"}
    for after in [
        revised(mistakes=[], seconds=99),
        replace(first, exercises=(exercise,)),
        replace(first, kit=first.kit | {"README.md": b"", "svmkit/display.py": b""}),
    ]:
        assert affected(first, after, code) == set()
