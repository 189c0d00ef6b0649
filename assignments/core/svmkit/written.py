"""Written answers: whatever stands between a question's two visible markers."""

import re

PLACEHOLDER = "_Type your answer here, replacing this text._"


def markers(name: str) -> tuple[str, str]:
    return f"**▼ Your answer to `{name}` starts here**", f"**▲ Your answer to `{name}` ends here**"


def marker_pattern(name: str) -> re.Pattern[str]:
    """It starts with plain words, which makes the search many times faster."""
    return re.compile(rf"Your answer to `?{re.escape(name)}`? (starts|ends) here(?:\*\*)?")


def find_answer(text: str, name: str) -> str | None:
    """The answer, "" if it is blank, or None if the markers are gone."""
    pieces = marker_pattern(name).split(text)[1:]
    kinds, between = pieces[::2], pieces[1::2]
    if not kinds or kinds != ["starts", "ends"] * (len(kinds) // 2):
        return None
    bodies = (piece.removesuffix("▲ ").removesuffix("**") for piece in between[::2])
    answers = (body.replace(PLACEHOLDER, "").strip() for body in bodies)
    return "\n\n".join(dict.fromkeys(filter(None, answers)))
