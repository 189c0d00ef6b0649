"""Whatever the manual links to or names exists, and it names all that a user can type."""

import re
import shlex
import tomllib

import msgspec
import pytest

from autograder.cli import main
from autograder.settings import Late, Limits, Settings, changed
from tests.manual.pages import CHANGELOG, DOCS, README, Page
from tests.support import ROOT

MANUAL = [README, *DOCS.values()]
EACH_PAGE = pytest.mark.parametrize("page", [*MANUAL, CHANGELOG], ids=lambda page: page.path.name)
OPTIONS = {
    name: {option for param in command.params for option in (*param.opts, *param.secondary_opts)}
    for name, command in main.commands.items()
}
PYTESTS_OPTIONS = {"--junitxml", "--svmlab-release", "--svmlab-submission"}
NEEDS_MORE_THAN_A_TEST_HAS = ("python3 -m venv ", "pip ", "make ", "docker ", "dask ")


def options_in(text):
    return set(re.findall(r"(?<![\w<!-])--[a-z][a-z-]*", text))


def typed_in(page):
    """Everything that the page sets as code, but for output."""
    lines = page.code_spans()
    for block in page.blocks():
        if block.language == "sh":
            lines += block.text.splitlines()
        lines += [command for command, _ in block.commands()]
    return lines


@EACH_PAGE
def test_its_links_lead_somewhere(page):
    for link in (link for link in page.links() if not link.startswith("https://")):
        path, _, anchor = link.partition("#")
        target = page.path.parent / path if path else page.path
        assert target.exists(), link
        assert not anchor or anchor in Page(target).anchors(), link


@EACH_PAGE
def test_its_commands_and_options_exist(page):
    for line in typed_in(page):
        if command := re.search(r"(?:^| )svmlab ([a-z]+)(.*)", line):
            assert options_in(command[2]) <= OPTIONS[command[1]], line
        elif line.startswith("--"):
            assert options_in(line) <= PYTESTS_OPTIONS.union(*OPTIONS.values()), line
        elif line.startswith("make "):
            assert f"\n{shlex.split(line)[1]}:" in (ROOT / "Makefile").read_text(), line


@EACH_PAGE
def test_its_settings_are_valid_and_it_runs_what_it_can(page):
    for block in page.blocks():
        if block.language == "toml":
            changed(Settings(), tomllib.loads(block.text), page.path.name)
        elif block.language == "sh":
            assert block.text.startswith(NEEDS_MORE_THAN_A_TEST_HAS), "Make it a `console` block."


def test_the_source_files_that_maintainers_are_sent_to_exist():
    spans = DOCS["architecture"].code_spans()
    for path in (span for span in spans if re.fullmatch(r"[\w/]+(/|\.py)", span)):
        is_only_in_a_wheel = path == "autograder/solutions/"
        assert (ROOT / path).exists() or (ROOT / "autograder" / path).exists() or is_only_in_a_wheel


def test_the_pages_that_the_code_names_exist():
    sources = [path for folder in ("autograder", "tests") for path in (ROOT / folder).rglob("*.py")]
    for path in sources:
        assert set(re.findall(r"\bdocs/(\w+)\.md", path.read_text("utf-8"))) <= DOCS.keys(), path


def test_the_readme_lists_every_page():
    assert {f"docs/{name}.md" for name in DOCS} <= set(README.links())


def test_every_command_and_option_is_in_the_manual():
    typed = "\n".join(line for page in MANUAL for line in typed_in(page))
    assert [name for name in OPTIONS if f"svmlab {name}" not in typed] == []
    options = options_in(" ".join(set().union(*OPTIONS.values())))
    assert options - options_in(typed) <= {"--browser"}  # the default, beside --no-browser


def test_every_setting_is_on_its_page():
    keys = {field.name for kind in (Settings, Limits) for field in msgspec.structs.fields(kind)}
    keys |= {f"late.{field.name}" for field in msgspec.structs.fields(Late)}
    assert keys - set(DOCS["settings"].code_spans()) == {"late", "limits"}
