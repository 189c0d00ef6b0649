"""Make the kit that a release carries importable, so that its judges never run against ours.

This is the instructor's code, and is trusted. Each kit gets a package name of its own.
"""

import re
import sys
from collections.abc import Mapping
from importlib.abc import MetaPathFinder, SourceLoader
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_loader
from typing import Any

from ..model.result import files_digest

KIT = re.compile(rb"\bsvmkit\b")


class CarriedKit(MetaPathFinder, SourceLoader):  # type: ignore[misc]  # typeshed's bases clash
    def __init__(self, package: str, modules: Mapping[str, bytes]) -> None:
        self.package = package
        self.sources = {package + path.removeprefix("svmkit"): s for path, s in modules.items()}

    def find_spec(self, fullname: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if fullname.partition(".")[0] != self.package:
            return None
        return spec_from_loader(fullname, self) if self.get_filename(fullname) else None

    def get_filename(self, fullname: str) -> str:
        stem = fullname.replace(".", "/")
        return next((p for p in (f"{stem}.py", f"{stem}/__init__.py") if p in self.sources), "")

    def get_data(self, path: str) -> bytes:
        return KIT.sub(self.package.encode(), self.sources[path])


def mount(files: Mapping[str, bytes]) -> str:
    """The name under which the `svmkit/` among these files can now be imported."""
    modules = {
        n: data for n, data in files.items() if n.startswith("svmkit/") and n.endswith(".py")
    }
    package = f"svmkit_{files_digest(modules)[:12]}"
    if not any(isinstance(f, CarriedKit) and f.package == package for f in sys.meta_path):
        sys.meta_path.insert(0, CarriedKit(package, modules))
    return package
