"""A release: everything that a mark depends on, frozen."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256

from ..kit.questions import Autograded
from ..kit.variants import in_turn
from ..settings import Settings


@dataclass(frozen=True)
class RubricItem:
    text: str
    points: float


@dataclass(frozen=True, kw_only=True)
class Written:
    """A question that a TA marks."""

    name: str
    points: float
    prompt: str
    model: str  # the master notebook's answer, for whoever marks
    rubric: tuple[RubricItem, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Release:
    name: str  # of the notebook that is handed out
    title: str
    seed: int
    settings: Settings
    exercises: tuple[Autograded, ...]
    written: tuple[Written, ...] = ()
    dropped: tuple[str, ...] = ()  # questions that were handed out, and a revision then dropped
    # By a variant's id, the exercises in which it differs from `exercises`.
    variants: Mapping[str, tuple[Autograded, ...]] = field(default_factory=dict)
    # For each exercise of a family, the versions that the variants take in turn.
    versions: Mapping[str, tuple[Autograded, ...]] = field(default_factory=dict)
    cells: tuple[str, ...] = ()  # the code cells of the student edition
    prose: tuple[str, ...] = ()  # and its Markdown cells
    kit: Mapping[str, bytes] = field(default_factory=dict)  # the files beside their notebook
    judges: Mapping[str, bytes] = field(default_factory=dict)  # modules that students do not get
    digest: str = ""  # of the stored form, so a revision changes it

    @property
    def id(self) -> str:
        return release_id(self.name, self.seed)

    @cached_property
    def points(self) -> dict[str, float]:
        questions: list[Autograded | Written] = [*self.exercises, *self.written]
        return {question.name: question.points for question in questions}

    @cached_property
    def possible(self) -> float:
        return round(sum(self.points.values()), 6)

    @property
    def every_version(self) -> list[Autograded]:
        """Of each exercise: one, or one for each member that a variant has."""
        return [each for e in self.exercises for each in self.versions.get(e.name, [e])]

    @property
    def members(self) -> tuple[str, ...]:
        """Variants with the same ones put the same calls to an answer."""
        return tuple(exercise.member for exercise in self.exercises)

    def variant(self, id_: str) -> "Release":
        """The release as the students of one variant saw it."""
        own = {exercise.name: exercise for exercise in self.variants[id_]}
        own |= {name: in_turn(versions, int(id_)) for name, versions in self.versions.items()}
        return replace(self, exercises=tuple(own.get(e.name, e) for e in self.exercises))


def release_id(name: str, seed: int) -> str:
    """What a student's notebook says of its release. A revision keeps it."""
    return sha256(f"release {name} {seed}".encode()).hexdigest()[:8]


def model_path(label: str) -> str:
    """Where a release's `judges` keep an exercise's model answer."""
    return f"models/{label}.py"
