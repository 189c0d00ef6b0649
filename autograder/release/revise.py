"""Re-release with the same seed, keeping all that the instructor did not change."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..errors import UserError
from ..formats.release3 import exercise_fields
from ..kit.edition import Edition
from ..kit.questions import Autograded, SecretValue
from ..model.release import Release


def revise(release: Release, before: Release) -> tuple[Release, list[str]]:
    """With the cases of unchanged exercises as they were stored, and a list of what did change."""
    if added := [name for name in release.points if name not in before.points]:
        raise UserError(f"A revision cannot add {', '.join(added)}: the class never saw it.")
    _require_same_variants(release, before)
    old = {exercise.name: exercise for exercise in before.exercises}
    dropped = [name for name in before.points if name not in release.points]
    changes = [f"Dropped: {name}" for name in dropped]
    left_out: list[str] = []

    def kept(exercise: Autograded, previous: Autograded) -> Autograded:
        _require_same_question(exercise, previous)
        # The class was never checked against a new law, so none may cost them marks.
        known = [law.name for law in previous.laws]
        if new := [law.name for law in exercise.laws if law.name not in known]:
            left_out.append(f"Left out, as new laws of {exercise.name}: {', '.join(new)}")
        exercise = exercise.keeping_laws(known)
        if same(_data(exercise), _data(previous)):
            exercise = replace(exercise, cases=previous.cases, mistakes=previous.mistakes)
        if exercise.cases is previous.cases and not _judge_differs(exercise, release, before):
            return replace(exercise, seconds=previous.seconds)
        changes.append(f"Changed: {exercise.name}")
        return replace(exercise, seconds=max(exercise.seconds, previous.seconds))

    exercises = [kept(exercise, old.get(exercise.name, exercise)) for exercise in release.exercises]
    versions = {
        name: tuple(map(kept, own, before.versions[name])) for name, own in release.versions.items()
    }
    data = sorted(name for name in {*release.kit, *before.kit} if name.startswith("files/"))
    changes += [f"Changed: {n}" for n in data if release.kit.get(n) != before.kit.get(n)]
    # Students still hold the notebook that they were first given.
    revised = replace(
        release,
        exercises=tuple(exercises),
        versions=versions,
        dropped=(*before.dropped, *dropped),
        cells=tuple(dict.fromkeys(release.cells + before.cells)),
        prose=tuple(dict.fromkeys(release.prose + before.prose)),
    )
    revised = replace(revised, kit={**revised.kit, **_edition(revised)})
    return revised, list(dict.fromkeys((changes or ["No exercise changed."]) + left_out))


def _require_same_variants(release: Release, before: Release) -> None:
    if release.settings.variants != before.settings.variants:
        raise UserError("A revision cannot change `variants`: students already have theirs.")
    for id_ in before.variants or release.variants:
        now, then = (r.variant(id_) if r.variants else r for r in (release, before))
        asked = {exercise.name: exercise for exercise in now.exercises}
        for previous in then.exercises:
            _require_same_question(asked.get(previous.name, previous), previous)


def _require_same_question(exercise: Autograded, previous: Autograded) -> None:
    if (exercise.member, _prompt(exercise)) != (previous.member, _prompt(previous)):
        raise UserError(f"The question of {exercise.name} would differ from the one handed out.")


def _edition(release: Release) -> dict[str, bytes]:
    """Students' checks get only the laws that count."""
    path = f"svmkit/{release.name}.json"
    edition = Edition.decoded(release.kit[path])
    laws = {e.label: [law.name for law in e.laws] for e in release.every_version}

    def counting(exercise: Autograded) -> Autograded:
        return exercise.keeping_laws(laws[exercise.label])

    exercises = {name: counting(exercise) for name, exercise in edition.exercises.items()}
    versions = {name: list(map(counting, own)) for name, own in edition.versions.items()}
    return {path: replace(edition, exercises=exercises, versions=versions).encoded()}


def _prompt(exercise: Autograded) -> str:
    return exercise.prompt if isinstance(exercise, SecretValue) else ""


def _data(exercise: Autograded) -> dict[str, Any]:
    fields = exercise_fields(exercise)
    return {key: fields[key] for key in fields if key not in ("judge", "form", "seconds")}


def _judge_differs(exercise: Autograded, release: Release, before: Release) -> bool:
    judges = [exercise.judge, *(law.judge for law in exercise.laws)]
    now, then = ({**r.kit, **r.judges} for r in (release, before))
    return any(now.get(judge.path) != then.get(judge.path) for judge in judges)


def same(a: Any, b: Any, tolerance: float = 1e-10) -> bool:
    """Whether plain values are equal, but for the rounding that differs between machines."""
    if isinstance(a, dict) and isinstance(b, dict):
        return list(a) == list(b) and same(list(a.values()), list(b.values()), tolerance)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(same(x, y, tolerance) for x, y in zip(a, b, strict=True))
    if isinstance(a, float | np.ndarray) and isinstance(b, float | np.ndarray):
        close = {"rtol": tolerance, "atol": tolerance}
        return np.shape(a) == np.shape(b) and np.allclose(a, b, **close, equal_nan=True)
    return type(a) is type(b) and bool(a == b)
