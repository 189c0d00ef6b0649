"""The Markdown of a master notebook: its conditions, headings and goals."""

import re
from collections.abc import Callable, Collection, Iterator

from ..errors import unknown

LIBRARY = "library:"  # starts a condition that holds when answers may use that library
IF = re.compile(r"<!-- if: ([^>]*?) -->")
INNERMOST = re.compile(IF.pattern + r"((?:(?!<!-- if: ).)*?)<!-- end -->", re.DOTALL)
ELSE = "<!-- else -->"
# Code is matched only so that a comment in it is not taken for a heading.
HEADING = re.compile(
    r"(?s:^```.*?^```)|^(?P<level>#{1,6}) +(?P<number>\d+\. +)?(?P<title>.*)", re.MULTILINE
)
GOALS = re.compile(r"^\**(?:By the end|In about)\b.*(?:\n.+)*(?:\n\n[-*] .*(?:\n.+)*)?", re.M)


def resolved(text: str, facts: Collection[str]) -> str:
    """With each `if` replaced by the branch that applies."""

    def branch(found: re.Match[str]) -> str:
        then, _, otherwise = found[2].partition(ELSE)
        holds = all(any(name in facts for name in word.split("|")) for word in found[1].split())
        return then if holds else otherwise

    if not IF.search(text):
        return text
    while INNERMOST.search(text):
        text = INNERMOST.sub(branch, text)
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def condition_problems(text: str, known: Collection[str]) -> Iterator[str]:
    for name in " ".join(IF.findall(text)).replace("|", " ").split():
        if name not in known and not name.startswith(LIBRARY):
            yield unknown("condition", name, known)
    if unclosed := IF.search(resolved(text, ())):
        yield f"{unclosed[0]} needs an <!-- end --> in the same cell."


def heading(text: str) -> str:
    """The title that the text starts with, if any."""
    found = HEADING.match(text)
    return (found["title"] or "").strip() if found else ""


def title(opening: str) -> str:
    return heading(opening) if opening.startswith("# ") else ""


def without_heading(text: str) -> str:
    return text.partition("\n")[2].lstrip("\n") if heading(text) else text


def demoted(text: str) -> str:
    """With its headings unnumbered, and below those of a homework's problems."""
    return _with_headings(text, lambda h: f"{h['level'].ljust(3, '#')} {h['title']}")


def renumbered(text: str, numbers: Iterator[int]) -> str:
    def numbered(found: re.Match[str]) -> str:
        is_part = found["level"] == "##" and found["number"]
        return f"## {next(numbers)}. {found['title']}" if is_part else found[0]

    return _with_headings(text, numbered)


def _with_headings(text: str, rewrite: Callable[[re.Match[str]], str]) -> str:
    return HEADING.sub(lambda found: rewrite(found) if found["level"] else found[0], text)


def duration(minutes: float) -> str:
    """Rounded, since it is a guess."""
    if minutes < 53:
        return f"{max(5, 5 * round(minutes / 5))} minutes"
    hours, half = divmod(round(minutes / 30), 2)
    if hours == 1:
        return "an hour and a half" if half else "an hour"
    words = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight"}
    number = words.get(hours, str(hours))
    return f"{number} and a half hours" if half else f"{number} hours"
