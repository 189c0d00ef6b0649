"""Grade one submission, for a front end that is handed one at a time."""

from pathlib import Path

from ..grading.examiner import Examiner, Job, files_of
from ..grading.result import Result
from ..intake.download import single_submission
from ..stored import Release


def grade_one(
    release: Release, submission: Path, private: list[Path], unconfined: bool = False
) -> Result:
    files = files_of(single_submission(submission), release.settings.limits)
    with Examiner(Job(release, unconfined, private)) as examiner:
        return examiner.grade(files)
