from typing import Any

from svmkit.authoring import Frozen, Wrong, entries, truth


def its_own_key(got: Any, case: Frozen) -> None:
    said = truth(entries(got, case.part)[0], repr(case.part))
    if said != case.want[case.part]:
        raise Wrong(f"{case.part!r} is {said}, but it should be {not said}.", form=said)
