"""The class as the marking page sees it, kept up to date with the record."""

import secrets
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..course.classroom import Classroom
from ..course.record import Record
from ..course.rubrics import Rubric, rubric_of
from ..errors import UserError, unknown
from ..markdown import to_html
from ..model.grade import TOTAL
from ..model.release import Written
from ..model.result import Fault, Status, digest
from .order import by_similarity
from .packets import holders
from .tasks import Paper, Task, held_questions, task_for, written_tasks


class Queue(Struct, frozen=True):
    """The tasks of one tab."""

    id: str
    title: str
    tasks: Sequence[Task]


class Desk:
    """For one thread at a time, but for `room` and `papers`, which any thread may read."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self._orders: dict[str, dict[str, int]] = {}
        self.load()

    def load(self) -> None:
        self._commits = self.record.outside_commits()
        last_mark, room = self._last_mark(), Classroom.load(self.record)
        papers = {student.id: Paper.of(student) for student in room.students()}
        self.last_mark, self.room, self.papers = last_mark, room, papers
        self._loaded = secrets.token_hex(8)

    def refresh(self) -> str:
        """Read what has changed. Returns a version, which changes whenever the page should."""
        if (commits := self.record.outside_commits()) != self._commits:
            self._commits = commits
            if not self.room.is_current() or self._has_fault_gone():
                self.load()
        last_mark = self._last_mark()
        query = "SELECT DISTINCT student FROM marks WHERE id > ?"
        marked = {row[0] for row in self.record.db.execute(query, [self.last_mark])}
        members = self.room.members.values() if marked else ()
        changed = {member.id for member in members if not marked.isdisjoint(member.ids)}
        for id_ in changed.union(*(self.papers[id_].student.partners for id_ in changed)):
            self.papers[id_] = Paper.of(self.room.student(id_))
        self.last_mark = last_mark
        return self._version(last_mark)

    def version(self) -> str:
        """What `refresh` will return once the present transaction has committed."""
        return self._version(self._last_mark())

    def _version(self, last_mark: int) -> str:
        query = "SELECT key, iif(key LIKE 'rubric/%', value, '') FROM marking ORDER BY key"
        kept = self.record.db.execute(query).fetchall()
        return digest(repr((self._loaded, last_mark, kept)))

    def _has_fault_gone(self) -> bool:
        """A run that only grades a fault again changes no attempt and no option."""
        students = (paper.student for paper in self.papers.values())
        faults = (student for student in students if student.grade.status is Status.FAULT)
        return any(not isinstance(student.result, Fault) for student in faults)

    def _last_mark(self) -> int:
        return int(self.record.db.execute("SELECT ifnull(max(id), 0) FROM marks").fetchone()[0])

    @property
    def written(self) -> dict[str, Written]:
        return {question.name: question for question in self.room.release.written}

    def paper(self, student: str) -> Paper:
        if student not in self.papers:
            raise UserError(unknown("student", student, self.papers))
        return self.papers[student]

    def rubric(self, question: str) -> Rubric:
        if question in self.written:
            return rubric_of(self.record, self.written[question])
        return Rubric(self.room.maxima.get(question, 0.0))

    def questions(self) -> dict[str, dict[str, Any]]:
        return {name: self._question(name) for name in self.room.maxima}

    def _question(self, name: str) -> dict[str, Any]:
        written = self.written.get(name)
        return {
            "outOf": self.room.maxima[name],
            "written": written is not None,
            "prompt": _html(written.prompt, trusted=True) if written else "",
            "model": _html(written.model, trusted=True) if written else "",
            "rubric": [
                {"id": item.id, "text": item.text, "points": item.points, "html": _html(item.text)}
                for item in self.rubric(name).items
            ],
        }

    def written_queues(self) -> list[Queue]:
        holder = holders(self.record)
        queues = []
        for name in self.written:
            tasks = written_tasks(self.papers.values(), name, self.rubric(name))
            tasks = [
                replace(task, holder=holder[task.key])
                if task.key in holder and not task.offers
                else task
                for task in self._ordered(name, tasks)
            ]
            queues.append(Queue(f"written:{name}", name, tasks))
        return queues

    def _ordered(self, question: str, tasks: list[Task]) -> list[Task]:
        """Sorting by key first keeps the students' order out of it."""
        tasks = sorted(tasks, key=lambda task: task.key)
        if not all(task.key in self._orders.get(question, ()) for task in tasks):
            answers = (
                self.papers[next(iter(task.answers))].written.get(question) for task in tasks
            )
            order = by_similarity([answer.text if answer else "" for answer in answers])
            self._orders[question] = {tasks[index].key: place for place, index in enumerate(order)}
        return sorted(tasks, key=lambda task: self._orders[question][task.key])

    def held_queue(self) -> Queue:
        tasks = [
            task_for([paper], name, self.rubric(name))
            for paper in self.papers.values()
            for name in held_questions(paper)
        ]
        tasks.sort(key=lambda task: (task.question == TOTAL, task.question))
        return Queue("held", "Held", tasks)

    def student_queue(self, student: str) -> Queue:
        """The total, and then every question. A written answer brings those identical to it."""
        paper, tasks = self.paper(student), []
        for name in (TOTAL, *self.room.release.points):
            others = self.papers.values() if name in paper.written else [paper]
            twins = [o for o in others if o is not paper and o.key(name) == paper.key(name)]
            task = task_for([paper, *twins], name, self.rubric(name))
            tasks.append(replace(task, named=True))
        return Queue("student", paper.student.name or student, tasks)


@lru_cache(1024)
def _html(markdown: str, trusted: bool = False) -> str:
    return to_html(markdown, trusted=trusted)
