import random
from dataclasses import replace

import pytest
from msgspec.structs import replace as changed

from autograder.kit.marks import Mark, PartMark
from autograder.reports.similarity.profiles import MOST_TRAITS, Profiler
from autograder.reports.similarity.ranking import Strength
from autograder.reports.similarity.traits import Kind
from autograder.reports.similarity.wording import in_words
from tests.similarity.disguises import DISGUISES, plant
from tests.similarity.students import Work, honest_class
from tests.similarity.unrun import marked, ranked, unrun

HAND = "dual_by_hand"
FAILED = Mark(name=HAND, parts=(PartMark(name="all", points=1, passed=False),))


@pytest.fixture(scope="module")
def release(released):
    return released("duality").release


@pytest.fixture(scope="module")
def honest(release):
    return honest_class(release, 60, seed=1)


def kinds(pair):
    return {reason.topic.kind for reason in pair.reasons}


def alike(count, answer=None, **fields):
    """Results with one answer, which is the same in all."""
    result = unrun(Work({}, {}))
    return [changed(result, answers={HAND: answer or marked(HAND, "")}, **fields)] * count


def test_disguised_copies_come_first(release, honest):
    works = list(honest)
    planted = plant(works, DISGUISES, len(DISGUISES), seed=1)
    first = ranked(release, map(unrun, works))[: len(planted) + 1]
    assert planted.keys() <= {(pair.first, pair.second) for pair in first}
    assert first[0].strength is Strength.STRONG


@pytest.mark.parametrize("size", [2, 10, 60])
def test_an_honest_class_has_no_strong_evidence(release, honest, size):
    strengths = [pair.strength for pair in ranked(release, map(unrun, honest[:size]))]
    assert Strength.STRONG not in strengths and strengths.count(Strength.MODERATE) <= 1


def test_a_ring_of_twelve_is_found(release, honest):
    pairs = ranked(release, map(unrun, [*[honest[0]] * 11, *honest]))
    assert all(pair.second < 12 for pair in pairs[:66])
    assert pairs[65].strength is not Strength.WEAK


def test_what_everyone_has_or_was_given_is_no_evidence(release, honest):
    assert not ranked(release, [unrun(honest[0])] * 25)
    question = release.written[0]
    stub = next(cell for cell in release.cells if "def lagrangian" in cell)
    parrot = Work({"lagrangian": stub}, {question.name: question.prompt})
    assert not Profiler(release).profile(unrun(parrot)).packed


def test_shared_wrong_outputs_count_as_far_as_they_are_rare(release):
    wrong = marked(HAND, "", mark=FAILED, outputs="1234")
    (rare,) = ranked(release, [*alike(2, wrong), *alike(28)])
    assert in_words(rare.reasons, {}) == [
        f"The same wrong outputs in {HAND}. Nobody else has that."
    ]
    common = ranked(release, [*alike(10, wrong), *alike(20)])[0]
    assert common.score < rare.score / 3 and common.reasons[0].others == 8


def test_the_same_picture_is_evidence(release, honest):
    works = list(honest[:10])
    for number in (3, 7):
        photo = {"false_certificate": "![](picture:0123456789abcdef)"}
        works[number] = replace(works[number], written=photo)
    first = ranked(release, map(unrun, works))[0]
    assert (first.first, first.second) == (3, 7) and first.reasons[0].topic.kind is Kind.PICTURE


def test_an_answer_that_fits_a_classmates_variant_points_at_them(release):
    def right(variant):
        return alike(1, marked(HAND, f"{HAND} = [{variant}, 2, 3, 4]"), variant=str(variant))[0]

    results = [right(variant) for variant in (1, 2, 3, 4, 4)]
    borrowed = marked(HAND, "", mark=FAILED, fits_variants=("2",))
    (pair,) = ranked(release, [*results, *alike(1, borrowed, variant="5")])
    assert (pair.first, pair.second, pair.is_direct) == (1, 5, True)
    assert "bo gave the answer that fits the other's" in in_words(pair.reasons, {5: "bo"})[0]

    explained = changed(borrowed, mark=replace(FAILED, hints={"sign": "Mind the sign."}))
    assert not ranked(release, [*results, *alike(1, explained, variant="5")])


def test_one_id_in_two_notebooks_is_evidence(release):
    results = [alike(1, typed_id=id_)[0] for id_ in ("al", "bo", "AL", "", "")]
    (pair,) = ranked(release, results)
    assert (pair.first, pair.second, kinds(pair)) == (0, 2, {Kind.ID})
    assert pair.strength is Strength.MODERATE


def test_a_huge_submission_has_a_small_profile_and_its_copy_is_still_found(release, honest):
    rng = random.Random(0)
    noise = " ".join(str(rng.randrange(10**4)) for _ in range(20_000))
    huge = unrun(
        Work(dict.fromkeys(honest[0].code, noise), dict.fromkeys(honest[0].written, noise))
    )
    assert len(Profiler(release).profile(huge).keys) == MOST_TRAITS
    first = ranked(release, [huge, huge, *map(unrun, honest[:5])])[0]
    assert (first.first, first.second, first.strength) == (0, 1, Strength.STRONG)
