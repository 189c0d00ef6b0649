"""The judge of every derivation. Each step is a part, and its case holds the frozen samples."""

from typing import Any

from .compare import Wrong
from .notation.invalid import Invalid
from .questions import Frozen


def the_step_follows(got: Any, case: Frozen) -> None:
    from .derivation import check  # most labs never need it

    try:
        checked = check(got, case)[-1]
    except Invalid as invalid:
        raise Wrong(str(invalid), form=invalid.kind) from None
    if checked.fault:
        # Students are sent the forms of the known mistakes, so a form is never a line.
        form = [checked.fault.kind, *(checked.fingerprint or checked.fault.signature)]
        raise Wrong(checked.message, form=form)
