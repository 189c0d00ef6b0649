"""`hypothesis.strategies`, imported only once a strategy is asked for."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    if name.startswith("_"):  # as the import system and `inspect` ask
        raise AttributeError(name)
    return getattr(import_module("hypothesis.strategies"), name)
