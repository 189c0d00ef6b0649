"""autograder.zip: the release, ready for `svmlab grade`, `otter run` and Gradescope."""

from importlib.metadata import PackageNotFoundError, version

from ..formats.releases import to_files
from ..kit.libraries import distribution
from ..model.release import Release
from ..templating import render
from .lab import PACKAGE
from .otter import files_for_otter_run

# What grading one submission imports. otter is left out: it brings a browser driver and pandas.
GRADING = [
    "ipython", "ipywidgets", "msgspec", "numpy", "psutil", "py-landlock", "pyseccomp", "scipy",
    "sympy", "tzdata",
]  # fmt: skip


def bundle_files(release: Release) -> dict[str, bytes]:
    names = {*map(distribution, release.settings.libraries), *GRADING}
    texts = files_for_otter_run() | {
        "setup.sh": render("gradescope/setup.sh"),
        "run_autograder": render("gradescope/run_autograder"),
        "requirements.txt": "\n".join(map(_pinned, sorted(names))),
    }
    code = {
        f"svmlab/autograder/{path.relative_to(PACKAGE).as_posix()}": path.read_bytes()
        for path in sorted(PACKAGE.rglob("*.py"))
        if not path.is_relative_to(PACKAGE / "solutions")
    }
    return to_files(release) | {name: f"{text}\n".encode() for name, text in texts.items()} | code


def _pinned(name: str) -> str:
    """No newer than what the audit ran on. An older one is allowed, for an older Python."""
    try:
        return f"{name}<={version(name)}"
    except PackageNotFoundError:  # a Linux-only package, on another system
        return name
