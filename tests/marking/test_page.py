"""The marking page, in a real browser and with the keyboard alone."""

import re
import sqlite3
import time
from contextlib import closing
from dataclasses import replace

import pytest

from autograder.formats.releases import to_files
from autograder.model.grade import TOTAL, Wait
from tests.marking.classroom import (
    TEXTS,
    WHY,
    points,
    real_server,
    scores,
    serving,
    with_photograph,
    writing,
)
from tests.support import put, rows_of
from tests.term import RULES


@pytest.fixture
def url(out):
    with serving(out) as address:
        yield address


def totals(out):
    return {row["student"]: row["total"] for row in rows_of(out / "grades.csv")}


def eventually(condition):
    for _ in range(400):
        if condition():
            return
        time.sleep(0.05)
    assert condition()


def test_three_keys_mark_an_answer_and_the_grades_follow(out, tab):
    with real_server(out) as (_, url):
        ta = tab(url)
        ta["#prompt"].to_contain_text("no proof of a good classifier")
        ta["#model"].to_contain_text("changes no prediction")
        for number in range(1, 10):
            ta["#heading"].to_contain_text(f"Answer {number} of 9")
            ta["#who"].to_be_empty()
            if "Doubling" in ta.text():
                ta["#heading"].to_contain_text("2 identical")
                ta.press("c")
                ta.type("Say why $b$ matters.")
                ta.press("Shift+Enter")
                ta.type("Then stop.")
                ta.press("Enter", "1", "Enter")
            else:
                ta.press("1", "2", "Enter")
        ta["nav [aria-current=true]"].to_contain_text("Held")
        ta.saved()
        expected = dict.fromkeys([*TEXTS, "hal", "ida", "jo"], 2) | {"al": 1, "bo": 1}
        assert points(out) == expected
        eventually(
            lambda: [totals(out)[s] for s in expected] == [str(p + 3) for p in expected.values()]
        )
    feedback = tab((out / "feedback" / "bo.html").as_uri())
    feedback[".callout math"].to_have_text("b")
    feedback[".callout br"].to_have_count(1)
    feedback["body"].to_contain_text("scales every functional margin")


def test_undo_goes_back_and_names_show_when_asked(out, url, tab):
    ta = tab(url)
    ta.go_to("overfitting")
    ta.press("f", "Enter", "0", "Enter", "u", "u", "n")
    ta["#answer"].to_contain_text("overfitting")
    ta["#who"].to_have_text("di")
    ta["#marker"].to_have_text("Not marked")
    ta.saved()
    assert points(out) == {}
    assert scores(out)["di"].wait is Wait.UNMARKED


def test_repricing_reaches_everyone_who_has_the_item(out, url, tab):
    ta = tab(url)
    for words, keys in {"Doubling": "1", "overfitting": "12", "units": "2"}.items():
        ta.go_to(words)
        ta.press(*keys)
    ta.press("r")
    ta.type("Confuses the two margins\t-0,25")
    ta.press(*["Shift+Tab"] * 4)
    ta.type("0.5\n")
    ta["#rubric button"].to_have_count(3)
    ta.press("3")
    ta.saved()
    assert points(out) == {"al": 0.5, "bo": 0.5, "di": 1.5, "flo": 0.75}
    eventually(lambda: totals(out)["di"] == "4.5")
    ta.press("u", "u")
    ta.saved()
    assert points(out) == {"al": 1, "bo": 1, "di": 2, "flo": 1}


def test_two_tabs_follow_each_other_and_overwrite_nothing(out, url, tab):
    one, other = tab(url), tab(url)
    for ta in (one, other):
        ta.go_to("overfitting")
    one.press("1")
    other["#score"].to_have_text("1 / 2")
    other.press("2")
    one["#score"].to_have_text("2 / 2")

    other.page.route("**/api/state*", lambda route: route.fulfill(json={"problem": ""}))
    one.press("0")
    one.saved()
    other.press("1")  # it still shows both items
    other["#message"].to_contain_text("Someone else marked that answer too")
    assert scores(out)["di"].wait is Wait.DISPUTED
    one["#offers b"].to_have_text(["0", "1"])
    one.press("b")
    one.saved()
    assert points(out) == {"di": 1}
    for keys in ("u", "22"):  # undo, or an item on and off again, brings both marks back
        one.press(*keys)
        one.saved()
        one["#offers b"].to_have_text(["0", "1"])
        assert scores(out)["di"].wait is Wait.DISPUTED
    one["#comment"].to_be_disabled()


