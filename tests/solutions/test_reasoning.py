"""The labs explain their answers, in the lectures' words."""

import re
from fractions import Fraction

import numpy as np
import pytest

import svm_reference as reference
from autograder.declarations import Choice
from autograder.release.assignment import compose
from autograder.release.markup import Section
from autograder.release.trials import posing_case
from autograder.settings import Settings
from tests.solutions.trying import frozen, lab

TERMS = {
    "margins": ["functional margin", "geometric margin", "slack variable", "regularisation"],
    "duality": ["Lagrange multiplier", "lower bound", "box constraint", "representer theorem"],
    "kernels": ["Mercer's condition", "Mercer's theorem", "closure rules", "representer theorem"],
    "practice": ["Lagrange multiplier", "functional margin", "representer theorem", "Mercer"],
}


@pytest.mark.parametrize("name", TERMS)
def test_every_answer_and_option_has_its_reason_and_the_terms_are_taught(name):
    assignment = compose(lab(name), Settings())
    for section in assignment.sections:
        declared = lab(name).exercises.get(section.name)
        assert section.reasoning or declared.working_function, section.name
        if isinstance(declared, Choice):
            explained = re.findall(r"(?m)^- \*\*\((.)\)\*\* .{40}", section.reasoning[0].source)
            assert explained == section.letters == list("abcd"), section.name
    text = " ".join(i.text if isinstance(i, Section) else i.source for i in assignment.contents)
    assert [term for term in TERMS[name] if term not in text] == []
    if name == "duality":
        assert text.index("Lagrange multiplier") < text.index("price")
        assert 0 < text.count("price") < text.count("multiplier") / 4


def worked(name, exercise, seed, monkeypatch):
    monkeypatch.setattr("autograder.kit.plots.sketch", lambda *args, **options: "")
    case = posing_case(frozen(name, exercise, seed))
    text = lab(name).exercises[exercise].working_function(case)
    alpha = reference.solve_dual(case.X @ case.X.T, case.y, np.inf)
    w = (alpha * case.y) @ case.X
    b = 1 - min(case.X[case.y > 0] @ w)
    return re.sub(r"\\tfrac\{(\d+)\}\{(\d+)\}", r"\1/\2", text), case, alpha, w, b


@pytest.mark.parametrize("seed", range(8))
def test_every_equation_of_the_worked_dual_holds(seed, monkeypatch):
    text, _, alpha, w, b = worked("duality", "dual_by_hand", seed, monkeypatch)
    values = {"w_1": w[0], "w_2": w[1], "b": b} | {rf"\alpha_{i}": alpha[i] for i in range(4)}
    shown = [e for line in re.findall(r"\$\$(.*)\$\$", text) for e in line.split(r", \qquad")]
    stated = re.findall(r"\$((?:\\alpha_\d|b) = [-\d/]+)\$", text)
    assert (len(shown), len(stated)) == (5, 5)
    for equation in shown + stated:
        left, right = equation.replace(" ", "").split("=")
        terms = re.findall(r"([+-]?)([\d/]*)(w_\d|b|\\alpha_\d)", left)
        total = sum(Fraction(sign + (size or "1")) * values[x] for sign, size, x in terms)
        assert total == pytest.approx(Fraction(right), abs=1e-6), equation


@pytest.mark.parametrize("seed", range(8))
def test_the_worked_plane_is_the_optimum(seed, monkeypatch):
    text, case, _, w, b = worked("margins", "margin_by_hand", seed, monkeypatch)
    stated = re.search(r"\$w = \((.*), (.*)\)\$(?s:.*)\$b = (.*)\$", text).groups()
    assert list(map(float, stated)) == pytest.approx([*w, b], abs=1e-6)
    margins = re.findall(r"\$([\d.]+)\$ \|\n", text)
    assert list(map(float, margins)) == pytest.approx(case.y * (case.X @ w + b), abs=1e-6)
