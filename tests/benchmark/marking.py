"""How soon the marking page shows the next answer, in a class of 3,000 different ones."""

import json
import random
import shutil
import statistics
import time

import psutil
from nbformat.v4 import new_markdown_cell
from playwright.sync_api import expect, sync_playwright

from autograder.release.made_up_prose import made_up_answer, write_answer
from tests.benchmark.timing import WORK, grade
from tests.marking.classroom import WHY, points, real_server
from tests.support import Released, svmlab

CLASS_SIZE, MARKED = 3000, 200
READING = 0.25  # seconds for each answer, far less than a TA takes
# From the key's own time stamp to the end of the first frame that has the next answer.
STOPWATCH = """() => {
  window.waits = [];
  let pressed = 0;
  addEventListener("keydown", (event) => { if (event.key === "Enter") pressed = event.timeStamp; });
  const painted = () => setTimeout(() => waits.push(performance.now() - pressed));
  new MutationObserver(() => requestAnimationFrame(painted))
    .observe(document.getElementById("answer"), { childList: true });
}"""


def write_class(starter, folder):
    rng, notebook = random.Random(0), starter.notebook()
    folder.mkdir()
    for number in range(CLASS_SIZE):
        text = f"{made_up_answer('false_certificate', rng)} I tried $C = {number}$."
        write_answer(notebook, WHY, [new_markdown_cell(text)])
        (folder / f"student-{number:05}.ipynb").write_text(json.dumps(notebook))
    return folder


def measure(out):
    start = time.perf_counter()
    with real_server(out) as (server, url), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(url)
        expect(page.locator("#answer p").first).to_be_visible(timeout=120_000)
        expect(page.locator("#heading")).to_have_text(f"Answer 1 of {CLASS_SIZE}")
        print(f"From the command to the first of {CLASS_SIZE} answers: {_since(start):.1f} s")
        page.evaluate(STOPWATCH)
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        for number in range(1, MARKED + 1):
            time.sleep(READING)
            for key in ("1", "2", "Enter"):
                page.keyboard.press(key)
            page.wait_for_function(f"() => waits.length === {number}")
        waits = sorted(page.evaluate("waits"))
        print(
            f"From Enter to the next answer, over {MARKED}: median {statistics.median(waits):.0f} "
            f"ms, 95% within {waits[int(0.95 * MARKED)]:.0f} ms, slowest {waits[-1]:.0f} ms"
        )
        used = {m["name"]: m["value"] for m in tools.send("Performance.getMetrics")["metrics"]}
        print(f"The page's CPU for all three keys: {1000 * used['TaskDuration'] / MARKED:.0f} ms")
        start = time.perf_counter()
        expect(page.locator("#status")).to_have_text("Saved", timeout=120_000)
        print(f"From the last key until all is saved: {_since(start):.2f} s")
        print(f"The server's memory: {psutil.Process(server.pid).memory_info().rss >> 20} MB")
    assert list(points(out).values()) == [2] * MARKED
    start = time.perf_counter()
    svmlab("share", out, "Ana", "Bo", "Cy")
    size = (out / "packets" / "ana-1.html").stat().st_size
    print(f"Sharing the rest among three TAs: {_since(start):.1f} s, {size >> 10} kB a packet")


def _since(start):
    return time.perf_counter() - start


def marking():
    svmlab("new", WORK / "starter")
    svmlab("release", WORK / "starter", "--out", WORK / "starter-release", "--seed", 1)
    starter = Released(WORK / "starter-release")
    measure(grade(starter, write_class(starter, WORK / "written"))[1])
