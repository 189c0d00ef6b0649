"""What a command needs of the operating system. Check it before importing the runner."""

import os

from ..errors import UserError


def require_fork() -> None:
    if not hasattr(os, "fork"):
        raise UserError("Grading needs Linux. Use WSL2, or the container of docs/container.md.")
