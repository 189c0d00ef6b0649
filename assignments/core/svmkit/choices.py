"""The judges of a multiple-choice question."""

from string import ascii_lowercase
from typing import Any

from .compare import Wrong, show
from .questions import Frozen


def a_letter(got: Any, case: Frozen) -> None:
    letter, offered = _letter(got), case.letters
    # An author who skipped a letter has not listed them all, and the list would hint at the answer.
    listed = len(offered) > 1 and ascii_lowercase.startswith("".join(offered))
    if listed and letter not in offered:
        raise Wrong(f"There is no option ({letter}). Choose from (a) to ({offered[-1]}).")


def the_letter(got: Any, case: Frozen) -> None:
    if _letter(got) != _letter(case.want):
        raise Wrong(f"({_letter(got)}) is not the answer.", form=_letter(got))


def _letter(got: Any) -> str:
    if isinstance(got, list) and len(got) == 1:
        got = got[0]
    letter = got.strip(" \n().").lower() if isinstance(got, str) else ""
    if len(letter) != 1 or not letter.isalpha():
        raise Wrong(f"The answer should be one letter in quotes, but it is {show(got)}.")
    return letter
