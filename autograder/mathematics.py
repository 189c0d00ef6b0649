"""LaTeX as MathML, which browsers draw with no script or network."""

import re
from functools import lru_cache
from html import escape

from math_core import LatexError, LatexToMathML

MOST_LATEX = 4000  # characters in one formula
MOST_DEFINITION = 200  # characters in one \newcommand
MOST_MATHML = 250_000  # characters for one text, which a browser lays out within a second
SHORT = 200  # characters, of a formula that is worth remembering

# What MathJax knows and the converter does not, in terms that it does know.
MACROS = {
    "cancelto": r"\overset{#1}{\cancel{#2}}",
    "hbox": r"\text{#1}",
    "mbox": r"\text{#1}",
    "pmb": r"\boldsymbol{#1}",
    "smash": "{#1}",
}
BRACED = r"\{(?:\\.|[^\\{}%])*+\}"
for _ in range(3):
    BRACED = rf"\{{(?:\\.|[^\\{{}}%]|{BRACED})*+\}}"
REWRITES = {
    r"\\(begin|end)\{split\}": r"\\\1{aligned}",
    r"\\begin\{eqnarray\*?\}": r"\\begin{array}{rcl}",
    r"\\end\{eqnarray\*?\}": r"\\end{array}",
    r"\\(begin|end)\{(align|equation|gather|multline)\}": r"\\\1{\2*}",  # Jupyter numbers none
    r"(\\\\)\[-?[\d.]+[a-z]{2}\]": r"\1",  # extra space below a row
    r"\\tag\{([^{}]*)\}": r"\\qquad\\text{(\1)}",
    r"\\(?:require|label)\s*\{[^{}]*\}": "",
    r"\\(?:eq)?ref(?![a-zA-Z])": r"\\text",  # it would be a link
    r"\\(?:tiny|small|normalsize|large|Large|LARGE|huge|Huge)\b": "",
    r"\\DeclareMathOperator(\*?)\{(\\\w+)\}\{([^{}]*)\}": r"\\newcommand{\2}{\\operatorname\1{\3}}",
}
TEXT = re.compile(rf"\\(?:text|mbox)({BRACED})")
# What can change a later formula: a definition, or an environment that numbers its rows.
LASTING = re.compile(r"def|let|command|Declare|begin")
DEFINITION = re.compile(
    rf"\\(?:(?:re)?newcommand\{{?\\\w+\}}?(?:\[\d\])?|def\\\w+(?:#\d)*)({BRACED})"
)


class Typesetter:
    """For one text: a formula may use the commands that an earlier one defined."""

    def __init__(self) -> None:
        self._room = MOST_MATHML
        self._converter: LatexToMathML | None = None

    def html(self, latex: str, *, display: bool) -> str | None:
        """None if the formula is malformed, or would cost too much."""
        if len(latex) > MOST_LATEX or self._room < 0 or _may_explode(latex):
            return None
        if self._converter is None and len(latex) <= SHORT and not LASTING.search(latex):
            mathml = _alone(latex, display)
        else:
            self._converter = self._converter or _converter()
            mathml = _converted(self._converter, latex, display)
        self._room -= MOST_LATEX if mathml is None else len(mathml)
        return mathml


@lru_cache(4096)  # a class writes the same few formulas again and again
def _alone(latex: str, display: bool) -> str | None:
    return _converted(_converter(), latex, display)


def _converter() -> LatexToMathML:
    return LatexToMathML(
        macros=MACROS,
        global_group=True,
        ignore_unknown_commands=True,  # they show in red, as in Jupyter
        allow_unreliable_rendering=True,
        fancy_error=False,
        max_expansions=100,
    )


def _converted(converter: LatexToMathML, latex: str, display: bool) -> str | None:
    source = TEXT.sub(_without_inner_formulas, latex)
    for pattern, replacement in REWRITES.items():
        source = re.sub(pattern, replacement, source)
    if display and "\\\\" in source and "\\begin" not in source and "\\substack" not in source:
        source = rf"\begin{{gathered}}{source}\end{{gathered}}"
    try:
        return converter.convert_with_global_state(source, displaystyle=display)
    except LatexError:
        return None


def as_typed(source: str) -> str:
    return f'<code class="latex">{escape(source)}</code>'


def _may_explode(latex: str) -> bool:
    """A command that repeats its argument doubles it each time that it calls itself."""
    if "#" not in latex and not LASTING.search(latex):
        return False
    for definition in DEFINITION.finditer(latex):
        arguments = re.findall(r"#(.?)", definition[1])
        if len(definition[1]) > MOST_DEFINITION or len(arguments) > len(set(arguments)):
            return True
    return bool(re.search(r"#|\\(?:[gex]?def|\w*command)\b", _without_definitions(latex)))


def _without_definitions(latex: str) -> str:
    return re.sub(r"\\[\\#]", "", DEFINITION.sub("", latex))


def _without_inner_formulas(text: re.Match[str]) -> str:
    r"""\text{if $x$ is} becomes \text{if }x\text{ is}."""
    pieces = re.split(r"(?<!\\)\$", text[1][1:-1])
    return "".join(
        f"{{{piece}}}" if number % 2 else rf"\text{{{piece}}}"
        for number, piece in enumerate(pieces)
    )
