"""The audit's mutants of every built-in exercise, with the patience to finish the solvers too.

    python -m tests.benchmark.mutants [SEED] [EXERCISE…]

It exits with 1 if a wrong mutant gets full marks, or if only a hidden case catches one.
"""

import sys
import time
from contextlib import chdir

from autograder.release import mutants
from autograder.release.freeze import freeze
from autograder.release.lab import built_in_labs, load_lab

OTHER_SEEDS = 8
mutants.MOST_STEPS *= 10
mutants.STEPS_IN_ALL *= 15


def gaps(lab, name, seed):
    start = time.process_time()
    lab.exercises[name].mistakes.clear()
    with chdir(lab.folder):
        found = mutants.audit_mutants(lab, freeze(lab, name, seed).question, seed, OTHER_SEEDS)
    print(f"{name}: {found.count} mutants in {time.process_time() - start:.0f} s")
    for answer in found.unfinished:
        print(f"  Unfinished: {answer}")
    for heading, listed in (("Full marks", found.missed), ("Hidden only", found.hidden_only)):
        for mutant in listed:
            print(f"  {heading}: {mutant}")
    sys.stdout.flush()
    return len(found.missed) + len(found.hidden_only)


def main(seed="0", *names):
    count = 0
    for lab in (load_lab(name).dealt(int(seed)) for name in built_in_labs()):
        for name, exercise in lab.exercises.items():
            if hasattr(exercise, "rights") and (not names or name in names):
                count += gaps(lab, name, int(seed))
    print(f"{count} gaps")
    return int(count > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
