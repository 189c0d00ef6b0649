"""A student as the reports see them, and the names of their files."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping

from msgspec import Struct

from ..lms.system import Person
from ..model.grade import Grade, ManualMark
from ..model.result import Result, digest
from .attempts import Attempt
from .outlines import Outline

UNSAFE = re.compile(r'[\x00-\x1f/\\:*?"<>|]|^\.|^(con|prn|aux|nul|com\d|lpt\d)$', re.IGNORECASE)


class Student(Struct, frozen=True, kw_only=True):
    id: str
    ids: tuple[str, ...]  # all under which the record may hold something of theirs
    name: str
    file: str  # under results/ and feedback/
    person: Person | None
    attempts: tuple[Attempt, ...]
    attempt: Attempt | None  # the one that counts
    feedback_as: str  # their feedback's name in the zip for the LMS
    partners: tuple[str, ...]  # the rest of their group
    marks: tuple[ManualMark, ...]  # all that were ever given to them, oldest first
    grade: Grade
    made_from: str  # a digest of all that the grade depends on, the result included
    outline: Outline
    attention: tuple[str, ...]
    read_result: Callable[[], Result | None]

    @property
    def result(self) -> Result | None:
        """Read on demand, since a large class's would not all fit in memory."""
        return self.read_result()


def file_names(ids: Collection[str], earlier: Mapping[str, str]) -> dict[str, str]:
    """A name for each student's files that no other has, even where letter case is ignored."""
    new = [id_ for id_ in ids if id_ not in earlier]
    safe = {id_: UNSAFE.sub("_", id_).encode()[:150].decode(errors="ignore") for id_ in new}
    uses = Counter(name.casefold() for name in (safe | dict(earlier)).values())
    return dict(earlier) | {
        id_: name if name == id_ and uses[name.casefold()] == 1 else f"{name}-{digest(id_)[:8]}"
        for id_, name in safe.items()
    }
