"""Markdown as Jupyter shows it, in HTML that needs no script, font or network.

As in Jupyter, formulas are lifted out before the Markdown is read and put back afterwards, so
that their underscores, bars and blank lines mean nothing to it.
"""

import re
from collections.abc import Callable
from functools import cache
from html import escape
from typing import Any

import nh3
from markdown_it import MarkdownIt

from .mathematics import Typesetter, as_typed
from .model.written import PICTURE

MOST_TEXT = 60_000  # characters of an untrusted text that are read as Markdown
MOST_TABLE_CELLS = 5000

# Code is matched only so that a dollar inside it opens nothing. No alternative can run past
# another opening of its own kind, which keeps the search linear.
LIFTED = re.compile(
    r"""
    (?P<code> ^[ ]*(?P<fence>`{3,}+|~{3,}+)[^`\n]*+$ .*? (?:^[ ]*(?P=fence)|\Z)
            | (?<!`)(?P<ticks>`{1,2}+)[^`\n]++(?P=ticks)
            | \\\\?\$ )
    | \$\$ (?P<display>(?:\\.|[^\\$]|\$(?!\$))++) \$\$
    | \$ (?P<inline>(?:\\(?:text|mbox)\{[^{}]*+\}|\\.|[^\\$\n]|\n(?![ ]*+\n)){1,500}+) \$
    | \\\\?\[ (?P<bracketed>(?:(?!\\\\?[\[\]]).)++) \\\\?\]
    | \\\\?\( (?P<parenthesised>(?:(?!\\\\?[()]).)++) \\\\?\)
    | (?P<environment> \\begin\{(?P<name>[a-zA-Z]{1,12}\*?)\}
                       (?:(?!\\(?:begin|end)\{(?P=name)\}).){0,4000}+ \\end\{(?P=name)\} )
    | """
    + PICTURE.pattern,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
OPEN, CLOSE = "\ue000", "\ue001"  # private-use characters, round the number of a lifted piece
SLOT = re.compile(rf"{OPEN}(\d+){CLOSE}")
SLOT_OR_CODE = re.compile(rf"{SLOT.pattern}|<code[^>]*>.*?(?:</code>|\Z)|<[^>]*>", re.DOTALL)

TAGS = {
    "b", "blockquote", "br", "center", "code", "del", "details", "div", "em", "font", "h1", "h2",
    "h3", "h4", "h5", "h6", "hr", "i", "li", "mark", "ol", "p", "pre", "s", "small", "span",
    "strike", "strong", "sub", "summary", "sup", "table", "tbody", "td", "th", "thead", "tr", "u",
    "ul",
}  # fmt: skip
TAG = re.compile(r"""</?(\w+)(?:\s+[\w-]+\s*=\s*(?:"[^"]*"|'[^']*'|[\w#%]+))*\s*/?>""")
MOST_TAGS = 400  # typed by a student, since a browser is slow on deep nesting


def to_html(
    text: str,
    *,
    trusted: bool = False,
    comment: bool = False,
    picture: Callable[[str], str] | None = None,
) -> str:
    """Unless the text is `trusted`, it keeps only harmless tags, and its cost is bounded.

    A `comment` keeps its line breaks, and its tags stay text. `picture` gives the HTML for a
    written answer's picture, by its digest.
    """
    if not trusted and len(text) > MOST_TEXT:
        text = text[:MOST_TEXT] + "\n\n… (cut short)"
    text = text.encode(errors="replace").decode()  # a notebook's JSON can hold half a character
    lifted: list[re.Match[str]] = []

    def lift(match: re.Match[str]) -> str:
        if match["code"] or _is_plain_bracket(match):
            return match[0]
        lifted.append(match)
        return f"{OPEN}{len(lifted) - 1}{CLOSE}"

    # An entity could spell a private-use character, so a slot's number is checked again below.
    markdown = LIFTED.sub(lift, text.replace(OPEN, "").replace(CLOSE, ""))
    parser = _parser(trusted, comment, tables=trusted or _table_cells(markdown) <= MOST_TABLE_CELLS)
    html: str = parser.render(markdown, {"tags left": 0 if comment else MOST_TAGS})
    if not trusted:
        html = nh3.clean(html, tags=TAGS, attributes={"*": set(), "ol": {"start"}})
    return _put_back(html, lifted, picture)


def _is_plain_bracket(match: re.Match[str]) -> bool:
    r"""\[1\] is how Markdown writes [1]."""
    return bool(match["bracketed"] and match["bracketed"].isdigit())


def _put_back(html: str, lifted: list[re.Match[str]], picture: Callable[[str], str] | None) -> str:
    typesetter = Typesetter()
    waiting = {str(number): match for number, match in enumerate(lifted)}

    def typed(slot: re.Match[str]) -> str:
        match = waiting.pop(slot[1], None)
        return escape(match[0]) if match else ""

    def drawn(found: re.Match[str]) -> str:
        if found[1] is None:
            return SLOT.sub(typed, found[0])
        match = waiting.pop(found[1], None)
        if match is None:
            return ""
        if match["picture"]:
            return picture(match["picture"]) if picture else "<em>[A picture]</em>"
        inline = match["inline"] or match["parenthesised"]
        latex = inline or match["display"] or match["bracketed"] or match["environment"]
        return typesetter.html(latex, display=not inline) or as_typed(match[0])

    return SLOT_OR_CODE.sub(drawn, html)


def _table_cells(markdown: str) -> int:
    """At most this many: short rows are padded to the header's width."""
    paragraphs = [paragraph.split("\n") for paragraph in re.split(r"\n[ \t]*\n", markdown)]
    return sum(len(rows) * max(row.count("|") for row in rows) for rows in paragraphs)


@cache
def _parser(trusted: bool, breaks: bool, *, tables: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"breaks": breaks}).enable("strikethrough")
    if tables:
        parser.enable("table")
    if not trusted:
        parser.disable(["image", "link", "autolink", "reference", "html_block", "html_inline"])
        parser.inline.ruler.push("harmless_tag", _harmless_tag)
    return parser


def _harmless_tag(state: Any, silent: bool) -> bool:
    """Any other tag stays text, so that `a<b and c>d` reaches the reader."""
    tag = TAG.match(state.src, state.pos, min(state.posMax, state.pos + 300))
    if not tag or tag[1].lower() not in TAGS or not state.env["tags left"]:
        return False
    if not silent:
        state.env["tags left"] -= 1
        state.push("html_inline", "", 0).content = tag[0]
    state.pos = tag.end()
    return True
