"""Find the saved notebook, make sure it holds the work in the kernel, and zip it."""

import json
import re
import sys
import zipfile
from pathlib import Path
from typing import Any

from .written import find_answer


def export(
    lab: str, names: list[str], written: list[str], namespace: dict[str, Any], chosen: str | None
) -> tuple[bool, str, list[str]]:
    """Whether there is a file fit to hand in, a headline, and lines of detail."""
    if "google.colab" in sys.modules and not chosen:
        return True, "Choose File → Download → Download .ipynb, and hand in that file.", []
    saved = {p: _cells(p) for p in ([Path(chosen)] if chosen else Path().glob("*.ipynb"))}
    saved = {p: cells for p, cells in saved.items() if f'Grader("{lab}")' in "".join(cells)}
    if not saved:
        advice = 'Save it, or name it: grader.export("my notebook.ipynb")'
        return False, f"The notebook was not found in {Path.cwd()}. {advice}", []
    # By content, because the kernel is not told when its notebook is renamed.
    work = _work(names, namespace)
    stale = {p: [n for n, code in work.items() if code not in saved[p]] for p in saved}
    path = min(saved, key=lambda p: (len(stale[p]), -p.stat().st_mtime))
    lines = [_written_line(name, find_answer("\n\n".join(saved[path]), name)) for name in written]
    target = Path(f"{lab}-submission.zip")
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(path, path.name)
        for helper in _helpers():
            archive.write(helper, helper.name)
    if stale[path]:
        headline = (
            f"Warning: the saved {path.name} is older than your work: it lacks the "
            f"{', '.join(stale[path])} that you last ran. Save, then run this cell again."
        )
        return False, headline, lines
    return True, f"Hand in {target}. It holds {path.name}, as last saved.", lines


def _cells(path: Path) -> list[str]:
    try:
        cells = json.loads(path.read_bytes())["cells"]
        return ["".join(cell["source"]).strip() for cell in cells]
    except (OSError, ValueError, KeyError, TypeError):
        return []


def _work(names: list[str], namespace: dict[str, Any]) -> dict[str, str]:
    """The cell that last defined each answer, and each function that an answer calls."""
    shell = namespace["get_ipython"]() if "get_ipython" in namespace else None
    history = shell.history_manager.input_hist_raw if shell else []
    work: dict[str, str] = {}
    waiting = list(names)
    for name in waiting:
        defines = re.compile(rf"^(def\s+{name}\b|{name}\s*=)", re.MULTILINE)
        cell = next((cell for cell in reversed(history) if defines.search(cell)), None)
        if cell is not None:
            work[name] = cell.strip()
            used = getattr(getattr(namespace.get(name), "__code__", None), "co_names", ())
            waiting += [n for n in used if n not in waiting and callable(namespace.get(n))]
    return work


def _helpers() -> set[Path]:
    """The student's own modules beside the notebook."""
    files = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    paths = {Path(file) for file in files if isinstance(file, str) and file.endswith(".py")}
    return {p for p in paths if p.parent == Path.cwd() and not p.stem.endswith("pictures")}


def _written_line(name: str, answer: str | None) -> str:
    if answer is None:
        return f"✗ {name}: the two lines that mark your written answer are gone. Put them back."
    return f"✓ {name}: written, for a TA to mark" if answer else f"○ {name}: not written yet"
