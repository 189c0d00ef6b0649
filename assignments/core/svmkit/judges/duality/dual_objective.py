from typing import Any

from svmkit.authoring import Frozen, Wrong, close, number


def judge(got: Any, case: Frozen) -> None:
    try:
        close(got, case.want)
    except Wrong as wrong:
        if number(got) <= case.primal:
            raise
        raise Wrong(
            f"{wrong} It breaks weak duality too: with C = {case.C:g} this alpha is feasible, "
            f"and some classifier has a primal value of {case.primal:.7g}.",
            form=wrong.form,
        ) from None
