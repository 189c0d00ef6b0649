"""The judges of a multiple-choice question."""

from dataclasses import replace
from typing import Any

from .compare import Wrong, show
from .questions import Autograded, Frozen


def offering(question: Autograded, letters: list[str]) -> Autograded:
    """With the letters that the student sees. The author's own list could hint at the answer."""
    form, case = question.cases
    are_all = set(form.letters) <= set(letters)  # or the options are written in some other way
    return replace(
        question, cases=[replace(form, facts={"letters": letters if are_all else []}), case]
    )


def a_letter(got: Any, case: Frozen) -> None:
    letter, offered = _letter(got), case.letters
    if offered and letter not in offered:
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
