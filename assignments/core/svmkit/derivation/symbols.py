"""The names that a derivation may use."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from ..notation.kinds import Kind, kind_of

INDEXED = "__"  # once read, alpha_i is named alpha__i
GRADIENT = re.compile(r"d([A-Za-z]+)_d([A-Za-z]+)")  # once read, dL/dw is named dL_dw
BUILT_IN = {"n": 0, "delta": 2, "I": 2, "ones": 1}  # with the number of indices of each


@dataclass(frozen=True)
class Symbol:
    name: str
    kind: Kind
    indices: int  # 1 if each point has its own

    @property
    def shape(self) -> str:
        return "n" * self.indices + ("d" if self.kind is Kind.VECTOR else "")


def declared(kinds: Mapping[str, str]) -> dict[str, Symbol]:
    """From an author's {"w": "vector", "y_i": "label"}."""
    symbols = {}
    for typed, kind in kinds.items():
        if not re.fullmatch(r"[A-Za-z]+(_i|_ij)?", typed):
            raise ValueError(f"a symbol is made of letters, and may end in _i or _ij: {typed!r}")
        name, _, indices = typed.partition("_")
        if name in symbols:
            raise ValueError(f"the symbol {name} is declared twice")
        symbols[name] = Symbol(name, kind_of(typed, kind), len(indices))
    return symbols


def split(name: str) -> tuple[str, str]:
    """A name that has been read, as its symbol and its indices."""
    symbol, _, indices = name.partition(INDEXED)
    return symbol, indices


def as_typed(symbol: str, indices: int = 0) -> str:
    if gradient := GRADIENT.fullmatch(symbol):
        symbol = f"d{gradient[1]}/d{gradient[2]}"
    return f"{symbol}_{'ijk'[:indices]}" if indices else symbol
