"""A release as it is stored, inside autograder.zip. See docs/formats.md."""

import hashlib
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from .errors import UserError
from .kit.frozen import Exercise
from .kit.plain import decode, encode
from .settings import Settings

FORMAT = 1


@dataclass
class Written:
    name: str
    points: float
    prompt: str
    model: str  # the master notebook's answer, for whoever marks


@dataclass
class Release:
    lab: str
    title: str
    seed: int
    settings: Settings
    exercises: list[Exercise]
    written: list[Written]
    cells: list[str]  # the code cells of the student edition
    kit: dict[str, bytes]  # the files beside the student's notebook
    digest: str = ""

    @property
    def points(self) -> dict[str, float]:
        questions: list[Exercise | Written] = [*self.exercises, *self.written]
        return {question.name: question.points for question in questions}

    @property
    def possible(self) -> float:
        return round(sum(self.points.values()), 6)

    def files(self) -> dict[str, bytes]:
        fields = {
            "format": FORMAT,
            "lab": self.lab,
            "title": self.title,
            "seed": self.seed,
            "settings": msgspec.to_builtins(self.settings),
            "exercises": [exercise_fields(exercise) for exercise in self.exercises],
            "written": [vars(written) for written in self.written],
            "cells": self.cells,
        }
        kit = {f"kit/{name}": data for name, data in self.kit.items()}
        return {"release.json": encode(fields)} | kit


def exercise_fields(exercise: Exercise) -> dict[str, Any]:
    cases, mistakes = map(vars, exercise.cases), map(vars, exercise.mistakes)
    return vars(exercise) | {"cases": list(cases), "mistakes": list(mistakes)}


def open_release(path: Path) -> Release:
    """From a release folder, its autograder.zip, or that zip unpacked."""
    if (path / "release.json").is_file():
        found = [path / "release.json", *(path / "kit").rglob("*")]
        return _from_files(
            {p.relative_to(path).as_posix(): p.read_bytes() for p in found if p.is_file()}
        )
    archive = path / "autograder.zip" if path.is_dir() else path
    if not archive.is_file():
        raise UserError(f"{path} is not a release: `svmlab release` leaves autograder.zip in one.")
    try:
        with zipfile.ZipFile(archive) as zipped:
            names = [n for n in zipped.namelist() if n == "release.json" or n.startswith("kit/")]
            return _from_files({name: zipped.read(name) for name in names})
    except (zipfile.BadZipFile, KeyError, ValueError) as error:
        raise UserError(f"{archive} is damaged, or is not an svmlab release ({error}).") from None


def _from_files(files: dict[str, bytes]) -> Release:
    data = files.pop("release.json")
    fields = decode(data)
    if fields["format"] > FORMAT:
        raise UserError(f"This release has format {fields['format']}. Upgrade svmlab to open it.")
    return Release(
        fields["lab"],
        fields["title"],
        fields["seed"],
        msgspec.convert(fields["settings"], Settings),
        [Exercise.from_fields(exercise) for exercise in fields["exercises"]],
        [Written(**written) for written in fields["written"]],
        fields["cells"],
        {name.removeprefix("kit/"): content for name, content in files.items()},
        hashlib.sha256(data).hexdigest(),
    )
