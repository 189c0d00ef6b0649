"""Each system's download and roster, through to the file that it imports. All names are made up."""

import zipfile

import pytest

from autograder.lms.download import Expected, read_download
from tests.support import put, rows_of, zip_of
from tests.term import RULES, WRONG


@pytest.fixture
def work(term):
    """Worth 3 and 1 of 5 with the written answer blank, and one that awaits marking."""
    return term.notebook(), term.notebook(WRONG), term.notebook(why="Because.")


@pytest.fixture(params=["zipped", "unzipped"])
def grade(request, term, tmp_path):
    def run(files, roster, *args):
        put(tmp_path, {"roster.csv": roster, "rules.toml": RULES, "download.zip": zip_of(files)})
        download = put(tmp_path / "download", files)
        download = download.with_suffix(".zip") if request.param == "zipped" else download
        options = "--roster", tmp_path / "roster.csv", "--config", tmp_path / "rules.toml"
        return term.grade(download, *options, *args), term.text("gradebook.csv").splitlines()

    return run


def test_canvas(grade, term, work):
    right, wrong, waiting = work
    files = {
        "ashada_00101_5550001_hw_123_v2.ipynb": right,
        "de_birchbo_LATE_102_5550002_starter-1.ipynb": wrong,
        "çedarcy_103_5550003_svm hw (2).ipynb": waiting,
        "gumflo_106_5550009_a.ipynb": right,
        "elmdi_104_text.html": "<p>see email</p>",
        "ashada_999_5550004_starter.ipynb": right,
    }
    roster = """\ufeffStudent;ID;SIS User ID;SIS Login ID;Section;Quiz (70);SVM (71);Current Score
;;;;;;Manual Posting;
    Points Possible;;;;;5,00;10,00;(read only)
Ash, Ada;00101;007;aash;A;EX;;
De Birch, Bo;102;008;bbirch;A;4,50;;
Çedar, Cy;103;009;ccedar;A;;9,00;
Elm, Di;104;010;delm;A;;;
Fir, Ed;105;011;efir;A;N/A;8,00;
Gum, Flo;106;012;fgum;A;;EX;
Student, Test;199;;0f;A;;;"""
    first, book = grade(files, roster, "--column", "svm")
    assert [line[:8] for line in book[2:]] == ["Ash, Ada"]
    graded = term.run("late", "bbirch", 1)
    assert term.text("gradebook.csv").splitlines() == [
        "Student;ID;SIS User ID;SIS Login ID;Section;SVM (71)",
        "    Points Possible;;;;;10,00",
        "Ash, Ada;00101;007;aash;A;6,00",
        "De Birch, Bo;102;008;bbirch;A;1,80",
    ]
    assert [graded.rows["102"][k] for k in ("raw", "penalty", "total")] == ["1", "0.1", "0.9"]
    assert (graded.rows["105"]["status"], graded.rows["104"]["total"]) == ("missing", "")
    assert "199" not in graded.rows
    for words in (
        "Canvas download",
        "999: this submission matches nobody",
        "It leaves out 1 whose answers await",
        "late flag",
    ):
        assert words in first.output
    names = zipfile.ZipFile(graded.out / "feedback.zip").namelist()
    assert "de_birchbo_LATE_102_5550002_feedback.ipynb" in names


def test_moodle(grade, work):
    right, wrong, waiting = work
    files = {
        "Ada Ash_51_assignsubmission_file/a.ipynb": right,
        "Bo Birch_52_assignsubmission_file_/a.ipynb": wrong,
        "Participant_53_assignsubmission_file_a.ipynb": waiting,
    }
    header = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Comments"
    roster = f"""\ufeff{header}
Participant 51,Ada Ash,Submitted,,100.00,"Monday, 5 October 2026, 1:30 PM",Well done
Participant 52,Bo Birch,Submitted,5.00,100.00,"Tuesday, 6 October 2026, 2:14 PM",
Participant 53,Cy Cedar,Submitted,,100.00,-,"""
    graded, book = grade(files, roster)
    assert book == [
        header,
        'Participant 51,Ada Ash,Submitted,60.00,100.00,"Monday, 5 October 2026, 1:30 PM",Well done',
        'Participant 52,Bo Birch,Submitted,16.00,100.00,"Tuesday, 6 October 2026, 2:14 PM",',
    ]
    names = zipfile.ZipFile(graded.out / "feedback.zip").namelist()
    assert "Ada Ash_51_assignsubmission_file_/feedback.html" in names


