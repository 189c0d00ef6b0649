"""Every step of grading works on a Dask node, which shares no files with the TA's machine."""

import pytest
from distributed import LocalCluster

from autograder.release.folder import release_files
from autograder.release.lab import load_lab
from autograder.release.pipeline import draft
from autograder.settings import Settings
from tests.grading.test_follow_through import CALLER, WRONG_SLACK
from tests.release.test_variants import CHOICE, COUNT, HAND, work
from tests.support import Released, put

SLACK, OBJECTIVE = "optimal_slack", "primal_objective"
NEEDS_THE_FULL_RUN = f"raise SystemExit\n{WRONG_SLACK}"


@pytest.fixture(scope="module")
def cluster():
    settings = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **settings) as cluster:
        yield cluster


def test_full_runs_follow_through_lines_and_variants(cluster, tmp_path):
    settings = Settings(exercises=[HAND, CHOICE, SLACK, OBJECTIVE], variants=COUNT)
    made = draft(load_lab("margins"), 4, settings)
    lab = Released(put(tmp_path / "release", release_files(made)))
    notebooks = {
        "al": work(lab, "al", "al", last=NEEDS_THE_FULL_RUN),
        "bo": work(lab, "bo", "bo", optimal_slack=WRONG_SLACK, primal_objective=CALLER),
        "cy": work(lab, "cy", "cy"),
    }
    folder = put(tmp_path / "class", {f"{name}.ipynb": made for name, made in notebooks.items()})
    graded = lab.grade(folder, tmp_path / "out", "--scheduler", cluster.scheduler_address)
    assert [graded.lost(student) for student in notebooks] == [set(), {SLACK}, set()]
    assert "fails only because" in graded.entry("bo", OBJECTIVE)["output"]
    assert graded.entry("bo", SLACK)["extra_data"]["lines"]
