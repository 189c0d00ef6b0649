"""Read composed homework for undefined symbols, and run it in a real kernel.

    python -m tests.release.selections [COUNT]

tries every question of the bank alone, and then COUNT (50) seeded selections. To save time, each
exercise is frozen and audited once, one kernel is wiped and used again, and figures are built but
not rasterised.
"""

import random
import re
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

import nbformat
from jupyter_client.manager import start_new_kernel

from autograder.kit.edition import SOLVED
from autograder.release import homework, pipeline
from autograder.release.folder import release_files
from autograder.release.lab import built_in_labs, load_lab
from autograder.release.master import load_master
from tests.support import put

# What a student may meet, and the words that must have come before it or in the same cell. This
# was written from the labs' text, and knows nothing of their markup.
DEFINITIONS = {
    r"\by_i\b|`X`": r"holds the labels|with labels \$y_i",
    r"f\(x": r"f\(x\) = w \\cdot x \+ b",
    r"\\xi|\bslack": r"\*slack( variable)?\* \$\\xi_i",
    r"\$C\b|\bC \\sum|\\le C\b": r"charge \$C > 0|costs \$C",
    r"\\alpha": r"multiplier(\*\*)? \$\\alpha_i|\$\\alpha_j\$ times|alpha_i = \\frac\{y_i",
    r"\$K\b|K_\{i": r"K_\{ij\} = (x_i|k\()",
    r"\bQ\b": r"Q_\{ij\} = y_i|u\^\\top Q u",
    r"D\(\\alpha\)|\$-?D\$ (changes|along)": r"D\(\\alpha\) = \\sum",
    r"\bk\(x": r"k\(x, z\) = \\varphi",
    r"\\varphi": r"\*\*feature map\*\*|two points' features",
    r"\\gamma|RBF": r"\*\*RBF",
    r"\\lambda": r"penalty weight \$\\lambda",
    r"P\((w|u)": r"P\(w, b\) =",
    r"\$L\b": r"\*\*Lagrangian\*\*|mean log-loss",
    r"\$m (=|<|>)": r"m = y f\(x\)",
    r"\bhinge": r"\*hinge loss\*",
    r"\bcorridor": r"\*corridor\*|widest empty strip|corridor, \$2/",
    r"hyperplane|(?<!in the )\bplane\b": r"\*hyperplane\*",
    r"canonical": r"\*canonical form\*",
    r"hard.margin": r"\*hard.margin",
    r"subgradient": r"\*subgradient\*",
    r"\bprimal\b": r"\*primal",
    r"\bdual\b": r"\*\*dual\*\*|dual problem, which",
    r"\bfeasible\b": r"\*\*feasible\*\*|feasible pairs",
    r"\ba floor|\bthe floor|\bthat floor": r"\*\*lower bound\*\*|becomes a floor",
    r"multiplier": r"\*\*Lagrange multiplier\*\*",
    r"functional margin": r"\*functional margin\*",
    r"geometric margin": r"\*geometric margin\*",
    r"representer": r"\*\*representer theorem\*\*",
    r"Mercer": r"\*\*Mercer's condition\*\*",
    r"box constraint": r"\*box constraint\*",
    r"[Ss]tationarity": r"\*\*stationarity\*\*",
    r"support vector(?! machine)": r"\*\*support vectors\*\*",
    r"duality gap": r"\*\*duality gap\*\*",
    r"KKT": r"\(KKT\)",
    r"PSD": r"\(PSD\)",
    r"kernel trick": r"\*kernel trick\*",
    r"five points on a line": r"\*\*the five points on a line\*\*",
    r"three lines|line B": r"Here are three lines",
    r"biops": r"breast biopsies",
    r"slider": r"Turn and shift the line",
    r"Pegasos": r"Pegasos \(",
    r"perceptron": r"The perceptron starts|\*\*kernel perceptron\*\*",
    r"folded": r"\*\*folding the bias",
    r"random waves|Fourier": r"\*\*[Rr]andom Fourier features\*\*",
    r"leave-one-out": r"\*\*leave-one-out",
    # What can be right only in a whole lab, or is markup.
    r"\b(this|next|the) lab\b|As before|first picture|<!-- (if|else|end|uses|defines|recaps)": "\0",
}
WIPE = """
%reset -f
import os, sys
os.chdir({folder!r})
import matplotlib.pyplot as plt
for name in [name for name in sys.modules if name.startswith("svmkit") or "pictures" in name]:
    del sys.modules[name]
sys.modules.update(autograder=None, svm_reference=None, otter=None)
plt.switch_backend("agg")
plt.show = lambda close=plt.close: close("all")
os.environ.pop({variable!r}, None)
os.environ.update({environment!r})
sys.path_importer_cache.clear()
del os, sys, plt
"""


