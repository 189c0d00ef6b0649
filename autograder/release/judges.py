"""The modules in which a release carries a judge.

A module in the lab's `judges/` goes as it is. A short judge may instead stand in its exercise's
file, which also holds answers, so that file is pruned down to the judge.
"""

import ast
import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import UserError
from ..formats.carried import mount
from ..kit.questions import Judge
from .handout import as_student_code, kit_modules, student_module
from .lab import Lab
from .pruning import imported_files, pruned


@dataclass(frozen=True)
class Shipped:
    judge: Judge  # which runs from these very modules
    modules: dict[str, bytes]  # by their path beside the student's notebook


def ship(function: Callable[..., Any], lab: Lab, label: str) -> Shipped:
    """`label` sets a pruned file apart from the same file pruned for another judge."""
    if not inspect.isfunction(inspect.unwrap(function)):
        raise UserError(f"{label}: a judge must be a function written with def.")
    path = Path(inspect.unwrap(function).__code__.co_filename)
    packages = ["judges", lab.name.replace("-", "_")]
    if function.__module__.startswith("autograder.kit."):
        packages, sources = [], {}
    elif path.parent == lab.folder / "judges":
        sources = whole(path)
    else:
        packages.append(f"_{label}")
        sources = {
            file: as_student_code("\n".join(map(ast.unparse, body))).encode() + b"\n"
            for file, body in pruned(function).items()
        }
    if any(file.parent != path.parent for file in sources):
        raise UserError(f"{path}: of the lab's files, a judge can import only those beside it.")
    advice = "Compute what it needs in the case's facts."
    refuse_the_reference(sources.values(), function.__name__, advice)
    folders = ["/".join(["svmkit", *packages[: depth + 1]]) for depth in range(len(packages))]
    modules = {f"{folder}/__init__.py": b"" for folder in folders}
    modules |= {f"{folders[-1]}/{file.name}": source for file, source in sources.items()}
    module = ".".join([*packages, path.stem])
    return Shipped(Judge(mount(kit_modules() | modules), module, function.__name__), modules)


def refuse_the_reference(sources: Iterable[bytes], user: str, advice: str) -> None:
    if any(b"svm_reference" in source for source in sources):
        raise UserError(f"{user} uses svm_reference, which students do not have. {advice}")


def whole(path: Path) -> dict[Path, bytes]:
    """That module, and the lab's others that it imports."""
    files = [path]
    for file in files:
        files += sorted(set(imported_files(ast.parse(file.read_bytes()).body, file)) - set(files))
    return {file: student_module(file) for file in files}
