from typing import Any

from autograder.authoring import Frozen, Wrong, entries, truth


def its_own_keys(got: Any, case: Frozen) -> None:
    said = {key: truth(entries(got, key)[0], repr(key)) for key in case.keys}
    for key, verdict in said.items():
        if verdict != case.want[key]:
            raise Wrong(f"{key!r} is {verdict}, but it should be {not verdict}.", form=said)
