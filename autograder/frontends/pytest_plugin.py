"""pytest loads this on every run, so it only adds options. The work is in pytest_items."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("svmlab")
    group.addoption("--svmlab-release", metavar="DIR", help="the release to grade against")
    group.addoption("--svmlab-submission", metavar="FILE", help="the submission; write the =")
    group.addoption("--svmlab-unconfined", action="store_true", help="for a notebook you trust")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """A conftest.py near a submission may be the student's, and pytest would run it unconfined."""
    options = early_config.known_args_namespace
    if options.svmlab_release or options.svmlab_submission:
        options.noconftest = True


def pytest_configure(config: pytest.Config) -> None:
    given = config.getoption("svmlab_release"), config.getoption("svmlab_submission")
    if any(given):
        if not all(given):
            raise pytest.UsageError("--svmlab-release=DIR and --svmlab-submission=FILE go together")
        from .pytest_items import Grading

        config.pluginmanager.register(Grading(config), "svmlab-grading")
