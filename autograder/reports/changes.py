"""Whose automatic marks have moved since the last run, and why."""

from hashlib import sha256

from ..course.classroom import Classroom
from ..grading.result import GRADED
from ..kit.plain import encode
from ..stored import exercise_fields

HEADER = ("student", "name", "exercise", "before", "after", "why")


def record_changes(room: Classroom) -> list[tuple[object, ...]]:
    """The rows of changes.csv. Brings the ledger up to date."""
    ledger = room.ledger
    rows: list[tuple[object, ...]] = []
    digests = {
        e.name: sha256(encode(exercise_fields(e))).hexdigest()[:16] for e in room.release.exercises
    }
    for student in room.students:
        record, result = ledger.students[student.id], student.result
        if result.status != GRADED:
            continue
        scores = {name: answer.mark.score for name, answer in result.answers.items()}
        for name in (record.scores | scores) if record.scores else ():
            before, after = record.scores.get(name), scores.get(name)
            if before == after:
                continue
            if before is None or after is None:
                why = "the exercise was added" if before is None else "the exercise was dropped"
            elif record.submission != result.files:
                why = "the submission changed"
            elif ledger.exercises.get(name) != digests[name]:
                why = "the exercise was corrected"
            else:
                why = "the grader or its limits changed"
            rows.append((student.id, student.name, name, before, after, why))
        record.scores, record.submission = scores, result.files
    ledger.exercises = digests
    ledger.questions = list(dict.fromkeys([*ledger.questions, *room.release.points]))
    return rows
