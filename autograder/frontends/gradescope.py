"""What run_autograder runs on Gradescope."""

import json
import sys
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ..errors import UserError
from ..files import write
from ..grading.result import FAULT, GRADED, Result
from ..reports.results_json import answer_entry, document, entry
from ..stored import open_release
from .single import grade_one

WORKER_MB = 350  # of the container's 768, leaving room for the server and the judge
SECONDS = 220  # of CPU. Half a CPU for ten minutes gives 300 in all.


def main(root: Path) -> None:
    release = open_release(root / "source")
    limits = release.settings.limits
    limits = replace(
        limits,
        memory_mb=min(limits.memory_mb, WORKER_MB),
        submission_seconds=min(limits.submission_seconds, SECONDS),
    )
    release.settings = replace(release.settings, limits=limits)
    private = [root / "source" / "release.json", root / "submission_metadata.json"]
    try:
        result = grade_one(release, root / "submission", private)
    except UserError as error:
        result = Result(FAULT, str(error))
    print(result.details, file=sys.stderr)
    write(root / "results" / "results.json", json.dumps(results(result), allow_nan=False))


def results(result: Result) -> dict[str, Any]:
    """Nothing visible depends on what happened after the first hidden input was sent."""
    public, marks = [], []
    for name, answer in result.answers.items():
        output = (
            answer.public_feedback or "Passes the public checks. Marks follow after the deadline."
        )
        status = "passed" if answer.public_passed else "failed"
        public.append(
            entry(f"{name} (public)", 0, 0, output) | {"status": status, "visibility": "visible"}
        )
        marks.append(answer_entry(answer, None if answer.unsettled else answer.mark.score))
    found = document(result, public + marks, None)
    if result.status != GRADED:
        found["output"] += " This is not a mark."
    return found


if __name__ == "__main__":
    main(Path(sys.argv[1]))
