"""Load a lab from its folder: the master notebook, and one file for each exercise."""

import importlib
import re
import sys
import traceback
from contextlib import chdir
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from types import ModuleType

from ..declarations import Exercise
from ..errors import UserError, unknown
from ..settings import Settings

PACKAGE = Path(__file__).parents[1]
# A wheel has the labs inside the package, and a checkout has them beside it.
BUILT_IN = next(filter(Path.is_dir, (PACKAGE / "solutions", PACKAGE.parent / "solutions")))


@dataclass(frozen=True)
class Lab:
    """An author's folder."""

    name: str
    folder: Path
    exercises: dict[str, Exercise]

    @property
    def master(self) -> Path:
        return self.folder / f"{self.name}.ipynb"

    @property
    def settings(self) -> Settings:
        """Until a release tailors them."""
        return Settings()

    @property
    def handouts(self) -> list[Path]:
        """The pictures and data that go beside the student's notebook."""
        data = (self.folder / "files").rglob("[!.]*")
        clutter = {"__pycache__", ".ipynb_checkpoints"}
        kept = [path for path in data if path.is_file() and clutter.isdisjoint(path.parts)]
        return sorted([*self.folder.glob("*pictures.py"), *kept])

    def files(self) -> dict[str, bytes]:
        """The handouts, by their path beside the notebook."""
        return {p.relative_to(self.folder).as_posix(): p.read_bytes() for p in self.handouts}


def built_in_labs() -> list[str]:
    return sorted(path.parent.name for path in BUILT_IN.glob("*/exercises"))


def is_lab(folder: Path) -> bool:
    return (folder / "exercises").is_dir()


def find_lab(name: str) -> Path:
    if is_lab(Path(name)):
        return Path(name).resolve()
    if name in built_in_labs():
        return BUILT_IN / name
    if Path(name).is_dir():
        raise UserError(f"{name} is not a lab: it has no exercises folder. Try `svmlab new`.")
    raise UserError(unknown("lab", name, built_in_labs()))


def load_lab(name: str) -> Lab:
    folder = find_lab(name)
    require_lab_name(folder.name)
    # A package of its own, so that exercise files can share helpers through relative imports.
    package = f"svmlab_lab_{sha256(bytes(folder)).hexdigest()[:12]}"
    for loaded in [module for module in sys.modules if module.startswith(package)]:
        del sys.modules[loaded]
    sys.modules[package] = ModuleType(package)
    sys.modules[package].__path__ = [str(folder)]
    importlib.invalidate_caches()
    exercises: dict[str, Exercise] = {}
    for path in sorted((folder / "exercises").glob("[!_.]*.py")):
        try:
            with chdir(folder):
                module = importlib.import_module(f"{package}.exercises.{path.stem}")
        except Exception as error:
            raise UserError(f"{path} does not load.\n{authors_error(error, folder)}") from None
        for exercise in (v for v in vars(module).values() if isinstance(v, Exercise)):
            if exercises.setdefault(exercise.name, exercise) is not exercise:
                raise UserError(f"{path} declares {exercise.name} a second time.")
    return Lab(folder.name, folder, exercises)


def require_lab_name(name: str, owner: str = "A lab") -> None:
    if not re.fullmatch(r"\w[\w-]*", name, re.ASCII):
        raise UserError(f"{owner}'s name takes only letters, digits, _ and -, unlike {name!r}.")


def authors_error(error: Exception, folder: Path) -> str:
    """A traceback with only the lab's own lines."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if str(folder) in frame.filename or "/judges/" in frame.filename
    ]
    return "".join(traceback.format_list(frames) + traceback.format_exception_only(error)).rstrip()
