"""Where a system's files invite a wrong grade. All names are made up."""

import io
import json
import zipfile
from datetime import datetime

import nbformat
import pytest

from autograder.lms.download import Expected, read_download
from tests.support import zip_of
from tests.term import RULES, WHY, WRONG

WORKSHEET = (
    "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),"
    "Last modified (grade),Feedback comments"
)
MONDAY, TUESDAY = "Monday, 5 October 2026, 1:00 PM", "Tuesday, 6 October 2026, 2:14 PM"
ADA = "Ada Ash_51_assignsubmission_file/a.ipynb"


def worksheet(term, time, status="Submitted for grading", comment=""):
    row = f'Participant 51,Ada Ash,"{status}",,10.00,"{time}",-,{comment}'
    return "--roster", term.file("w.csv", f"{WORKSHEET}\n{row}")


def grades(term, column):
    return [row[column] for row in term.rows("gradebook.csv")]


@pytest.mark.parametrize(
    ("columns", "cells", "wanted"),
    [
        ("Reading quiz: starter and more (771100),HW 2 (771204)", ",", []),
        ("starter (771100),HW 2 (771204)", ",", []),
        ("Reading quiz (771100)", "4.50", []),
        ("HW 10 (771100),Quiz (771204)", ",", ["--column", "HW 1"]),
    ],
)
def test_canvas_never_guesses_a_column(term, columns, cells, wanted):
    download = term.zip("d.zip", {"al_101_9001_a.ipynb": term.notebook()})
    roster = term.file("r.csv", f"Student,ID,Section,{columns}\nAl,101,A,{cells}")
    assert "Name it with --column" in term.refusal(download, "--roster", roster, *wanted)
    term.grade(download, "--roster", roster, "--column", "771100")
    assert term.text("gradebook.csv").startswith(f"Student,ID,Section,{columns.split(',')[0]}\n")


def test_canvas_scales_by_the_maximum_wherever_sorting_has_put_it(term):
    students = "".join(f"{id_},Student {id_},A,\n" for id_ in range(101, 106))
    roster = term.file("r.csv", f"ID,Student,Section,HW (7)\n{students},Points Possible,,20")
    term.grade(term.zip("d.zip", {"al_101_9001_a.ipynb": term.notebook()}), "--roster", roster)
    assert term.text("gradebook.csv").endswith(",12.00\n")


def test_the_only_column_stays_chosen_when_others_join_it(term):
    download = term.zip("d.zip", {"al_101_9001_a.ipynb": term.notebook()})
    term.grade(download, "--roster", term.file("r.csv", "Student,ID,Section,HW (7)\nAl,101,A,"))
    term.grade("--roster", term.file("r.csv", "Student,ID,Section,Quiz (8),HW (7)\nAl,101,A,,3"))
    assert grades(term, "HW (7)") == ["5.00", "3.00"]


@pytest.mark.parametrize(
    ("name", "known", "student", "file"),
    [
        ("team_1_48213_9910442_m.ipynb", [], "48213", "m.ipynb"),
        ("team_1_LATE_48213_9910442_m.ipynb", [], "48213", "m.ipynb"),
        ("team_101_48213_9910442_m.ipynb", ["101", "48213"], "48213", "m.ipynb"),
        ("al_48213_9910442_2027_m.ipynb", [], "48213", "2027_m.ipynb"),
        ("al_7_9910442_2027_m.ipynb", ["7"], "7", "2027_m.ipynb"),
    ],
)
def test_canvas_names_with_more_numbers_in_them(term, name, known, student, file):
    download = read_download(term.zip("d.zip", {name: ""}), Expected(lab="lab", ids=known))
    (hand_in,) = download.hand_ins
    assert (hand_in.student, hand_in.entries[0].name) == (student, file)
    numbers = [part for part in hand_in.feedback_as.split("_") if part.isdigit()]
    assert numbers == [student, "9910442"]  # which is how Canvas finds whose it is


