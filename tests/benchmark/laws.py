"""Try every right answer on fresh draws, shared among its exercise's laws.

    python -m tests.benchmark.laws [DRAWS] [EXERCISE…]

The right answers are each exercise's reference, its declared ones, the notebook's solution, and
those in tests/solutions. It exits with 1 on a false alarm. It also shows how many known mistakes
each law exposes.
"""

import secrets
import sys
import time
from dataclasses import replace
from importlib import import_module
from itertools import islice
from math import ceil

import nbformat
import numpy as np

from autograder.kit.laws.drawing import draws
from autograder.release.freeze import freeze
from autograder.release.lab import built_in_labs, load_lab
from autograder.release.trials import try_function

MISTAKE_DRAWS = 10


def model_solution(lab, name):
    for cell in nbformat.read(lab.master, 4).cells:
        if cell.cell_type == "code" and f"def {name}(" in cell.source:
            namespace = {"np": np}
            exec(lab.version.filled(cell.source), namespace)
            return namespace[name]
    raise LookupError(name)


def tested_answers(lab, name):
    module = "margins_answers" if lab.name == "margins" else lab.name
    return getattr(import_module(f"tests.solutions.test_{module}"), "RIGHT", {}).get(name, [])


def on_draws(question, law, count, seed):
    cases = list(islice(draws(question, law, seed), count))
    return replace(question, parts={law.part: 1}, cases=cases, mistakes=[])


def false_alarms(lab, name, count):
    declared, question = lab.exercises[name], freeze(lab, name, 0).question
    alarms = 0
    for law in question.laws:
        rights = [declared.reference, model_solution(lab, name), *declared.rights]
        rights += tested_answers(lab, name)
        seed, start = secrets.randbits(32), time.process_time()
        drawn = on_draws(question, law, ceil(count / len(question.laws)), seed)
        for number, right in enumerate(rights):
            trial = try_function(drawn, right)
            if failures := sum(map(bool, trial.verdicts.values())):
                print(f"FALSE ALARM on {failures} draws, right answer {number}, seed {seed}")
                print(trial.mark().feedback)
                alarms += failures
        few = replace(drawn, cases=drawn.cases[:MISTAKE_DRAWS])
        exposed = [
            any(try_function(few, mistake.function).verdicts.values())
            for mistake in declared.mistakes.values()
        ]
        print(
            f"{name}, {law.name}: {len(rights)} right answers on {len(drawn.cases)} draws; exposes "
            f"{sum(exposed)} of {len(exposed)} mistakes; {time.process_time() - start:.1f} s",
            flush=True,
        )
    return alarms


def main(count="1000", *names):
    alarms = 0
    for lab in (load_lab(name).dealt(0) for name in built_in_labs()):
        for name in lab.exercises:
            if (not names or name in names) and (lab.folder / "laws" / f"{name}.py").exists():
                alarms += false_alarms(lab, name, int(count))
    print(f"{alarms} false alarms")
    return int(alarms > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
