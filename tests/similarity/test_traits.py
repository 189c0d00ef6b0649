import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.reports.similarity.traits import Kind, in_code, in_detail, in_prose

CODE = """\
def slack(X, y, w, b):
    scores = X @ w + b  # one for each point
    zeros = np.zeros(len(y))
    return np.maximum(zeros, 1 - y * scores)"""


def traits(source, kind=Kind.CODE):
    return {t for passage in in_code(source) if passage.kind is kind for t in passage.traits}


@pytest.mark.parametrize(
    "old, new",
    [
        ("scores", "f"),
        ("X", "points"),
        ("X @ w", "np.dot(X, w)"),
        ("X @ w", "X.dot(w)"),
        ("1 - y", "1.0-y"),
        ("np.", "numpy."),
        ("zeros, 1", "zeros,\n        1"),
        ("  # one for each point\n   ", ";"),
        ("b):", 'b):\n    """Not ( code."""'),
    ],
)
def test_a_change_of_names_or_layout_leaves_the_code_the_same(old, new):
    assert old in CODE and traits(CODE.replace(old, new)) == traits(CODE)


def test_the_order_of_statements_is_ignored_but_what_they_compute_is_not():
    head, first, second, last = CODE.split("\n")
    assert traits("\n".join([head, second, first, last])) == traits(CODE)
    assert traits(CODE.replace("+ b", "- b")) != traits(CODE)
    assert traits(CODE.replace("1 - y", "1 - w")) != traits(CODE)


def test_comments_and_names_are_traits_of_their_own():
    assert traits(CODE, Kind.COMMENT) == traits("# One for  each point!", Kind.COMMENT)
    assert not traits("a = '# no comment'", Kind.COMMENT)
    assert traits(CODE, Kind.NAME) == traits("slack, scores, zeros", Kind.NAME)


def test_each_step_of_a_proof_counts_alone():
    one, other = (f'steps = """\nexp(a + b)  [given]\n{last}\n"""' for last in ("a * b", "c - d"))
    assert traits('"exp(a + b) [given]"') <= traits(one) & traits(other) < traits(one)


def test_text_without_spaces_has_runs_of_words():
    (one,), (other,) = in_prose("对偶问题只有两百个变量"), in_prose("因为对偶问题很小")
    assert set(one.traits) & set(other.traits)


PIECES = ["'", '"', '"""', "#", "(", "]", "\n", "\\", " ", "def f(x):", "1e999", ".", "٣", "²", "ß"]


@given(st.lists(st.sampled_from([*PIECES, "name", "\ud800", "![](picture:0123456789abcdef)"])))
def test_any_text_can_be_read_and_pointed_at(pieces):
    source = "".join(pieces)
    for passage in [*in_code(source), *in_prose(source)]:
        for part in in_detail(passage, source):
            assert 0 <= part.start < part.end <= len(source)