def test_a_canvas_partner_gets_the_mark_and_the_feedback(term):
    download = term.zip("d.zip", {"team_1_48213_9910442_m.ipynb": term.notebook(why="Ours")})
    roster = term.file("r.csv", "Student,ID,Section\nAl,48213,A\nBo,48377,A\nCy,48401,A")
    groups = "name,canvas_user_id,group_name\nAl,48213,Team 1\nBo,48377,Team 1\nCy,48401,"
    term.grade(download, "--roster", roster, "--groups", term.file("g.csv", groups))
    assert list(term.sheet()) == [("48213", WHY)]
    term.mark("48213", WHY, 1, comment="Nearly")
    term.grade()
    assert term.finals() == {"48213": 4, "48377": 4}
    assert "Nearly" in term.text("feedback/48377.html")
    term.mark("48213", "total", 0, reason="Did not take part")
    term.grade()
    assert grades(term, "starter") == ["5.00", "0.00", "4.00"]


def test_canvas_feedback_is_of_the_kind_that_its_name_will_say(term):
    files = {
        "al_101_9001_a.ipynb": term.notebook(WRONG),
        "bo_102_9002_a.zip": zip_of({"a.ipynb": term.notebook(WRONG)}),
        "cy_103_9003_a.pdf": "%PDF",
    }
    assert "103" in term.grade(term.zip("d.zip", files)).output.partition("by hand")[2]
    upload = zipfile.ZipFile(term.out / "feedback.zip")
    assert upload.namelist() == ["al_101_9001_feedback.ipynb", "bo_102_9002_feedback.zip"]
    notebook = json.loads(upload.read("al_101_9001_feedback.ipynb"))
    nbformat.validate(notebook)
    assert "1 of 5" in json.dumps(notebook)
    inner = zipfile.ZipFile(io.BytesIO(upload.read("bo_102_9002_feedback.zip")))
    assert inner.read("feedback.html").decode() == term.text("feedback/102.html")


def test_moodles_extension_is_honoured(term):
    status = "Submitted for grading - Extension granted until: Friday, 9 October 2026, 11:59 PM"
    download, rules = term.zip("d.zip", {ADA: term.notebook()}), term.file("rules.toml", RULES)
    term.grade(download, "--config", rules, *worksheet(term, TUESDAY))
    assert term.finals() == {"51": 2.4}
    term.grade(*worksheet(term, TUESDAY, status))
    assert term.finals() == {"51": 3}


def test_a_worksheet_that_was_rearranged_still_has_its_times(term):
    sheet = f"""Full name,Identifier,Maximum Grade,Grade,Last modified (submission)
Ada Ash,Participant 51,10,,"{TUESDAY}"
Total,,10,,"""
    options = "--config", term.file("rules.toml", RULES), "--roster", term.file("w.csv", sheet)
    assert list(term.grade(term.zip("d.zip", {ADA: term.notebook()}), *options).rows) == ["51"]
    assert grades(term, "Grade") == ["4.80"]


def test_a_moodle_draft_is_held_until_it_is_chosen(term):
    download = term.zip("d.zip", {ADA: term.notebook()})
    assert "draft" in term.grade(download, *worksheet(term, MONDAY, "Draft (not submitted)")).output
    assert grades(term, "Grade") == []
    term.run("choose", "51", 1)
    assert grades(term, "Grade") == ["6.00"]


@pytest.mark.parametrize("is_worksheet_first", [False, True])
def test_a_moodle_resubmission_never_takes_the_older_worksheets_time(term, is_worksheet_first):
    first = term.zip("1.zip", {ADA: term.notebook(WRONG)})
    term.grade(first, "--config", term.file("rules.toml", RULES), *worksheet(term, MONDAY))
    assert term.finals() == {"51": 1}
    second = [term.zip("2.zip", {ADA: term.notebook()})]
    term.grade(*(worksheet(term, TUESDAY) if is_worksheet_first else second))
    assert term.finals() == {}
    term.grade(*(second if is_worksheet_first else worksheet(term, TUESDAY)))
    assert term.finals() == {"51": 2.4}


def test_an_older_moodle_download_with_its_own_worksheet_undoes_nothing(term):
    term.grade(term.zip("2.zip", {ADA: term.notebook()}), *worksheet(term, TUESDAY))
    term.grade(term.zip("1.zip", {ADA: term.notebook(WRONG)}), *worksheet(term, MONDAY))
    assert term.finals() == {"51": 3}


