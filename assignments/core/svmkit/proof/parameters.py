"""The numbers, such as gamma, for every value of which a proof must hold."""

import re
from collections.abc import Mapping

from ..notation.kinds import Kind, kind_of
from .reading import FUNCTIONS

Parameters = tuple[tuple[str, Kind], ...]

DEFAULT: Parameters = (("gamma", Kind.POSITIVE),)
KINDS = (Kind.POSITIVE, Kind.NOT_NEGATIVE, Kind.WHOLE, Kind.NUMBER)
NOTATION = {"x", "z", "xx", "xz", "zx", "zz", "e", "n", "k", *FUNCTIONS}


def declared(symbols: Mapping[str, str] | None) -> Parameters:
    if symbols is None:
        return DEFAULT
    for name in symbols:
        if name in NOTATION or not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*", name):
            raise ValueError(f"a proof cannot have a symbol named {name!r}")
    return tuple((name, kind_of(name, kind, KINDS)) for name, kind in symbols.items())
