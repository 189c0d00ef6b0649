"""In a worker: a stand-in for each borrowed answer, which asks the judge for the model's value."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..kit.libraries import library_of
from ..kit.plain import plain
from .protocol import Lent, ModelCall


class StandIns:
    """They call the student's own functions until `ask` is set, so the notebook loads as it did."""

    def __init__(self, namespace: dict[str, Any], borrowed: Mapping[str, int]) -> None:
        self.namespace, self.borrowed = namespace, borrowed
        self.ask: Callable[[ModelCall], Lent] | None = None
        self._made: dict[str, Any] = {}

    def put_in(self) -> None:
        """Between statements, so that an alias or a default argument holds the stand-in too."""
        for name in self.borrowed:
            own = self.namespace.get(name)
            if callable(own) and own is not self._made.get(name) and not library_of(own, name):
                self.namespace[name] = self._made[name] = self._stand_in(name, own)

    def _stand_in(self, name: str, own: Callable[..., Any]) -> Callable[..., Any]:
        def stand_in(*args: Any, **kwargs: Any) -> Any:
            if not self.ask:
                return own(*args, **kwargs)
            bound = inspect.signature(own).bind(*args, **kwargs)
            if bound.kwargs:
                bound.apply_defaults()
            # The student's version may take more arguments than the exercise has.
            lent = self.ask(ModelCall(name, plain(bound.args[: self.borrowed[name]])))
            if lent.value is None:
                raise ValueError(f"{name} does not take these arguments")
            return _as_numpy_returns_it(lent.value)

        return stand_in


def _as_numpy_returns_it(value: Any) -> Any:
    """Plain data has lost its tuples and NumPy's scalars."""
    if isinstance(value, list):
        return tuple(map(_as_numpy_returns_it, value))
    if isinstance(value, dict):
        return {key: _as_numpy_returns_it(item) for key, item in value.items()}
    return np.float64(value) if isinstance(value, float) else value
