"""Grade the variant that the student saw, and ask a TA where that is in doubt."""

from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from ..intake.notebooks import Notebook
from ..kit.judge import Trial
from ..kit.marks import Mark
from ..kit.questions import SecretValue
from ..kit.variants import tidy_id, variant_of
from ..model.doubts import Doubt, NoStudentId, OtherVariant
from ..model.release import Release
from ..model.result import Graded, digest
from ..notebook.setup import typed_id
from .saved_checks import SavedChecks

# Runs the notebook again, on the family's exercises of each of these variants.
Rerun = Callable[[list[Release]], Iterable[Mapping[str, Mark]]]


class Variant:
    """Of one submission to a release that has variants."""

    def __init__(self, release: Release, notebook: Notebook) -> None:
        self._all = release
        self.typed = tidy_id(typed_id(notebook.code))
        self.id = self._of(self.typed)
        self.release = release.variant(self.id)

    def applied(
        self,
        result: Graded,
        trials: dict[str, Trial],
        checks: SavedChecks,
        student: str,
        rerun: Rerun,
    ) -> Graded:
        answers = dict(result.answers)
        for name in (exercise.name for exercise in self._all.variants[self.id]):
            answer = answers[name]
            fits = self._fits(trials[name]) if answer.mark.answered else []
            doubt = answer.doubt
            if answer.mark.answered and not doubt:
                doubt = self._doubt(trials[name], fits, checks, student)
            answers[name] = replace(
                answer,
                doubt=doubt,
                digest=digest(f"{answer.digest} {self.id}"),
                fits_variants=() if _is_choice(trials[name]) else tuple(fits),
            )
        marks = {name: answers[name].mark for name in self._all.versions}
        doubts = self._doubts_of_the_member(marks, checks, student, rerun)
        for exercise in (e for e in self.release.exercises if e.name in marks):
            answer = answers[exercise.name]
            answers[exercise.name] = replace(
                answer,
                doubt=answer.doubt or doubts.get(exercise.name),
                digest=digest(f"{answer.digest} {exercise.member}"),
            )
        return replace(result, answers=answers, variant=self.id, typed_id=self.typed)

    def _of(self, student_id: str) -> str:
        return str(variant_of(student_id, self._all.id, len(self._all.variants)))

    def _fits(self, trial: Trial) -> list[str]:
        """The other variants in which this answer would earn more."""
        mark = trial.mark()
        if mark.passed:
            return []
        return [
            id_
            for id_, exercises in self._all.variants.items()
            for exercise in exercises
            if exercise.name == mark.name
            and Trial.of(exercise, trial.outcomes).mark().score > mark.score
        ]

    def _doubt(
        self, trial: Trial, fits: list[str], checks: SavedChecks, student: str
    ) -> Doubt | None:
        if not self.typed:
            return NoStudentId(in_public=True)
        seen = checks.ids() if fits else set()
        if not fits or {tidy_id(student), *seen} == {self.typed}:
            return None
        for other in sorted(seen or {tidy_id(student)}):
            if self._of(other) in fits:
                return OtherVariant(self.typed, other)
        # With no saved output to say what they saw. A letter fits some variant by chance alone.
        return None if seen or _is_choice(trial) else OtherVariant(self.typed, "")

    def _doubts_of_the_member(
        self, marks: Mapping[str, Mark], checks: SavedChecks, student: str, rerun: Rerun
    ) -> dict[str, Doubt]:
        """A family's exercises are one piece of work, so they are weighed together."""
        tried = {name: mark for name, mark in marks.items() if mark.answered}
        if not self.typed:
            return dict.fromkeys(tried, NoStudentId(in_public=True))
        if all(mark.passed for mark in tried.values()):
            return {}
        best, doubts = _total(tried), dict[str, Doubt]()
        rivals = self._rivals(tried, checks.ids(), tidy_id(student))
        reruns = rerun([variant for _, variant in rivals])
        for (other, _), theirs in zip(rivals, reruns, strict=True):
            if _total(theirs) > best:
                better = [name for name in tried if theirs[name].score > tried[name].score]
                best = _total(theirs)
                doubts = dict.fromkeys(better, OtherVariant(self.typed, other))
        return doubts

    def _rivals(
        self, tried: Mapping[str, Mark], seen: set[str], student: str
    ) -> list[tuple[str, Release]]:
        """A variant for each other member that they may have seen, with the id that leads to it."""
        if {student, *seen} == {self.typed}:
            return []
        ids = [(other, self._of(other)) for other in sorted(seen or {student})]
        mostly_wrong = 2 * _total(tried) < sum(self.release.points[name] for name in tried)
        if not seen and mostly_wrong:  # then no saved output says what they saw
            ids += [("", id_) for id_ in self._all.variants]
        rivals: dict[tuple[str, ...], tuple[str, Release]] = {}
        for other, id_ in ids:
            variant = self._all.variant(id_)
            if variant.members != self.release.members:
                rivals.setdefault(variant.members, (other, variant))
        return list(rivals.values())


def _total(marks: Mapping[str, Mark]) -> float:
    return sum(mark.score for mark in marks.values())


def _is_choice(trial: Trial) -> bool:
    return isinstance(trial.question, SecretValue) and "letters" in trial.question.cases[0].facts
