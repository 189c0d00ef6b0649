"""Scan everything that students get for what they must not have."""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from nbformat import NotebookNode

from ..declarations import Choice, Exercise
from ..derivations import Derivation
from ..kit.plain import encode
from ..kit.questions import SecretValue
from ..model.release import Release
from .markup import is_solution
from .notebooks import MODEL_ANSWER, Notebooks
from .reasoning import REASONING

# Shorter lines, such as `n = len(y)`, are common property. A whole body counts at a lower length.
TELLING_LINE, TELLING_BODY = 45, 18
TELLING_FORMULA = 20  # in a line of a derivation
TELLING_WORDS = 8  # in a line of reasoning. A formula, or a quotation, may repeat the question.
NOT_ITS_OWN_WORDS = re.compile(r"^ *>.*|\$+[^$]*\$+|\\\w+|`[^`]*`|\(data:[^)]*\)")
VERDICT = re.compile(r"^- \*\*\([a-z]\).*?\*\*")


Solved = tuple[Mapping[str, Exercise], Release, Notebooks]  # as one variant has them


def find_leaks(release: Release, notebooks: Notebooks, variants: Iterable[Solved]) -> list[str]:
    """One download serves all, so it must hold no secret of any of the `variants`."""
    texts = {name: data.decode(errors="replace") for name, data in release.kit.items()}
    leaks = list(_secret_judges(release))
    for number, cell in enumerate(notebooks.student.cells, 1):
        texts[f"cell {number} of the student's notebook"] = cell.source
        if cell.get("outputs"):
            leaks.append(f"cell {number} of the student's notebook has saved output")
    secrets = dict(secret for variant in variants for secret in _secrets(*variant))
    for place, text in texts.items():
        squeezed = _squeezed(text)
        found = {what for secret, what in secrets.items() if secret in squeezed}
        if re.search(r"\bsvm_reference\b|(import|from)\s+autograder\b", text):
            found.add("an import of svmlab itself")
        if release.seed >= 10**6 and re.search(rf"(?<![\d.]){release.seed}(?!\d)", text):
            found.add("the seed")
        leaks += [f"{place} holds {what}" for what in sorted(found)]
    return leaks


def _secret_judges(release: Release) -> Iterator[str]:
    for exercise in release.exercises:
        path = exercise.judge.path
        is_authors = exercise.judge.module.startswith("judges.")
        if isinstance(exercise, SecretValue) and is_authors:
            source = {**release.kit, **release.judges}[path]
            for at in (name for name, data in release.kit.items() if data == source):
                yield f"{at} holds the secret judge of {exercise.name}, which needs its own module"


def _secrets(
    exercises: Mapping[str, Exercise], release: Release, notebooks: Notebooks
) -> Iterator[tuple[str, str]]:
    for exercise in release.exercises:
        declared = exercises[exercise.name]
        mistakes = [mistake.function for mistake in declared.mistakes.values()]
        for function in (declared.reference, *declared.rights, *mistakes):
            if function.__module__ != Choice.__module__ and function.__name__ != "<lambda>":
                node = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
                yield from _code(node, f"code from {function.__name__} ({exercise.name})")
        if isinstance(declared, Derivation):
            yield from _derived(declared)
        public = encode([[c.calls, c.facts, c.want] for c in exercise.cases if c.public]).decode()
        for case in exercise.cases:
            for array in _arrays([] if case.public else [case.calls, case.facts]):
                # Small or repetitive arrays, such as labels, can recur by chance.
                if len(np.unique(array)) > 8 and (text := encode(array).decode()) not in public:
                    yield _squeezed(text), f"a hidden case of {exercise.name}"
    yield from _solutions(notebooks.solutions, release)
    yield from _reasoning(notebooks.solutions, release)


def _derived(declared: Derivation) -> Iterator[tuple[str, str]]:
    given = _squeezed(declared.problem.stored())
    for step, answer in declared.answers.items():
        for line in (_squeezed(line.partition("#")[0]) for line in answer.splitlines()):
            if len(line) >= TELLING_FORMULA and line not in given:
                yield line, f"a line of the step “{step}” of {declared.name}"


def _reasoning(solutions: NotebookNode, release: Release) -> Iterator[tuple[str, str]]:
    asked = "\n".join(question.prompt for question in release.written)  # a model may restate it
    for cell in solutions.cells:
        if {REASONING, MODEL_ANSWER} & set(cell.metadata.get("tags", ())):
            for line in (VERDICT.sub("", line).strip() for line in cell.source.split("\n")):
                words = re.findall(r"\w{2,}", NOT_ITS_OWN_WORDS.sub("", line))
                if len(words) >= TELLING_WORDS and line not in asked:
                    yield _squeezed(line), f"the worked solutions' line “{line[:40]}…”"


def _solutions(solutions: NotebookNode, release: Release) -> Iterator[tuple[str, str]]:
    for cell in solutions.cells:
        if is_solution(cell):
            try:
                body = ast.parse(cell.source).body
            except SyntaxError:  # magics; the audit runs it all the same
                continue
            given = _squeezed("".join(c for c in release.cells if "..." in c))
            for node in body:
                name = getattr(node, "name", None) or ast.unparse(node).partition(" ")[0]
                for secret, what in _code(node, f"code from the solution of {name}"):
                    if secret not in given:  # what the author left in the stub is no secret
                        yield secret, what


def _code(node: ast.stmt, what: str) -> Iterator[tuple[str, str]]:
    if isinstance(node, ast.FunctionDef):
        body = node.body[1:] if ast.get_docstring(node) else node.body
        whole = _squeezed("".join(map(ast.unparse, body))).removeprefix("return")
        if len(whole) >= TELLING_BODY:
            yield whole, what
    for child in ast.walk(node):
        if isinstance(child, ast.Assign | ast.AugAssign | ast.Return):
            line = _squeezed(ast.unparse(child))
            if len(line) >= TELLING_LINE:
                yield line, what


def _arrays(value: Any) -> Iterator[Any]:
    if isinstance(value, np.ndarray):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _arrays(item)


def _squeezed(text: str) -> str:
    """Without what formatting may change: spaces, brackets, quotes and escapes."""
    return re.sub(r"""[\s()'"\\]""", "", text)
