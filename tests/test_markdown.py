"""Markdown and mathematics, as Jupyter shows them and with a student's text kept harmless."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import example, given
from hypothesis import strategies as st

from autograder.markdown import MOST_TABLE_CELLS, to_html
from autograder.mathematics import MOST_MATHML


def soup(text, **options):
    return BeautifulSoup(to_html(text, **options), "html.parser")


@pytest.mark.parametrize(
    "text, selector, shown",
    [
        (r"$a\cancel{b}$", "menclose[notation=updiagonalstrike]", "b"),
        (r"$\require{cancel}\cancelto{0}{b}$", "mover menclose", "b"),
        (r"$\boxed{w=2}$", "menclose[notation=box]", "w=2"),
        (r"so \(a_i + b_i\) holds", "p math:not([display])", "ai+bi"),
        (r"so \\(a_i + b_i\\) holds", "p math:not([display])", "ai+bi"),
        (r"so \[a^2\] holds", "math[display=block]", "a2"),
        (r"so \\[a^2\\] holds", "math[display=block]", "a2"),
        ("$$\na = b\n\n= c\n$$", "math[display=block]", "a=b=c"),
        ("Hence\n$$\na\n+ b\n=\nc\n$$\nas claimed", "math[display=block]", "a+b=c"),
        ("$ a $ and", "math", "a"),
        ("\\begin{align}\na &= b \\\\[2pt]\n\n&= c\n\\end{align}", "mtable", "a=b=c"),
        (r"$$\begin{split}a &= b\\&= c\end{split}$$", "mtr + mtr", "=c"),
        (r"\begin{eqnarray}a &=& b\end{eqnarray}", "mtable", "a=b"),
        (r"$$a \\ b$$", "mtr + mtr", "b"),
        (r"$$a \tag{3}$$", "mtext", "(3)"),
        (r"$1 \text{if $x<1$}$", "math", "1ifx<1"),
        (r"$\newcommand{\n}[1]{\|#1\|}$ then $\n{w}$", "math + math", "‖w‖"),
        (r"$\DeclareMathOperator{\sig}{sig}\sig$", "mi", "sig"),
        ("| a | b |\n|-|-|\n| $|w|$ | 2 |", "td math", "|w|"),
        ("$a*b$ and $c*d$ and *so*", "em", "so"),
        ("`$x$` costs $y$", "code", "$x$"),
        ("```\n$x\n```\n$y$", "math", "y"),
        ("    $x_1$", "pre", "$x_1$"),
        (r"It costs \$5 or \$6", "p", "Itcosts$5or$6"),
        ("It costs $5.\n\nOr $6.", "p + p", "Or$6."),
        (r"See \[1\].", "p", "See[1]."),
        (r"$\frac{a$", "code.latex", r"$\frac{a$"),
        ("x<sub>i</sub><br>~~no~~", "sub", "i"),
        ("~~no~~ yes", "s", "no"),
        ("if a<b and c>d", "p", "ifa<bandc>d"),
    ],
)
def test_it_is_shown_as_in_jupyter(text, selector, shown):
    assert "".join(soup(text).select_one(selector).get_text().split()) == shown


def test_a_comment_keeps_its_mathematics_and_line_breaks():
    comment = soup("Use $b = 0$.\nThen <b>stop.", comment=True)
    assert comment.math and comment.br and "<b>stop" in comment.text


def test_a_picture_is_drawn_by_the_caller():
    text = f"See ![](picture:{'a' * 16})."
    assert soup(text, picture=lambda digest: f"<img src='{digest}'>").img["src"] == "a" * 16
    assert soup(text).get_text().strip() == "See [A picture]."


def test_an_author_may_use_links_and_html():
    page = soup('[a](https://example.org) <span title="$x$">$y$</span>', trusted=True)
    assert page.a["href"] == "https://example.org"
    assert page.span["title"] == "$x$" and page.span.math


PIECES = [
    "<script>", "<img src=x onerror=a>", "<b onclick='a'>", "<div style='position:fixed'>", "</b>",
    "<a href='javascript:a'>", "[a](javascript:a)", "![](x)", "<svg onload=a>", "</math>", "$",
    r"\text{", "}", r"\href{javascript:a}{", r"\color{", '"', "><", r"\operatorname{", "`", "\n\n",
    r"\label{", r"\eqref{", r"\tag{", r"\begin{align}", r"\end{align}", "&#xe000;0&#xe001;", "\\",
    "\ue0000\ue001", "<ol start='", "'>", "<code>", "</div>", r"\hspace{", "\ud800", "$$",
]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=12))
@example([r"\eqref{", "}"])
def test_no_text_brings_a_script_a_link_or_a_request(pieces):
    text = "".join(pieces)
    for tag in soup(f"{text}\n\n${text}$\n\n$\\text{{{text}}}$").find_all():
        assert tag.name not in ("script", "img", "a", "svg")
        assert not any(name.startswith("on") or name in ("href", "src", "id") for name in tag.attrs)
        assert "position" not in tag.get("style", "")


TABLE = "|a" * 250 + "|\n" + "|-" * 250 + "|\n" + "a\n" * 250 + "\n"
COSTLY = {
    "tables": TABLE * 33,
    "doubling": r"$\newcommand{\a}[1]{\a{#1#1}}\a{x}$",
    "doubling by def": r"$\def\a#1{\a{#1#1}}\a{x}$",
    "doubling, disguised": r"$\let\d\def \d\a#1{\a{#1#1}}\a{x}$",
    "long commands": r"$\def\a{" + "x" * 190 + "}$" + (" $" + r"\a" * 99 + "$") * 300,
    "nesting": "<div>" * 12_000,
    "quotes": ">" * 60_000,
    "brackets": r"\[\(" * 15_000,
    "environments": "".join(rf"\begin{{{a}{b}}}" for a in "abcdefghij" * 9 for b in "klmnop" * 9),
    "braces": "$" + r"\text{" * 600 + "$",
    "length": "a *b " * 2_000_000,
}


@pytest.mark.parametrize("name", COSTLY)
def test_a_costly_text_gives_a_small_page(name):
    html = to_html(COSTLY[name])
    assert len(html) < 2 * MOST_MATHML
    assert html.count("<td") <= MOST_TABLE_CELLS and html.count("<div") <= 400
