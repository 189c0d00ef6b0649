"""Run every cell of a notebook in IPython, and draw its pictures. Exits with any error."""

import json
import os
import sys
import tempfile
import traceback
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any, ClassVar

import msgspec
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ...kit.edition import SOLVED
from ...kit.runs.run import nothing
from .outputs import OUTPUTS, Outputs
from .screen import Screen


class Shell(InteractiveShell):
    error: ClassVar[BaseException | None] = None
    enable_gui = nothing

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """Every error comes here, even one that a widget would only display."""
        Shell.error = Shell.error or sys.exc_info()[1]

    showsyntaxerror = showtraceback


def main(notebook: Path, *, solved: bool) -> str | None:
    cells = json.loads(notebook.read_bytes())["cells"]
    sources = [
        (n, "".join(c["source"])) for n, c in enumerate(cells, 1) if c["cell_type"] == "code"
    ]
    sources.pop()  # handing in, which needs an editor
    kept = notebook.resolve().parents[1] / OUTPUTS
    if solved:
        os.environ[SOLVED] = "1"
        sources.append((len(cells), "assert grader.check_all().passed_all, grader.check_all()"))
    sys.path.insert(0, "")
    outputs: Outputs = {}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        shell: InteractiveShell = Shell.instance(
            config=Config(HistoryManager={"enabled": False}), ipython_dir=home
        )
        screen = Screen(shell, keeps_pictures=solved)
        for number, source in sources:
            with redirect_stderr(StringIO()), redirect_stdout(screen.stdout):
                result = shell.run_cell(source)
                try:
                    outputs[number] = screen.take()
                except Exception as undrawn:
                    result.error_in_exec = undrawn
            if error := Shell.error or result.error_in_exec:
                first_line = source.partition("\n")[0]
                what = "".join(traceback.format_exception_only(error)).strip()
                return f"cell {number}, `{first_line}`, raises {what}"
    if solved:
        kept.write_bytes(msgspec.json.encode(outputs))
    return None


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), solved="solved" in sys.argv[2:]))
