"""What an author may declare a symbol to be."""

from collections.abc import Collection
from enum import StrEnum


class Kind(StrEnum):
    NUMBER = "number"
    POSITIVE = "positive"
    NOT_NEGATIVE = "not negative"
    WHOLE = "whole"  # 0, 1, 2, ...
    LABEL = "label"  # +1 or -1
    VECTOR = "vector"


def kind_of(symbol: str, declared: str, among: Collection[Kind] = tuple(Kind)) -> Kind:
    if declared not in among:
        kinds = ", ".join(repr(kind.value) for kind in among)
        raise ValueError(f"the symbol {symbol} is declared {declared!r}, but the kinds are {kinds}")
    return Kind(declared)
