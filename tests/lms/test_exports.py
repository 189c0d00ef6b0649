"""Exports in other languages, with other settings, or after a spreadsheet. All are made up."""

from datetime import datetime
from pathlib import Path

import pytest

from autograder.errors import UserError
from autograder.lms.dates import time_in
from autograder.lms.directory import Directory
from autograder.lms.download import Expected, read_download
from autograder.lms.roster import read_roster
from autograder.lms.system import Upload
from tests.term import RULES

MONDAY = datetime(2026, 10, 5, 14, 14)
CANVAS = "Student,ID,Section,{}\nPoints Possible,,,50\nAl,{},A,"
BLACKBOARD = "Last Name,Username,{}\nAsh,al,"
BRIGHTSPACE = "Username,OrgDefinedId,{},End-of-Line Indicator\n#al,#007,,#"


def roster_of(text, system=""):
    return read_roster(Path("r.csv"), text if isinstance(text, bytes) else text.encode(), [system])


def imported(text):
    """The file to import, for someone with 4 of 5."""
    roster = roster_of(text)
    column = roster.column("HW", "lab", 5)
    return roster.system.gradebook(column, [Upload(roster.people[0], 4)]).splitlines()


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("Monday, 5 October 2026, 2:14 PM", MONDAY),
        ("Monday, 5 October 2026, 12:14 AM", MONDAY.replace(hour=0)),
        ("Monday, 5 October 2026, 12:14 PM", MONDAY.replace(hour=12)),
        ("2026-10-05 14:14:09", MONDAY.replace(second=9)),
        ("lundi 5 octobre 2026, 14:14", MONDAY),
        ("lunes, 5 de octubre de 2026, 09:14", MONDAY.replace(hour=9)),
        ("Pondělí, 5. října 2026, 14.14", MONDAY),
        ("2026年 10月 5日(月曜日) 14:14", MONDAY),
        ("Pazartesi, 5 Ekim 2026, 2:14 ÖS", MONDAY),
        ("ponedjeljak, 5. listopada 2026., 14:14", MONDAY),  # in Polish, that month is November
        ("05/10/2026 14:14", None),
        ("5 October 2569, 14:14", None),
        ("-", None),
    ],
)
def test_a_time_in_any_language(text, time):
    assert time_in(text) == time


def test_a_translated_worksheet_gives_times_extensions_and_drafts():
    sheet = """ID;Nom;Courriel;État;Note;Maximum;Modifiable;Remis;Texte;Noté;Commentaires
Participant51;Ada Ash;a@x.fr;Remis - Délai prolongé : vendredi 9 octobre 2026, 23:59;;20,00;Oui;\
lundi 5 octobre 2026, 14:14;;-;
Participant52;Bo (Bob);b@x.fr;Brouillon (non remis);;20,00;Oui;-;;mardi 6 octobre 2026, 9:00;"""
    ada, bo = roster_of(sheet, "Moodle").people
    assert (ada.submitted, ada.extension) == (MONDAY, datetime(2026, 10, 9, 23, 59, 59))
    assert (bo.submitted, bo.extension, ada.is_draft, bo.is_draft) == (None, None, False, True)
    mirrored = "\n".join(";".join(line.split(";")[::-1]) for line in sheet.splitlines())
    with pytest.raises(UserError, match="not as Moodle lays them out"):
        roster_of(mirrored.replace("Participant", "Teilnehmer").replace("Nom", "Name"), "Moodle")


def test_a_total_row_is_nobody_and_an_id_may_have_gained_a_separator():
    assert [p.id for p in roster_of("id,name\n48213,Al\nTotal,\n```").people] == ["48213"]
    directory = Directory()
    directory.add("Al", "48213")
    assert [directory.find([id_]) for id_ in ("48,213", "48.213", "48\xa0213")] == [["Al"]] * 3


