"""What the live page can ask for and change. It runs no student's code."""

import io
import threading
from typing import Any

import msgspec
from flask import Response, abort, request, send_file
from msgspec import Struct

from ..course.lateness import lateness
from ..course.locks import running
from ..course.rubrics import save_rubric
from ..errors import UserError
from ..model.grade import TOTAL, Grade, Subject
from . import bodies
from .desk import Desk
from .marks import Marker, PageMark, give, restore
from .merging import merge, returned_count, tendencies
from .packets import FOLDER, packets
from .rubrics import Edit, edit_rubric
from .sharing import share
from .views import Views


class MarkChange(Struct, frozen=True, kw_only=True, tag="mark"):
    question: str
    answers: dict[str, Subject]  # as the TA was shown them
    mark: PageMark | None
    source: str
    seen: int
    restore: int | None = None  # undo, back to when this was the record's last mark


class ItemChange(Edit, frozen=True, kw_only=True, tag="item"):
    question: str


class Lateness(Struct):
    student: str
    when: str  # a time, or a number of days


class PostedFile(Struct):
    name: str
    text: str


class Site:
    """Each public method serves the path of its name under /api."""

    def __init__(self, desk: Desk, views: Views, marker: str) -> None:
        self.desk, self.views, self.marker = desk, views, marker
        self.lock = threading.Lock()

    def state(self) -> dict[str, Any]:
        desk = self.desk
        with self.lock:
            version = desk.refresh()
            if request.args.get("since") == version:
                return {"problem": self.views.problem}
            queues = [*desk.written_queues(), desk.held_queue()]
            if (student := request.args.get("student")) in desk.papers:
                queues.append(desk.student_queue(student))
            return {
                "version": version,
                "seen": desk.last_mark,
                "marker": self.marker,
                "folder": str(desk.record.out),
                "problem": self.views.problem,
                "questions": desk.questions(),
                "queues": queues,
            }

    def answer(self) -> dict[str, str]:
        student, question = request.args["student"], request.args["question"]
        score = self.desk.paper(student).student.grade.markable.get(question)
        if score is None or score.subject.answer != request.args["digest"]:
            raise UserError(
                "A grading run has just changed this answer. It will be back in a moment."
            )
        return {"html": bodies.answer_body(self.desk, student, question)}

    def submission(self) -> dict[str, str]:
        return {"html": bodies.submission_body(self.desk, request.args["student"])}

    def file(self) -> Response:
        """Only ever as a download: a student's file is never a page of this site."""
        name = request.args["file"]
        files = bodies.files_of(self.desk, request.args["student"])
        if name not in files:
            abort(404)
        download = " ".join(name.rpartition("/")[2].split())
        return _download(files[name], download)

    def students(self) -> list[dict[str, Any]]:
        with self.lock:
            self.desk.refresh()
            everyone = [paper.student for paper in self.desk.papers.values()]
        return [
            {
                "id": student.id,
                "name": student.name,
                "status": _status(student.grade),
                "total": student.grade.total,
            }
            for student in everyone
        ]

    def team(self) -> dict[str, Any]:
        with self.lock:
            rows = [
                {
                    "id": packet.id,
                    "marker": packet.marker,
                    "file": packet.file,
                    "answers": len(packet.tasks),
                    "returned": returned_count(packet),
                }
                for packet in packets(self.desk.record)
            ]
            return {"packets": rows, "markers": tendencies(self.desk)}

    def packet(self) -> Response:
        with self.lock:
            files = {packet.id: packet.file for packet in packets(self.desk.record)}
        name = files.get(request.args["id"]) or abort(404)
        return _download((self.desk.record.out / FOLDER / name).read_bytes(), name)

    def share(self) -> dict[str, list[str]]:
        names = _posted(dict[str, list[str]]).get("names", [])
        with self.lock:
            return {"lines": share(self.desk, names)}

    def merge(self) -> dict[str, list[str]]:
        uploads = _posted(dict[str, list[PostedFile]]).get("files", [])
        with self.lock:
            lines = merge(self.desk, [(upload.name, upload.text.encode()) for upload in uploads])
        self.views.rewrite_soon()
        return {"lines": lines}

    def late(self) -> dict[str, str]:
        given = _posted(Lateness)
        with self.lock, running(self.desk.record.out):
            self.desk.refresh()
            try:
                attempt = lateness(self.desk.room, given.student, given.when)
            except ValueError as error:
                abort(400, str(error))
            self.desk.record.save_attempts([attempt])
            self.desk.load()
        self.views.rewrite_soon()
        return {}

    def change(self) -> dict[str, Any]:
        """The reply comes once the change is on disk. Sending one twice does no harm."""
        change = _posted(MarkChange | ItemChange)
        with self.lock:
            self.desk.refresh()  # the slow part, if any, before the record is locked
            with self.desk.record.transaction():
                before = self.desk.refresh()
                reply = self._mark(change) if isinstance(change, MarkChange) else self._item(change)
                after = self.desk.version()
        self.views.rewrite_soon()
        return reply | {"before": before, "after": after}

    def _item(self, change: ItemChange) -> dict[str, Any]:
        if change.question not in self.desk.written:
            abort(400, f"{change.question} is not a written question.")
        try:
            edit_rubric(self.desk.record, self.desk.written[change.question], change)
        except UserError as refusal:
            return {"refusal": f"Not saved. {refusal}"}
        return {}

    def _mark(self, change: MarkChange) -> dict[str, Any]:
        desk, question, answers = self.desk, change.question, change.answers
        mark, rubric = change.mark or PageMark(), desk.rubric(question)
        marker = Marker(self.marker, f"page {change.source}", change.seen)
        if question not in desk.room.maxima or not answers.keys() <= desk.papers.keys():
            abort(400, f"{question}, or its student, is no longer in this class.")
        if question in desk.written:
            save_rubric(desk.record, question, rubric)
        elif mark.is_scored and not mark.reason.strip():
            what = "the total" if question == TOTAL else question
            abort(400, f"Overriding {what} needs a reason.")
        if change.restore is None:
            met = give(desk.room, question, answers, mark, rubric=rubric, marker=marker)
            if met:
                return {"refusal": "Someone else marked that answer too. Nothing was overwritten."}
            return {}
        as_of = change.restore
        if restore(desk.room, question, answers, as_of=as_of, rubric=rubric, marker=marker):
            return {}
        return {"refusal": "Not undone: someone else has marked that answer since."}


def _status(grade: Grade) -> str:
    return "being marked" if grade.total is not None and not grade.is_final else grade.status


def _posted(kind: Any) -> Any:
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        abort(400, f"The page sent something unexpected: {error}")


def _download(data: bytes, name: str) -> Response:
    return send_file(
        io.BytesIO(data), "application/octet-stream", as_attachment=True, download_name=name
    )
