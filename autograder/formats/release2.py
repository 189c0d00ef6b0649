"""Release format 2, read by turning it into format 3. No exercise in it comes from a family."""

from typing import Any

from ..model.release import Release
from . import release3


def read(
    fields: dict[str, Any], *, kit: dict[str, bytes], judges: dict[str, bytes], digest: str
) -> Release:
    def upgraded(exercises: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [exercise | {"member": ""} for exercise in exercises]

    newer = fields | {
        "exercises": upgraded(fields["exercises"]),
        "variants": {id_: upgraded(own) for id_, own in fields["variants"].items()},
        "versions": {},
    }
    return release3.read(newer, kit=kit, judges=judges, digest=digest)
