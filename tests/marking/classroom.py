"""A small made-up class, and ways to drive the marking page as a TA would."""

import base64
import io
import re
import subprocess
import threading
from contextlib import contextmanager

from nbformat.v4 import new_markdown_cell
from PIL import Image
from playwright.sync_api import expect
from werkzeug.serving import make_server

from autograder.course.classroom import Classroom
from autograder.course.record import Record
from autograder.marking.address import LOOPBACK, listen
from autograder.marking.desk import Desk
from autograder.marking.server import application
from autograder.marking.site import Site
from autograder.marking.views import Views
from autograder.release.made_up import save_passing_check
from autograder.release.made_up_prose import printed, write_answer
from tests.support import SVMLAB, zip_of

WHY = "why_scale"  # 2 points, with two rubric items of 1
SAME = "Doubling $w$ and $b$ doubles every margin."
TEXTS = {
    "al": SAME,
    "bo": SAME.replace(" every", "\n  every"),
    "cy": r"The sign of $f(x) + \cancel{c}$ is all that counts.",
    "di": "Because of overfitting.",
    "ed": "A margin can be inflated by scaling.",
    "flo": "It depends on the units of the data.",
    "gus": "Large weights give large scores on any plane.",
}
HELD = "def functional_margins(X, y, w, b):\n    return y * (X @ w + b) * s.type"
SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20" onload="alert(1)">'
    '<script>alert(2)</script><rect width="40" height="20" fill="teal"/></svg>'
)
MARKUP = (
    "Markup: <script>alert(3)</script> <img src=x onerror=alert(4)> </script><!-- "
    r"$\text{<script>alert(5)</script>}$ ![](drawing.svg) ![](http://127.0.0.1:9/a.png)"
)


def png(colour, size=(60, 40)):
    buffer = io.BytesIO()
    Image.new("RGB", size, colour).save(buffer, "png")
    return buffer.getvalue()


def writing(starter, *between, below=(), **answers):
    notebook = starter.notebook(**answers)
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in between]
    write_answer(notebook, WHY, cells, [new_markdown_cell(text) for text in below])
    return notebook


def with_photograph(starter, colour):
    cell = new_markdown_cell("On paper: ![a](attachment:a.png)")
    cell["attachments"] = {"a.png": {"image/png": base64.b64encode(png(colour)).decode()}}
    return writing(starter, cell)


def submissions(starter):
    """Nine different written answers, a blank one, a held exercise and a PDF."""
    files = {f"{name}.ipynb": writing(starter, text) for name, text in TEXTS.items()}
    held = writing(starter, functional_margins=f"import socket\ns = socket.socket()\n{HELD}")
    save_passing_check(held, starter.release.exercises[0], HELD)
    return files | {
        "hal.ipynb": with_photograph(starter, "navy"),
        "ida.ipynb": writing(starter, below=["I typed this below the markers."]),
        "jo.zip": zip_of({"starter.ipynb": writing(starter, MARKUP), "drawing.svg": SVG}),
        "kim.ipynb": held,
        "lou.pdf": printed("A notebook, printed."),
    }


def scores(out, question=WHY):
    """Each student's Score, as the record has it now."""
    with Record.open(out) as record:
        students = Classroom.load(record).students()
        return {student.id: student.grade.markable[question] for student in students}


def points(out, question=WHY):
    found = scores(out, question).items()
    return {student: score.points for student, score in found if score.mark and not score.wait}


@contextmanager
def serving(out):
    """In this process, which saves each test two seconds. Gives the page's address."""
    with Record.open(out) as record:
        listener, address = listen(record, None)
        views = Views(out)
        app = application(Site(Desk(record), views, "Lead"), address.port, address.token)
        server = make_server(LOOPBACK, address.port, app, threaded=True, fd=listener.fileno())
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield address.url
        finally:
            server.shutdown()
            listener.close()
            views.finish()


@contextmanager
def real_server(out):
    """The command itself. Gives its process and the page's address."""
    command = [SVMLAB, "mark", out, "--no-browser", "--as", "Lead"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, re.search(r"http\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
            process.communicate()


class Marking:
    """One browser tab, worked with the keyboard alone."""

    def __init__(self, page):
        self.page = page

    def __getitem__(self, selector):
        return expect(self.page.locator(selector))

    def press(self, *keys):
        for key in keys:
            self.page.wait_for_selector("#answer[aria-busy=true]:visible", state="hidden")
            self.page.keyboard.press(key)

    def type(self, text):
        for piece in re.findall(r"[\t\n]|[^\t\n]+", text):
            if key := {"\t": "Tab", "\n": "Enter"}.get(piece):
                self.page.keyboard.press(key)
            else:
                self.page.keyboard.insert_text(piece)

    def go_to(self, words):
        self.press("l")
        self.type(f"{words}\n")
        self["#answer"].to_have_attribute("aria-busy", "false")

    def text(self):
        self["#answer"].to_have_attribute("aria-busy", "false")
        return self.page.inner_text("#answer")

    def saved(self):
        self["#status"].to_have_text("Saved")

    def send_back(self, path):
        with self.page.expect_download() as download:
            self.press("d")
        download.value.save_as(path)
        return path
