"""The part of svmlab that can affect a Result."""

from functools import cache
from pathlib import Path

from ..model.result import files_digest

PACKAGE = Path(__file__).parents[1]
FOLDERS = ("formats", "grading", "intake", "kit", "model", "notebook", "runner")


@cache
def grading_code_digest() -> str:
    paths = [path for folder in FOLDERS for path in (PACKAGE / folder).rglob("*.py")]
    return files_digest({path.relative_to(PACKAGE).as_posix(): path.read_bytes() for path in paths})
