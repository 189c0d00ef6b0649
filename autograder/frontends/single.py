"""Grade one submission, for a front end that is handed one at a time."""

from collections.abc import Sequence
from pathlib import Path

from ..errors import UserError
from ..formats.releases import open_release
from ..grading.autograder import Autograder, Job
from ..intake.archives import Refused, files_at
from ..kit.marks import Mark
from ..model.release import Release
from ..model.result import Graded, Result, Submission, Unreadable


def grade_one(
    release: Release, path: Path, private: Sequence[Path], unconfined: bool = False
) -> Result:
    try:
        submission = Submission(path.stem, files_at(path, release.settings.limits))
    except Refused as refused:
        return Unreadable(str(refused))
    with Autograder(Job(release, unconfined=unconfined, private=private)) as autograder:
        return autograder.grade(submission)


def settled_marks(release: Path, submission: Path) -> list[Mark]:
    """For otter, which can report only a score: anything else has to be an error, and not a 0."""
    result = grade_one(open_release(release), submission, [release / "release.json"])
    if not isinstance(result, Graded):
        raise UserError(f"{result.status}: {result.reason}")
    if held := [f"{name}: {a.doubt.reason}" for name, a in result.answers.items() if a.doubt]:
        raise UserError(f"needs review, in `svmlab grade`: {'; '.join(held)}")
    return [answer.mark for answer in result.answers.values()]
