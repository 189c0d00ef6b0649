"""The live page's server. It runs no student's code."""

import hmac
import io
import threading
from typing import Any

import msgspec
from flask import Flask, Response, abort, request, send_file
from msgspec import Struct
from werkzeug.exceptions import HTTPException

from ..course.lateness import lateness
from ..course.locks import running
from ..course.rubrics import save_rubric
from ..errors import UserError
from ..model.grade import TOTAL, Subject
from . import bodies
from .desk import Desk
from .marks import Mark, Marker, give, restore
from .merging import merge, returned_count, tendencies
from .packets import FOLDER, packets
from .page import page, policy
from .rubrics import Edit, edit_rubric
from .sharing import share
from .views import Views

MOST_BYTES = 64 << 20  # in one request


class MarkChange(Struct, frozen=True, kw_only=True, tag="mark"):
    question: str
    answers: dict[str, Subject]  # as the TA was shown them
    mark: Mark | None
    source: str
    seen: int
    restore: int | None = None  # undo, back to when this was the record's last mark


class ItemChange(Edit, frozen=True, kw_only=True, tag="item"):
    question: str


class Lateness(Struct):
    student: str
    when: str  # a time, or a number of days


class Upload(Struct):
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
            if (student := request.args.get("student")) in desk.scripts:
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
        score = self.desk.script(student).student.grade.markable.get(question)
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
            everyone = [script.student for script in self.desk.scripts.values()]
        return [
            {
                "id": student.id,
                "name": student.name,
                "status": "being marked"
                if student.grade.total is not None and not student.grade.is_final
                else student.grade.status,
                "total": student.grade.total,
            }
            for student in everyone
        ]

    def team(self) -> dict[str, Any]:
        with self.lock:
            rows = [
                {"id": p.id, "marker": p.marker, "file": p.file}
                | {"answers": len(p.tasks), "returned": returned_count(p)}
                for p in packets(self.desk.record)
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
        uploads = _posted(dict[str, list[Upload]]).get("files", [])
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
        mark, rubric = change.mark or Mark(), desk.rubric(question)
        marker = Marker(self.marker, f"page {change.source}", change.seen)
        if question not in desk.room.maxima or not answers.keys() <= desk.scripts.keys():
            abort(400, f"{question}, or its student, is no longer in this class.")
        if question in desk.written:
            save_rubric(desk.record, question, rubric)
        elif mark.is_scored and not mark.reason.strip():
            abort(
                400, f"Overriding {'the total' if question == TOTAL else question} needs a reason."
            )
        if change.restore is None:
            met = give(desk.room, question, answers, mark, rubric=rubric, marker=marker)
            return (
                {"refusal": "Someone else marked that answer too. Nothing was overwritten."}
                if met
                else {}
            )
        if restore(
            desk.room, question, answers, as_of=change.restore, rubric=rubric, marker=marker
        ):
            return {}
        return {"refusal": "Not undone: someone else has marked that answer since."}


def application(site: Site, port: int, token: str) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES
    hosts = (f"127.0.0.1:{port}", f"localhost:{port}")

    @app.before_request
    def admit() -> None:
        if request.headers.get("Host") not in hosts:
            abort(403, "This page is served only to this computer.")
        if (
            request.origin or request.method == "POST"
        ) and request.origin != f"http://{request.host}":
            abort(403, "Another site may not use this page.")
        if not hmac.compare_digest(request.args.get("token", "").encode(), token.encode()):
            abort(403, "Open the whole address that `svmlab mark` printed.")

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(
            {
                "Content-Security-Policy": f"{policy(live=True)}; frame-ancestors 'none'",
                "X-Content-Type-Options": "nosniff",
                "Cross-Origin-Resource-Policy": "same-origin",
                "Cache-Control": "no-store",
            }
        )
        return response

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> tuple[Response, int]:
        return _json({"error": error.description}), error.code or 500

    @app.errorhandler(UserError)
    @app.errorhandler(OSError)
    def fail(error: Exception) -> tuple[Response, int]:
        """Such as a full disk. The page keeps its change, and sends it again."""
        return _json({"error": str(error)}), 409

    app.add_url_rule("/", "page", lambda: page(site.desk.room.release.title))
    routes = {
        "GET": ("state", "answer", "submission", "file", "students", "team", "packet"),
        "POST": ("change", "late", "share", "merge"),
    }
    for method, names in routes.items():
        for name in names:
            view = getattr(site, name)
            app.add_url_rule(
                f"/api/{name}", name, lambda view=view: _json(view()), methods=[method]
            )
    return app


def _posted(kind: Any) -> Any:
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        abort(400, f"The page sent something unexpected: {error}")


def _json(value: object) -> Response:
    if isinstance(value, Response):
        return value
    return Response(msgspec.json.encode(value), mimetype="application/json")


def _download(data: bytes, name: str) -> Response:
    return send_file(io.BytesIO(data), "application/octet-stream", True, download_name=name)
