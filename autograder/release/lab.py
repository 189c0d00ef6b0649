"""Load a lab from its folder: the master notebook, and one file for each exercise."""

import importlib
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from textwrap import indent
from types import ModuleType
from typing import Any

from ..declarations import Exercise, Family
from ..errors import UserError, unknown
from ..settings import Settings

PACKAGE = Path(__file__).parents[1]
# A wheel has the labs inside the package, and a checkout has them beside it.
BUILT_IN = next(filter(Path.is_dir, (PACKAGE / "solutions", PACKAGE.parent / "solutions")))
SLOT = re.compile(r"(?P<margin>^ +)?\{\{(?P<name>\w+)\}\}", re.MULTILINE)


@dataclass(frozen=True)
class Version:
    """What one member of a lab's family makes of the lab."""

    member: str = ""
    exercises: dict[str, Exercise] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)

    def filled(self, source: str) -> str:
        """With each text in place of its slot. One that is indented has all its lines indented."""

        def text(slot: re.Match[str]) -> str:
            if slot["name"] not in self.texts:  # LaTeX, or the numbers of a by-hand question
                return slot[0]
            margin = slot["margin"] or ""
            return indent(self.texts[slot["name"]], margin)

        return SLOT.sub(text, source)


@dataclass(frozen=True)
class Lab:
    """An author's folder. If it has a family, `exercises` includes those of `version`."""

    name: str
    folder: Path
    exercises: dict[str, Exercise]
    versions: dict[str, Version] = field(default_factory=dict)  # by member
    version: Version = field(default_factory=Version)

    def as_member(self, member: str) -> "Lab":
        version = self.versions[member]
        return replace(self, exercises=self.exercises | version.exercises, version=version)

    def dealt(self, seed: int, variant: int = 0) -> "Lab":
        """As one variant of a release sees it. The seed shuffles the members, which take turns."""
        if not self.versions:
            return self
        order = sorted(self.versions, key=lambda m: sha256(f"{seed} {m}".encode()).digest())
        return self.as_member(order[variant % len(order)])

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


def slot_for(name: str) -> str:
    return "{{" + name + "}}"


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
    families: set[Family[Any]] = set()
    for path in sorted((folder / "exercises").glob("[!_.]*.py")):
        with _loading(str(path), folder):
            module = importlib.import_module(f"{package}.exercises.{path.stem}")
        families.update(v for v in vars(module).values() if isinstance(v, Family))
        for exercise in (v for v in vars(module).values() if isinstance(v, Exercise)):
            if exercises.setdefault(exercise.name, exercise) is not exercise:
                raise UserError(f"{path} declares {exercise.name} a second time.")
    lab = Lab(folder.name, folder, exercises)
    if len(families) > 1:
        raise UserError(f"{lab.name} has {len(families)} families, and a lab can have only one.")
    return _with_family(lab, families.pop()) if families else lab


def _with_family(lab: Lab, family: Family[Any]) -> Lab:
    """As its first member, until a seed deals one."""
    versions = [_version(lab, family, member) for member in family.members]
    first = versions[0]
    for version in versions:
        if _worth(version) != _worth(first):
            raise UserError(
                f"Every member of {lab.name}'s family needs the same exercises and points, but "
                f"{first.member} has {_worth(first)} and {version.member} has {_worth(version)}."
            )
    return replace(lab, versions={v.member: v for v in versions}).as_member(first.member)


def _version(lab: Lab, family: Family[Any], name: str) -> Version:
    member = family.members[name]
    with _loading(f"The member {name} of {lab.name}'s family", lab.folder):
        exercises = [declare(member) for declare in family.exercises]
        texts = {slot: write(member) for slot, write in family.texts.items()}
    for declare, exercise in zip(family.exercises, exercises, strict=True):
        if not isinstance(exercise, Exercise):
            raise UserError(f"{declare.__name__} must return its exercise, and for {name} did not.")
    for slot, text in texts.items():
        if not isinstance(text, str):
            raise UserError(f"{slot} must return its text, and for {name} did not.")
    names = [*lab.exercises, *(exercise.name for exercise in exercises), *texts]
    if twice := next((each for each in names if names.count(each) > 1), None):
        raise UserError(f"{lab.name} has two exercises or texts named {twice}.")
    return Version(name, {exercise.name: exercise for exercise in exercises}, texts)


def _worth(version: Version) -> dict[str, float]:
    return {name: round(sum(e.parts.values()), 6) for name, e in version.exercises.items()}


@contextmanager
def _loading(what: str, folder: Path) -> Iterator[None]:
    try:
        with chdir(folder):
            yield
    except Exception as error:
        raise UserError(f"{what} does not load.\n{authors_error(error, folder)}") from None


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
