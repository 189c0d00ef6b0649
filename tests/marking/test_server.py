"""Whom the server admits, and what it refuses."""

import http.client
import json
import sys
from urllib.parse import urlsplit

import pytest

from autograder.course.record import Record
from autograder.marking.address import listen
from tests.marking.classroom import WHY, points, serving
from tests.support import run


@pytest.fixture
def ask(out):
    with serving(out) as url:
        address = urlsplit(url)

        def request(path, body=None, token=address.query, **headers):
            headers = {"Origin": f"http://{address.netloc}"} | headers
            connection = http.client.HTTPConnection(address.netloc)
            connection.request(
                "GET" if body is None else "POST",
                f"{path}{'&' if '?' in path else '?'}{token}",
                body and json.dumps(body),
                {name: value for name, value in headers.items() if value},
            )
            response = connection.getresponse()
            response.data = response.read()
            connection.close()
            return response

        yield request


def change(ask, student, question=WHY, **mark):
    state = json.loads(ask(f"/api/state?student={student}").data)
    [task] = [task for task in state["queues"][-1]["tasks"] if task["question"] == question]
    fields = {"question": question, "answers": task["answers"], "seen": state["seen"]}
    return {"type": "mark", "source": "a", "mark": mark, **fields}


def test_it_listens_on_loopback_alone(out):
    with Record.open(out) as record:
        listener, address = listen(record, None)
        with listener:
            assert listener.getsockname()[0] == "127.0.0.1" and len(address.token) >= 32


def test_it_needs_the_token_its_own_host_and_its_own_origin(ask, out):
    body = change(ask, "di", adjustment=1)
    strangers = [
        {"token": ""},
        {"token": "token=%C3%A9"},
        {"Host": "example.org"},
        {"Origin": "http://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ]
    for stranger in strangers:
        for path in ("/", "/api/state", "/api/students", "/api/file?student=lou&file=lou.pdf"):
            assert ask(path, **stranger).status == 403
        assert ask("/api/change", body, **stranger).status == 403
    assert ask("/api/change", body, Origin="").status == 403
    assert points(out) == {}
    assert ask("/api/change", body).status == 200
    assert points(out) == {"di": 1}


def test_a_students_file_is_only_ever_a_download(ask):
    response = ask("/api/file?student=jo&file=jo.zip/drawing.svg")
    assert response.data.startswith(b"<svg")
    assert response.headers["Content-Type"] == "application/octet-stream"
    assert response.headers["Content-Disposition"].startswith("attachment")
    assert ask("/api/file?student=jo&file=../record.sqlite").status == 404


def test_a_bad_change_is_refused_with_its_cause(ask, out):
    bad = {
        "needs a reason": change(ask, "di", "functional_margins", adjustment=1),
        "adjustment": change(ask, "di", adjustment="one"),
        "no longer in this class": change(ask, "di", adjustment=1) | {"question": "other"},
    }
    for cause, body in bad.items():
        response = ask("/api/change", body)
        assert response.status == 400 and cause in json.loads(response.data)["error"]
    assert points(out) == points(out, "functional_margins") == {}


def test_marking_imports_nothing_that_runs_a_students_code_or_needs_linux():
    loaded = run(sys.executable, "-c", "import sys, autograder.commands.mark; print(*sys.modules)")
    unwanted = ("autograder.runner", "autograder.kit.runs", "pyseccomp", "py_landlock")
    assert "flask" in loaded.split()
    assert not [name for name in loaded.split() if name.startswith(unwanted)]
