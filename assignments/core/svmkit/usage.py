"""What an answer uses, found by following its live objects. The check and grading both ask here."""

import dis
import gc
import sys
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from importlib.machinery import PathFinder
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from svmkit.notebook.names import global_or_attribute_names

from .libraries import is_own

MOST_OBJECTS = 5000


@dataclass
class Usage:
    functions: list[FunctionType] = field(default_factory=list)  # the student's own
    borrowed: list[Any] = field(default_factory=list)  # libraries' modules, functions and classes
    words: set[str] = field(default_factory=set)  # the global and attribute names in the code
    own_names: set[str] = field(default_factory=set)

    def among(self, names: Collection[str]) -> list[str]:
        """Those of the names that it takes from a library, under whatever alias."""
        used = self.words - self.own_names
        for item in self.borrowed:
            used |= {*item.__name__.split("."), *_home(item).split(".")}
        return sorted(used.intersection(names))

    def modules(self) -> set[str]:
        """The top-level modules that it imports or takes a name from."""
        names = {_home(item) for item in self.borrowed}
        for code in (code for function in self.functions for code in _nested(function.__code__)):
            names |= {op.argval for op in dis.get_instructions(code) if op.opname == "IMPORT_NAME"}
        tops = {name.partition(".")[0] for name in names if name}
        return {top for top in tops if PathFinder.find_spec(top)}  # compiled code invents others


def usage_of(answer: Any) -> Usage:
    usage, waiting, seen = Usage(), [answer], {id(answer)}
    for item in waiting:
        for found in _inside(item, usage):
            if id(found) not in seen and len(waiting) < MOST_OBJECTS:
                seen.add(id(found))
                waiting.append(found)
    return usage


def _inside(item: Any, usage: Usage) -> list[Any]:
    """What else this object leads to. The student's things are opened, and a library's noted."""
    kind = type(item)
    if kind is FunctionType and is_own(item.__globals__):
        return _inside_function(item, usage)
    if issubclass(kind, type) and _is_own_class(item):
        usage.own_names.add(item.__name__)
        return [*vars(item).values(), *item.__bases__]
    if issubclass(kind, ModuleType) and is_own(vars(item)):
        return []  # the functions that name it have picked out what they use
    if issubclass(kind, FunctionType | ModuleType | type):
        usage.borrowed.append(item)
        return [vars(item).get("__wrapped__")]
    if kind is FrameType or (kind is dict and "__builtins__" in item):
        return []  # these lead to everything
    return [kind, *gc.get_referents(item)[:MOST_OBJECTS]]


def _inside_function(function: FunctionType, usage: Usage) -> list[Any]:
    dotted = set(global_or_attribute_names(function.__code__))
    words = {word for name in dotted for word in name.split(".")}
    usage.functions.append(function)
    usage.words |= words
    usage.own_names |= {code.co_name for code in _nested(function.__code__)}
    found = [function.__globals__[word] for word in words & function.__globals__.keys()]
    modules = [item for item in (*found, *map(sys.modules.get, dotted)) if type(item) is ModuleType]
    for module in modules:
        if is_own(vars(module)) or _is_plain_folder(module):
            named = [vars(module)[word] for word in words & vars(module).keys()]
            found += named
            modules += [item for item in named if type(item) is ModuleType and item not in modules]
    return [*found, function.__closure__, function.__defaults__, function.__kwdefaults__]


def _is_plain_folder(module: ModuleType) -> bool:
    return "__path__" in vars(module) and not vars(module).get("__file__")


def _is_own_class(kind: type) -> bool:
    module = sys.modules.get(kind.__module__)
    return module is not None and is_own(vars(module))


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _home(item: Any) -> str:
    return item.__name__ if isinstance(item, ModuleType) else str(item.__module__)
