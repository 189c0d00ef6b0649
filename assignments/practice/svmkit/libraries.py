"""The lab's rule on libraries, which grading enforces and the student's check warns of."""

import dis
import sys
from collections.abc import Collection
from importlib.machinery import PathFinder
from types import CodeType, ModuleType
from typing import Any

STANDARD = {*sys.stdlib_module_names, "__main__"}
COMES_WITH = {
    "pylab": "matplotlib", "mpl_toolkits": "matplotlib", "joblib": "sklearn",
    "clarabel": "cvxpy", "osqp": "cvxpy", "scs": "cvxpy",
}  # fmt: skip


def is_among(module: str, libraries: Collection[str]) -> bool:
    top = module.partition(".")[0]
    return top in libraries or COMES_WITH.get(top) in libraries


def is_permitted(module: str, libraries: Collection[str]) -> bool:
    """A listed library, the standard one, or the student's own module anywhere on the path."""
    top = module.partition(".")[0]
    if top in STANDARD or is_among(top, libraries):
        return True
    own = [folder for folder in sys.path if not folder.endswith("-packages")]
    return top.isidentifier() and PathFinder.find_spec(top, own) is not None


def used_by(name: str, namespace: dict[str, Any]) -> set[str]:
    """The top-level modules that an answer and its helpers import or take a name from."""
    modules, seen = set(), {name}
    waiting: list[Any] = [namespace.get(name)]
    for item in waiting:
        if isinstance(item, CodeType):
            waiting += [constant for constant in item.co_consts if isinstance(constant, CodeType)]
            for op in dis.get_instructions(item):
                if op.opname == "IMPORT_NAME":
                    modules.add(op.argval)
                elif op.opname == "LOAD_GLOBAL" and op.argval not in seen:
                    seen.add(op.argval)
                    waiting.append(namespace.get(op.argval))
        elif getattr(item, "__globals__", None) is namespace:
            waiting.append(item.__code__)
        else:
            modules.add(item.__name__ if isinstance(item, ModuleType) else _home(item))
    tops = {module.partition(".")[0] for module in modules if module}
    return {top for top in tops if PathFinder.find_spec(top)}  # compiled code invents other names


def _home(item: Any) -> str:
    """A decorated function keeps its own module's name, so its class speaks first."""
    homes = (type(item).__module__, getattr(item, "__module__", None))
    return next((h for h in homes if isinstance(h, str) and h not in STANDARD), "")