def test_moodle_in_another_language(grade, work):
    roster = """ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert
Teilnehmer/in51;Ada Ash;Zur Bewertung abgegeben;;20,00;Montag, 5. Oktober 2026, 14:14"""
    graded, book = grade({"Ada Ash_51_assignsubmission_file/a.ipynb": work[0]}, roster)
    assert book[1].startswith("Teilnehmer/in51;Ada Ash;Zur Bewertung abgegeben;10,80;20,00;")
    assert graded.rows["51"]["late"] == "1"


def test_blackboard(grade, work):
    right, wrong, _ = work
    files = {
        "SVM_HW 1_s_ash_attempt_2026-10-04-09-00-00_a.ipynb": wrong,
        "SVM_HW 1_s_ash_attempt_2026-10-05-13-00-00_a.ipynb": right,
        "SVM_HW 1_s_ash_attempt_2026-10-05-13-00-00.txt": "Name: Ada Ash (s_ash)\n",
        "SVM_HW 1_s_birch_attempt_2026-10-05-14-00-00_a.ipynb": wrong,
    }
    header = '"Last Name","First Name","Username","Student ID"'
    column = '"SVM_HW 1 [Total Pts: 50 Score] |660123"'
    roster = f'{header},"Total [Total Pts: up to 50 Score] |1",{column}\n'
    roster += '"Ash","Ada","s_ash","007","",""\n"Birch","Bo","s_birch","008","",""'
    assert grade(files, roster.encode("utf-16"))[1] == [
        f"{header},{column}",
        '"Ash","Ada","s_ash","007","30.00"',
        '"Birch","Bo","s_birch","008","9.00"',
    ]


def test_brightspace(grade, work):
    right, wrong, _ = work
    files = {
        "201-88 - Ada Ash - Oct 5, 2026 1130 AM/a.ipynb": wrong,
        "201-88 - Ada Ash - Oct 5, 2026 105 PM/a.ipynb": right,
        "202-88 - Bo Birch - Oct 5, 2026 214 PM - a - b.ipynb": wrong,
        "203-88 - Cy Cedar - Oct 5, 2026 100 PM/a.ipynb": right,
        "index.html": "<html>",
    }
    column = "SVM Points Grade <Numeric MaxPoints:10>"
    roster = f"""OrgDefinedId,Username,Last Name,First Name,{column},End-of-Line Indicator
#007,#aash,Ash,Ada,,#
#201,#bbirch,Birch,Bo,,#
#009,#cc1,Cedar,Cy,,#
#010,#cc2,Cedar,Cy,,#"""
    graded, book = grade(files, roster)
    assert book == [
        "OrgDefinedId,Username,SVM Points Grade,End-of-Line Indicator",
        "#007,#aash,6.00,#",
        "#201,#bbirch,1.80,#",
    ]
    assert "fits Cedar, Cy (cc1) and Cedar, Cy (cc2)" in graded.output


def test_gradescope(grade, work):
    metadata = """---
submission_1:
  :submitters:
  - {":name": Ada Ash, ":sid": '007', ":email": ada@example.edu}
  - :name: Bo Birch
    :sid: 010
    :email: bo@example.edu
  :created_at: 2026-10-05 18:29:09.120000000 Z
...
submission_2:
  :submitters:
  - :name: Cy Cedar
    :email: cy@example.edu
  :created_at: 2026-10-05 18:31:00.000000000 Z
"""
    files = {
        "submission_metadata.yml": metadata,
        "submission_1/a.ipynb": work[0],
        "submission_2/a.ipynb": work[1],
    }
    roster = "Name,SID,Email\nAda Ash,007,\nBo Birch,010,\nC. Cedar,011,CY@example.edu"
    book = grade({f"assignment_4_export/{name}": data for name, data in files.items()}, roster)[1]
    assert book == [
        "Name,SID,Email,starter",
        "Ada Ash,007,,3.00",
        "Bo Birch,010,,3.00",
        "C. Cedar,011,CY@example.edu,0.90",
    ]


