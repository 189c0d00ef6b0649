"""pytest loads this on every run, so it only adds options. The work is in pytest_items."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("svmlab")
    group.addoption("--svmlab-release", metavar="DIR", help="the release to grade against")
    group.addoption("--svmlab-submission", metavar="FILE", help="the submission; write the =")
    group.addoption("--svmlab-unconfined", action="store_true", help="for a notebook you trust")


def pytest_configure(config: pytest.Config) -> None:
    given = config.getoption("svmlab_release"), config.getoption("svmlab_submission")
    if any(given):
        if not all(given):
            raise pytest.UsageError("--svmlab-release=DIR and --svmlab-submission=FILE go together")
        from .pytest_items import Grading

        config.pluginmanager.register(Grading(config), "svmlab-grading")
