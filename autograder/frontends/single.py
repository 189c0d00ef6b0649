"""Grade one submission, for a front end that is handed one at a time."""

from pathlib import Path

from ..errors import UserError
from ..grading.examiner import Examiner, Job, files_of
from ..grading.result import GRADED, Result
from ..intake.download import single_submission
from ..kit.judge import Mark
from ..stored import Release, open_release


def grade_one(
    release: Release, submission: Path, private: list[Path], unconfined: bool = False
) -> Result:
    files = files_of(single_submission(submission), release.settings.limits)
    with Examiner(Job(release, unconfined, private)) as examiner:
        return examiner.grade(files)


def settled_marks(release: Path, submission: Path) -> list[Mark]:
    """For otter, which can report only a score: anything else has to be an error, and not a 0."""
    result = grade_one(open_release(release), submission, [release / "release.json"])
    if result.status != GRADED:
        raise UserError(f"{result.status}: {result.reason}")
    if unsettled := [f"{name}: {a.unsettled}" for name, a in result.answers.items() if a.unsettled]:
        raise UserError(f"needs review, in `svmlab grade`: {'; '.join(unsettled)}")
    return [answer.mark for answer in result.answers.values()]
