"""Find this lab's notebook among a student's files. Where that is in doubt, the TA decides."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from ..notebook.definitions import defined_in
from ..notebook.setup import Setup, setups_in
from .archives import SIDE_FILES, Refused, base, suffix
from .notebooks import Notebook, read_notebook, read_script

MOST_CANDIDATES = 50
MOST_BESIDE = 200
IMPORTED = re.compile(r"^[ \t]*(?:from|import|%run(?: -i)?)[ \t]+([\w./ ,]+)", re.MULTILINE)
SAFE_PATH = re.compile(r"([^/.\0][^/\0]{0,59}/){0,4}[^/.\0][^/\0]{0,59}")


class Unclear(Refused):
    """Only a TA can say which file counts."""


@dataclass(frozen=True, kw_only=True)
class Candidate:
    notebook: Notebook
    setups: list[Setup]
    defines: set[str]  # answers, stubs included
    answers: set[str]  # those that the student has touched
    imports: set[str]

    @classmethod
    def of(
        cls, notebook: Notebook, answers: Collection[str], released: Collection[str]
    ) -> "Candidate":
        code = "\n".join(source for _, source in notebook.code)
        own = own_code(notebook, released)
        return cls(
            notebook=notebook,
            setups=setups_in(code),
            defines=defined_in(code).intersection(answers),
            answers=defined_in(own).intersection(answers),
            imports=set(re.findall(r"\w+", " ".join(IMPORTED.findall(own)))),
        )

    @property
    def is_script(self) -> bool:
        return suffix(self.notebook.name) == ".py"

    def why_not(self, lab: str, count: int) -> str:
        labs = [setup.lab for setup in self.setups]
        if labs and lab not in labs and len(self.defines) <= count / 2:
            return f"is the notebook of another lab, {labs[0]}"
        if not self.defines and lab not in labs:
            return f"is not this lab's notebook: it defines none of the answers of {lab}"
        return ""

    def outranks(self, other: "Candidate") -> bool:
        """Whether the other is only this one's export, scratch work or blank copy."""
        if other.is_script and not self.is_script and self.answers >= other.answers:
            return True
        only_this_is_set_up = bool(self.setups) and not other.setups
        return self.answers > other.answers and (not other.answers or only_this_is_set_up)


def own_code(notebook: Notebook, released: Collection[str]) -> str:
    """Without the cells and stubs that came with it."""
    own = "\n".join(source for _, source in notebook.code if source not in released)
    for stub in (cell for cell in released if "..." in cell):
        own = own.replace(stub, "")
    return own


def find_notebook(
    files: Mapping[str, bytes], lab: str, answers: Collection[str], released: Collection[str]
) -> Notebook:
    """`answers` are the names that the lab asks for, and `released` its own code cells."""
    notebooks, damaged = _readable(files)
    candidates = [Candidate.of(notebook, answers, released) for notebook in notebooks]
    reasons = {c.notebook.name: c.why_not(lab, len(answers)) for c in candidates}
    ours = [candidate for candidate in candidates if not reasons[candidate.notebook.name]]
    if not ours:
        others = [f"{base(name)} {reason}" for name, reason in reasons.items()]
        held = ", only " + ", ".join(map(base, list(files)[:5])) if files else ""
        raise Refused([*damaged, *others, f"there is no notebook{held}"][0])
    ours = _without_modules(ours)
    ours = [c for c in ours if not any(other.outranks(c) for other in ours)]
    chosen = ours[0].notebook
    if not all(_same_text(chosen, other.notebook) for other in ours[1:]):
        listed = ", ".join(candidate.notebook.name for candidate in ours)
        raise Unclear(f"more than one notebook for this lab: {listed}")
    if damaged and len(ours[0].answers) < len(answers):
        raise Unclear(f"{damaged[0]}, and {base(chosen.name)} answers only some of the exercises")
    return replace(chosen, beside=_beside(chosen.name, files))


def notebook_named(name: str, files: Mapping[str, bytes]) -> Notebook:
    """One that has been chosen before. `files` are as `archives.unpacked` gives them."""
    return replace(_read(name, files[name]), beside=_beside(name, files))


def _readable(files: Mapping[str, bytes]) -> tuple[list[Notebook], list[str]]:
    """The notebooks and scripts, and what is wrong with each notebook that cannot be read."""
    names = [name for name in files if _is_notebook(name, files[name])]
    scripts = [n for n in files if suffix(n) == ".py" and not n.endswith("pictures.py")]
    if len(names) > MOST_CANDIDATES:
        raise Refused(f"it holds more than {MOST_CANDIDATES} notebooks")
    notebooks, damaged = [], []
    for name in dict.fromkeys([*names, *scripts[:MOST_BESIDE]]):
        try:
            notebooks.append(_read(name, files[name]))
        except Refused as refused:
            if name in names:
                damaged.append(str(refused))
    return notebooks, damaged


def _read(name: str, data: bytes) -> Notebook:
    return read_notebook(name, data) if _is_notebook(name, data) else read_script(name, data)


def _without_modules(candidates: list[Candidate]) -> list[Candidate]:
    """A script that another imports is no rival, and its answers count towards that other."""
    kept = {candidate.notebook.name: candidate for candidate in candidates}
    for script in (candidate for candidate in candidates if candidate.is_script):
        path = PurePosixPath(script.notebook.name)
        stem = path.parent.name if path.stem == "__init__" else path.stem
        users = [c.notebook.name for c in candidates if c is not script and stem in c.imports]
        if users:
            del kept[script.notebook.name]
        for name in kept.keys() & users:
            kept[name] = replace(kept[name], answers=kept[name].answers | script.answers)
    return list(kept.values()) or candidates


def _same_text(one: Notebook, other: Notebook) -> bool:
    spaces = b" \t\n"
    return one.text.encode().translate(None, spaces) == other.text.encode().translate(None, spaces)


def _is_notebook(name: str, data: bytes) -> bool:
    """Browsers sometimes save a notebook as .json or .txt."""
    return suffix(name) == ".ipynb" or (b"{" in data[:10] and b'"nbformat"' in data)


def _beside(name: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The student's modules and data, as the notebook would find them."""
    folder, room, found = PurePosixPath(name).parent, SIDE_FILES, {}
    for other, data in sorted(files.items(), key=lambda item: len(item[1]))[:MOST_BESIDE]:
        path = PurePosixPath(other)
        if other != name and path.is_relative_to(folder) and suffix(other) != ".ipynb":
            inside = str(path.relative_to(folder))
            if SAFE_PATH.fullmatch(inside) and (room := room - len(data)) >= 0:
                found[inside] = data
    folders = {str(parent) for inside in found for parent in PurePosixPath(inside).parents}
    return {inside: data for inside, data in found.items() if inside not in folders}
