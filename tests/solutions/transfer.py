"""What one release's answers to `derivations` earn on another.

    python -m tests.solutions.transfer [SEEDS]

tries the model answers of each of SEEDS (60) releases on every other. A pair that was dealt the
same SVM counts too.
"""

import sys
from functools import cache
from itertools import permutations

import nbformat
import numpy as np

from autograder.release.freeze import freeze
from autograder.release.lab import load_lab
from autograder.release.trials import try_answer


@cache
def derivations():
    return load_lab("derivations")


@cache
def model_answers(member):
    """As the solved notebook of that member defines them."""
    lab, namespace = derivations().as_member(member), {"np": np}
    for cell in nbformat.read(lab.master, 4).cells:
        if cell.cell_type == "code" and "SOLUTION" in cell.source:
            exec(lab.version.filled(cell.source), namespace)
    return {name: namespace[name] for name in lab.exercises}


@cache
def questions(seed):
    lab = derivations().dealt(seed)
    return [freeze(lab, name, seed).question for name in lab.exercises]


@cache
def earned(member, seed):
    answers = model_answers(member)
    return {q.name: try_answer(q, answers[q.name]).mark().score for q in questions(seed)}


def main(count):
    members = [derivations().dealt(seed).version.member for seed in range(count)]
    scores = [earned(members[old], new) for old, new in permutations(range(count), 2)]
    for question in questions(0):
        mean = np.mean([score[question.name] for score in scores])
        print(f"{question.name:18} {mean:5.2f} of {question.points:g}")
    shares = np.array([sum(s.values()) for s in scores]) / sum(q.points for q in questions(0))
    print(f"{len(scores)} pairs, {len(set(members))} SVMs: {shares.mean():.1%} on average.")
    print(f"The median is {np.median(shares):.1%}, and {np.mean(shares > 0.5):.1%} earn over half.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 60)
