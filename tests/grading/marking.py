"""Grade made-up notebooks with one warm autograder, without the results folder."""

from autograder.model.result import Graded, Submission
from tests.support import as_bytes

NAME = "signed_distance"
DEF = f"def {NAME}(X, w, b):\n"
RIGHT = f"{DEF}    return (X @ w + b) / np.sqrt(w @ w)"
WRONG = f"{DEF}    return X @ w + b"


def graded(autograder, notebook, files=None):
    files = {"lab.ipynb": notebook} | (files or {})
    result = autograder.grade(Submission("al", {n: as_bytes(data) for n, data in files.items()}))
    assert isinstance(result, Graded), result
    return result


def verdicts(result):
    """What did not simply pass: "lost", or the kind of doubt and any cause."""
    found = {}
    for name, answer in result.answers.items():
        if doubt := answer.doubt:
            found[name] = doubt.cause.name if hasattr(doubt, "cause") else type(doubt).__name__
        elif not answer.mark.passed:
            found[name] = "lost"
    return found


def stub(lab, name=NAME):
    return next(cell.source for cell in lab.blank.cells if cell.source.startswith(f"def {name}("))
