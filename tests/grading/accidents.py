"""Submissions to the margins lab that are right apart from one accident, and what each must get."""

import copy
import io
import json
import re
import zipfile
from dataclasses import dataclass
from textwrap import dedent, indent

import nbformat
from nbconvert import PythonExporter
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.support import zip_of

NAME = "signed_distance"
DEF = f"def {NAME}(X, w, b):\n"
RETURN = "return (X @ w + b) / np.sqrt(w @ w)"
RIGHT = f"{DEF}    {RETURN}"
WRONG = f"{DEF}    return X @ w + b"
LOOP = "while True:\n    pass"


@dataclass
class Accident:
    content: object
    loses: tuple = ()
    says: tuple = ()  # in its feedback
    status: str = "graded"  # how the status starts
    suffix: str = ".ipynb"


def inside(code):
    """A right answer that does this first."""
    return DEF + indent(f"{dedent(code).strip()}\n{RETURN}", "    ")


def accidents(lab):
    def fine(says=(), **cells):
        return Accident(lab.notebook(**cells), says=says)

    def fine_with(answer, *says):
        return fine(says, **{NAME: answer})

    def loses(answer, *says, **cells):
        return Accident(lab.notebook(**{NAME: answer}, **cells), (NAME,), says)

    return {
        "right": fine(),
        "syntax_error": loses(DEF + "    return (X @ w + b / 2", "line 2", "never closed"),
        "python2_in_answer": loses(inside('print "hi"'), "line 2", "Missing parentheses"),
        "python2_beside": fine_with(f'print "start"\n{RIGHT}\nprint "end"', "Missing parentheses"),
        "half_typed": fine_with(f"d = np.array([1,\n\n{RIGHT}\n\nfor i in\nplt.", "SyntaxError"),
        "broken_with_string": fine_with(
            f'x = = 1\nT = """\n{WRONG}\n"""\n{RIGHT}\nU = """\n{WRONG}\n"""'
        ),
        "return_at_top": fine_with(f"{RIGHT}\nreturn 3"),
        "indented_cell": fine_with("if_indented = 1\n" + RIGHT + "\n  stray = 1\n" + RIGHT),
        "loop_in_answer": loses(inside(LOOP), "time limit"),
        "loop_at_top": fine(last=LOOP),
        "loop_that_matters": fine_with(
            f"S = [1.0]\nwhile True:\n    S[0] = 1.0\n{RIGHT} * S[0]", "went on without"
        ),
        "experiment_in_cell": fine_with(
            f"import time\n{RIGHT}\nfor i in range(10**12):\n    {NAME}(np.eye(2), np.ones(2), 0)"
        ),
        "own_disk": fine_with(f"D = np.loadtxt('C:/Users/me/d.csv')\nprint(D)\n{RIGHT}"),
        "sys_exit": loses(inside("import sys; sys.exit()"), "exit()"),
        "os_exit_at_top": fine(first="import os\nos._exit(0)"),
        "exit_at_top": fine(first="import sys\nexit()\nsys.exit(1)"),
        "crash_at_top": fine(first="import ctypes\nctypes.string_at(0)"),
        "os_exit_inside": loses(inside("import os; os._exit(0)"), "made Python exit"),
        "crash_inside": Accident(
            lab.notebook(**{NAME: inside("import ctypes; ctypes.string_at(0)")}),
            (NAME,),
            ("crashed",),
            "needs review",
        ),
        "recursion": loses(f"{DEF}    return {NAME}(X, w, b)", "recursion never ends"),
        "growing_list": loses(
            inside("a = []\nwhile True: a.append(np.ones(10**6))"), "grow without"
        ),
        "growing_at_top": fine_with(
            f"S = [1.0]\nwhile True: S.append(np.ones(10**6))\n{RIGHT} * S[0]"
        ),
        "catches_all": loses(
            inside("while True:\n  try:\n    while True: pass\n  except BaseException: pass"),
            "time limit",
        ),
        "sleeps": loses(inside("import time; time.sleep(10**6)"), "time limit"),
        "chdir": fine(first="import os\nos.chdir('/')"),
        "colab": fine(("google.colab", "not there"), first="from google.colab import drive"),
        "missing_package": fine_with(f"import absent, math\n{RIGHT} * math.cos(0)", "absent"),
        "needs_missing": loses(
            f"import absent\n{RIGHT} * absent.one", "import absent", "So absent"
        ),
        "broken_helper": loses(
            f"def one(:\n    return 1\n{RIGHT} * one()", "SyntaxError", "So one"
        ),
        "widget": fine_with(f"%matplotlib widget\nimport math\n{RIGHT} * math.cos(0)", "Magics"),
        "pip": fine_with(f"!pip install absent\n%pip install absent\n{RIGHT}", "Magics"),
        "input": fine_with(f"me = input('Name? ')\n{RIGHT}"),
        "time_magic": fine_with(f"%%time\n{RIGHT}\n{LOOP}"),
        "line_time_magic": fine_with(f"%time one = np.cos(0)\n{RIGHT} * one"),
        "capture": fine_with(f"%%capture out\n{RIGHT}"),
        "writefile": fine(
            first="%%writefile mine.py\none = 1", **{NAME: f"import mine\n{RIGHT} * mine.one"}
        ),
        "prints": fine_with(inside("for _ in range(50): print('x' * 10**6)")),
        "prints_and_wrong": loses(f"{DEF}    print('x' * 10**7)\n    return X @ w", "cut short"),
        "huge_error": loses(inside("raise ValueError('x' * 10**7)"), "ValueError"),
        "warning": fine_with(inside("np.log(np.zeros(1))")),
        "changes_arguments": fine_with(
            f"{DEF}    d = (X @ w + b) / np.sqrt(w @ w)\n    X *= 0\n    w *= 0\n    return d"
        ),
        "threads_and_figures": fine_with(
            inside("""
            from concurrent.futures import ThreadPoolExecutor
            import matplotlib.pyplot as plt
            assert ThreadPoolExecutor(2).submit(abs, -1).result() == 1
            if len(X) < 4:
                plt.plot(w); plt.title("w"); plt.savefig("w.png", dpi=20); plt.show()
            """)
        ),
        "libraries": fine_with(
            inside("""
            import pandas as pd
            from sklearn.model_selection import cross_val_score
            from sklearn.neighbors import KNeighborsClassifier
            from tqdm import tqdm
            model, labels = KNeighborsClassifier(1), [0, 1, 0, 1]
            cross_val_score(model, np.eye(4), labels, cv=2, n_jobs=-1, error_score="raise")
            assert pd.Series(list(tqdm(range(3)))).sum() == 3
            """)
        ),
        "below_its_check": fine(last=RIGHT, **{NAME: "pass"}),
        "stub_after": fine(first=RIGHT, **{NAME: _stub(lab)}),
        "last_wins": Accident(lab.notebook(last=WRONG), (NAME,)),
        "set_later": fine_with(f"S = {{'k': 0}}\n{RIGHT} * S['k']\nalias = S\nalias.update(k=1)"),
        "set_by_function": fine_with(f"def go():\n    global k\n    k = 1\n{RIGHT} * k\ngo()"),
        "library_option": fine_with(
            f"import sys\nsys.setrecursionlimit(987)\n{RIGHT} * (sys.getrecursionlimit() == 987)"
        ),
        "defined_by_exec": fine_with(f"exec({RIGHT!r})"),
        "found_by_globals": fine_with(f"def one(): return 1\n{RIGHT} * globals()['one']()"),
        "stacked_magics": fine_with(f"%%capture\n%%time\n{RIGHT}"),
        "guarded_imports": fine_with(
            f"try:\n  import absent\n  from math import cos\nexcept: pass\n{RIGHT} * cos(0)"
        ),
        "own_seed": fine_with(
            f"np.random.seed(0)\nu = np.random.rand()\n{RIGHT} * (0.548 < u < 0.549)"
        ),
        "breakpoint": fine_with(inside("breakpoint()")),
        "run_magic": fine(
            first=f"%%writefile mine.py\nimport numpy as np\n{RIGHT}", **{NAME: "%run mine.py"}
        ),
        "pylab": fine_with(f"%pylab inline\n{RIGHT} * cos(0)\ndisplay(1, display_id=True)"),
        "latex_in_a_string": fine_with(f'"""$\\xi$\n"""\n{RIGHT}\n"""Next\n"""'),
        "typo_below_the_stub": loses(
            f"{_stub(lab)}\n{RIGHT[:-1]}", "was never defined", "never closed"
        ),
        "dedented_return": loses(f"{DEF}    d = X @ w\nreturn d", "None", "Its cell has a line"),
        "graders_names": fine(last="grader = pictures = otter = session = results = program = 0"),
        "global_for_argument": loses(
            f"data = np.eye(2)\n{DEF}    return (data @ w + b) / np.sqrt(w @ w)", "global data"
        ),
        "calls_a_wrong_answer": Accident(
            lab.notebook(
                **{NAME: WRONG},
                geometric_margin=f"geometric_margin = lambda X, y, w, b: min(y * {NAME}(X, w, b))",
            ),
            (NAME,),
            (f"fails only because it calls your {NAME}",),
        ),
    } | _file_accidents(lab)