def test_an_unclear_column_is_asked_for_before_grading(term, work, tmp_path):
    put(
        tmp_path,
        {
            "d/ashada_101_5550001_a.ipynb": work[0],
            "r.csv": "Student,ID,Section,A (1),B (2)\nAda,101,,,",
        },
    )
    assert "--column:\n  A (1)\n  B (2)" in term.refusal(
        tmp_path / "d", "--roster", tmp_path / "r.csv"
    )
    assert not (tmp_path / "out").exists()


def test_an_extension_lifts_the_penalty(term, work, tmp_path):
    files = {f"HW_{who}_attempt_2026-10-07-12-00-00_a.ipynb": work[0] for who in ("al", "bo", "cy")}
    put(tmp_path, {"rules.toml": RULES, "more.csv": "Student,Due,Days\nAL,7 Oct 2026,\nbo,,1"})
    options = "--config", tmp_path / "rules.toml", "--extensions", tmp_path / "more.csv"
    term.grade(put(tmp_path / "d", files), *options)
    assert [row["total"] for row in rows_of(tmp_path / "out/grades.csv")] == ["3", "2.7", "2.4"]

    put(tmp_path, {"out/marks.csv": "student,question,mark,reason\nbo,total,4,appeal"})
    again = term.grade(tmp_path / "d")
    assert [row["total"] for row in again.rows.values()] == ["3", "4", "2.4"]
    assert "as the last run did" in again.output
    assert term.grade(tmp_path / "d", "--forget").rows["cy"]["total"] == "3"


def test_one_persons_id_with_anothers_name_is_held(term, work, tmp_path):
    files = {
        f"{who}_assignsubmission_file/a.ipynb": work[0] for who in ("Group A_51", "Birch Bo_52")
    }
    roster = "Identifier,Full name,Status,Grade,Maximum Grade\n"
    roster += "Participant 51,Ada Ash,,,5.00\nParticipant 52,Bo Birch,,,5.00"
    put(tmp_path, {"r.csv": roster, "d.zip": zip_of(files)})
    graded = term.grade(tmp_path / "d.zip", "--roster", tmp_path / "r.csv")
    assert "is by Group A, but has the id of Ada Ash" in graded.output
    assert [row["Full name"] for row in rows_of(graded.out / "gradebook.csv")] == ["Bo Birch"]

    put(graded.out, {"marks.csv": "student,name,question,mark\n51,Bo Birch,why_scale,1"})
    output = term.refusal(tmp_path / "d.zip")
    assert "line 2: 51 is not the id of Bo Birch" in output


@pytest.mark.parametrize(
    ("names", "system", "students"),
    [
        (
            ["anon_k3Xp9_991_a.ipynb", "LATE_anon_b2_992_a.ipynb"],
            "Canvas",
            ["anon_b2", "anon_k3Xp9"],
        ),
        (
            ["al_2027_101_hw.ipynb", "bo_2027_101_hw.ipynb"],
            "plain",
            ["al_2027_101_hw", "bo_2027_101_hw"],
        ),
        (["class/al.ipynb", "class/bo/x.ipynb", "class/list.csv"], "plain", ["al", "bo"]),
        (["al.ipynb", "bo.zip", "requirements.txt"], "plain", ["al", "bo"]),
        (["lab.ipynb", "mine.py"], "plain", ["upload"]),
        (["work/renamed.ipynb", "work/requirements.txt"], "plain", ["upload"]),
    ],
)
def test_what_a_zip_is_taken_for(tmp_path, names, system, students):
    put(tmp_path, {"upload.zip": zip_of(dict.fromkeys(names, ""))})
    download = read_download(tmp_path / "upload.zip", Expected(lab="lab"))
    assert (download.system.name, [s.student for s in download.hand_ins]) == (system, students)
