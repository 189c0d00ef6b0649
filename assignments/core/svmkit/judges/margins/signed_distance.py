from typing import Any

from svmkit.authoring import Frozen, close


def judge(got: Any, case: Frozen) -> None:
    if len(case.calls) == 1:
        close(got, case.want)
        return
    close(got[0], case.want[0])
    what = f"Multiplying w and b by {case.scale:g} does not move the plane. The result then"
    close(got[1], case.want[0], what)