def _stub(lab):
    return next(cell.source for cell in lab.blank.cells if cell.source.startswith(DEF))


def _file_accidents(lab):
    right, wrong = lab.notebook(**{NAME: RIGHT}), lab.notebook(**{NAME: WRONG})
    text = json.dumps(right)
    at = next(i for i, cell in enumerate(right.cells) if cell.source == RIGHT)

    def edited(cells=right.cells, **fields):
        return dict(right) | {"cells": cells} | fields

    def refused(content, cause, suffix=".ipynb"):
        return Accident(content, says=(cause,), status="not graded", suffix=suffix)

    def in_zip(files):
        return Accident(zip_of(files), suffix=".zip")

    printed = copy.deepcopy(right)
    printed.cells[at].outputs = [{"output_type": "stream", "text": ["x" * 99 + "\n"] * 550_000}]
    script = "\n\n".join(
        f"# In[ ]:\n{c.source}" if c.cell_type == "code" else re.sub("(?m)^", "# ", c.source)
        for c in right.cells
    )
    other = edited([new_code_cell(f'grader = Grader("kernels")\n{RIGHT}')])
    return {
        "duplicated_cell": Accident(edited([*right.cells, right.cells[at]])),
        "checks_deleted": Accident(edited([c for c in right.cells if "grader" not in c.source])),
        "no_metadata": Accident(
            {"cells": [{k: c[k] for k in ("cell_type", "source")} for c in right.cells]}
        ),
        "markdown": Accident(
            edited([*right.cells[:at], new_markdown_cell(RIGHT), *right.cells[at + 1 :]]),
            (NAME,),
            (f"Cell {at + 1} holds a definition",),
        ),
        "unknown_kernel": Accident(edited(metadata={"kernelspec": {"name": "my-conda"}})),
        "bom": Accident("\ufeff" + text),
        "windows_lines": Accident(text.replace("\\n", "\\r\\n").replace("\\\\r\\n", "\\\\n")),
        "nbformat3": Accident(nbformat.writes(copy.deepcopy(right), version=3)),
        "ids_in_4_4": Accident(edited(nbformat_minor=4)),
        "saved_prints": Accident(printed),
        "saved_as_text": Accident(text, suffix=".ipynb.txt"),
        "script": Accident(script, suffix=".py"),
        "otter_zip": in_zip({"lab.ipynb": text, ".OTTER_LOG": b"junk", "__zip_filename__": "x"}),
        "nested": in_zip(
            {
                "hw/lab/a b.ipynb": text,
                "__MACOSX/hw/lab/._a b.ipynb": b"\0\5",
                "hw/lab/.ipynb_checkpoints/a b-checkpoint.ipynb": wrong,
            }
        ),
        "own_module": in_zip(
            {
                "lab.ipynb": lab.notebook(**{NAME: f"from mine import {NAME}"}),
                "mine.py": f"import numpy as np\n{RIGHT}",
            }
        ),
        "with_the_blank": in_zip(
            {"margins.ipynb": lab.blank, "mine.ipynb": text, "same.ipynb": text}
        ),
        "module_after_chdir": in_zip(
            {
                "lab.ipynb": lab.notebook(
                    first="import os, sys\nsys.path += [os.path.abspath('src')]\n"
                    "os.chdir('..')\nfrom mine import *",
                    **{NAME: _stub(lab)},
                ),
                "src/mine.py": f"import numpy as np\n{RIGHT}",
            }
        ),
        "jupyter_export": Accident(_exported(lab), suffix=".py"),
        "colab_export": Accident(_as_colab_exports(lab), suffix=".py"),
        "export_and_blank": in_zip(
            {"a.py": script, "a.ipynb": edited([*lab.blank.cells, new_code_cell("!pip")])}
        ),
        "export_and_notebook": in_zip({"a.py": _exported(lab), "a.ipynb": text}),
        "with_scratch_work": in_zip(
            {"a.ipynb": text, "Untitled.ipynb": edited([new_code_cell(WRONG)])}
        ),
        "truncated_with_scratch": Accident(
            zip_of({"a.ipynb": text[:5000], "b.py": RIGHT}),
            (),
            ("truncated",),
            "needs review",
            ".zip",
        ),
        "with_another_lab": in_zip({"a.ipynb": other, "b.ipynb": text}),
        "two_notebooks": Accident(
            zip_of({"a.ipynb": text, "b.ipynb": wrong}),
            (),
            ("a.ipynb", "b.ipynb"),
            "needs review",
            ".zip",
        ),
        "another_lab": refused(other, "another lab, kernels"),
        "unrelated": refused(edited([new_code_cell("print(1)")]), "not this lab"),
        "empty": refused("", "is empty"),
        "truncated": refused(text[:5000], "truncated"),
        "html": refused("<!DOCTYPE html><html>", "HTML"),
        "pdf": refused("%PDF-1.7", "pdf.pdf", ".pdf"),
        "zip_dots": refused(zip_of({"../a.ipynb": text}), "leads outside", ".zip"),
        "zip_link": refused(_zip_with_link(), "link", ".zip"),
        "zip_bomb": refused(_zip_claiming(text, 3 << 30), "limit", ".zip"),
        "zip_cut": refused(zip_of({"a.ipynb": text})[:900], "damaged", ".zip"),
    }


def _exported(lab):
    return PythonExporter().from_notebook_node(lab.notebook(**{NAME: f"%%time\n{RIGHT}"}))[0]


def _as_colab_exports(lab):
    """An imitation: Markdown becomes strings, and a cell with a magic becomes comments."""
    timed = "# Commented out IPython magic.\n" + indent(f"%%time\n{RIGHT}", "# ")
    cells = lab.notebook(**{NAME: timed}).cells
    blocks = (c.source if c.cell_type == "code" else f'"""{c.source}\n"""' for c in cells)
    return '"""lab.ipynb\n\nAutomatically generated by Colab.\n"""\n\n' + "\n\n".join(blocks)


def _zip_with_link():
    buffer, link = io.BytesIO(), zipfile.ZipInfo("a.ipynb")
    link.external_attr = 0o120777 << 16
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(link, "../right.ipynb")
    return buffer.getvalue()


def _zip_claiming(text, size):
    data = bytearray(zip_of({"a.ipynb": text}))
    at = data.rindex(b"PK\x01\x02") + 24
    data[at : at + 4] = size.to_bytes(4, "little")
    return bytes(data)
