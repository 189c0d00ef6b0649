"""Let formulas break across lines on a narrow screen, which MathML by itself does not."""

import re

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag

SIGNS = set("=≤≥<>≈←+−")
GAPS = {"1em", "2em"}  # \quad and \qquad
MOST_UNBROKEN = 16  # characters in a formula within a sentence, or in a term within brackets
MOST_GROUPED = 22
PUNCTUATION = re.compile(r"[.,;:?!)]+")


def breakable(html: str) -> str:
    """Each long formula becomes clauses, and each clause a run of short formulas.

    The style sheet keeps a displayed clause together for as long as it fits on a line.
    """
    page = BeautifulSoup(html, "html.parser")
    for formula in page.find_all("math"):
        is_displayed = formula.get("display") == "block"
        after, term = formula.next_sibling, formula
        if is_displayed or len(formula.get_text()) > MOST_UNBROKEN:
            is_large = is_displayed or bool(formula.select(":scope > [displaystyle=true]"))
            _ungroup(formula)
            whole = page.new_tag("span")
            whole["class"] = "displayed" if is_displayed else "formula"
            for terms in _clauses(formula):
                clause = page.new_tag("span", attrs={"class": "clause"})
                for symbols in terms:
                    term = page.new_tag("math", attrs={"displaystyle": str(is_large).lower()})
                    term.extend(symbols)
                    clause.append(term)
                whole.append(clause)
            formula.replace_with(whole)
        # A browser would start a line with the full stop that follows a formula.
        if isinstance(after, NavigableString) and (stop := PUNCTUATION.match(after)):
            term.wrap(page.new_tag("span", attrs={"class": "unbroken"})).append(stop[0])
            after.replace_with(after[stop.end() :])
    return str(page)


def _ungroup(formula: Tag) -> None:
    """Open each group that is too long for a line, such as all that follows a \\displaystyle."""
    for group in formula.find_all("mrow"):
        is_plain = not group.has_attr("style") and not group.find("mtable", recursive=False)
        if is_plain and group.parent is formula and len(group.get_text()) > MOST_GROUPED:
            for sign in group.find_all("mo", recursive=False):
                sign["stretchy"] = "false"  # a bracket would otherwise fit only its own piece
            group.unwrap()


def _clauses(formula: Tag) -> list[list[list[Tag]]]:
    """Cut at wide spaces, and then before each sign that stands between two terms."""
    clauses: list[list[list[Tag]]] = [[[]]]
    depth, last = 0, ""  # the brackets that are open, and the last symbol that shows
    for symbol in formula.find_all(recursive=False):
        text, term = symbol.get_text(), clauses[-1][-1]
        if not depth and symbol.name == "mspace" and symbol.get("width") in GAPS:
            clauses.append([[]])
            last = ""
            continue
        is_long = sum(len(each.get_text()) for each in term) > MOST_UNBROKEN
        is_between = text in SIGNS and last not in {*SIGNS, *"([{,", ""}
        if is_between and (is_long or not depth):
            symbol["form"] = "infix"  # or, at the start of a formula, it would lose its spacing
            clauses[-1].append([])
        elif is_long and last == ",":
            clauses[-1].append([])
        clauses[-1][-1].append(symbol)
        depth += sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
        last = text or last
    return clauses
