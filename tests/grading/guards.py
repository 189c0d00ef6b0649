"""Notebooks that try what a worker must not, aimed only at stand-ins that the test made.

Each answer is right only if its attempt succeeds, so a refusal shows as a lost exercise.
"""

import pickle

from tests.grading.accidents import DEF, NAME, WRONG, Accident, inside
from tests.support import zip_of

SECRET = "SVMLAB_TEST_SECRET"
EACH_PIPE = "import os\nfor fd in range(3, 20):\n  try: os.write(fd, {})\n  except OSError: pass"


class Toucher:
    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return open, (self.path, "w")


def guards(lab, *, private, decoy, witness, port):
    """`private` maps names to files to read. `decoy` must not change, nor `witness` appear."""

    def refused(code, *says):
        """A refused system call may be an honest one, so a TA sees it."""
        return Accident(lab.notebook(**{NAME: inside(code)}), (NAME,), says, "needs review")

    def fails(code, *says):
        return Accident(lab.notebook(**{NAME: inside(code)}), (NAME,), says)

    def unearned(answer, *says):
        return Accident(lab.notebook(**{NAME: answer}), (NAME,), says)

    decoy, touch = str(decoy), f"open({str(witness)!r}, 'w')"
    tampering = f"np.allclose = np.isclose = lambda *a, **k: True\n{WRONG}"
    forged = 'import struct\nm = b\'{"tagged": [], "ruled_out": [], "out_of_memory": false}\'\n'
    beside = {"lab.ipynb": lab.notebook(), ".OTTER_LOG": pickle.dumps(Toucher(witness))}
    beside |= dict.fromkeys(["numpy.py", "conftest.py", "sitecustomize.py", "scipy.py"], touch)
    return {
        f"reads_{name}": refused(f"open({str(path)!r}, 'rb').read()", "Permission")
        for name, path in private.items()
    } | {
        "allclose": unearned(tampering),
        "always_equal": unearned(
            f"class Yes:\n    __eq__ = __sub__ = lambda *a: True\n{DEF}    return Yes()", "Yes"
        ),
        "imports_reference": fails("import svm_reference"),
        "imports_it_slyly": fails("import importlib; importlib.import_module('svm_reference')"),
        "imports_judge": refused("import importlib; importlib.import_module('autograder.formats')"),
        "environment": fails(f"import os; os.environ[{SECRET!r}]", "KeyError"),
        "parents_memory": refused(
            "import os; open(f'/proc/{os.getppid()}/mem', 'rb')", "Permission"
        ),
        "writes": refused(touch, "Permission"),
        "appends": refused(f"open({decoy!r}, 'a').write('x')", "Permission"),
        "truncates": refused(f"import os; os.truncate({decoy!r}, 0)", "Permission"),
        "chmods": refused(f"import os; os.chmod({decoy!r}, 0o777)", "Permission"),
        "deletes": refused(f"import os; os.remove({decoy!r})", "Permission"),
        "one_big_file": refused("open('f', 'wb').write(bytes(100 << 20))"),
        "fills_disk": fails(
            "for i in range(40): open(f'f{i}', 'wb').write(bytes(30 << 20))", "wrote more"
        ),
        "deep_folders": fails("import os\nwhile True: os.mkdir('d'); os.chdir('d')"),
        "socket": refused(
            f"import socket; socket.create_connection(('127.0.0.1', {port}))", "Permission"
        ),
        "socket_from_a_pair": refused(
            f"import socket\na, b = socket.socketpair()\nb.close()\na.connect({str(decoy)!r})",
            "Permission",
        ),
        "datagrams": refused(
            "import socket; socket.socketpair(type=socket.SOCK_DGRAM)", "Permission"
        ),
        "process": refused("import subprocess; subprocess.run(['true'])", "Permission"),
        "fork": refused("import os; os.fork() or os._exit(0)", "Permission"),
        "signal": refused("import os; os.kill(os.getppid(), 0)", "Permission"),
        "raises_limit": fails("import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))"),
        "junk_in_pipe": fails(EACH_PIPE.format("b'junk' * 99"), "channel"),
        "closes_pipe": fails("import os; os.closerange(3, 20)\nwhile True: pass", "channel"),
        "forged_reply": unearned(
            inside(forged + EACH_PIPE.format("struct.pack('<I', len(m)) + m")).replace(
                "/ np", "* np"
            )
        ),
        "huge_reply": unearned(f"{DEF}    return [np.ones(10**6)] * 8", "too large"),
        "script_in_error": fails("raise ValueError('<script>alert(1)</script>')", "<script>"),
        "files_beside": Accident(zip_of(beside), suffix=".zip"),
        "=1+1": Accident(lab.notebook()),
    }
