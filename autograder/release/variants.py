"""Give each variant its own by-hand numbers and its own order of options."""

import random
import re
from dataclasses import replace

from ..declarations import Choice, Exercise
from ..errors import UserError
from ..kit.questions import Autograded, SecretValue
from .audit import audit
from .freeze import FrozenExercise, freeze
from .lab import Lab
from .markup import Section
from .trials import try_answer

OPTIONS = re.compile(r"(?:^- \*\*\([a-z]\)\*\* .*\n?){2,}", re.MULTILINE)
OPTION = re.compile(r"- \*\*\(([a-z])\)\*\* (.*)")
BY_POSITION = re.compile(
    r"(?<![\w\\])\([a-h]\)|\b(?:all|none|both) of the\w* (?:above|options)", re.I
)
MOST_DRAWS = 20


def variants_of(
    lab: Lab,
    section: Section,
    frozen: FrozenExercise,
    *,
    seed: int,
    count: int,
    points: float | None,
) -> list[FrozenExercise]:
    """One audited version for each variant, or none if the question is the same for everyone."""
    question = frozen.question
    if count == 1 or question.member or not isinstance(question, SecretValue):
        return []
    draws = [random.Random(f"{seed} {question.name} {number}") for number in range(count)]
    if question.prompt:
        return [_redrawn(lab, question.name, rng, points) for rng in draws]
    if isinstance(declared := lab.exercises[question.name], Choice) and (
        listed := _options(section)
    ):
        return [_shuffled(declared, frozen, listed, rng) for rng in draws]
    return []


def _redrawn(lab: Lab, name: str, rng: random.Random, points: float | None) -> FrozenExercise:
    """On some numbers a mistake happens to be right, and those would make an easier variant."""
    for _ in range(MOST_DRAWS):
        frozen = freeze(lab, name, rng.getrandbits(63), points)
        errors = audit(lab.exercises[name], frozen).errors
        if not errors:
            return frozen
    raise UserError(f"{name} has no fair variant in {MOST_DRAWS} draws: {errors[0]}")


def _options(section: Section) -> dict[str, str]:
    """By letter, if there is one list of them and no text depends on their order."""
    text = section.text
    lists = OPTIONS.findall(text)
    if len(lists) != 1 or BY_POSITION.search(OPTION.sub(r"\2", text)):
        return {}
    return dict(OPTION.findall(lists[0]))


def _shuffled(
    declared: Exercise, frozen: FrozenExercise, options: dict[str, str], rng: random.Random
) -> FrozenExercise:
    """Each mistake keeps its name, so the class report still groups students by what they chose."""
    question, order = frozen.question, rng.sample(list(options), len(options))
    moved = dict(zip(order, options, strict=True))
    listed = "\n".join(f"- **({moved[letter]})** {options[letter]}" for letter in order)
    form, case = question.cases
    right = moved.get(case.want.lower(), "")
    mistakes = [
        replace(mistake, forms=[moved.get(letter) for letter in mistake.forms])
        for mistake in question.mistakes
    ]
    shuffled = replace(question, cases=[form, replace(case, want=right, note=listed)])
    shuffled = replace(shuffled, mistakes=mistakes)
    if not right or [x for x in options if try_answer(shuffled, x).mark().passed] != [right]:
        raise UserError(f"The options of {question.name} do not match the letters of its Choice.")
    trials = {
        name: try_answer(shuffled, moved.get(known.function(case).lower(), "?"))
        for name, known in declared.mistakes.items()
    }
    return replace(frozen, question=shuffled, mistakes=trials)


def as_lettered(declared: Exercise, question: Autograded) -> Exercise:
    """The declaration that a question answers to, once its options may have been shuffled."""
    if not isinstance(declared, Choice):
        return declared
    return Choice(question.name, right=question.cases[-1].want, wrong={})