def test_a_grading_run_during_marking(out, url, tab, starter, tmp_path):
    ta = tab(url)
    ta.go_to("On paper")
    ta.press("f")
    ta.go_to("overfitting")
    ta.press("1")
    ta.go_to("units")
    ta.saved()
    ta.page.route("**/api/state*", lambda route: route.fulfill(json={"problem": ""}))
    late = {
        "hal.ipynb": with_photograph(starter, "red"),
        "flo.ipynb": writing(starter, "Flo has thought again."),
        "mo.ipynb": writing(starter, TEXTS["di"]),
    }
    starter.grade(put(tmp_path / "late", late), out)
    ta.press("f")  # on the answer that Flo has just replaced
    ta.saved()
    assert points(out) == {"di": 1}
    assert scores(out)["flo"].wait is scores(out)["hal"].wait is Wait.CHANGED

    ta.page.unroute("**/api/state*")
    ta["nav button >> nth=0"].to_contain_text("0/9")
    ta["#message"].to_contain_text("has been replaced")
    ta.go_to("thought again")
    ta["#offers"].to_contain_text("changed since it was marked")
    ta.press("a")
    ta.go_to("overfitting")
    ta["#offers"].to_contain_text("An identical answer has been marked")
    ta.press("a")
    ta.saved()
    assert points(out) == {"di": 1, "mo": 1, "flo": 2}


def test_the_server_killed_in_the_middle_of_a_save_loses_nothing(out, tab):
    with real_server(out) as (server, url):
        ta = tab(url)
        ta.go_to("units")
        ta.press("2")
        ta.saved()
        ta.go_to("overfitting")
        # While the record is locked, the save has reached the server and cannot end.
        with closing(sqlite3.connect(out / ".svmlab" / "record.sqlite", timeout=60)) as lock:
            lock.execute("BEGIN IMMEDIATE")
            ta.press("1", "2")
            ta["#status"].to_have_text("Saving…")
            server.kill()
            server.wait()
        ta["#failure"].to_contain_text("Not saved: 2 changes")
        assert points(out) == {"flo": 1}
        ta.page.close()
    with real_server(out) as (_, again):
        assert again == url
        ta = tab(url)
        ta["nav button >> nth=0"].to_contain_text("2/9")
        ta.saved()
        ta["#failure"].to_be_hidden()
    assert points(out) == {"flo": 1, "di": 2}
    assert (totals(out)["flo"], totals(out)["di"]) == ("4", "5")


def test_a_save_whose_reply_is_lost_is_sent_again_and_counts_once(out, url, tab):
    def lose_reply(route):
        route.fetch()
        route.abort()

    ta = tab(url)
    ta.go_to("overfitting")
    ta.page.route("**/api/change*", lose_reply)
    ta.press("1", "2")
    ta["#failure"].to_contain_text("Not saved")
    ta.page.unroute_all(behavior="wait")  # a retry may be on its way through the route
    ta.saved()
    ta["#message"].to_be_hidden()
    assert points(out) == {"di": 2}


def test_a_held_exercise_a_pdf_and_an_override_are_settled(out, url, tab):
    ta = tab(url)
    ta.press("q")
    ta["#answer"].to_contain_text(re.compile("Held, because .*def functional_margins", re.S))
    ta[".sides > div"].to_contain_text(["Passed", "PermissionError"])
    ta.press("a", "Enter")
    ta["#answer img.page"].to_be_visible()
    ta.press("4", "Enter")  # no reason yet, so the dialog stays
    ta.type("Marked from the PDF\n")
    ta.press("/")
    ta["[type=search]"].to_be_focused()
    ta.type("cy\n")
    ta["#who"].to_have_text("cy")
    ta.press("ArrowRight", "p")
    ta["dialog"].to_contain_text("functional_margins")
    ta.type("1.5\tIt uses a loop\n")
    ta.saved()
    assert points(out, "functional_margins") == {"kim": 0, "cy": 1.5}
    assert points(out, TOTAL) == {"lou": 4}
    assert scores(out, TOTAL)["lou"].mark.reason == "Marked from the PDF"


def test_a_release_with_no_rubric_and_a_late_flag_with_no_time(term, tab):
    release = term.lab.release
    bare = replace(release, written=(replace(release.written[0], rubric=()),))
    term.release = term.zip("bare.zip", to_files(bare))
    download = term.zip("canvas.zip", {"al_LATE_101_9001_starter.ipynb": term.notebook(why="So")})
    term.grade(download, "--config", term.file("rules.toml", RULES))
    with serving(term.out) as url:
        ta = tab(url)
        ta.press("q")
        ta[f"#answer tr:has-text('{WHY}')"].to_contain_text("– / 2")
        ta.page.click("#tabs button")
        ta.press("3", "2", "Enter")
        ta["#answer"].to_contain_text("late flag and no time")
        ta[f"#answer tr:has-text('{WHY}')"].to_contain_text("2 / 2")
        ta.press("t")
        ta.type("2\n")
        ta["#screen"].to_contain_text("Nothing is left to mark")
    assert term.finals() == {"101": 4}


