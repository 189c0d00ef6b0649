import fcntl
import shutil

import pytest

from tests.marking.classroom import Marking, submissions
from tests.support import put

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.fixture
def out(starter, shared, tmp_path):
    """A copy of the class's results, which are graded once."""
    with open(shared / "marking.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (shared / "marking-results").exists():
            folder = put(shared / "marking-class", submissions(starter))
            starter.grade(folder, shared / "marking-results")
    return shutil.copytree(shared / "marking-results", tmp_path / "results")


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


@pytest.fixture
def tab(browser):
    """Opens an address. No page may raise an error, run an alert, or reach for another host."""
    context, trouble = browser.new_context(), []

    def open_(url):
        page, own = context.new_page(), (url.partition("?")[0], "data:", "blob:")
        page.on("pageerror", trouble.append)
        page.on("dialog", lambda d: d.accept() if d.type == "beforeunload" else trouble.append(d))
        page.on("request", lambda r: r.url.startswith(own) or trouble.append(r.url))
        page.goto(url)
        if "feedback" not in url and "report" not in url:
            page.wait_for_selector("main:visible")
        return Marking(page)

    yield open_
    context.close()
    assert not trouble
