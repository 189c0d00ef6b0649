"""Jinja templates. Those that end in .html escape everything put into them."""

from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

TEMPLATES = Path(__file__).parent / "templates"


def render(name: str, **values: Any) -> str:
    return _environment().get_template(name).render(values)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["g"] = lambda number: f"{round(number, 2):g}"
    environment.filters["markdown"] = markdown
    return environment


def markdown(text: str, trusted: bool = False, comment: bool = False) -> Markup:
    from .markdown import to_html  # late, since many runs have no Markdown to show

    return Markup(to_html(text, trusted=trusted, comment=comment))
