"""Made-up honest work on the duality lab, which converges as a real class's does."""

import ast
import random
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

from nbformat.v4 import new_markdown_cell

from autograder.kit.questions import SecretValue
from autograder.notebook.definitions import defined_in
from autograder.release.made_up_prose import write_answer

BANK = tomllib.loads(Path(__file__).with_name("answers.toml").read_text("utf-8"))
SPELLINGS = {
    "DOT": ["({}) @ ({})", "np.dot({}, {})", "({}).dot({})", "np.matmul({}, {})"],
    "SUM": ["np.sum({})", "({}).sum()", "sum({})"],
    "MAX": ["np.max({})", "({}).max()", "max({})"],
    "MIN": ["np.min({})", "({}).min()", "min({})"],
}
SLIPS = [(" - ", " + "), (" + ", " - "), ("0.5 * ", ""), (" * y", ""), ("y * ", ""), ("C * ", "")]
HABIT = 0.8  # the chance that a student makes a choice as they did before


@dataclass
class Work:
    code: dict[str, str]  # each answer's cell
    written: dict[str, str]


class Author:
    """`declared` is what `declared_sources` gives. Without it, nobody makes a known mistake."""

    def __init__(self, release, rng, declared=({}, {})):
        self.release, self.rng = release, rng
        self.rights, self.mistakes = declared
        self.habits = {}
        self.commenting = rng.choice([0, 0, 0, 0.1, 0.2, 0.4])
        self.inlining = rng.choice([0, 0, 0.3, 0.8])
        self.erring = rng.choice([0, 0, 0.1, 0.3])

    def work(self):
        code = {exercise.name: self.answer(exercise) for exercise in self.release.exercises}
        written = {name: self.prose(sentences) for name, sentences in BANK["written"].items()}
        return Work({name: source for name, source in code.items() if source}, written)

    def answer(self, exercise):
        """None for a value that is right."""
        name, rng = exercise.name, self.rng
        errs = rng.random() < self.erring
        is_short = name != "solve_dual"  # nobody writes a declared solver word for word by chance
        is_secret = isinstance(exercise, SecretValue)
        if errs and self.mistakes and (is_secret or (is_short and rng.random() < 0.4)):
            return self.pick(list(self.mistakes[name].values()))
        if is_secret:
            return None
        if self.rights and is_short and rng.random() < 0.1:  # as from a textbook
            return self.pick(list(self.rights[name].values()))
        body = self.named(self.filled(self.pick(BANK["code"][name]), habit=HABIT))
        body = self.inlined(self.spelled(body))
        slips = [slip for slip in SLIPS if slip[0] in body]
        if errs and slips and is_short:
            body = body.replace(*rng.choice(slips), 1)
        stub = next(cell for cell in self.release.cells if name in defined_in(cell))
        return stub.removesuffix("    ...") + indent(self.commented(body, name), "    ")

    def prose(self, sentences):
        if self.rng.random() < 0.08:
            return ""
        kept = [sentence for sentence in sentences if self.rng.random() < 0.85]
        words = " ".join(map(self.filled, kept)).split(" ")
        return " ".join(self.mistyped(word) for word in words)

    def mistyped(self, word):
        if len(word) < 5 or not word.isalpha() or self.rng.random() > 0.02:
            return word
        at = self.rng.randrange(1, len(word))
        return word[:at] + word[at + 1 :]

    def pick(self, options, habit=0.0):
        key = tuple(options)
        if key not in self.habits or self.rng.random() >= habit:
            weights = [rank**-1.3 for rank in range(1, len(options) + 1)]
            self.habits[key] = self.rng.choices(options, weights)[0]
        return self.habits[key]

    def filled(self, template, habit=0.0):
        text = re.sub("<([^<>]*)>", lambda found: self.pick(found[1].split("¦"), habit), template)
        return text.replace("≺", "<").replace("≻", ">")

    def named(self, body):
        names, taken = {}, set(re.findall(r"(?<![$\w])\w+", body)) | {"b", "w", "xi", "tol"}
        for role in dict.fromkeys(re.findall(r"\$(\w+)", body)):
            free = [name for name in BANK["names"][role].split() if name not in taken]
            names[role] = self.pick(free, HABIT)
            taken.add(names[role])
        return re.sub(r"\$(\w+)", lambda found: names[found[1]], body)

    def spelled(self, body):
        author = self

        class Speller(ast.NodeTransformer):
            def visit_Call(self, node):
                self.generic_visit(node)
                if (name := getattr(node.func, "id", "")) not in SPELLINGS:
                    return node
                spelling = author.pick(SPELLINGS[name], habit=0.9)
                return ast.parse(spelling.format(*map(ast.unparse, node.args))).body[0].value

        return ast.unparse(Speller().visit(ast.parse(body)))

    def inlined(self, body):
        return inlined(body, self.rng, self.inlining)

    def commented(self, body, name):
        lines = []
        for line in body.split("\n"):
            if self.rng.random() < self.commenting:
                template = BANK["comments"]["any"].replace("TOPIC", BANK["comments"][name])
                margin = line[: len(line) - len(line.lstrip())]
                lines.append(f"{margin}# {self.filled(template, habit=0.5)}")
            lines.append(line)
        return "\n".join(lines)


def inlined(body, rng, chance):
    """Some variables that are used once give way to their values."""
    tree = ast.parse(body)
    for statement in list(tree.body):
        if not isinstance(statement, ast.Assign) or not isinstance(statement.targets[0], ast.Name):
            continue
        name = statement.targets[0].id
        uses = [n for n in ast.walk(tree) if isinstance(n, ast.Name) and n.id == name]
        if len(uses) == 2 and rng.random() < chance:
            tree.body.remove(statement)
            uses[1].id = f"({ast.unparse(statement.value)})"
            tree = ast.parse(ast.unparse(tree))
            return inlined(ast.unparse(tree), rng, chance)
    return body


def honest_class(release, count, seed, declared=({}, {})):
    rng = random.Random(seed)
    return [Author(release, rng, declared).work() for _ in range(count)]


def notebook_of(lab, work):
    notebook = lab.notebook(**work.code)
    for question, text in work.written.items():
        write_answer(notebook, question, [new_markdown_cell(text)] if text else [])
    return notebook
