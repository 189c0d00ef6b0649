"""Written answers: whatever stands between a question's two visible markers."""

import re

PLACEHOLDER = "_Type your answer here, replacing this text._"


def markers(name: str) -> tuple[str, str]:
    return f"**▼ Your answer to `{name}` starts here**", f"**▲ Your answer to `{name}` ends here**"


def find_answer(text: str, name: str) -> str | None:
    """The answer, "" if it is blank, or None if the markers are gone."""
    marker = rf"(?:\*\*)?[▼▲]? ?Your answer to `?{re.escape(name)}`? (starts|ends) here(?:\*\*)?"
    pieces = re.split(marker, text)[1:]
    kinds, between = pieces[::2], pieces[1::2]
    if not kinds or kinds != ["starts", "ends"] * (len(kinds) // 2):
        return None
    answers = (answer.replace(PLACEHOLDER, "").strip() for answer in between[::2])
    return "\n\n".join(dict.fromkeys(filter(None, answers)))
