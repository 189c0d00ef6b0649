"""autograder.zip: the release, ready for `svmlab grade`, `otter run` and Gradescope."""

import json
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from ..stored import Release
from ..templating import render
from .edition import distributions

PACKAGE = Path(__file__).parents[1]
# What grading one submission imports. otter is left out: it brings a browser driver and pandas.
GRADING = [
    "ipython",
    "msgspec",
    "numpy",
    "psutil",
    "py-landlock",
    "pyseccomp",
    "scipy",
    "sympy",
    "tzdata",
]
OTTER_CONFIG = {
    "plugins": ["autograder.frontends.otter_plugin.Judge"],
    "show_hidden": True,
    "force_public_test_summary": False,
    "print_summary": False,
}


def bundle_files(release: Release) -> dict[str, bytes]:
    names = distributions(release) | {*GRADING}
    texts = {
        "setup.sh": render("gradescope/setup.sh"),
        "run_autograder": render("gradescope/run_autograder"),
        "requirements.txt": "\n".join(map(_pinned, sorted(names))),
        "otter_config.json": json.dumps(OTTER_CONFIG, indent=1),
        "tests/README.txt": "otter needs this folder. The checks are in release.json.",
    }
    code = {
        f"svmlab/autograder/{path.relative_to(PACKAGE).as_posix()}": path.read_bytes()
        for path in sorted(PACKAGE.rglob("*.py"))
    }
    return release.files() | {name: f"{text}\n".encode() for name, text in texts.items()} | code


def _pinned(name: str) -> str:
    """No newer than what the audit ran on. An older one is allowed, for an older Python."""
    try:
        return f"{name}<={version(name)}"
    except PackageNotFoundError:  # a Linux-only package, on another system
        return name
