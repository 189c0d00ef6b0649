"""The marking page as one file. The live page and a packet differ only in the data."""

import base64
import re
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec
from markupsafe import Markup

from ..templating import TEMPLATES, render

STATIC = Path(__file__).with_name("static")
# Each comes after those that it imports.
MODULES = ("dom", "marks", "server", "packet", "session", "desk", "dialogs", "screens", "app")
IMPORT_OR_EXPORT = re.compile(r'^import \{[^}]*\} from "\./\w+\.js";\n|^export ', re.MULTILINE)


def page(title: str, packet: dict[str, object] | None = None) -> str:
    styles = [STATIC / "page.css", TEMPLATES / "mathematics.css"]
    return render(
        "marking/page.html",
        title=title,
        policy=policy(live=packet is None),
        style=Markup("\n".join(path.read_text("utf-8") for path in styles)),
        script=Markup(_script()),
        packet=msgspec.to_builtins(packet),
    )


def policy(*, live: bool) -> str:
    """Only our own script may run, whatever gets into the page."""
    ours = base64.b64encode(sha256(_script().encode()).digest()).decode()
    reach = "'self'" if live else "'none'"
    return (
        f"default-src 'none'; script-src 'sha256-{ours}'; style-src 'unsafe-inline'; "
        f"img-src data:; connect-src {reach}; base-uri 'none'; form-action 'none'"
    )


@cache
def _script() -> str:
    """A browser lets no page opened from a file import modules, so they are joined."""
    sources = ((STATIC / f"{name}.js").read_text("utf-8") for name in MODULES)
    return IMPORT_OR_EXPORT.sub("", "\n".join(sources))
