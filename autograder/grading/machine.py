"""A sandbox on this machine, proven safe and fair before a student's mark rests on it."""

import importlib.util
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..errors import UserError
from ..intake.archives import MB
from ..runner import canary
from ..runner.client import Sandbox
from ..runner.options import Mode, Options, best_mode
from ..runner.watch import SandboxFault
from ..settings import Settings

HOW_TO_PROCEED = (
    "Grade on Linux 5.13+ with Landlock, in WSL2, or in a container (docs/container.md). "
    "For notebooks that you trust completely, pass --unconfined. `svmlab doctor` says more."
)


def require_libraries(libraries: Iterable[str]) -> None:
    if missing := [name for name in libraries if not importlib.util.find_spec(name)]:
        raise UserError(
            f"The lab permits {', '.join(missing)}, which this machine lacks. Install it, or "
            "students who used it would lose marks."
        )


def start_sandbox(
    settings: Settings, cells: Iterable[str], kit: Mapping[str, bytes], *, unconfined: bool
) -> Sandbox:
    mode: Mode = "none" if unconfined else best_mode()
    if mode == "none" and not unconfined:
        raise UserError(f"This machine cannot confine student code. {HOW_TO_PROCEED}")
    limits = settings.limits
    options = Options(
        mode=mode,
        libraries=settings.libraries,
        released=list(cells),
        memory=int(limits.memory_mb * MB),
        scratch=int(limits.scratch_mb * MB),
        reply=int(limits.reply_mb * MB),
    )
    return Sandbox(options, kit)


def prove(sandbox: Sandbox, private: Iterable[Path]) -> None:
    """Raise UserError if a worker could do harm, or cannot do linear algebra."""
    try:
        if sandbox.options.mode != "none":
            found = canary.abilities(sandbox, [*private, Path(__file__)])
            if breaches := canary.breaches(found):
                raise SandboxFault(f"a test worker {', '.join(breaches)}")
        canary.prove_library(sandbox, "numpy")
    except SandboxFault as fault:
        raise UserError(f"Confinement failed here: {fault}. {HOW_TO_PROCEED}") from None