def test_what_students_wrote_is_shown_and_runs_nothing(out, url, tab):
    ta = tab(url)
    ta.go_to("On paper")
    ta["#answer img"].to_have_js_property("naturalWidth", 60)
    ta.go_to("below the markers")
    ta["#answer h6"].to_have_text("Below the markers")
    ta.go_to("The sign of")
    ta["#answer .menclose-updiagonalstrike"].to_have_css("background-image", re.compile("gradient"))
    ta.go_to("Markup")
    ta["#answer"].to_contain_text("<script>alert(3)</script>")
    ta["#answer img"].to_have_js_property("naturalWidth", 40)
    tab(url).page.goto(ta.page.get_attribute("#answer img", "src"))  # the SVG in a tab of its own
    ta.press("o")
    ta["dialog"].to_contain_text("def functional_margins")
    feedback = tab((out / "feedback" / "jo.html").as_uri())
    feedback["img"].to_have_js_property("naturalWidth", 40)


def test_three_packets_merge_with_one_conflict(out, url, tab, term, tmp_path):
    term.svmlab("share", out, "Ana", "Bo", "Cy", "--overlap", 1)
    pages = {name: out / "packets" / f"{name}-1.html" for name in ("ana", "bo", "cy")}
    read, files = {}, []
    for name, path in pages.items():
        ta = tab(path.as_uri())
        count = int(ta.page.inner_text("#heading").split()[3])
        read[name] = []
        for _ in range(count):
            read[name].append(ta.text())
            ta.press(*("1" if name == "cy" else "12"), "Enter")
            if len(read[name]) == 2:
                ta.page.reload()
                ta["#heading"].to_contain_text("Answer 3 of")
        ta["#screen"].to_contain_text("Nothing is left to mark")
        files.append(ta.send_back(tmp_path / f"{name}.json"))
    [shared] = set.intersection(*map(set, read.values()))
    assert sum(map(len, read.values())) == 9 + 2
    for name, path in pages.items():
        html = path.read_text()
        assert not re.search(r'"(al|di|flo|hal)"|\.ipynb', html)
        for text in (TEXTS["di"], TEXTS["ed"], TEXTS["flo"], TEXTS["gus"]):
            assert (text in html) == (text in read[name])

    said = term.svmlab("merge", out, *files)
    assert "Conflicts to settle on the marking page: 1" in said and "Cy: -1 points" in said
    disputed = {student for student, s in scores(out).items() if s.wait is Wait.DISPUTED}
    assert len(points(out)) + len(disputed) == 10

    lead = tab(url)
    assert lead.text() == shared
    lead["#offers b"].to_have_text(["2", "1"])
    lead.press("b")
    lead.saved()
    settled = points(out)
    assert len(settled) == 10 and {settled[student] for student in disputed} == {1}
    lead.page.click("text=Team")
    lead.page.set_input_files("#screen [type=file]", files[::-1])
    lead["#message"].to_contain_text("0 new in this file")
    lead["#screen table >> nth=1"].to_contain_text("−1 on 1 shared answer")
    assert points(out) == settled


def test_a_packet_says_so_when_the_browser_keeps_nothing(out, url, tab, tmp_path):
    lead = tab(url)
    lead.page.click("text=Team")
    lead.page.fill("#screen form input", "Ana")
    lead.press("Enter")
    with lead.page.expect_download() as download:
        lead.page.click("a:text('ana-1.html')")
    download.value.save_as(tmp_path / "ana.html")
    ta = tab((tmp_path / "ana.html").as_uri())
    ta.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    ta.go_to("overfitting")
    ta.press("r")
    ta.type("Names a real danger\t0.5\n")
    ta.press("3")
    ta["#failure"].to_contain_text("not keeping your marks")
    file = ta.send_back(tmp_path / "ana.json")

    elsewhere = tab((tmp_path / "ana.html").as_uri())
    elsewhere.press("?")
    elsewhere.page.set_input_files("#resume", file)
    elsewhere["nav"].to_contain_text("1/9")
    lead.page.set_input_files("#screen [type=file]", file)
    lead["#message"].to_contain_text(f"In the rubric of {WHY}: “Names a real danger”")
    assert points(out) == {"di": 0.5}
