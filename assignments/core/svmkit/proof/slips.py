"""Slips in how a step is typed, told apart from gaps in its reasoning."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches

from ..notation.invalid import Invalid
from .reading import FORM, LONGEST
from .rules import RULES


def unknown_rule(step: tuple[str, ...]) -> Invalid:
    name, formula, rule, *needs = step
    problem = f"{rule!r:.40} is not a rule."
    for known in RULES:
        if known in (name.lower(), formula.lower()):
            return Invalid("form", f"{problem} {known!r} should be the third item of {FORM}.")
        if formula.lower().endswith(known):
            return Invalid("form", f"{problem} Is a comma missing before {known!r}?")
        if rule.startswith(known) and len(rule) > len(known) + 1:
            return Invalid("form", f"{problem} Did you mean {known!r}, with a comma after it?")
    if guess := _guess(rule, RULES):
        return Invalid("form", problem + guess)
    rules = f"A step is {FORM}; the rules are {', '.join(RULES)}."
    return Invalid("form" if needs else "unproved", f"{problem} {rules}")


def require_cited(
    rule: str, needs: Sequence[str], proved: Collection[str], names: Collection[str]
) -> None:
    """The steps that the rule builds on must be `proved`. `names` are those of all the steps."""
    cited = needs[: RULES[rule].cites]
    for name in cited:
        if name in proved:
            continue
        problem = f"It uses {name!r:.40}, but no valid earlier step has that name."
        if name in names:
            raise Invalid("unproved", problem)
        if any(other in proved for other in needs[len(cited) :]):
            raise Invalid("form", f"After {rule!r} should come {RULES[rule].needs}, in that order.")
        raise Invalid("form", problem + (_guess(name, proved) or " Cite a step by its first item."))


def _guess(word: str, known: Collection[str]) -> str:
    matches = get_close_matches(word[:LONGEST], known, n=1, cutoff=0.7)
    return f" Did you mean {matches[0]!r:.40}?" if matches else ""