@cache
def lab_named(name):
    return load_lab(name)


@cache
def bank():
    masters = [load_master(lab_named(name)) for name in built_in_labs()]
    return {entry.path: entry for master in masters for entry in master.entries.values()}


def homework_of(paths, folder=Path()):
    return homework.Homework("hw", folder / "hw.toml", f"exercises = {list(paths)!r}".encode())


def releasable(paths):
    """Written questions alone are no release, so they are followed by a short exercise."""
    if all(bank()[path].section.written_points for path in paths):
        return [*paths, "margins/matching_price"]
    return list(paths)


def selection(seed):
    rng = random.Random(seed)
    return releasable(rng.sample(sorted(bank()), rng.randint(2, 6)))


def undefined(texts):
    """Headings and goals name what is to come, so they are passed over."""
    read, found = "", {}
    for text in texts:
        text = re.sub(r"(?m)^#+ .*|^By the end(?s:.*)", "", text)
        read += text
        for use, definition in DEFINITIONS.items():
            if (used := re.search(use, text)) and not re.search(definition, read):
                found.setdefault(use, text[max(0, used.start() - 30) : used.end() + 30])
    return list(found.values())


@contextmanager
def kernel():
    manager, client = start_new_kernel()
    try:
        yield client
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def errors_in(notebook, folder, client, *, solved):
    environment = {SOLVED: "1"} if solved else {}
    sources = [WIPE.format(folder=str(folder), variable=SOLVED, environment=environment)]
    sources += [cell.source for cell in notebook.cells if cell.cell_type == "code"][:-1]
    sources.append(f"assert grader.check_all().passed_all is {solved}")  # in place of the export
    errors = []

    def note(message):
        content = message["content"]
        if message["msg_type"] == "error":
            errors.append(f"{content['ename']}: {content['evalue']}")
        elif content.get("name") == "stderr":
            errors.append(content["text"])

    for source in sources:
        client.execute_interactive(source, output_hook=note, timeout=300, stop_on_error=False)
    return errors


def problems_of(paths, client):
    made = pipeline.draft(homework_of(paths), 0)
    if made.errors:
        return made.errors
    files = release_files(made)
    student = nbformat.reads(files["student/hw.ipynb"].decode(), 4)
    texts = [cell.source for cell in student.cells if cell.cell_type == "markdown"]
    problems = [f"undefined: {text!r}" for text in undefined(texts)]
    with tempfile.TemporaryDirectory() as temporary:
        folder = put(Path(temporary), files) / "student"
        problems += errors_in(student, folder, client, solved=False)
        problems += errors_in(made.notebooks.solutions, folder, client, solved=True)
        client.execute_interactive("__import__('os').chdir('/')")  # before its folder goes
    return problems


def once(function, key):
    results = {}

    def remembered(*args, **options):
        if key(*args) not in results:
            results[key(*args)] = function(*args, **options)
        return results[key(*args)]

    return remembered


def main(count=50):
    alone = [releasable([path]) for path in bank()]
    failed, start = 0, time.monotonic()
    with (
        patch.object(homework, "load_lab", lab_named),
        patch.object(pipeline, "freeze", once(pipeline.freeze, lambda _, name, *rest: name)),
        patch.object(pipeline, "audit", once(pipeline.audit, lambda own, *rest: own.name)),
        kernel() as client,
    ):
        for paths in [*alone, *map(selection, range(count))]:
            problems = problems_of(paths, client)
            failed += bool(problems)
            print("FAIL" if problems else "ok  ", *paths, *problems, flush=True)
    seconds = time.monotonic() - start
    print(f"{len(alone)} alone and {count} selections: {failed} failed, in {seconds:.0f} s.")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
