"""What counts as evidence of a known mistake."""

import pytest

from autograder.kit.choices import a_letter
from autograder.kit.mistakes import RAISED, Failure, hints_for
from autograder.kit.questions import Frozen, FunctionQuestion, Judge, Mistake


def named(seen, parts=None, symptoms=None, by_pattern=False, **mistakes):
    """`seen` and each mistake give a form for each case, with None for a pass."""
    parts = parts or "a" * len(seen)
    question = FunctionQuestion(
        name="f",
        parts=dict.fromkeys(parts, 1),
        cases=[Frozen(part=part, public=True, calls=[[1]]) for part in parts],
        judge=Judge("", "", ""),
        mistakes=[
            Mistake(name=name, hint="", forms=forms, by_pattern=by_pattern)
            for name, forms in mistakes.items()
        ],
    )
    verdicts = {
        i: None if form is None else Failure("", form, symptoms[i] if symptoms else "")
        for i, form in enumerate(seen)
    }
    return list(hints_for(question, {}, verdicts))


def test_equal_numbers_name_a_mistake_unless_another_has_them_too():
    assert named([1.5, None], slip=[1.5, None], other=[2.5, None]) == ["slip"]
    assert named([1.5, None], slip=[1.5, None], twin=[1.5, None]) == []


def test_errors_alone_name_nothing():
    assert named([RAISED, RAISED], slip=[RAISED, RAISED]) == []


def test_a_few_agreeing_verdicts_are_not_enough():
    few, many = [True, None, False], [True, None, False] * 3
    assert named(few, slip=few) == []
    assert named(many, slip=many) == ["slip"]


def test_two_mistakes_are_named_if_they_explain_every_failure_between_them():
    mistakes = {"one": [1.0, None, None], "two": [None, 2.0, None]}
    assert named([1.0, 2.0, None], **mistakes) == ["one", "two"]
    assert named([1.0, 2.0, 3.0], **mistakes) == []


@pytest.mark.parametrize(("value", "names"), [(1.5, ["slip"]), (0.0, []), (float("nan"), [])])
def test_agreeing_on_one_part_takes_a_telling_value(value, names):
    assert named([7.0, value], parts="ab", slip=[8.0, value]) == names


def test_a_symptom_seen_once_among_many_failures_may_be_chance():
    seen, slip = [1.0, 2.0, 3.0, 4.0], [9.0] * 4
    assert named(seen, symptoms=["slip", "", "", ""], slip=slip) == []
    assert named(seen, symptoms=["slip", "", "slip", ""], slip=slip) == ["slip"]


def test_a_mistake_that_fails_a_whole_part_matches_any_failure_of_that_part_alone():
    options = {"parts": "abb", "by_pattern": True, "slip": [None, 1.0, 1.0]}
    assert named([None, None, 5.0], **options) == ["slip"]
    assert named([5.0, None, 5.0], **options) == []


def test_no_letter_is_refused_when_those_on_offer_are_unknown():
    case = Frozen(part="a", public=True, calls=[], facts={"letters": []})
    assert a_letter("d", case) is None
