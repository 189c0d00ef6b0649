"""svmlab mark, share and merge: marking by hand, alone or as a team."""

import getpass
import logging
import signal
import threading
import webbrowser
from pathlib import Path

from waitress.server import create_server

from ..course.record import Record
from ..errors import UserError
from ..marking import merging, sharing
from ..marking.address import listen
from ..marking.desk import Desk
from ..marking.server import application
from ..marking.site import Site
from ..marking.views import Views
from ..reports.folder import update
from .terminal import say


def mark(out: Path, marker: str | None, port: int | None, browser: bool) -> None:
    with Record.open(out) as record:
        desk = Desk(record)
        listener, address = listen(record, port)
        views = Views(out)
        app = application(Site(desk, views, marker or _login()), address.port, address.token)
        logging.getLogger("waitress.queue").disabled = True  # it warns whenever a request waits
        server = create_server(app, sockets=[listener], threads=8)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        say(f"Mark at {address.url}\nEvery change is saved at once. Ctrl+C stops.")
        if browser:
            threading.Thread(target=webbrowser.open, args=[address.url], daemon=True).start()
        try:
            server.run()
        finally:
            views.finish()
    if views.problem:
        raise UserError(views.problem)
    say(f"\nThe grades and feedback in {out} are up to date.")


def share(out: Path, names: tuple[str, ...], overlap: int | None, again: bool) -> None:
    with Record.open(out) as record:
        update(record)  # marks typed into marks.csv count first
        say("\n".join(sharing.share(Desk(record), names, overlap=overlap, again=again)))
        record.back_up()
    say(f"Send each TA their page. When their files come back: svmlab merge {out} FILES")


def merge(out: Path, files: tuple[Path, ...]) -> None:
    with Record.open(out) as record:
        update(record)
        desk = Desk(record)
        say("\n".join(merging.merge(desk, [(path.name, path.read_bytes()) for path in files])))
        for ta in (ta for ta in merging.tendencies(desk) if ta.shared):
            say(f"{ta.name}: {ta.offset:+g} points against the others, on {ta.shared} shared.")
        update(record)
    say(f"The grades and feedback in {out} are up to date.")


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "TA"
