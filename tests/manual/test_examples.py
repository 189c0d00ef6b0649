"""The manual's examples, taken from its Markdown and run in the order that a reader would."""

import shutil

import pytest

from tests.manual.pages import DOCS, README
from tests.manual.reader import Reader, require_shown, shows
from tests.support import ROOT

GUIDES = ["instructors", "students", "tas"]
# These carry on from the TAs' guide. The last changes the release, and so the marks.
SEQUELS = ["architecture", "formats", "term", "integrations", "revising"]
# Some of these add an exercise to the authors' lab, which only the first of them releases.
OTHERS = [name for name in DOCS if name not in (*GUIDES, "authors", *SEQUELS)]


@pytest.fixture
def reader(tmp_path):
    return Reader(shutil.copytree(ROOT / "docs" / "example", tmp_path / "example"))


def test_a_homework_from_release_to_gradebook(reader):
    for name in GUIDES:
        reader.follow(DOCS[name])
    # The README starts with the same commands as the guides, which need not be run twice.
    commands = [pair for block in README.blocks() for pair in block.commands()]
    assert commands
    for command, shown in commands:
        require_shown(f"README.md: {command}", shown, reader.printed[command])


@pytest.mark.slow
def test_the_authors_guide_and_every_other_page(reader):
    for name in ["instructors", "tas", "authors", *OTHERS, *SEQUELS]:
        reader.follow(DOCS[name])


@pytest.mark.parametrize(
    ("shown", "printed", "is_same"),
    [
        ("Ran 3 in 2.6 s.", "Ran 3 in 11.0 s.", True),
        ("Ran 3 in 2.6 s.", "Ran 4 in 2.6 s.", False),
        ("Mean 4.5 of 8.", "Mean 4.0 of 8.", False),
        ("Using /home/ta/roster.csv", "Using /tmp/a/b/roster.csv", True),
        ("Using /home/ta/roster.csv", "Using /home/ta/groups.csv", False),
        ("a\n...\nd", "a\nb\nc\nd", True),
        ("a\n...\nd", "a\nb\nc", False),
        ("a\nd", "a\nb\nd", False),
        ("a", "a\nb", False),
    ],
)
def test_only_times_and_folders_may_differ(shown, printed, is_same):
    assert shows(shown, printed) == is_same
