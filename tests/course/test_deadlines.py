"""Due dates, extensions, lateness, and feedback while a deadline is open."""

import json
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from autograder.course.deadlines import Deadlines, moment
from autograder.model.grade import penalty
from autograder.settings import Late, Settings
from tests.term import CHOICE, NAME, RULES, WRONG

PARIS = ZoneInfo("Europe/Paris")


@pytest.mark.parametrize(
    "text", ["2027-03-25", "25/03/2027", "3/25/2027 23:59", "25.03.2027", "March 25, 2027 11:59 PM"]
)
def test_dates_as_people_write_them(text):
    assert moment(text, PARIS) == datetime(2027, 3, 25, 23, 59, 59, tzinfo=PARIS)


@pytest.mark.parametrize(
    "text", ["01/02/2027", "March 25", "Friday", "2027-03-25 17:00 XYZ", "46000"]
)
def test_an_unclear_date_is_refused(text):
    with pytest.raises(ValueError, match="Write it as"):
        moment(text, PARIS)


def test_the_late_policy():
    late = Late(10, 25, 5)
    deadlines = Deadlines.of(Settings(due="2027-03-27 23:59", timezone="Europe/Paris", late=late))
    times = ["2027-03-28 00:04", "2027-03-28 00:06", "2027-03-29 02:00", "2027-03-27 22:59Z"]
    assert [deadlines.days_late("al", datetime.fromisoformat(t)) for t in times] == [0, 1, 2, 0]
    assert [penalty(20, days, late) for days in (0, 1, 2, 9)] == [0, 2, 4, 5]


def test_a_late_flag_holds_the_student_until_the_ta_gives_a_time_or_days(term):
    names = "al_LATE_101_9001", "bo_LATE_102_9002", "cy_LATE_103_9003", "di_104_9004"
    download = term.zip("d.zip", {f"{name}_a.ipynb": term.notebook() for name in names})
    graded = term.grade(download, "--config", term.file("rules.toml", RULES))
    assert term.finals() == {"104": 3}
    assert "svmlab late" in graded.rows["101"]["status"]
    assert "by_lms" in graded.output

    term.run("late", "101", "2026-10-07 09:00")
    term.run("late", "--from", term.file("late.csv", "ID;Days late;Submitted\n102;3;\n103;0;"))
    assert term.finals() == {"101": 2.4, "102": 2.1, "103": 3, "104": 3}
    assert "penalty of 0.6 for being 2 days late" in term.text("feedback/101.html")

    term.grade(download, "--extensions", term.file("e.csv", "student,days\n101,1"))
    assert term.finals()["101"] == 2.7
    term.grade(term.zip("again.zip", {"cy_LATE_103_9100_a.ipynb": term.notebook(WRONG)}))
    assert "103" not in term.finals()  # what was said of one attempt is not said of the next


@pytest.mark.parametrize("rules", [f"{RULES}\nlate.by_lms = true", ""])
def test_a_late_flag_holds_nobody_if_svmlab_is_to_deduct_nothing(term, rules):
    download = term.zip("d.zip", {"al_LATE_101_9001_a.ipynb": term.notebook()})
    term.grade(download, "--config", term.file("rules.toml", rules))
    assert term.finals() == {"101": 3}


def test_an_emailed_file_is_not_taken_to_be_on_time(term):
    download = term.zip("d.zip", {"HW_al_attempt_2026-10-05-09-00-00_a.ipynb": term.notebook()})
    term.grade(download, "--config", term.file("rules.toml", RULES))
    term.grade(term.file("bo.ipynb", term.notebook()))
    assert term.finals() == {"al": 3}
    assert "not a date" in term.svmlab("late", term.out, "bo", "soon", code=1)
    term.run("late", "bo", "1 day")
    assert term.finals() == {"al": 3, "bo": 2.7}


def test_hidden_cases_and_secret_answers_wait_for_the_last_extension(term):
    hidden = f"def {NAME}(X, y, w, b): return y * (X @ w + b) * (1 if len(X) < 5 else -1)"
    files = {
        "al_101_9001_a.ipynb": term.notebook(hidden, negative_margin=f"{CHOICE} = 'a'"),
        "bo_102_9002_a.ipynb": term.notebook(WRONG),
    }

    def feedback(student, days):
        until = (datetime.now(UTC) + timedelta(days=days)).isoformat()
        options = "--extensions", term.file("e.csv", f"student,due\n102,{until}")
        graded = term.grade(term.zip("d.zip", files), "--config", rules, *options)
        outputs = json.dumps([test["output"] for test in graded.result(student)["tests"]])
        return term.text(f"feedback/{student}.html"), outputs, graded.output

    rules = term.file("rules.toml", RULES.replace("2026", "2020"))
    page, outputs, said = feedback("101", days=3)
    assert "until the last deadline" in said
    assert term.finals() == {"101": 0, "102": 1}
    for text in (page, outputs):
        assert "follows the last deadline" in text
        assert not any(words in text for words in ("should be", "(a)", "Hint"))
    assert "Hint" in feedback("102", days=3)[0]  # the student's own check said as much

    for text in feedback("101", days=-1)[:2]:
        assert "should be" in text
        assert "(a)" in text
