"""Find a person by whatever someone typed or a download holds, and never guess between two."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import Generic, TypeVar
from unicodedata import normalize

T = TypeVar("T", bound=Hashable)
MAIN_ID, ANY_ID, AS_NUMBER, NAME = range(4)  # how a text can fit a person, most exact first


class Directory(Generic[T]):
    def __init__(self) -> None:
        self._index: dict[tuple[int, str], dict[T, None]] = defaultdict(dict)

    def add(self, person: T, main_id: str, ids: Iterable[str] = (), name: str = "") -> None:
        self._index[MAIN_ID, main_id][person] = None
        for text in filter(None, (main_id, *ids)):
            for spelling in _id_spellings(text):
                self._index[spelling][person] = None
        for text in _name_spellings(name):
            self._index[NAME, text][person] = None

    def find(self, ids: Iterable[str] = (), name: str = "") -> list[T]:
        """Everyone who fits at the most exact level at which anyone does."""
        ids = list(filter(None, ids))
        return next((list(self._index[key]) for key in _keys(ids, name) if key in self._index), [])


def _keys(ids: list[str], name: str) -> Iterator[tuple[int, str]]:
    yield from ((MAIN_ID, text) for text in ids)
    yield from sorted((key for text in ids for key in _id_spellings(text)), key=lambda key: key[0])
    yield from ((NAME, text) for text in _name_spellings(name))


def _id_spellings(text: str) -> Iterator[tuple[int, str]]:
    text = normalize("NFC", text).strip().removeprefix("#").casefold()
    yield ANY_ID, text
    # As a spreadsheet rewrites a number: 48,213, or without its zeros, or 48213.0.
    if re.fullmatch(r"[1-9]\d{0,2}([.,\s]\d{3})+", text) and not text.endswith(".000"):
        yield AS_NUMBER, re.sub(r"\D", "", text)
    elif digits := re.fullmatch(r"0*(\d+)([.,]0+)?", text):
        yield AS_NUMBER, digits[1]


def _name_spellings(name: str) -> Iterator[str]:
    """Letters only, first name first and last name first, as in "Quill, Mara" and quillmara."""
    if not name:
        return
    plain = _unaccented(name)
    last, comma, first = plain.partition(",")
    if not comma:
        first, _, last = plain.strip().rpartition(" ")
    for text in (first + last, last + first):
        if letters := re.sub(r"[\W_]", "", text):
            yield letters


def names_clash(one: str, other: str) -> bool:
    """Whether two names have not one word in common."""
    a, b = (set(re.findall(r"\w\w+", _unaccented(name))) for name in (one, other))
    return bool(a and b and not a & b)


def _unaccented(name: str) -> str:
    return re.sub(r"[\u0300-\u036f]", "", normalize("NFKD", name).casefold())


def same_name(one: str, other: str) -> bool:
    return one == other or bool({*_name_spellings(one)} & {*_name_spellings(other)})
