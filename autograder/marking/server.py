"""The live page's server: whom it admits, and which path leads to which method of the Site."""

import hmac

import msgspec
from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from ..errors import UserError
from .page import page, policy
from .site import Site

MOST_BYTES = 64 << 20  # in one request


def application(site: Site, port: int, token: str) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES
    hosts = (f"127.0.0.1:{port}", f"localhost:{port}")

    @app.before_request
    def admit() -> None:
        if request.headers.get("Host") not in hosts:
            abort(403, "This page is served only to this computer.")
        is_ours = request.origin == f"http://{request.host}"
        if (request.origin or request.method == "POST") and not is_ours:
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


def _json(value: object) -> Response:
    if isinstance(value, Response):
        return value
    return Response(msgspec.json.encode(value), mimetype="application/json")
