"""Find this lab's notebook among a student's files. Where that is in doubt, the TA decides."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import PurePosixPath

from .archives import SIDE_FILES, Refused, base, suffix
from .notebooks import Notebook, read_notebook, read_script

MOST_CANDIDATES = 50
MOST_BESIDE = 200
DEFINED = re.compile(r"^[ \t]*(?:def[ \t]+(\w+)|(\w+)[ \t]*(?::[^=\n]{0,80})?=)", re.MULTILINE)
IMPORTED = re.compile(r"^[ \t]*(?:from|import|%run(?: -i)?)[ \t]+([\w. ,]+)", re.MULTILINE)


class Unclear(Refused):
    """Only a TA can say which file counts."""


@dataclass
class Candidate:
    notebook: Notebook
    labs: list[str]  # that its set-up cell names
    defines: set[str]  # answers, stubs included
    answers: set[str]  # those that the student has touched
    imports: set[str]

    @classmethod
    def of(
        cls, notebook: Notebook, answers: Collection[str], released: Collection[str]
    ) -> "Candidate":
        code = "\n".join(source for _, source in notebook.code)
        own = "\n".join(source for _, source in notebook.code if source not in released)
        for stub in (cell for cell in released if "..." in cell):
            own = own.replace(stub, "")
        defines, touched = (
            {a or b for a, b in DEFINED.findall(text)}.intersection(answers) for text in (code, own)
        )
        imports = set(re.findall(r"\w+", " ".join(IMPORTED.findall(own))))
        return cls(notebook, re.findall(r'Grader\("([\w-]+)"\)', code), defines, touched, imports)

    @property
    def is_script(self) -> bool:
        return suffix(self.notebook.name) == ".py"

    def why_not(self, lab: str, count: int) -> str:
        if self.labs and lab not in self.labs and len(self.defines) <= count / 2:
            return f"is the notebook of another lab, {self.labs[0]}"
        if not self.defines and lab not in self.labs:
            return f"is not this lab's notebook: it defines none of the answers of {lab}"
        return ""

    def outranks(self, other: "Candidate") -> bool:
        """Whether the other is only this one's export, scratch work or blank copy."""
        if other.is_script and not self.is_script and self.answers >= other.answers:
            return True
        return self.answers > other.answers and (
            not other.answers or bool(self.labs) > bool(other.labs)
        )


def find_notebook(
    files: dict[str, bytes], lab: str, answers: Collection[str], released: Collection[str]
) -> Notebook:
    """`answers` are the names that the lab asks for, and `released` its own code cells."""
    names = [name for name in files if _is_notebook(name, files[name])]
    scripts = [n for n in files if suffix(n) == ".py" and not n.endswith("pictures.py")]
    if len(names) > MOST_CANDIDATES:
        raise Refused(f"it holds more than {MOST_CANDIDATES} notebooks")
    ours, damaged, others = [], [], []
    for name in dict.fromkeys([*names, *scripts[:MOST_BESIDE]]):
        try:
            notebook = (read_notebook if name in names else read_script)(name, files[name])
        except Refused as refused:
            damaged += [str(refused)] * (name in names)
            continue
        candidate = Candidate.of(notebook, answers, released)
        if reason := candidate.why_not(lab, len(answers)):
            others.append(f"{base(name)} {reason}")
        else:
            ours.append(candidate)
    if not ours:
        held = ", only " + ", ".join(map(base, list(files)[:5])) if files else ""
        raise Refused([*damaged, *others, f"there is no notebook{held}"][0])
    ours = _unrivalled([c for c in ours if not c.is_script or not _imported(c, ours)] or ours)
    chosen = ours[0].notebook
    if len({"".join(c.notebook.text.split()) for c in ours}) > 1:
        listed = ", ".join(candidate.notebook.name for candidate in ours)
        raise Unclear(f"more than one notebook for this lab: {listed}")
    if damaged and len(ours[0].answers) < len(answers):
        raise Unclear(f"{damaged[0]}, and {base(chosen.name)} answers only some of the exercises")
    chosen.beside = _beside(chosen.name, files)
    return chosen


def _imported(script: Candidate, candidates: list[Candidate]) -> bool:
    """A module's answers count towards whoever imports it."""
    stem = PurePosixPath(script.notebook.name).stem
    users = [c for c in candidates if c is not script and stem in c.imports]
    for user in users:
        user.answers |= script.answers
    return bool(users)


def _unrivalled(candidates: list[Candidate]) -> list[Candidate]:
    return [c for c in candidates if not any(other.outranks(c) for other in candidates)]


def _is_notebook(name: str, data: bytes) -> bool:
    """Browsers sometimes save a notebook as .json or .txt."""
    return suffix(name) == ".ipynb" or (b"{" in data[:10] and b'"nbformat"' in data)


def _beside(name: str, files: dict[str, bytes]) -> dict[str, bytes]:
    """The student's modules and data, as the notebook would find them."""
    folder, room, found = PurePosixPath(name).parent, SIDE_FILES, {}
    for other, data in sorted(files.items(), key=lambda item: len(item[1]))[:MOST_BESIDE]:
        path = PurePosixPath(other)
        if other != name and path.is_relative_to(folder) and suffix(other) != ".ipynb":
            inside = path.relative_to(folder)
            usable = re.fullmatch(r"([^/.\0]{1,60}/){0,3}[^/\0]{1,50}\.\w{1,8}", str(inside))
            if usable and (room := room - len(data)) >= 0:
                found[str(inside)] = data
    return found
