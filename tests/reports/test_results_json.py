import pytest

from autograder.kit.marks import Mark, PartMark
from autograder.model.result import MarkedAnswer
from autograder.reports.results_json import answer_entry


@pytest.mark.parametrize(("passed", "status"), [(True, "passed"), (False, "failed")])
def test_an_exercise_worth_nothing_still_passes_or_fails(passed, status):
    mark = Mark(name="warm_up", parts=(PartMark(name="all", points=0, passed=passed),))
    entry = answer_entry(MarkedAnswer(mark=mark, public=mark, digest=""), mark.score)
    assert (entry["score"], entry["status"]) == (0, status)
