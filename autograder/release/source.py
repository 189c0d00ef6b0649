"""A function's source with everything that it needs, so that it runs away from its file."""

import ast
import inspect
import sys
import textwrap
from collections.abc import Callable
from types import ModuleType
from typing import Any

from ..errors import UserError
from ..sandbox.names import names_in

KIT = "autograder.kit"


def standalone(function: Callable[..., Any], name: str) -> str:
    """Source that defines `function` as `name`. The kit is imported relatively."""
    if function.__module__.startswith(KIT):
        return _import(name, function)
    pieces: dict[str, str] = {}
    _collect(function, name, pieces)
    if "svm_reference" in (text := "\n".join(pieces.values())):
        raise UserError(
            f"{function.__name__} uses svm_reference, which students do not have. "
            "Compute what it needs in the case's facts."
        )
    return text


def definition(function: Callable[..., Any]) -> ast.FunctionDef:
    """Without decorators or annotations."""
    node = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    if not isinstance(node, ast.FunctionDef):
        raise UserError(f"{function.__name__} must be written with def.")
    node.decorator_list = []
    for child in ast.walk(node):
        if isinstance(child, ast.FunctionDef):
            child.returns = None
        elif isinstance(child, ast.arg):
            child.annotation = None
    return node


def _collect(function: Callable[..., Any], name: str, pieces: dict[str, str]) -> None:
    node = definition(function)
    own_name, node.name = node.name, name
    pieces[name] = ""
    scope = function.__globals__ | dict(inspect.getclosurevars(function).nonlocals)
    for used in sorted(names_in(node, "").uses & scope.keys()):
        value = scope[used]
        if used in pieces:
            continue
        if value is function:
            pieces[used] = f"def {own_name}(*args):\n    return {name}(*args)"
        elif inspect.isfunction(value) and _is_authors(value):
            _collect(value, used, pieces)
        else:
            pieces[used] = _import(used, value)
    del pieces[name]  # to put it after what it needs
    pieces[name] = ast.unparse(node)


def _is_authors(function: Callable[..., Any]) -> bool:
    return function.__module__.startswith(("svmlab_lab_", "autograder.authoring"))


def _import(name: str, value: Any) -> str:
    if isinstance(value, ModuleType):
        if not value.__name__.startswith(KIT):
            return f"import {value.__name__} as {name}".removesuffix(f" as {value.__name__}")
        module, _, item = value.__name__.rpartition(".")
    elif callable(value) and hasattr(value, "__name__"):
        module, item = getattr(value, "__module__", None) or "numpy", value.__name__
        while getattr(sys.modules.get(parent := module.rpartition(".")[0]), item, None) is value:
            module = parent  # the public name, which outlasts a private module
    else:
        try:
            ast.literal_eval(repr(value))
        except (ValueError, SyntaxError):
            raise UserError(f"{name} must be a plain constant, a function or a module.") from None
        return f"{name} = {value!r}"
    if module.startswith(KIT):
        module = module.removeprefix(KIT) or "."
    return f"from {module} import {item}" + (f" as {name}" if name != item else "")
