import pytest

from autograder.kit.runs.fast import FastRun
from autograder.kit.runs.seeding import fixed_entropy
from autograder.notebook.program import Program


@pytest.mark.parametrize(
    "source",
    [
        "import numpy as np\ndef f(): return np.random.normal()",
        "from numpy.random import default_rng as make\ndef f(): return make().normal()",
        "from random import gauss\ndef f(): return gauss()",
        "import statistics\ndef f(): return statistics.NormalDist().samples(1)[0]",
    ],
)
def test_random_numbers_depend_on_the_case_and_not_on_what_ran_before(source):
    def drawn(label):
        run.start(label)
        return run.outcome("f", [[]]).value

    with fixed_entropy():
        run = FastRun(Program([(1, source)]), ["f"], libraries=["numpy"])
        run.load({})
        first, second, again = map(drawn, ["f 1", "f 2", "f 1"])
    assert first == again != second
