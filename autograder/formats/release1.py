"""Release format 1, read by turning it into format 2. It holds each judge as source text."""

from typing import Any

from ..kit.libraries import picture_modules
from ..model.release import Release
from . import release2


def read(
    fields: dict[str, Any], *, kit: dict[str, bytes], judges: dict[str, bytes], digest: str
) -> Release:
    modules = dict(judges)
    if "svmkit/__init__.py" not in kit:  # this format did not need to carry one, and used ours
        modules["svmkit/__init__.py"] = b"from autograder.kit import __path__"

    def as_module(name: str, source: str) -> list[str]:
        modules[f"svmkit/{name}.py"] = source.encode()  # where its relative imports lead to the kit
        return [name, "judge"]

    exercises = []
    for old in fields["exercises"]:
        new = old | {"judge": as_module(f"judge_{old['name']}", old["judge"])}
        new |= {"laws": [], "cases": [case | {"law": ""} for case in old["cases"]]}
        if old["format_judge"]:
            form = as_module(f"form_{old['name']}", old["format_judge"])
            new |= {"kind": "secret", "form": form}
        else:
            new["kind"] = "function" if old["cases"][0]["calls"] else "value"
            new["forbids"] = old["forbids"] + picture_modules(kit)
        exercises.append(new)
    upgraded: dict[str, Any] = fields | {
        "name": fields["lab"],
        "exercises": exercises,
        "written": [question | {"rubric": []} for question in fields["written"]],
        "settings": fields["settings"] | {"follow_through": False},
        "variants": {},
        "prose": [],
        "dropped": [name for name in fields["settings"]["drop"] if _was_checked(name, fields)],
    }
    return release2.read(upgraded, kit=kit, judges=modules, digest=digest)


def _was_checked(name: str, fields: dict[str, Any]) -> bool:
    """A revision kept the cells that were handed out, and so each exercise's check."""
    return f'grader.check("{name}")' in fields["cells"]
