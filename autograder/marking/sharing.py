"""Deal the unmarked written answers out among TAs, as pages that work offline."""

import re
import secrets
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from ..errors import UserError
from ..files import write
from ..model.grade import Subject
from .bodies import answer_body
from .desk import Desk, Queue
from .packets import FOLDER, Lent, Packet, packets, save_packet
from .page import page
from .tasks import Task

OVERLAP = 5  # answers to each question that every TA marks
MOST_MARKERS = 100
NOBODY = Subject("", "", 0)


def share(
    desk: Desk, names: Sequence[str], *, overlap: int | None = None, again: bool = False
) -> list[str]:
    """Returns what to tell the user. `again` takes back what earlier packets have not returned."""
    names = _checked(names)
    desk.refresh()
    hands: dict[str, list[Queue]] = {name: [] for name in names}
    for turn, queue in enumerate(desk.written_queues()):
        tasks = [
            task for task in queue.tasks if _is_open(desk, task) and (again or not task.holder)
        ]
        # Each question starts with another TA, so that the remainders even out.
        rotated = [*names[turn % len(names) :], *names[: turn % len(names)]]
        for name, hand in zip(rotated, _dealt(tasks, len(names), overlap), strict=True):
            hands[name].append(replace(queue, tasks=hand))
    hands = {name: queues for name, queues in hands.items() if any(q.tasks for q in queues)}
    if not hands:
        problem = "No written answer is left to share."
        if any(t.holder and _is_open(desk, t) for q in desk.written_queues() for t in q.tasks):
            problem += " `svmlab share --again` takes back those that are out with a TA."
        raise UserError(problem)
    made = [_write_packet(desk, name, queues) for name, queues in hands.items()]
    with desk.record.transaction():
        for earlier in packets(desk.record) if again else []:
            save_packet(desk.record, replace(earlier, recalled=True))
        for packet in made:
            save_packet(desk.record, packet)
    folder = desk.record.out / FOLDER
    return [f"{p.marker}: {len(p.tasks)} answers in {folder / p.file}" for p in made]


def _checked(names: Sequence[str]) -> list[str]:
    names = [" ".join(part.split()) for name in names for part in name.split(",") if part.strip()]
    if not 0 < len(names) <= MOST_MARKERS:
        raise UserError(f"Name from 1 to {MOST_MARKERS} TAs.")
    if len({name.casefold() for name in names}) < len(names):
        raise UserError("Two TAs have the same name. Tell them apart, as in Ana B and Ana K.")
    return names


def _is_open(desk: Desk, task: Task) -> bool:
    """What needs the notebook, or a decision between marks, stays on the live page."""
    scores = [desk.papers[student].score(task.question) for student in task.answers]
    answer = desk.papers[next(iter(task.answers))].written.get(task.question)
    fitting = [s.mark for s in scores if s.mark and s.mark.fits(s.subject)]
    unmarked = not any(mark.points is not None or mark.comment for mark in fitting)
    return task.required and unmarked and answer is not None and not answer.lost


def _dealt(tasks: list[Task], hands: int, overlap: int | None) -> list[list[Task]]:
    """Each hand is a run of similar answers, with the shared ones at even steps within it."""
    if overlap is None:
        overlap = min(OVERLAP, len(tasks) // 10)
    overlap = min(overlap, len(tasks)) if hands > 1 else 0
    shared = [tasks[(2 * n + 1) * len(tasks) // (2 * overlap)] for n in range(overlap)]
    keys = {task.key for task in shared}
    rest = [task for task in tasks if task.key not in keys]
    dealt = [rest[n * len(rest) // hands : (n + 1) * len(rest) // hands] for n in range(hands)]
    for hand in dealt:
        size = len(hand)
        for n, task in enumerate(shared):
            hand.insert((n + 1) * size // (overlap + 1) + n, task)
    return dealt


def _write_packet(desk: Desk, marker: str, queues: list[Queue]) -> Packet:
    path = _unused(desk.record.out / FOLDER, marker)
    tasks = [task for queue in queues for task in queue.tasks]
    packet = Packet(
        id=secrets.token_hex(8),
        marker=marker,
        file=path.name,
        seen=desk.last_mark,
        tasks={task.key: Lent(question=task.question, answers=task.answers) for task in tasks},
    )
    asked = {task.question for task in tasks}
    contents: dict[str, object] = {
        "id": packet.id,
        "fileName": f"{desk.room.release.name}-{path.stem}-marks.json",
        "state": {
            "marker": marker,
            "questions": {name: q for name, q in desk.questions().items() if name in asked},
            "queues": [replace(q, tasks=list(map(_anonymous, q.tasks))) for q in queues if q.tasks],
        },
        "bodies": {t.key: answer_body(desk, next(iter(t.answers)), t.question) for t in tasks},
    }
    write(path, page(f"{marker} · {desk.room.release.title}", contents))
    return packet


def _anonymous(task: Task) -> Task:
    answers = {str(number): NOBODY for number in range(len(task.answers))}
    return replace(task, answers=answers, who="", holder="", notice="", offers=())


def _unused(folder: Path, marker: str) -> Path:
    stem = re.sub(r"\W+", "-", marker.lower()).strip("-")[:50] or "ta"
    paths = (folder / f"{stem}-{number}.html" for number in count(1))
    return next(path for path in paths if not path.exists())
