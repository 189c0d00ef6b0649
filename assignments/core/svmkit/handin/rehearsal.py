"""Run a saved notebook as grading will, each run in a fresh Python. `fresh.py` is the other end."""

import os
import pickle
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ..checking import Checked
from ..edition import KIT, Edition
from ..runs.counting import counted
from ..runs.run import RERUNNING
from .saving import Saved

MOST_SECONDS = 300
BOOT = f"import sys; sys.path.insert(0, sys.argv[1]); from {__package__}.fresh import main; main()"


class RehearsalFailed(Exception):
    """The message says what to do."""


@dataclass(frozen=True, kw_only=True)
class Request:
    lab: str
    cells: list[tuple[int, str]]
    names: list[str]
    in_full: bool
    scratch: Path  # the only folder that it may write in


@dataclass(frozen=True, kw_only=True)
class Reply:
    checks: dict[str, Checked]
    read: set[str]  # the files of its working folder that it opened
    read_for_answers: set[str]  # by an answer, or by a statement behind one
    took_shortcuts: bool


def rehearse(saved: Saved, files: dict[str, bytes], edition: Edition) -> dict[str, Checked]:
    """How each answer fares with only these files, and the lab's own, beside the notebook."""
    given = {name: KIT.parent / name for name in edition.files if name.startswith("files/")}
    files = files | {name: path.read_bytes() for name, path in given.items() if path.is_file()}
    return _both_runs(saved, edition, files).checks


def rehearse_in_place(saved: Saved, edition: Edition) -> Reply:
    """In the student's own folder, read-only, to learn which of its files are needed."""
    return _both_runs(saved, edition, None)


def _both_runs(saved: Saved, edition: Edition, files: dict[str, bytes] | None) -> Reply:
    fast = _run(saved, edition, files, list(edition.exercises), in_full=False)
    failed = [name for name, checked in fast.checks.items() if not checked.passed]
    if not failed or not fast.took_shortcuts:
        return fast
    full = _run(saved, edition, files, failed, in_full=True)
    counting = {
        name: checked
        for name, checked in full.checks.items()
        if counted(fast.checks[name].trial, checked.trial) is checked.trial
    }
    return replace(
        fast,
        checks=fast.checks | counting,
        read=fast.read | full.read,
        read_for_answers=fast.read_for_answers | full.read_for_answers,
    )


def _run(
    saved: Saved,
    edition: Edition,
    files: dict[str, bytes] | None,
    names: list[str],
    *,
    in_full: bool,
) -> Reply:
    with _scratch(edition) as scratch:
        folder = saved.path.parent if files is None else scratch / "work"
        for name, data in (files or {}).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        request = Request(
            lab=edition.lab, cells=saved.code, names=names, in_full=in_full, scratch=scratch
        )
        (scratch / "request").write_bytes(pickle.dumps(request))
        places = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch))
        try:
            subprocess.run(
                [sys.executable, "-B", "-c", BOOT, scratch / "kit", scratch / "request"],
                cwd=folder,
                env=os.environ | places | {RERUNNING: "1", "MPLBACKEND": "Agg"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=MOST_SECONDS,
                check=False,
            )
            reply: Reply = pickle.loads((scratch / "reply").read_bytes())
        except (subprocess.TimeoutExpired, FileNotFoundError):
            raise RehearsalFailed(
                f"Run from the top, {saved.path.name} ends Python or takes over {MOST_SECONDS} s. "
                "Delete the cell that does that and run this again, or hand in the notebook itself."
            ) from None
    return reply


@contextmanager
def _scratch(edition: Edition) -> Iterator[Path]:
    """With a copy of the kit, since the student's own modules lie beside the original."""
    with TemporaryDirectory(prefix="svmlab-", ignore_cleanup_errors=True) as temporary:
        scratch = Path(temporary).resolve()
        shutil.copytree(KIT, scratch / "kit" / KIT.name)
        for name in edition.files:
            if name.endswith("pictures.py") and (KIT.parent / name).is_file():
                shutil.copy(KIT.parent / name, scratch / "kit")
        yield scratch
