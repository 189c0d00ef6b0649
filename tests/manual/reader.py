"""Do what a page says, with real processes, and compare what it shows."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from jupyter_client.manager import run_kernel

from tests.support import put, run

ENVIRONMENT = os.environ | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "BROWSER": "true",  # a program that opens nothing
    "COLUMNS": "80",
}
STUDENTS_NOTEBOOK = "hw1/student/hw1.ipynb"
VARYING = {
    r"\b\d+\.\d+ ?s\b": "SECONDS",
    r"(?<= )/\S*/": "FOLDER/",
    r"http://127\.0\.0\.1:\S+": "ADDRESS",
}


def shows(shown, printed):
    """Whether a page's output is the real one. Its line `...` stands for any number of lines."""
    pattern = "".join(
        r"(?:.*\n)*" if line.strip() == "..." else re.escape(line)
        for line in _steady(shown).splitlines(keepends=True)
    )
    return bool(re.fullmatch(pattern, _steady(printed)))


def _steady(output):
    for pattern, name in VARYING.items():
        output = re.sub(pattern, name, output)
    return "".join(f"{line.rstrip()}\n" for line in output.rstrip().splitlines())


def require_shown(what, shown, printed):
    assert shows(shown, printed), f"{what}\n\nThe page shows:\n{shown}\nIt printed:\n{printed}"


class Reader:
    def __init__(self, folder):
        self.folder = folder
        self.printed = {}  # by each command, the first time

    def follow(self, page):
        for block in page.blocks():
            if block.language == "console":
                for command, shown in block.commands():
                    require_shown(f"{page.path.name}: {command}", shown, self.type(command))
            elif block.role == "file":
                put(self.folder, {block.path: block.text})
            elif block.role == "cells":
                self.add_cells(block)
        if cells := [block for block in page.blocks() if block.role in ("cell", "output")]:
            self.work_in_notebook(cells)

    def type(self, command):
        options = {"cwd": self.folder, "env": ENVIRONMENT}
        if command.startswith("svmlab mark"):
            printed = _until_it_serves(command, **options)
        elif command.startswith("svmlab release") and "--seed" not in command:
            printed = run("bash", "-c", f"{command} --seed 1", **options)  # to be repeatable
        else:
            printed = run("bash", "-c", command, **options)
        self.printed.setdefault(command, printed)
        return printed

    def add_cells(self, block):
        _, *pieces = re.split(r"^--- (\w+) ---\n", block.text, flags=re.M)
        with _editing(self.folder / block.path) as cells:
            for kind, source in zip(pieces[::2], pieces[1::2], strict=True):
                cell = {"id": f"added-{len(cells)}", "cell_type": kind, "metadata": {}}
                unrun = {"outputs": [], "execution_count": None} if kind == "code" else {}
                cells.append(cell | unrun | {"source": source.rstrip()})

    def work_in_notebook(self, blocks):
        notebook = self.folder / (blocks[0].path or STUDENTS_NOTEBOOK)
        blank = notebook.read_bytes()
        code = [cell for cell in json.loads(blank)["cells"] if cell["cell_type"] == "code"]
        with run_kernel(cwd=notebook.parent) as kernel:
            for setting_up in code[:2]:
                _execute(kernel, "".join(setting_up["source"]))
            for block in blocks:
                if block.role == "cell":
                    retype(notebook, block.text)
                    source, printed = block.text, _execute(kernel, block.text)
                else:
                    require_shown(source, block.text, printed)
        notebook.write_bytes(blank)  # other pages start from it


def _until_it_serves(command, **options):
    """What the marking page's server prints before Ctrl+C."""
    with subprocess.Popen(command.split(), stdout=subprocess.PIPE, text=True, **options) as server:
        printed = server.stdout.readline() + server.stdout.readline()
        try:
            assert "<html" in _fetch(re.search(r"http://\S+", printed)[0])
        finally:
            server.send_signal(signal.SIGINT)
        assert "up to date" in server.communicate()[0]
    return printed


def _fetch(address):
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    with browser.open(address) as page:
        return page.read().decode()


@contextmanager
def _editing(path):
    notebook = json.loads(path.read_bytes())
    yield notebook["cells"]
    path.write_text(json.dumps(notebook))


def retype(path, source):
    """Put this in place of the notebook's cell that starts with the same line."""
    with _editing(path) as cells:
        (cell,) = (c for c in cells if "".join(c["source"]).startswith(source.splitlines()[0]))
        cell["source"] = source.rstrip()


def _execute(kernel, source):
    messages = []
    reply = kernel.execute_interactive(source, output_hook=messages.append, timeout=200)
    assert reply["content"]["status"] == "ok", reply["content"]
    return "".join(m["content"].get("data", {}).get("text/plain", "") for m in messages)
