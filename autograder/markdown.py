"""Markdown with mathematics, as HTML that needs no script, font or network."""

import re
from functools import cache, lru_cache
from html import escape
from typing import Any

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

MATHML = {
    "math", "mfrac", "mi", "mn", "mo", "mover", "mpadded", "mphantom", "mroot", "mrow", "mspace",
    "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtext", "mtr", "munder",
    "munderover",
}  # fmt: skip
LAYOUT = {"display", "mathvariant", "stretchy", "fence", "form", "linethickness", "accent", "width"}


def to_html(text: str, *, trusted: bool = False) -> str:
    """Unless the text is `trusted`, HTML in it stays text."""
    html: str = _parser(trusted).render(text)
    return html


@cache
def _parser(trusted: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": trusted}).enable("table")
    if not trusted:
        parser.disable(["image", "link", "autolink", "reference"])
    parser.use(dollarmath_plugin, double_inline=True, allow_labels=False, renderer=_formula)
    return parser.use(amsmath_plugin, renderer=lambda latex: _mathml(latex, True))


def _formula(latex: str, options: dict[str, Any]) -> str:
    return _mathml(latex, options["display_mode"])


@lru_cache(4096)
def _mathml(latex: str, block: bool) -> str:
    # The converter lacks `aligned` and `\Big\|`, and a macro could expand without end.
    source = re.sub(r"\\[bB]igg?[lr]?(?![a-z])", "", latex.replace("{aligned}", "{align*}"))
    try:
        if len(source) > 3000 or any(
            word in source for word in ("command", "\\def", "environment")
        ):
            raise ValueError(source)
        mathml = convert(source, display="block" if block else "inline")
    except Exception:  # it raises a different kind for each way that LaTeX can be wrong
        return f"<code>{escape(latex)}</code>"
    # The converter passes \text{...} through unescaped.
    return nh3.clean(mathml, tags=MATHML, attributes={"*": LAYOUT | {"columnalign"}})
