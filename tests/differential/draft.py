"""A notebook in the making: it adopts recipes one by one, then lays out its cells."""

import random
from collections import defaultdict
from dataclasses import dataclass, field

from tests.differential.answers import CHOICES, CONSTANTS, EXERCISES, HELPERS
from tests.differential.recipe import TOP, Recipe, Step, fill, parse

FUNCTION = "def <name>(<params>):\n    <body>"
DOCSTRINGS = ["", '"""See the formula above."""\n', "# X is (n, d) and w is (d,)\n"]


@dataclass
class Answer:
    """What the habits so far ask of one exercise's answer."""

    needs: list[str] = field(default_factory=list)  # blanks that its style must have
    bodies: list[str] = field(default_factory=list)
    decorators: list[str] = field(default_factory=list)
    definition: str = ""
    standalone: bool = False

    def suits(self, recipe: Recipe) -> bool:
        if recipe.standalone:
            return self == Answer()
        if self.standalone:
            return not (recipe.constant or recipe.helper or changes_function(recipe))
        if recipe.definition:
            return not self.definition and ("<def>" in recipe.definition or not self.decorators)
        if recipe.decorator:
            return not self.definition or "<def>" in self.definition
        return True


def changes_function(recipe: Recipe) -> bool:
    return bool(recipe.body or recipe.decorator or recipe.definition)


class Draft:
    def __init__(self, rng: random.Random):
        self.rng = rng
        self.answers = {name: Answer() for name in rng.sample(list(EXERCISES), rng.randint(1, 4))}
        self.choice = ""
        self.supplied: dict[str, str] = {}
        self.files: dict[str, str | bytes] = {}
        self.placed: dict[tuple[str, str], list[Step]] = defaultdict(list)

    def adopt(self, recipe: Recipe) -> bool:
        """Take up the habit, unless earlier ones leave no room for it."""
        options = self.options(recipe)
        if not options or (recipe.choice and self.choice):
            return False
        begun = [(name, blank) for name, blank in options if name in self.answers]
        name, blank = self.rng.choice(begun or options)
        answer = self.answers.setdefault(name, Answer())
        blanks = exercise_blanks(name)
        if blank:
            blanks |= self.supply_blanks(blank)
            self.supplied[blank] = fill(recipe.constant or recipe.helper, blanks)
            answer.needs.append(blank)
        if recipe.body:
            answer.bodies.append(recipe.body)
        if recipe.decorator:
            answer.decorators.append(recipe.decorator)
        answer.definition = answer.definition or recipe.definition
        answer.standalone = answer.standalone or recipe.standalone
        self.choice = self.choice or recipe.choice

        steps = self.read(fill(recipe.cells, blanks))
        if blank or changes_function(recipe):
            for step in steps:
                step.role = "support"
        self.placed[recipe.where, name].extend(steps)
        return True

    def options(self, recipe: Recipe) -> list[tuple[str, str]]:
        """Each exercise that the recipe could belong to, with the blank that it would supply."""
        names = [name for name in EXERCISES if self.answers.get(name, Answer()).suits(recipe)]
        if not (recipe.constant or recipe.helper):
            return [(name, "") for name in names]
        return [
            (name, blank)
            for name in names
            for blank in (CONSTANTS if recipe.constant else HELPERS)
            if blank not in self.supplied and f"<{blank}>" in EXERCISES[name].styles[0]
        ]

    def supply_blanks(self, blank: str) -> dict[str, str]:
        if blank in CONSTANTS:
            key = self.rng.choice(CONSTANTS[blank].names)
            return {"key": key, "KEY": key.upper(), "value": CONSTANTS[blank].plain[0]}
        helper = HELPERS[blank]
        return {
            "helper": self.rng.choice(helper.names),
            "args": helper.args,
            "formula": self.rng.choice(helper.plain),
        }

    def read(self, text: str) -> list[Step]:
        steps, files = parse(text)
        self.files |= files
        return steps

    def steps(self) -> list[Step]:
        """Every cell, in the order in which the student came to it."""
        names = [name for name in EXERCISES if name in self.answers]
        steps = [Step("import numpy as np", position=TOP, role="imports")]
        for name in names:
            steps += self.placed["start", name]
        available = []
        for name in names:
            available += self.answers[name].needs
            steps += self.placed["before", name]
            steps += self.answered(name, self.definition(name, available))
            steps += self.placed["after", name]
        if self.choice or self.rng.random() < 0.5:
            steps += self.answered("slack_of_one", self.choice or self.rng.choice(CHOICES))
        for name in names:
            steps += self.placed["end", name]
        return steps

    def answered(self, name: str, text: str) -> list[Step]:
        steps = self.read(text)
        for step in steps:
            step.role = "answer"
        heading = Step(f"**`{name}`**", kind="markdown", ran=False)
        return [heading, *steps, Step(f'grader.check("{name}")', role="check")]

    def definition(self, name: str, available: list[str]) -> str:
        answer = self.answers[name]
        body = self.body(name, available)
        for wrapper in answer.bodies:
            body = fill(wrapper, exercise_blanks(name) | {"body": body})
        blanks = exercise_blanks(name) | {"body": self.rng.choice(DOCSTRINGS) + body}
        blanks["def"] = "\n".join([*answer.decorators, fill(FUNCTION, blanks)])
        blanks["wrong"] = fill(FUNCTION, exercise_blanks(name) | {"body": EXERCISES[name].wrong})
        return fill(answer.definition or "<def>", blanks)

    def body(self, name: str, available: list[str]) -> str:
        """A style that uses all that was supplied for it, and calls only what it can reach."""
        answer = self.answers[name]
        out_of_reach = [
            other for other in EXERCISES if answer.standalone or other not in self.answers
        ]
        styles = [
            style
            for style in EXERCISES[name].styles
            if all(f"<{blank}>" in style for blank in answer.needs)
            and not any(other in style for other in out_of_reach)
        ]
        blanks = {
            blank: self.rng.choice(part.plain) for blank, part in (CONSTANTS | HELPERS).items()
        }
        if not answer.standalone:
            blanks |= {blank: self.supplied[blank] for blank in available}
        return fill(self.rng.choice(styles), blanks)


def exercise_blanks(name: str) -> dict[str, str]:
    return {"name": name, "params": EXERCISES[name].params, "example": EXERCISES[name].example}
