from dataclasses import replace

import pytest

from autograder.grading.autograder import Autograder, Job
from autograder.settings import changed


@pytest.fixture(scope="module")
def autograder(margins):
    """For margins, with short limits."""
    limits = {"limits": {"statement_seconds": 1, "call_seconds": 1.5}}
    settings = changed(margins.release.settings, limits, "the test")
    with Autograder(Job(replace(margins.release, settings=settings))) as started:
        yield started
