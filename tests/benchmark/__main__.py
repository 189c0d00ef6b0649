"""python -m tests.benchmark [SECTION[:LAB,…] ...]. docs/performance.md names the sections."""

import os
import sys

os.environ["OPENBLAS_NUM_THREADS"] = "1"
# otter is spared that slow import too.
sys.path.insert(0, os.path.join(os.path.dirname(os.path.dirname(__file__)), "absent"))
os.environ["PYTHONPATH"] = sys.path[0]

from tests.benchmark.commands import commands
from tests.benchmark.kernel import kernel
from tests.benchmark.marking import marking
from tests.benchmark.rates import rates
from tests.benchmark.similarity import copies, similarity
from tests.benchmark.sizes import late, scale, variants
from tests.benchmark.solver import solver

ALL = rates, commands, kernel, solver, scale, late, variants, marking, copies, similarity
SECTIONS = {section.__name__: section for section in ALL}

for chosen in sys.argv[1:] or ["rates", "commands", "kernel"]:
    section, *labs = chosen.replace(":", ",").split(",")
    SECTIONS[section](*labs)
    print(flush=True)
