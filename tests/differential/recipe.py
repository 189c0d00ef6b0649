"""Habits written as notebook text, in recipes/*.toml.

A line `# %%` starts a cell. Words after it say what became of the cell:

    markdown    it holds text
    deleted     it was run, and later deleted or edited
    unrun       it is saved, and was never run
    raises      running it ends in an exception
    bottom      it is saved at the end of the notebook, whenever it was run
    file PATH   it is no cell, but a file beside the notebook

Words in angle brackets are blanks. These are filled in every recipe:

    <name> <params>    the exercise that the habit belongs to, and its parameters
    <example>          arguments to try it with

A recipe that supplies a constant also has <key>, <KEY> and <value>. One that supplies a helper has
<helper>, <args> and <formula>. A `body` or `definition` has <body>, and a `definition` has <def>
(the whole function) and <wrong> (a mistaken attempt at it).
"""

import ast
import io
import pickle
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

TOP, IN_PLACE, BOTTOM = range(3)


@dataclass(frozen=True)
class Recipe:
    weight: float  # a guess at how common the habit is, from 1 (rare) to 10 (everywhere)
    cells: str = ""
    where: Literal["start", "before", "after", "end"] = "before"  # of the exercise or the notebook
    constant: str = ""  # the expression by which the answer gets a number from the cells
    helper: str = ""  # the expression by which it has them do one step of its work
    body: str = ""  # wraps the answer's statements
    decorator: str = ""
    definition: str = ""  # takes the place of the answer's cell
    standalone: bool = False  # the answer lives where it cannot see the notebook's variables
    choice: str = ""  # takes the place of the multiple-choice cell


@dataclass(eq=False)
class Step:
    """One cell. The same step comes twice in a session if the cell was run twice."""

    source: str
    kind: Literal["code", "markdown"] = "code"
    saved: bool = True
    ran: bool = True
    raises: bool = False
    position: int = IN_PLACE
    role: Literal["imports", "support", "answer", "check", "aside"] = "aside"


def fill(template: str, blanks: dict[str, str]) -> str:
    """Fill in the blanks. A filling of several lines keeps the indentation of its blank."""
    lines = []
    for line in template.strip("\n").split("\n"):
        indent = line[: len(line) - len(line.lstrip())]
        for blank, text in blanks.items():
            line = line.replace(f"<{blank}>", text.replace("\n", "\n" + indent))
        lines.append(line)
    return "\n".join(lines)


def parse(text: str) -> tuple[list[Step], dict[str, str | bytes]]:
    """The cells and files in a recipe's text."""
    steps, files = [], {}
    parts = ["", *re.split(r"^# %%(.*)$", text, flags=re.MULTILINE)]
    for heading, source in zip(parts[::2], parts[1::2], strict=True):
        words, source = heading.split(), source.strip("\n")
        if "file" in words:
            files[words[1]] = file_contents(words[1], source)
        elif source:
            step = Step(
                source,
                kind="markdown" if "markdown" in words else "code",
                saved="deleted" not in words,
                ran="unrun" not in words and "markdown" not in words,
                raises="raises" in words,
                position=BOTTOM if "bottom" in words else IN_PLACE,
            )
            steps.append(step)
    return steps, files


def file_contents(path: str, text: str) -> str | bytes:
    """A binary file is written in a recipe as the Python literal that it holds."""
    if path.endswith(".pkl"):
        return pickle.dumps(ast.literal_eval(text))
    if path.endswith(".npy"):
        buffer = io.BytesIO()
        np.save(buffer, ast.literal_eval(text))
        return buffer.getvalue()
    return text + "\n"


RECIPES = {
    name: Recipe(**fields)
    for path in sorted((Path(__file__).parent / "recipes").glob("*.toml"))
    for name, fields in tomllib.loads(path.read_text(encoding="utf-8")).items()
}
