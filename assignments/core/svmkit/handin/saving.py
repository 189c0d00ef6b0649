"""Find the file of the notebook that is open, and make sure that it holds all that is typed."""

import json
import os
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

from svmkit.notebook.setup import setups_in

from ..display import Check
from ..edition import KIT, Edition
from ..kernel import Kernel
from ..receipts import Receipt

SAVE_SECONDS = 20
NAME_IT = 'grader.export("my notebook.ipynb")'


class NotSaved(Exception):
    """The message says what to do."""


@dataclass(frozen=True)
class Saved:
    path: Path
    data: bytes
    cells: list[tuple[bool, str]]  # whether each is code, and its source

    @classmethod
    def read(cls, path: Path) -> "Saved | None":
        try:
            data = path.read_bytes()
            stored = json.loads(data)["cells"]
            cells = [(cell["cell_type"] == "code", "".join(cell["source"])) for cell in stored]
        except (OSError, ValueError, KeyError, TypeError):  # perhaps it is being written
            return None
        return cls(path.resolve(), data, cells)

    @property
    def code(self) -> list[tuple[int, str]]:
        return [(n, source) for n, (is_code, source) in enumerate(self.cells, 1) if is_code]

    @property
    def text(self) -> str:
        return "\n\n".join(source for _, source in self.cells)


def open_notebook(kernel: Kernel, chosen: str | None, receipts: tuple[Receipt, ...]) -> Saved:
    folders = [KIT.parent, Path(getattr(kernel.shell, "starting_dir", ".")), Path.cwd()]
    named = _named(chosen, folders) if chosen else None
    if named:
        folders.append(named.parent)
    if _has_an_editor(kernel.shell):
        just_saved = _save(folders, receipts)
        if not named:
            return just_saved
    saved = Saved.read(named) if named else _the_only_one(kernel, folders)
    if saved is None:
        raise NotSaved(f"{named} is not a notebook. Name yours, as in {NAME_IT}")
    return saved


def _named(chosen: str, folders: list[Path]) -> Path:
    for folder in reversed(folders):
        if (folder / chosen).is_file():
            return folder / chosen
    raise NotSaved(f"There is no {chosen} in {Path.cwd()}. Check the name, with its .ipynb.")


def _has_an_editor(shell: Any) -> bool:
    """JupyterLab, Notebook 7 and VS Code say which cell they are running. A batch run does not."""
    request = getattr(shell, "parent_header", None) or {}
    return "cellId" in request.get("metadata", {})


def _save(folders: list[Path], receipts: tuple[Receipt, ...]) -> Saved:
    """Show a new token and wait for a file to hold it. That file is this notebook, as it is now."""
    from IPython.display import display

    token = uuid4().hex
    before = _stamps(folders)
    headline = "Saving the notebook… If this stays here, press Ctrl+S (⌘S on a Mac) now."
    waiting = Check(passed_all=False, headline=headline, receipts=receipts)
    shown = display(waiting, metadata={"svmlab-save": token}, display_id=True)
    with suppress(ImportError):
        from ipylab import JupyterFrontEnd

        JupyterFrontEnd().commands.execute("docmanager:save")
    deadline = time.monotonic() + SAVE_SECONDS
    try:
        while time.monotonic() < deadline:
            time.sleep(0.1)
            for path, _ in _stamps(folders) - before:
                if (saved := Saved.read(path)) and token.encode() in saved.data:
                    return saved
    finally:
        shown.update({"text/plain": ""}, raw=True)
    raise NotSaved(
        "The notebook was not saved, so nothing was zipped. Run this cell again, and press Ctrl+S "
        f"(⌘S on a Mac) while it waits. If the notebook is not in {folders[0]}, move it there."
    )


def _stamps(folders: list[Path]) -> set[tuple[Path, tuple[int, int]]]:
    found = set()
    for path in _notebooks_in(folders):
        with suppress(OSError):
            status = path.stat()
            found.add((path, (status.st_mtime_ns, status.st_size)))
    return found


def _notebooks_in(folders: list[Path]) -> list[Path]:
    return sorted({path.resolve() for folder in folders for path in folder.glob("[!.]*.ipynb")})


def _the_only_one(kernel: Kernel, folders: list[Path]) -> Saved:
    """With no editor to ask, go by the session's name, or by there being no rival."""
    edition = kernel.edition
    found = filter(None, map(Saved.read, _notebooks_in(folders)))
    ours = [saved for saved in found if edition.lab in {s.lab for s in setups_in(saved.text)}]
    session = kernel.namespace.get("__session__") or os.environ.get("JPY_SESSION_NAME", "")
    named = [saved for saved in ours if saved.path.name == Path(session).name]
    worked_in = [saved for saved in ours if not _is_blank(saved, edition)]
    for candidates in (named, ours, worked_in):
        if len(candidates) == 1:
            return candidates[0]
    if not ours:
        raise NotSaved(f"The notebook is not in {folders[0]}. Save it, or name it: {NAME_IT}")
    names = ", ".join(saved.path.name for saved in ours)
    raise NotSaved(f"Which notebook is yours: {names}? Name it, as in {NAME_IT}")


def _is_blank(saved: Saved, edition: Edition) -> bool:
    return all(source in edition.cells or not source.strip() for _, source in saved.code)