def test_a_changed_grade_is_newer_than_the_one_that_moodle_has(term):
    download = term.zip("d.zip", {ADA: term.notebook()})
    graded = term.grade(download, *worksheet(term, MONDAY, comment="- see me"))
    assert "fresh worksheet" in graded.output
    (row,) = term.rows("gradebook.csv")
    assert (row["Last modified (grade)"], row["Feedback comments"]) == ("-", "- see me")
    imported = datetime.now().astimezone().replace(microsecond=0)
    term.mark("51", "total", 4, reason="Appeal")
    term.grade()
    assert datetime.fromisoformat(*grades(term, "Last modified (grade)")) >= imported


def test_a_grade_keeps_its_history_when_an_emailed_file_changes_the_students_id(term):
    roster = worksheet(term, "-", status="No submission")
    term.grade(term.file("Someone Else.pdf", "%PDF"), *roster)
    term.mark("51", "total", 0, reason="Nothing came")
    term.grade()
    assert grades(term, "Grade") == ["0.00"]
    imported = datetime.now().astimezone().replace(microsecond=0)
    term.grade(term.file("Ada Ash.ipynb", term.notebook()))
    term.mark("51", "total", "", reason="")
    term.grade()
    assert grades(term, "Identifier") == ["Participant 51"]
    assert grades(term, "Grade") == ["6.00"]
    assert datetime.fromisoformat(*grades(term, "Last modified (grade)")) >= imported
    assert "0" in {row["total before"] for row in term.rows("changes.csv")}


@pytest.mark.parametrize(
    ("sheet", "word", "row"),
    [
        (
            "Identifier,Status,Grade,Maximum Grade\nParticipant 5512,Submitted for grading,,10.00",
            "Participant",
            "Participant 5512,Submitted for grading,6.00,10.00",
        ),
        (
            "ID;Status;Bewertung;Bestwertung;Geändert\nTeilnehmer/in5512;Abgegeben;;100;-",
            "Teilnehmerin",
            "Teilnehmer/in5512;Abgegeben;60.00;100;-",
        ),
    ],
)
def test_moodle_blind_marking(term, sheet, word, row):
    download = term.zip("d.zip", {f"{word}_5512_assignsubmission_file/a.ipynb": term.notebook()})
    assert term.grade(download, "--roster", term.file("w.csv", sheet)).rows["5512"]["name"] == ""
    assert term.text("gradebook.csv").splitlines()[1] == row
    term.grade()
    assert term.text("gradebook.csv").splitlines()[1] == row


def test_moodle_groups(term):
    sheet = """Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 51,Ada Ash,,Group A,,5.00
Participant 52,Bo Birch,,Group A,,5.00
Participant 7,Cy Cedar,,Group B,,5.00"""
    download = term.zip("d.zip", {"Group A_7_assignsubmission_file/a.ipynb": term.notebook()})
    graded = term.grade(download, "--roster", term.file("w.csv", sheet))
    assert term.finals() == {"51": 3, "52": 3}
    assert graded.rows["7"]["status"] == "missing"
    names = zipfile.ZipFile(term.out / "feedback.zip").namelist()
    assert names == ["Group A_7_assignsubmission_file_/feedback.html"]


def test_brightspace_with_underscores_and_a_shared_number(term):
    def download(who, notebook):
        return term.zip(f"{who}.zip", {f"20417-88231 - {who}_Oct 5, 2026 214 PM_m.ipynb": notebook})

    roster = "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n"
    roster = term.file("r.csv", f"{roster}#S1,Quill,Mara,#\n#S2,Venn,Dario,#\n#S3,Venn,Dario,#")
    downloads = (
        download("S1_Mara_Quill", term.notebook()),
        download("S3_Dario_Venn", term.notebook(WRONG)),
    )
    for order in (downloads, downloads[::-1]):
        assert "Brightspace download" in term.grade(*order, "--roster", roster).output
        assert term.text("gradebook.csv").splitlines()[1:] == ["#S1,3.00,#", "#S3,1.00,#"]


def test_gradescope_partners_are_marked_once(term):
    people = "[{':name': Ada, ':sid': '1'}, {':name': Bo, ':sid': '2'}]"
    files = {
        "submission_metadata.yml": f"submission_9: {{':submitters': {people}}}",
        "submission_9/a.ipynb": term.notebook(why="Ours"),
    }
    term.grade(term.zip("d.zip", files))
    assert list(term.sheet()) == [("1", WHY)]
    term.mark("1", WHY, 2)
    term.grade()
    assert term.finals() == {"1": 5, "2": 5}
