"""What a notebook's set-up cell says of where the notebook came from."""

import re
from dataclasses import dataclass

SETUP = re.compile(r"""Grader\(\s*["']([\w-]+)["'](?:,\s*release=["'](\w+)["'])?""")


@dataclass(frozen=True)
class Setup:
    lab: str
    release: str  # empty in a notebook of release format 1


def setups_in(code: str) -> list[Setup]:
    return [Setup(lab, release) for lab, release in SETUP.findall(code)]
