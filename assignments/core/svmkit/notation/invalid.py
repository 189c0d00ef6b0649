"""The refusal of something that a student typed."""


class Invalid(Exception):
    """Why it is not accepted. `kind` sorts the reasons, so that an exercise can add hints."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


def too_large() -> Invalid:
    return Invalid("too large", "It is too large to check. Use smaller numbers and formulas.")
