"""A student's answer to a written question."""

import re

from msgspec import Struct

PICTURE = re.compile(r"!\[\]\(picture:(?P<picture>[0-9a-f]{16})\)")


class WrittenAnswer(Struct, frozen=True, kw_only=True):
    """Its pictures stay in the submission's files. The text names each by its digest."""

    digest: str
    text: str  # Markdown, with whatever the student put beside the markers
    lost: bool = False  # its markers are gone, so the text is only what stood near the question

    @property
    def blank(self) -> bool:
        return not self.text and not self.lost

    @property
    def has_pictures(self) -> bool:
        return bool(PICTURE.search(self.text))


def picture_reference(digest: str) -> str:
    return f"![](picture:{digest})"
