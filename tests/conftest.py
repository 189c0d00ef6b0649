import fcntl
import os
import signal
import sys
from functools import cache

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
sys.path.insert(0, os.path.join(os.path.dirname(__file__), "absent"))
os.environ["PYTHONPATH"] = sys.path[0]

import pytest
from hypothesis import settings

from autograder.release.folder import release_files
from autograder.release.lab import built_in_labs, load_lab
from autograder.release.pipeline import draft
from tests.support import Released, put, svmlab

# A shell's background job ignores Ctrl-C, which several tests press.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """A folder that all of xdist's processes see."""
    base = tmp_path_factory.getbasetemp()
    return base.parent if "PYTEST_XDIST_WORKER" in os.environ else base


def make_release(lab, out):
    if lab in built_in_labs():
        # The command would also run both notebooks and grade one, as their own tests do.
        made = draft(load_lab(lab), 0)
        assert not made.errors
        put(out, release_files(made))
    elif lab == "starter":
        svmlab("new", out.with_name(lab))
        svmlab("release", out.with_name(lab), "--out", out, "--seed", 0)
    else:
        svmlab("release", lab, "--out", out, "--seed", 0)


@pytest.fixture(scope="session")
def released(shared):
    """A lab's release at the published sample seed, made once."""

    @cache
    def release(lab):
        with open(shared / f"{lab}.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            out = shared / f"{lab}-release"
            if not out.exists():
                make_release(lab, out)
        return Released(out)

    return release


@pytest.fixture(scope="session")
def starter(released):
    """functional_margins (2 points), negative_margin (1) and the written why_scale (2)."""
    return released("starter")


@pytest.fixture(scope="session")
def margins(released):
    return released("margins")


@pytest.fixture
def term(starter, tmp_path):
    from tests.term import Term

    return Term(starter, tmp_path)
