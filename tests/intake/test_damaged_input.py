"""Whatever the bytes, a reader gives a value or a clear refusal, in bounded memory."""

import json
import tracemalloc
from contextlib import contextmanager, suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.intake.archives import Refused, unpacked
from autograder.intake.choosing import find_notebook
from autograder.intake.notebooks import Notebook
from autograder.kit.plain import NotPlainError, decode_untrusted, encode, plain
from autograder.markdown import to_html
from autograder.notebook.program import Program, quoted
from autograder.runner.protocol import as_reply, from_worker
from autograder.settings import Limits
from tests.support import zip_of

MB = 1 << 20
CODE = "import os\n@os.wrap\ndef f(x):\n    '''a\nb'''\n    return (x +\n1)\n%time f(2)"
NOTEBOOK = json.dumps(
    {"cells": [{"cell_type": "code", "source": ["def f(): pass"]}], "nbformat": 4}
)
REPLY = encode([{"value": [np.eye(2), np.ones(3, bool), 1.5, None, "x"]}])
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["<f8", "AAAA", "code"]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(
            st.sampled_from(["$array", "cells", "cell_type", "source", "worksheets"]), inner
        )
    ),
)


@st.composite
def damaged(draw, data):
    data = bytearray(data)
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        data[at : at + draw(st.sampled_from([0, 1, 1, 4, 999]))] = draw(st.binary(max_size=4))
    return bytes(data)


@contextmanager
def within(most):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < most
    finally:
        tracemalloc.stop()


def intake(name, data):
    try:
        return find_notebook(
            unpacked({name: data}, Limits(notebook_mb=10, unzipped_mb=20)), "lab", ["f"], []
        )
    except Refused as refused:
        return str(refused)


@settings(max_examples=300)
@given(damaged(REPLY) | values.map(encode))
def test_the_wire_decoder(data):
    with within(MB), suppress(NotPlainError):
        value = decode_untrusted(data)
        assert encode(decode_untrusted(encode(value))) == encode(value)


@settings(max_examples=300)
@given(damaged(as_reply([np.eye(2), np.ones(3, bool), np.ones((0, 2)), "x\0"])))
def test_a_workers_message(data):
    with within(MB), suppress(NotPlainError):
        value = from_worker(data, list)
        assert as_reply(from_worker(as_reply(value), list)) == as_reply(value)


def test_half_a_character_becomes_a_question_mark():
    assert decode_untrusted(encode(["a\ud800", "\udc00😀", r"\ud800"])) == ["a?", "?😀", r"\ud800"]


def test_no_two_arrays_share_a_messages_bytes():
    text, _, numbers = as_reply([np.ones(1000)] * 2).partition(b"\0")
    with pytest.raises(NotPlainError):
        from_worker(text + b"\0" + numbers[:8000], list)


@pytest.mark.parametrize(
    "data",
    [
        b"[" * 100_000,
        b"[" + b"[]," * 3_000_000 + b"0]",
        b"9" * 100_000,
        b'{"$array": ["<f8", [0, 999999, 999999], ""]}',
        b'{"$array": ["|O", [1], "AAAAAAAAAAA="]}',
    ],
    ids=range(5),
)
def test_the_wire_decoder_refuses_the_enormous(data):
    with within(5 * MB), pytest.raises(NotPlainError):
        decode_untrusted(data)


@settings(max_examples=300)
@given(damaged(NOTEBOOK.encode()) | values.map(encode))
def test_notebooks(data):
    with within(MB):
        found = intake("a.ipynb", data)
    assert isinstance(found, Notebook) or found.startswith("a.ipynb ")


@settings(max_examples=400)
@given(damaged(zip_of({"x/a.ipynb": NOTEBOOK, "b.zip": zip_of({"c.py": "1"})})))
def test_zips(data):
    with within(25 * MB):
        found = intake("a.zip", data)
    assert found.code == [(1, "def f(): pass")] if isinstance(found, Notebook) else len(found) > 10


def test_zips_inside_zips_share_one_limit():
    inner = zip_of({"a.ipynb": bytes(9 * MB)})
    bomb = zip_of({f"{i}.zip": inner for i in range(50)})
    with within(50 * MB):
        assert "limit" in intake("a.zip", bomb)


@settings(max_examples=300)
@given(damaged(CODE.encode()))
def test_a_damaged_cell_never_costs_the_next_one(data):
    program = Program(
        [(1, data.decode(errors="replace").replace("\r", "\n")), (2, "def g(): return 1")]
    )
    assert all(quoted(cell, lines).startswith("Cell 1") for cell, lines in program.broken)
    assert program.needed(["g"])[-1] == len(program.statements) - 1


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        r"$\text{<script>alert(1)</script>}$",
        "![](javascript:1)",
        r"$\href{javascript:alert(1)}{x}$",
        r"$$\text{</math><img src=x onerror=1>}$$",
        r"$\frac{<script>$",
    ],
)
def test_a_written_answer_stays_text(text):
    assert not any(tag in to_html(text) for tag in ("<script", "<img", "href=", "<a "))


def test_the_usual_containers_are_all_plain():
    import cvxopt
    import pandas as pd
    from scipy import sparse

    column = [[1.0], [2.0]]
    for value in (
        cvxopt.matrix([1.0, 2]),
        pd.Series([1.0, 2]),
        sparse.csr_array(column),
        np.array(column, complex),
        np.array(column, object),
        (x for x in (1, 2)),
    ):
        assert np.ravel(decode_untrusted(encode(plain(value)))).tolist() == [1, 2]
