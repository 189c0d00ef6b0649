"""What run_autograder runs on Gradescope."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from msgspec.structs import replace as replace_fields

from ..errors import UserError
from ..files import write
from ..formats.releases import open_release
from ..model.result import Fault, Graded, MarkedAnswer, Result
from ..reports.results_json import answer_entry, document, entry
from .single import grade_one

WORKER_MB = 350  # of the container's 768, leaving room for the server and the judge
SECONDS = 220  # of CPU. Half a CPU for ten minutes gives 300 in all.
PROVISIONAL = "Provisional score"


def main(root: Path) -> None:
    release = open_release(root / "source")
    limits = release.settings.limits
    limits = replace_fields(
        limits,
        memory_mb=min(limits.memory_mb, WORKER_MB),
        submission_seconds=min(limits.submission_seconds, SECONDS),
    )
    release = replace(release, settings=replace_fields(release.settings, limits=limits))
    private = [root / "source" / "release.json", root / "submission_metadata.json"]
    try:
        result = grade_one(release, root / "submission", private)
    except UserError as error:
        result = Fault(str(error))
    if isinstance(result, Fault):
        print(result.traceback, file=sys.stderr)
    write(root / "results" / "results.json", json.dumps(results(result), allow_nan=False))


def results(result: Result) -> dict[str, Any]:
    """Gradescope has no unscored state, so a score that is not a mark has to say so."""
    if not isinstance(result, Graded):
        text = (
            f"{PROVISIONAL}: this 0 is not a mark. {result.status.capitalize()}: {result.reason}. "
            "Hand in again if you can put that right, or else tell your instructor."
        )
        return document(result, [_notice(PROVISIONAL, text, passed=False)], 0) | {"output": text}

    answers = result.answers.values()
    held = [answer for answer in answers if answer.doubt]
    tests = [_public(answer) for answer in answers]
    tests += [answer_entry(a, None if a.doubt else a.mark.score) for a in answers]
    if held:
        notice = _notice(PROVISIONAL, _provisional(held), passed=False)
        tests.insert(0, notice | {"visibility": "after_published"})
    found = document(result, tests, round(sum(a.mark.score for a in answers if not a.doubt), 6))
    if evident := [answer for answer in held if _is_evident(answer)]:
        found["output"] = f"{_provisional(evident)}\n\n{found['output']}".strip()
    return found


def _is_evident(answer: MarkedAnswer) -> bool:
    """Any other doubt may come of a hidden case, so to show it before publishing would leak."""
    return bool(answer.doubt and answer.doubt.in_public)


def _provisional(held: list[MarkedAnswer]) -> str:
    reasons = [f"{a.mark.name}, because {a.doubt.reason}." for a in held if a.doubt]
    return "\n".join([f"{PROVISIONAL}: it leaves out what a TA has yet to mark.", *reasons])


def _public(answer: MarkedAnswer) -> dict[str, Any]:
    """Made before the worker saw any hidden input."""
    public = answer.public
    passes = "Passes the public checks. Marks follow after the deadline."
    return _notice(
        f"{public.name} (public)", passes if public.passed else public.feedback, public.passed
    )


def _notice(name: str, output: str, passed: bool) -> dict[str, Any]:
    status = "passed" if passed else "failed"
    return entry(name, 0, 0, output) | {"status": status, "visibility": "visible"}


if __name__ == "__main__":
    main(Path(sys.argv[1]))
