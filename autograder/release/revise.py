"""Re-release with the same seed, keeping all that the instructor did not change."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..errors import UserError
from ..kit.frozen import Exercise
from ..stored import Release, exercise_fields
from .freeze import question


def revise(release: Release, before: Release) -> list[str]:
    """Carry unchanged exercises over as they were stored, and say what did change."""
    old = {exercise.name: exercise for exercise in before.exercises}
    changes = [f"Dropped: {name}" for name in before.points if name not in release.points]
    if added := [name for name in release.points if name not in before.points]:
        raise UserError(f"A revision cannot add {', '.join(added)}: the class never saw it.")
    for i, exercise in enumerate(release.exercises):
        previous = old.get(exercise.name, exercise)
        if exercise.format_judge and question(exercise).note != question(previous).note:
            raise UserError(
                f"The question of {exercise.name} would differ from the one handed out."
            )
        if same(_content(exercise), _content(previous)):
            release.exercises[i] = previous
        else:
            exercise.seconds = max(exercise.seconds, previous.seconds)
            changes.append(f"Changed: {exercise.name}")
    # Students still hold the notebook that they were first given.
    release.cells = list(dict.fromkeys(release.cells + before.cells))
    return changes or ["No exercise changed."]


def _content(exercise: Exercise) -> dict[str, Any]:
    return exercise_fields(replace(exercise, seconds=0))


def same(a: Any, b: Any, tolerance: float = 1e-10) -> bool:
    """Whether plain values are equal, but for the rounding that differs between machines."""
    if isinstance(a, dict) and isinstance(b, dict):
        return list(a) == list(b) and same(list(a.values()), list(b.values()), tolerance)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(same(x, y, tolerance) for x, y in zip(a, b, strict=True))
    if isinstance(a, float | np.ndarray) and isinstance(b, float | np.ndarray):
        return np.shape(a) == np.shape(b) and np.allclose(a, b, tolerance, tolerance, True)
    return type(a) is type(b) and bool(a == b)
