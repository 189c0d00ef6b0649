"""Where the page is served. A folder keeps its address, so an open tab outlives a restart."""

import secrets
import socket
from contextlib import suppress

from msgspec import Struct

from ..course.record import Record
from ..errors import UserError

LOOPBACK = "127.0.0.1"


class Address(Struct, frozen=True):
    port: int
    token: str

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/?token={self.token}"


def listen(record: Record, port: int | None) -> tuple[socket.socket, Address]:
    kept = record.marking("address", Address)
    if kept and port in (None, kept.port):
        with suppress(OSError):
            return socket.create_server((LOOPBACK, kept.port)), kept
    try:
        listener = socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        raise UserError(f"Port {port} cannot be used ({error}). Leave out --port.") from None
    address = Address(listener.getsockname()[1], secrets.token_urlsafe(24))
    with record.transaction():
        record.save_marking("address", address)
    return listener, address
