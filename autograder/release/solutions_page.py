"""The worked solutions, as one page to publish after the deadline."""

import re

from nbformat import NotebookNode

from ..model.release import Release
from ..templating import render

FOR_THE_NOTEBOOK = ("### How this lab works", "### How this homework works", "## Hand in")


def solutions_page(release: Release, solutions: NotebookNode) -> str:
    blocks = []
    for cell in solutions.cells:
        if cell.cell_type == "markdown":
            if not cell.source.startswith(FOR_THE_NOTEBOOK):
                blocks.append({"text": cell.source, "code": ""})
        elif "grader" not in cell.source:
            code = re.sub(
                r"^ *# (BEGIN|END) SOLUTION.*\n?| *# SOLUTION.*", "", cell.source, flags=re.M
            )
            blocks.append({"text": "", "code": code.rstrip()})
    return render("solutions.html", release=release, blocks=blocks)
