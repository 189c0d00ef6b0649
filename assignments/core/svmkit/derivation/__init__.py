"""Check a derivation line by line, on numbers. See docs/derivations.md.

An answer is a list of strings, one for each step. Checking one takes bounded time and memory
whatever it holds, and its text is never run.
"""

from functools import lru_cache
from typing import Any

from ..notation.invalid import Invalid
from ..notation.latex import escaped
from ..questions import Frozen
from .checker import Checked, check_step
from .keys import Key
from .problems import Problem
from .writing import as_markdown

__all__ = ["check", "typeset"]

_problem, _key = lru_cache(maxsize=64)(Problem.of), lru_cache(maxsize=256)(Key.of)


def check(answer: Any, case: Frozen) -> tuple[Checked, ...]:
    """The verdict on each step up to this case's. Raises Invalid if the answer has no steps."""
    texts = _texts(answer, len(_problem(case.derivation).steps))
    return _checked(case.derivation, tuple(case.keys), texts[: len(case.keys)])


def typeset(answer: Any, case: Frozen, steps: slice = slice(None)) -> str:
    """Those steps, with the verdict on each line, as Markdown."""
    try:
        return "\n\n".join(map(as_markdown, check(answer, case)[steps]))
    except Invalid as invalid:
        return escaped(str(invalid))


@lru_cache(maxsize=512)
def _checked(problem: str, keys: tuple[str, ...], texts: tuple[str, ...]) -> tuple[Checked, ...]:
    """Each part needs the steps before it, so those are remembered."""
    if not keys:
        return ()
    earlier = _checked(problem, keys[:-1], texts[:-1])
    step = _problem(problem).steps[len(earlier)]
    return (*earlier, check_step(step, _key(keys[-1]), texts[-1], earlier))


def _texts(answer: Any, count: int) -> tuple[str, ...]:
    """A step may also be a list of its lines. Those that are missing are blank."""
    if answer is None or answer is ... or (count == 1 and _is_text(answer)):
        answer = [answer]
    if (
        not isinstance(answer, list | tuple)
        or len(answer) > count
        or not all(map(_is_text, answer))
    ):
        strings = "a string" if count == 1 else f"a list of {count} strings, one for each step"
        raise Invalid("form", f"The derivation should be {strings}.")
    texts = ["\n".join(step) if isinstance(step, list | tuple) else step for step in answer]
    texts = [text if isinstance(text, str) else "" for text in texts]
    return (*texts, *[""] * (count - len(texts)))


def _is_text(step: Any) -> bool:
    if isinstance(step, list | tuple):
        return all(isinstance(line, str) for line in step)
    return step is None or step is ... or isinstance(step, str)
