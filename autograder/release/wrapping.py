"""Let formulas break across lines on a narrow screen, which MathML by itself does not."""

from bs4 import BeautifulSoup, Tag

BREAKS_BEFORE = set("=≤≥<>≈←+−")
OPENING, CLOSING = set("([{"), set(")]}")
GAPS = {"1em", "2em"}  # \quad and \qquad
MOST_UNBROKEN = 16  # symbols in a formula within a sentence


def breakable(html: str) -> str:
    """Each long formula becomes clauses, and each clause a run of short formulas.

    The style sheet keeps a clause together for as long as it fits on a line.
    """
    page = BeautifulSoup(html, "html.parser")
    for formula in page.find_all("math"):
        is_displayed = formula.get("display") == "block"
        if not is_displayed and len(formula.get_text()) <= MOST_UNBROKEN:
            continue
        whole = page.new_tag("span", attrs={"class": "displayed" if is_displayed else "formula"})
        for terms in _clauses(formula):
            clause = page.new_tag("span", attrs={"class": "clause"})
            for symbols in terms:
                term = page.new_tag("math", attrs={"displaystyle": str(is_displayed).lower()})
                term.extend(symbols)
                clause.extend([term, page.new_tag("wbr")])
            whole.append(clause)
        formula.replace_with(whole)
    return str(page)


def _clauses(formula: Tag) -> list[list[list[Tag]]]:
    """Cut at wide spaces, and then before each sign that stands between two terms."""
    clauses: list[list[list[Tag]]] = [[[]]]
    depth, after_sign = 0, True
    for symbol in formula.find_all(recursive=False):
        text = symbol.get_text() if symbol.name == "mo" else ""
        depth += (text in OPENING) - (text in CLOSING)
        if not depth and symbol.name == "mspace" and symbol.get("width") in GAPS:
            clauses.append([[]])
            after_sign = True
            continue
        if not depth and text in BREAKS_BEFORE and not after_sign:
            symbol["form"] = "infix"  # or, at the start of a formula, it would lose its spacing
            clauses[-1].append([])
        clauses[-1][-1].append(symbol)
        after_sign = text in BREAKS_BEFORE or (after_sign and symbol.name == "mspace")
    return clauses
