"""Make the file to hand in, and approve it only if it earns what the kernel's checks show."""

import os
import re
import sys
import zipfile
from collections.abc import Iterable
from pathlib import Path
from textwrap import indent
from urllib.parse import unquote

from svmkit.notebook.setup import typed_id

from ..checking import Checked
from ..compare import show
from ..display import Check
from ..kernel import Kernel
from ..variants import ASK_FOR_ID, tidy_id
from ..written import find_answer
from .rehearsal import RehearsalFailed, rehearse, rehearse_in_place
from .saving import NotSaved, Saved, open_notebook

MOST_BYTES, MOST_FILES = 20 << 20, 190  # beside the notebook; grading keeps no more
PICTURE = re.compile(r"""!\[[^\]\n]*\]\(<?([^)>"\n]+)|<img\b[^>\n]*?src=["']([^"'\n]+)""")
ON_COLAB = (
    "Choose Runtime → Restart session and run all, and see that these checks still pass. "
    "Then choose File → Download → Download .ipynb, and hand in that file."
)
HOW_TO_MEND = (
    "The zip is run from the top in a fresh Python, with only the files that it holds. Choose "
    "Kernel → Restart Kernel and Run All Cells to see it that way, and mend what fails: a deleted "
    "cell, an old attempt further down, or a file outside the notebook's folder. Then save, and "
    "run this cell again."
)


def export(kernel: Kernel, chosen: str | None, *, anyway: bool) -> Check:
    live = {name: kernel.check(e) for name, e in kernel.edition.exercises.items()}
    receipts = tuple(map(kernel.receipt, live.values()))

    def report(headline: str, lines: Iterable[str], *, fit: bool = False) -> Check:
        return Check(passed_all=fit, headline=headline, details="\n".join(lines), receipts=receipts)

    if "google.colab" in sys.modules and not chosen:
        return report(ON_COLAB, [*(c.headline for c in live.values()), "", _count(live, "here")])
    try:
        saved = open_notebook(kernel, chosen, receipts)
        _require_same_id(saved, kernel)
        files, zipped = _packed(saved, kernel, live)
    except (NotSaved, RehearsalFailed) as error:
        return report(f"Not ready. {error}", [])

    lines = [line for name in live for line in _lines(live[name], zipped[name])]
    written = {name: find_answer(saved.text, name) for name in kernel.edition.written}
    lines += [_written_line(name, answer) for name, answer in written.items()]
    lines += ["", _count(zipped, "in the zip")]
    target = saved.path.with_name(f"{kernel.edition.lab}-submission.zip")
    behind = [name for name in live if _is_behind(zipped[name], live[name])]
    is_blank = not any(c.attempted for c in zipped.values()) and not any(written.values())
    if not behind and not is_blank:
        _write(target, files)
        return report(f"Hand in {target.name}. It holds {', '.join(files)}.", lines, fit=True)

    if behind:
        problem = f"{saved.path.name}, as saved, lacks the {', '.join(behind)} that you last ran."
        lines = [HOW_TO_MEND, "", *lines, ""]
    else:
        problem = f"{saved.path.name}, as saved, answers nothing. Answer, save, and run this again."
    if anyway or (behind and not target.exists()):
        _write(target, files)
        lines.append(f"{target.name} holds the notebook as it is, and would lose those marks.")
    elif target.exists():
        lines.append(
            f"The earlier {target.name} is kept. To replace it: grader.export(anyway=True)"
        )
    return report(f"Not ready. {problem}", lines)


def _require_same_id(saved: Saved, kernel: Kernel) -> None:
    """Grading takes the variant from the saved file, and the student saw the kernel's."""
    typed = tidy_id(typed_id(saved.code))
    if kernel.edition.needs_an_id and not typed:
        raise NotSaved(f"{ASK_FOR_ID} Then save, and run this cell again.")
    if kernel.student_id not in ("", typed):
        raise NotSaved(
            f"The saved notebook has the id {typed}, but you were shown the questions for "
            f"{kernel.student_id}. Put your id in the first cell, run all cells, and see that your "
            "answers fit what is shown."
        )


def _packed(
    saved: Saved, kernel: Kernel, live: dict[str, Checked]
) -> tuple[dict[str, bytes], dict[str, Checked]]:
    """The zip's files, and how each answer fares from those alone."""
    pictures = (unquote(a or b).strip() for a, b in PICTURE.findall(saved.text))
    files = {saved.path.name: saved.data} | _contents(saved.path.parent, pictures)
    zipped = rehearse(saved, files, kernel.edition)
    if all(zipped[name].passed and not _is_behind(zipped[name], live[name]) for name in live):
        return files, zipped
    at_home = rehearse_in_place(saved, kernel.edition)
    # What else the notebook reads, such as a key or a large data set, goes in only if it must.
    for names in (at_home.read_for_answers, at_home.read):
        needed = _contents(saved.path.parent, names.difference(kernel.edition.files))
        if needed.keys() - files.keys():
            files |= needed
            zipped = rehearse(saved, files, kernel.edition)
        if not any(_is_behind(zipped[name], at_home.checks[name]) for name in live):
            break
    return files, zipped


def _contents(folder: Path, names: Iterable[str]) -> dict[str, bytes]:
    """Those that are files inside the folder, smallest first, for as long as there is room."""
    paths = {Path(os.path.normpath(folder / name)) for name in names}
    inside = [path for path in paths if path.is_relative_to(folder) and os.path.isfile(path)]
    found, room = {}, MOST_BYTES
    for path in sorted(inside, key=lambda path: (path.stat().st_size, path))[:MOST_FILES]:
        name = path.relative_to(folder).as_posix()
        is_dropped_by_grading = "/." in f"/{name}" or path.suffix in (".zip", ".ipynb")
        if not is_dropped_by_grading and (room := room - path.stat().st_size) >= 0:
            found[name] = path.read_bytes()
    return found


def _is_behind(zipped: Checked, live: Checked) -> bool:
    if live.secret is not None and show(live.secret) != show(zipped.secret):
        return True
    lost_parts = set(live.passed_parts) - set(zipped.passed_parts)
    return bool(lost_parts) or (live.attempted and not zipped.trial.mark().answered)


def _lines(live: Checked, zipped: Checked) -> list[str]:
    name = live.trial.question.name
    if not _is_behind(zipped, live):
        unrun = (
            " (it has not been run in this kernel)" if zipped.attempted and not live.defined else ""
        )
        warnings = dict.fromkeys(live.warnings + zipped.warnings)
        return [zipped.headline + unrun, *(f"    Warning: {warning}" for warning in warnings)]
    if zipped.secret is not None:
        return [f"✗ {name}: it is {show(live.secret)} here, but {show(zipped.secret)} in the zip"]
    why = zipped.objection.summary if zipped.objection else zipped.trial.mark().findings
    return [f"✗ {name}: it does better here than in the zip, which gives:", indent(why, "    ")]


def _written_line(name: str, answer: str | None) -> str:
    if answer is None:
        return f"✗ {name}: the two lines that mark your written answer are gone. Put them back."
    return f"✓ {name}: written, for a TA to mark" if answer else f"○ {name}: not written yet"


def _count(checks: dict[str, Checked], where: str) -> str:
    passed = sum(checked.passed for checked in checks.values())
    return f"{passed} of {len(checks)} exercises pass their checks {where}."


def _write(target: Path, files: dict[str, bytes]) -> None:
    partial = target.with_name(f".{target.name}.partial")
    with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    os.replace(partial, target)
