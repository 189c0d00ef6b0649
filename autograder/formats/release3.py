"""Release format 3. Every stored field is named here, so that the live classes can change."""

from typing import Any

import msgspec

from ..kit.plain import encode
from ..kit.questions import (
    Autograded,
    Frozen,
    FunctionQuestion,
    Judge,
    Law,
    Mistake,
    SecretValue,
    ValueQuestion,
)
from ..model.release import Release, RubricItem, Written
from ..settings import Settings
from .carried import mount

Fields = dict[str, Any]
CASE = ("part", "public", "calls", "names", "want", "facts", "note", "law")
LAW = ("name", "statement", "part")
MISTAKE = ("name", "hint", "forms", "by_pattern")
WRITTEN = ("name", "points", "prompt", "model")


def read(
    fields: Fields, *, kit: dict[str, bytes], judges: dict[str, bytes], digest: str
) -> Release:
    package = mount(kit | judges)
    return Release(
        name=fields["name"],
        title=fields["title"],
        seed=fields["seed"],
        settings=msgspec.convert(fields["settings"], Settings),
        exercises=tuple(_exercise(exercise, package) for exercise in fields["exercises"]),
        written=tuple(map(_written, fields["written"])),
        variants={
            id_: tuple(_exercise(exercise, package) for exercise in exercises)
            for id_, exercises in fields["variants"].items()
        },
        versions={
            name: tuple(_exercise(version, package) for version in versions)
            for name, versions in fields["versions"].items()
        },
        dropped=tuple(fields["dropped"]),
        cells=tuple(fields["cells"]),
        prose=tuple(fields["prose"]),
        kit=kit,
        judges=judges,
        digest=digest,
    )


def write(release: Release) -> bytes:
    return encode(
        {
            "format": 3,
            "name": release.name,
            "title": release.title,
            "seed": release.seed,
            "settings": msgspec.to_builtins(release.settings),
            "exercises": [exercise_fields(exercise) for exercise in release.exercises],
            "written": [_written_fields(question) for question in release.written],
            "variants": {
                id_: [exercise_fields(exercise) for exercise in exercises]
                for id_, exercises in release.variants.items()
            },
            "versions": {
                name: [exercise_fields(version) for version in versions]
                for name, versions in release.versions.items()
            },
            "dropped": release.dropped,
            "cells": release.cells,
            "prose": release.prose,
        }
    )


def exercise_fields(exercise: Autograded) -> Fields:
    common = {
        "name": exercise.name,
        "member": exercise.member,
        "parts": dict(exercise.parts),
        "cases": [_picked(vars(case), CASE) for case in exercise.cases],
        "judge": [exercise.judge.module, exercise.judge.function],
        "mistakes": [_picked(vars(mistake), MISTAKE) for mistake in exercise.mistakes],
        "laws": [_law_fields(law) for law in exercise.laws],
        "seconds": exercise.seconds,
    }
    match exercise:
        case FunctionQuestion():
            return common | {"kind": "function", "forbids": exercise.forbids}
        case SecretValue():
            return common | {
                "kind": "secret",
                "form": [exercise.form.module, exercise.form.function],
            }
    return common | {"kind": "value"}


def _exercise(fields: Fields, package: str) -> Autograded:
    common: Fields = {
        "name": fields["name"],
        "member": fields["member"],
        "parts": fields["parts"],
        "cases": [Frozen(**_picked(case, CASE)) for case in fields["cases"]],
        "judge": Judge(package, *fields["judge"]),
        "mistakes": [Mistake(**_picked(mistake, MISTAKE)) for mistake in fields["mistakes"]],
        "laws": [_law(law, package) for law in fields["laws"]],
        "seconds": fields["seconds"],
    }
    match fields["kind"]:
        case "function":
            return FunctionQuestion(**common, forbids=fields["forbids"])
        case "secret":
            return SecretValue(**common, form=Judge(package, *fields["form"]))
        case "value":
            return ValueQuestion(**common)
    raise ValueError(f"{fields['name']} is of an unknown kind")


def _law_fields(law: Law) -> Fields:
    return _picked(vars(law), LAW) | {"judge": [law.judge.module, law.judge.function]}


def _law(fields: Fields, package: str) -> Law:
    return Law(**_picked(fields, LAW), judge=Judge(package, *fields["judge"]))


def _written_fields(question: Written) -> Fields:
    rubric = [[item.text, item.points] for item in question.rubric]
    return _picked(vars(question), WRITTEN) | {"rubric": rubric}


def _written(fields: Fields) -> Written:
    rubric = tuple(RubricItem(text, points) for text, points in fields["rubric"])
    return Written(**_picked(fields, WRITTEN), rubric=rubric)


def _picked(fields: Fields, names: tuple[str, ...]) -> Fields:
    return {name: fields[name] for name in names}
