"""Jinja templates. Those that end in .html escape everything put into them."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from zlib import crc32

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

TEMPLATES = Path(__file__).parent / "templates"
MOST_REMEMBERED = 4000  # characters, of a text whose HTML is kept for the next page that shows it


class _Compiled(jinja2.FileSystemBytecodeCache):
    """Compiling takes longer than a small class's pages, so it is kept as Python keeps its own."""

    def __init__(self) -> None:
        settings = crc32(jinja2.__version__.encode() + Path(__file__).read_bytes())
        super().__init__(str(TEMPLATES.with_name("__pycache__")), f"template-{settings}-%s")

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # the installation may be read-only
            super().dump_bytecode(bucket)


def render(name: str, **values: Any) -> str:
    return _environment().get_template(name).render(values)


def macro(template: str, name: str) -> Callable[..., str]:
    found: Callable[..., str] = getattr(_environment().get_template(template).module, name)
    return found


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_Compiled(),
    )
    environment.filters["g"] = _short
    environment.filters["counted"] = counted
    environment.filters["markdown"] = markdown
    return environment


def _short(number: float) -> str:
    return f"{round(number, 2):g}"


def counted(number: float, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{_short(number)} {noun}s"


def markdown(text: str, trusted: bool = False, comment: bool = False) -> Markup:
    convert = _remembered if len(text) <= MOST_REMEMBERED else _converted
    return convert(text, trusted, comment)


def _converted(text: str, trusted: bool, comment: bool) -> Markup:
    from .markdown import to_html  # late, since many runs have no Markdown to show

    return Markup(to_html(text, trusted=trusted, comment=comment))


_remembered = lru_cache(2048)(_converted)
