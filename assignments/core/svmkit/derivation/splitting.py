"""From the text of one step to its statements, each a chain such as 0 <= a = b."""

import re
from dataclasses import dataclass

from ..notation.invalid import Invalid
from ..notation.spellings import GROUP, Spellings, plainly, respelled

MOST_TEXT, MOST_LINES = 8000, 40  # in a step
LONGEST = 1000  # characters in a line
RELATION = re.compile(r"(<=|>=|<|>|=)")
UNFINISHED = re.compile(r"(?:[^=<>]*[=<>]+)?\s*(?:\.\.\.|…)\s*")  # as the stub has it
NOTHING = "none"  # the statement that there is no condition

# What Python makes of LaTeX in a string that has no r in front.
ESCAPES: Spellings = [
    ("\a", r"\\a"),
    ("\b", r"\\b"),
    ("\f", r"\\f"),
    ("\v", r"\\v"),
    (r"\r(?=ight|angle|[vV]ert|ho)", r"\\r"),
    (r"\t(?=op|imes|ext|frac|heta)", r"\\t"),
    (r"\n(?=abla)", r"\\n"),
]
LAYOUT: Spellings = [
    (r"\\\\(?=[A-Za-z])", r"\\"),
    (r"\\(?:begin|end)\{\w+\*?\}|\\[()\[\]]|\\\\\s*$|[$&`]", " "),
    (r"\\\\|\\q?quad", ";"),
    (r"\\boxed\s*\{(.*)\}", r"\1"),
    (r"(?<=[α-ωΣ∑])(?=[ij])", "_"),
]
CHARACTERS = str.maketrans(
    {"≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "∈": " in ", "∀": " forall ", "…": "..."}
    | {"Σ": " sum ", "∑": " sum ", "∂": " partial ", "∇": " nabla ", "ℒ": "L", "ℝ": "R", "∞": "inf"}
    | {"ᵢ": "_i", "ⱼ": "_j", "ₖ": "_k", "₌": "=", "₁": "1", "₂": "_2", "≔": "="}
    | dict.fromkeys("⇒⟹→⇔⟺∴∧", ";")
)
LETTERS = r"[ijkl](?:\s*,?\s*[ijkl]){0,2}"
EVERY_POINT = (
    r"(?:=|in\b)\s*\(?\s*1\s*,?\s*(?:2\s*,\s*)?(?:\.\.\.?|[lc]?dots|to)\s*,?\s*[nN]\s*\)?"
    rf"|in\s+range\s*{GROUP}"
)
LINKS = (
    "and|so|hence|thus|therefore|then|gives|giving|implies|iff|because|since|with|where|let"
    "|Rightarrow|Longrightarrow|Leftrightarrow|rightarrow|subject to|such that"
)
INDICES: Spellings = [
    (r"\s*_\s*", "_"),
    (r"\[\s*:\s*,\s*None\s*\]", ""),
    (r"(?<=[\w\]])\s*\^\s*\({1,2}([ij])\){1,2}(?!\))", r"_\1 "),
    (r"(?<=\w)\[([ijkl])\]\[([ijkl])\]", r"_(\1\2)"),
    (rf"(?<=\w)\[\s*({LETTERS})\s*(?:,\s*:\s*)?\]", r"_(\1)"),
    (r"\bin\s*\[([^\[\],]+),\s*\+?inf(?:ty)?\s*[)\]]", r">= \1"),
    (r"(\w+(?:\([ijkl]\))?)\s+in\s*\[([^\[\],]+),([^\[\],]+)\]", r"\2 <= \1 <= \3"),
    (r"\[", "("),
    (r"\]", ")"),
]
SUMS: Spellings = [
    (r"\bSigma(?=_)|\bSum|\bSUM", "sum"),
    (rf"sum_\(\s*([a-z]|{LETTERS})\s*(?:=\s*[01]\s*|{EVERY_POINT})?\)", r"sum_\1 "),
    (r"sum_([a-z])\s*=\s*1(?=\s*\^)", r"sum_\1"),
    (r"sum_([ijkl])\s*[,_]\s*([ijkl])", r"sum_\1\2"),
    (r"(sum_[a-z]+)\s*\^\s*(?:[nN]|\(\s*[nN]\s*(?:-\s*1\s*)?\))", r"\1 "),
    (rf"sum\s+over\s+({LETTERS})\b(?:\s+of\b)?", r"sum_(\1)"),
]
WORDS: Spellings = [
    (r"\ble(?:q|qslant)?\b|=<", "<="),
    (r"\bge(?:q|qslant)?\b", ">="),
    (rf"<=+>|=+>|-+>|\bs\.t\.|\bi\.e\.|\b(?i:{LINKS})\b", ";"),
    (r"==|:=", "="),
    (rf"(?i:\bfor\s*(?:all|each|every|any)?)\s+{LETTERS}\b\s*(?:{EVERY_POINT})?", ""),
    (rf"(?<![\w(,]){LETTERS}\s*(?:{EVERY_POINT})", ""),
    (r"(?<=\s)\(\s*\)|\.\s*$", ""),
    (r"^\s*(?:\(\d\)|\d[.)])\s+(?=[A-Za-z0])|^[^=<>]*:", ""),  # a label
]
SAYS_NOTHING = re.compile(
    r"none|no (?:\w+ )?(?:constraint|condition)s?.*|(?:.*\s)?(?:free|unconstrained|unrestricted)"
    r"(?: in sign)?|.*\sin R(?:\^\S+)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Typed:
    """One line as the student sees it, with any that only carry it on."""

    text: str
    plain: str


def typed_lines(text: str) -> list[Typed]:
    """Without comments, blank lines, and what is left of the stub."""
    if len(text) > MOST_TEXT:
        raise Invalid("too large", f"This step is longer than {MOST_TEXT} characters.")
    lines: list[Typed] = []
    rows = [row.partition("#")[0].strip() for row in respelled(text, ESCAPES).splitlines()]
    rows = [row for row in rows if row and not UNFINISHED.fullmatch(row)]
    if len(rows) > MOST_LINES or any(len(row) > LONGEST for row in rows):
        limit = f"{MOST_LINES} lines of {LONGEST} characters"
        raise Invalid("too large", f"This step is too long to check. The limit is {limit}.")
    for row in rows:
        plain = _plain(row)
        if lines and _carries_on(lines[-1].plain, plain):
            lines[-1] = Typed(f"{lines[-1].text} {row}", f"{lines[-1].plain} {plain}")
        elif plain:
            lines.append(Typed(row, plain))
    return lines


def _plain(row: str) -> str:
    row = _squeezed(plainly(_squeezed(respelled(row, LAYOUT)).translate(CHARACTERS)))
    row = _without_generators(respelled(row, INDICES))
    row = respelled(respelled(row, SUMS), WORDS)
    return _squeezed(row).strip(" ;,\\")


def _squeezed(text: str) -> str:
    return " ".join(text.split())


def _without_generators(text: str) -> str:
    """sum(u_i for i in range(n)) as (sum_i (u_i))."""
    loop = rf"\bfor\s+([a-z])\s+in\s+range\s*{GROUP}"

    def rewritten(found: re.Match[str]) -> str:
        inside = _without_generators(found[1][1:-1])
        if indices := "".join(re.findall(loop, inside)):
            return f" (sum_{indices} ({re.sub(loop, '', inside)}))"
        return f"sum({inside})"

    return re.sub(rf"\bsum({GROUP})", rewritten, text)


def _carries_on(above: str, line: str) -> bool:
    is_open = above.count("(") > above.count(")") or above[-1] in "+-*/@=<>"
    is_more_terms = line[:1] in ("+", "-") and not RELATION.search(line)
    return is_open or is_more_terms


def statements(line: str) -> list[list[str]]:
    """Each as its sides, with the relations between them. The first side may be empty."""
    chains: list[list[str]] = []
    for clause in _cut(line, re.compile("(;)"))[::2]:
        parts = [part for part in _cut(clause, re.compile("(,)"))[::2] if part]
        if any(map(SAYS_NOTHING.fullmatch, parts)):
            chains.append([NOTHING])
            parts = [part for part in parts if RELATION.search(part)]
        chains += _sharing([_cut(part, RELATION) for part in parts])
    return chains


def _sharing(chains: list[list[str]]) -> list[list[str]]:
    """In "a, b >= 0" and "0 <= a, b <= C", the names in the list share its relations."""
    if len(chains) < 2:
        return chains
    first, *middle, last = chains
    listed = [first[-1], *(chain[0] for chain in middle), last[0]]
    is_list = all(len(chain) == 1 for chain in middle) and first[:-1] in ([], ["0", "<="])
    if is_list and all(re.fullmatch(r"[A-Za-z][\w/() ]*", name) for name in listed):
        return [[*first[:-1], name, *last[1:]] for name in listed]
    return chains


def _cut(text: str, separator: re.Pattern[str]) -> list[str]:
    """As `separator.split`, but only outside brackets."""
    first, *rest = separator.split(text)
    pieces = [first]
    for found, after in zip(rest[::2], rest[1::2], strict=True):
        if pieces[-1].count("(") > pieces[-1].count(")"):
            pieces[-1] += found + after
        else:
            pieces += [found, after]
    return [piece.strip() for piece in pieces]
