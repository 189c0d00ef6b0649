from typing import Any

from svmkit.authoring import Case, Draw, Frozen, at_each_point, law

from ._scenes import SLACK, scene


def with_known_slack(draw: Draw) -> Case:
    drawn = scene(draw, list(SLACK))
    return Case(*drawn.arguments, facts={"slacks": drawn.slacks})


@law(with_known_slack)
def complementary_slack(got: Any, case: Frozen) -> None:
    """A point has no slack, or just enough to bring it to its margin, and never less than none."""
    at_each_point(got, case.slacks, case.X, "slack")