def test_a_time_that_a_spreadsheet_has_made_unclear_holds_the_student(term):
    sheet = "Identifier,Full name,Grade,Maximum Grade,Last modified (submission)\n"
    sheet = term.file("w.csv", f"{sheet}Participant 51,Ada Ash,,5,06/10/2026 14:14")
    download = term.zip("d.zip", {"Ada Ash_51_assignsubmission_file/a.ipynb": term.notebook()})
    graded = term.grade(download, "--roster", sheet, "--config", term.file("rules.toml", RULES))
    assert "'06/10/2026 14:14', does not name one day" in graded.rows["51"]["status"]


@pytest.mark.parametrize(
    ("export", "header", "row"),
    [
        (CANVAS.format("HW （77）", 1), "Student,ID,Section,HW (77)", "Al,1,A,40.00"),
        (CANVAS.format("HW", 1), "Student,ID,Section,HW", "Al,1,A,40.00"),
        (
            BLACKBOARD.format("HW [Total de puntos: 50 Puntuación] |7,Feedback to Learner")
            + ",Old",
            '\ufeff"Last Name","Username","HW [Total de puntos: 50 Puntuación] |7"',
            '"Ash","al","40.00"',
        ),
        (
            BRIGHTSPACE.format("HW Points Grade <Numeric MaxPoints:50 Weight:10>"),
            "OrgDefinedId,Username,HW Points Grade,End-of-Line Indicator",
            "#007,#al,40.00,#",
        ),
    ],
)
def test_marks_are_scaled_and_laid_out_for_import(export, header, row):
    lines = imported(export)
    assert (lines[0], lines[-1]) == (header, row)


@pytest.mark.parametrize(
    ("export", "cause"),
    [
        (CANVAS.format("HW (77)", "48213.0"), "made an id into 48213.0"),
        (CANVAS.format("HW (77)", '"48,213"'), "made an id into 48,213"),
        (BLACKBOARD.format("HW [Total Pts: 50 Percentage] |7"), "display to Score"),
        (BRIGHTSPACE.format("HW Weighted Grade <Numeric MaxPoints:50>"), "Points grade"),
        (
            "Identifier,Grade,Maximum Grade,Comments\nParticipant 5,,9,Dobře".encode("cp1250"),
            "UTF-8",
        ),
    ],
)
def test_an_export_that_would_import_wrongly_gives_no_gradebook(export, cause):
    assert cause in roster_of(export).column("HW", "lab", 5).problem


def test_the_summary_says_what_the_export_lacks(term):
    download = term.zip("d.zip", {"al_101_9001_a.ipynb": term.notebook()})
    roster = term.file("r.csv", "Student,ID,Section,HW (7)\nAl,101,A,")
    assert (
        "out of 5, since the export has no max" in term.grade(download, "--roster", roster).output
    )
    term.file("r.csv", CANVAS.format("HW (7)", "101.0"))
    assert "There is no gradebook.csv" in term.grade().output
    assert not (term.out / "gradebook.csv").exists()


@pytest.mark.parametrize(
    "stamp", ["5 October 2026 214 PM", "Oct 5, 2026 2:14 p.m.", "5 octobre 2026 1414"]
)
def test_brightspace_writes_times_as_its_user_does(term, stamp):
    download = term.zip("d.zip", {f"7-88 - Al Ash - {stamp}/a.ipynb": ""})
    assert read_download(download, Expected(lab="lab")).hand_ins[0].time == MONDAY


@pytest.mark.parametrize(
    "name",
    ["HW_Team 1_attempt_2026-10-05-09-00-00_a.ipynb", "9-88 - Team 1 - Oct 5, 2026 900 AM/a.ipynb"],
)
def test_a_download_that_names_a_group_reaches_its_members(term, name):
    roster = term.file("r.csv", "Username,Name\nal,Al Ash\nbo,Bo Birch")
    groups = term.file("g.csv", "student,group\nal,team 1\nbo,Team 1")
    download = term.zip("d.zip", {name: term.notebook()})
    assert list(term.grade(download, "--roster", roster, "--groups", groups).rows) == ["al", "bo"]
    assert term.finals() == {"al": 3, "bo": 3}
