from autograder.grading.ordering import LAST, slow_first
from autograder.model.result import Submission
from autograder.settings import Limits
from tests.support import zip_of

FILES = {
    "plain": {"a.ipynb": b"x = 1"},
    "damaged": {"a.zip": b"PK"},
    "library": {"a.ipynb": b"import cvxpy"},
    "zipped loop": {"a.zip": zip_of({"a.ipynb": "while gap > 0: pass"})},
}


def test_the_slow_start_first_and_only_the_last_are_read_early():
    read = []

    def load(name):
        read.append(name)
        return Submission(name, FILES[name])

    tasks = ["plain"] * 2 * LAST + list(FILES)
    ordered = slow_first(tasks, load, Limits(), 2)
    assert ordered[len(FILES) :][:2] == ["zipped loop", "library"]
    assert sorted(ordered) == sorted(tasks)
    assert len(read) == 2 * LAST
