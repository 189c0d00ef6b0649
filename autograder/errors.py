"""The one error that commands print without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(Exception):
    """Something the user can put right. The message says what and how."""


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    known = list(known)
    nearest = get_close_matches(name, known, n=1, cutoff=0.4)
    others = f"Known ones include {', '.join(known[:20])}." if known else ""
    return f"Unknown {kind} {name!r}. " + (f"Did you mean {nearest[0]!r}?" if nearest else others)
