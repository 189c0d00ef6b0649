"""Which code is a library's and which the student's, and the lab's rule on libraries."""

import sys
import sysconfig
from collections.abc import Collection, Iterable, Mapping
from importlib.machinery import PathFinder
from typing import Any

STANDARD = {*sys.stdlib_module_names, "__main__"}
COMES_WITH = {
    "pylab": "matplotlib", "mpl_toolkits": "matplotlib", "joblib": "sklearn",
    "clarabel": "cvxpy", "osqp": "cvxpy", "scs": "cvxpy",
}  # fmt: skip
WITH_JUPYTER = ("IPython", "ipywidgets")
NOT_IN_GRADING = {"multiprocessing", "socket", "subprocess", "urllib"}
DISTRIBUTIONS = {"sklearn": "scikit-learn"}
STANDARD_FOLDER = sysconfig.get_path("stdlib")
OUR_PACKAGE = __name__.partition(".")[0]


class BarredLibraryError(ModuleNotFoundError):
    def __init__(self, module: str) -> None:
        super().__init__(f"{module} is not one of the libraries permitted in this lab")


def distribution(library: str) -> str:
    """The name by which pip knows it."""
    return DISTRIBUTIONS.get(library, library)


def picture_modules(kit_files: Iterable[str]) -> list[str]:
    return [name.removesuffix(".py") for name in kit_files if name.endswith("pictures.py")]


def given_modules(kit_files: Iterable[str]) -> list[str]:
    """What a notebook may import besides the permitted libraries."""
    return ["svmkit", *WITH_JUPYTER, *picture_modules(kit_files)]


def is_among(module: str, libraries: Collection[str]) -> bool:
    top = module.partition(".")[0]
    return top in libraries or COMES_WITH.get(top) in libraries


def is_permitted(module: str, libraries: Collection[str]) -> bool:
    """A listed library, the standard one, or the student's own module anywhere on the path."""
    top = module.partition(".")[0]
    if top in STANDARD or is_among(top, libraries):
        return True
    own = [folder for folder in sys.path if not str(folder).endswith("-packages")]
    return top.isidentifier() and PathFinder.find_spec(top, own) is not None


def is_own(module: Mapping[str, Any]) -> bool:
    """Whether these are the globals of the notebook, or of one of the student's modules."""
    name, file = str(module.get("__name__")), module.get("__file__")
    if name == "__main__":
        return True
    if name.partition(".")[0] in (OUR_PACKAGE, "svmkit") or name.endswith("pictures"):
        return False
    return (
        isinstance(file, str) and "-packages" not in file and not file.startswith(STANDARD_FOLDER)
    )


def library_of(value: Any, name: str) -> str:
    """The library that `value` was imported from under this very name, or ""."""
    home = getattr(value, "__module__", None)
    module = sys.modules.get(home) if isinstance(home, str) else None
    if module is None or vars(module).get(name) is not value or is_own(vars(module)):
        return ""
    return module.__name__.partition(".")[0]
