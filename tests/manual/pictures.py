"""python -m tests.manual.pictures takes the manual's screenshots again, from its own examples."""

import io
import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.manual.pages import DOCS, README
from tests.manual.reader import Reader, retype
from tests.marking.classroom import real_server
from tests.support import ROOT
from tests.test_installed import CHROMIUM, jupyterlab

NOTEBOOK = "window.jupyterapp.shell.currentWidget"


def save(name, png):
    picture = Image.open(io.BytesIO(png)).convert("RGB").quantize(256, dither=Image.Dither.NONE)
    picture.save(ROOT / "docs" / "images" / f"{name}.png", optimize=True)


def around(page, first, last):
    """A screenshot from the top of one element to the bottom of another."""
    top, bottom = first.bounding_box(), last.bounding_box()
    height = bottom["y"] + bottom["height"] - top["y"]
    return page.screenshot(clip=top | {"height": height}, full_page=True)


def a_check(page, folder):
    notebook = folder / "hw1" / "student" / "hw1.ipynb"
    retype(notebook, DOCS["students"].first_block("python"))
    sources = ["".join(cell["source"]) for cell in json.loads(notebook.read_bytes())["cells"]]
    page.set_viewport_size({"width": 1400, "height": 1500})
    with jupyterlab(Path(sys.executable).parent, notebook.parent) as address:
        page.goto(address.replace("margins.ipynb", notebook.name))
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        page.wait_for_function(f"{kernel}?.status == 'idle'")
        cells = []
        for holding in ("Grader(", "import numpy", "def signed_", 'check("signed_'):
            number = next(n for n, source in enumerate(sources) if holding in source)
            page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = {number}")
            page.evaluate(f"{NOTEBOOK}.content.scrollToItem({number}, 'center')")
            page.evaluate("window.jupyterapp.commands.execute('notebook:run-cell')")
            cells.append(page.locator(f".jp-Cell[data-windowed-list-index='{number}']"))
            expect(cells[-1].locator(".jp-InputPrompt")).to_contain_text(re.compile(r"\d"))
        page.evaluate(f"{NOTEBOOK}.content.scrollToItem({number - 2}, 'start')")
        page.wait_for_timeout(1000)
        save("lab", around(page, *cells[-2:]))


def the_results(page, folder):
    page.set_viewport_size({"width": 1100, "height": 460})
    page.goto((folder / "results" / "report.html").as_uri())
    save("report", page.screenshot())
    page.goto((folder / "results" / "feedback" / "48377.html").as_uri())
    save("feedback", around(page, *page.locator("section").all()[:2]))


def the_marking_page(page, folder):
    page.set_viewport_size({"width": 1280, "height": 720})
    with real_server(folder / "svmlab-demo" / "results") as (_, address):
        page.goto(address)
        expect(page.locator("#heading")).to_contain_text("Answer 1 of")
        page.wait_for_timeout(1000)
        save("marking", page.screenshot())
        page.set_viewport_size({"width": 1280, "height": 900})
        page.get_by_role("button", name="Held").click()
        page.wait_for_timeout(1000)
        save("marking-held", page.screenshot())


def main():
    expect.set_options(timeout=90_000)
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        reader = Reader(shutil.copytree(ROOT / "docs" / "example", Path(temporary, "example")))
        reader.follow(README)
        reader.type("svmlab demo")
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        for take in (the_results, the_marking_page, a_check):
            page = browser.new_page()
            page.set_default_timeout(90_000)
            take(page, reader.folder)
            page.close()


if __name__ == "__main__":
    main()
