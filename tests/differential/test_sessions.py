"""Whatever passed in the kernel gets its marks, or goes to a TA. docs/grading.md has a long run."""

from autograder.grading.autograder import Autograder, Job
from tests.differential.playing import play


def test_no_mark_is_lost_between_the_kernel_and_grading(margins, tmp_path):
    with Autograder(Job(margins.release)) as autograder:
        ordinary = [play(margins, autograder, seed, tmp_path / str(seed)) for seed in range(3)]
        stale = play(margins, autograder, 3, tmp_path / "stale", "constant_in_deleted_cell")
    assert all(played.passed and not played.lost for played in [*ordinary, stale])
    assert all(played.approved and not played.held for played in ordinary)
    assert stale.held
    assert not stale.approved
