"""How each learning-management system names the files of its download."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime

from .archives import Entry, Refused

BLACKBOARD = re.compile(r"([^/]+?)_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))")
BRIGHTSPACE = re.compile(r"(\d+)-\d+ - (.+?) - ([^/]*?\d{4},? \d{3,4}(?:\s?[AP]M)?)(?: - |/)(.+)")
CANVAS = re.compile(r"([^/]*?)(_LATE|_late)?_(\d+)_(?:(\d{3,})_(.+)|((?:text|link)\.html))")
CANVAS_ANONYMOUS = re.compile(r"(LATE_)?(anon_[A-Za-z0-9]+)_(?:\d+_(.+)|((?:text|link)\.html))")
GRADESCOPE = re.compile(r"(submission_\d+)/(.+)")
MOODLE = re.compile(r"([^/]*?)_(\d+)_assignsubmission_[a-z]+(?:_?/|_)(.+)")


@dataclass
class Submission:
    """One student's attempt."""

    student: str
    name: str = ""
    entries: list[Entry] = field(default_factory=list)
    time: datetime | None = None  # without a zone, it is in the course's
    late: bool | None = None  # the download's own flag, where it has one
    attempt: str = ""  # the same for the files of one attempt
    feedback_as: str = ""  # its feedback's name in the zip that goes back
    aliases: tuple[str, ...] = ()
    problem: str = ""


# Each reader claims the entries that it knows, one Submission a file.
Reader = Callable[[list[Entry], Collection[str]], list[tuple[Entry, Submission]]]


def _named(entry: Entry, name: str) -> list[Entry]:
    return [replace(entry, name=name)]


def _canvas(entries: list[Entry], known: Collection[str]) -> list[tuple[Entry, Submission]]:
    found = []
    for entry in entries:
        if match := CANVAS_ANONYMOUS.fullmatch(entry.name):
            late, student, file, text = match.groups()
            name = ""
        elif match := CANVAS.fullmatch(entry.name):
            name, late, student, _, file, text = match.groups()
        else:
            continue
        back = entry.name.removesuffix(file or text) + "feedback.html" if file else ""
        files = _named(entry, file or text)
        found.append((entry, Submission(student, name, files, late=bool(late), feedback_as=back)))
    # Names such as alice_2027_101_hw fit too, but then one "id" would have several owners.
    owners = {(s.student, s.name) for _, s in found}
    return found if len(owners) == len({student for student, _ in owners}) else []


def _moodle(entries: list[Entry], known: Collection[str]) -> list[tuple[Entry, Submission]]:
    found = []
    for entry in entries:
        if match := MOODLE.fullmatch(entry.name):
            name, student, file = match.groups()
            back = f"{name}_{student}_assignsubmission_file_/feedback.html"
            found.append((entry, Submission(student, name, _named(entry, file), feedback_as=back)))
    return found


def _blackboard(entries: list[Entry], known: Collection[str]) -> list[tuple[Entry, Submission]]:
    matches = [(e, m) for e in entries if (m := BLACKBOARD.fullmatch(e.name))]
    names = {}
    for entry, match in matches:
        if not match[3] and entry.size < 1 << 20 and not entry.refusal:  # a receipt
            with suppress(Refused):
                top = entry.read().decode("utf-8-sig", errors="replace").partition("\n")[0]
                if person := re.fullmatch(r"[^:]+: *(.*) \((.+)\)\s*", top[:300]):
                    names[person[2]] = person[1]
    # Title and username may both hold _. Receipts and the roster show where the title ends.
    heads = {match[1] for _, match in matches}
    first, last = min(heads, default=""), max(heads, default="")
    cuts = [i + 1 for i, c in enumerate(first) if c == "_" and last.startswith(first[: i + 1])]
    if not cuts:
        return []
    users = {user.casefold() for user in (*known, *names)}
    cut = max(cuts, key=lambda i: (sum(head[i:].casefold() in users for head in heads), i))
    found = []
    for entry, match in matches:
        student, files = match[1][cut:], _named(entry, match[3]) if match[3] else []
        time = _time(match[2], "%Y-%m-%d-%H-%M-%S")
        found.append(
            (entry, Submission(student, names.get(student, ""), files, time, None, match[2]))
        )
    return found


def _brightspace(entries: list[Entry], known: Collection[str]) -> list[tuple[Entry, Submission]]:
    found = []
    for entry in entries:
        if match := BRIGHTSPACE.fullmatch(entry.name):
            student, name, stamp, file = match.groups()
            # The hour is not padded, so without a colon 105 PM would read as 10:05.
            clock = re.sub(r"(\d\d)\s?([AP]M)?$", r":\1\2", stamp).replace(",", "")
            dates, hours = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y"), ("%I:%M%p", "%H:%M")
            time = _time(clock, *(f"{date} {hour}" for date in dates for hour in hours))
            found.append((entry, Submission(student, name, _named(entry, file), time, None, stamp)))
    return found


def _gradescope(entries: list[Entry], known: Collection[str]) -> list[tuple[Entry, Submission]]:
    metadata = next((e for e in entries if e.name == "submission_metadata.yml"), None)
    if metadata is None:
        return []
    import yaml

    # The base loader keeps ids as text, with their zeros. A stray `...` would split the file.
    text = re.sub(rb"(?m)^(\.\.\.|---)\s*$", b"", metadata.read())
    try:
        records = dict(yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
    except (yaml.YAMLError, TypeError, ValueError) as error:
        raise Refused(f"submission_metadata.yml cannot be read: {error}") from None
    found = []
    for entry in entries:
        if match := GRADESCOPE.fullmatch(entry.name):
            record = records.get(match[1]) or {}
            stamp = re.sub(r"\.\d+", "", record.get(":created_at", ""))
            time = _time(stamp, "%Y-%m-%d %H:%M:%S %z")
            for person in record.get(":submitters") or [{}]:  # each member of a group
                ids = tuple(filter(None, (person.get(":sid"), person.get(":email")))) or (match[1],)
                name, files = person.get(":name", ""), _named(entry, match[2])
                found.append(
                    (entry, Submission(ids[0], name, files, time, None, match[1], "", ids))
                )
    return found


def _time(text: str, *layouts: str) -> datetime | None:
    for layout in layouts:
        with suppress(ValueError):
            return datetime.strptime(text, layout)
    return None


# Canvas is last, since its pattern is the loosest.
READERS: dict[str, Reader] = {
    "Moodle": _moodle,
    "Blackboard": _blackboard,
    "Brightspace": _brightspace,
    "Gradescope": _gradescope,
    "Canvas": _canvas,
}
