"""What some text seems to define, whether or not it is valid Python."""

import re

DEFINITION = re.compile(
    r"^(?:[ \t]*(?:async[ \t]+)?(?:def|class)[ \t]+(\w+)|(\w+)[ \t]*(?::[^=\n]{0,80})?=(?!=))",
    re.MULTILINE,
)


def defined_in(text: str) -> set[str]:
    """Functions and classes at any depth, and variables at the left edge."""
    return {function or variable for function, variable in DEFINITION.findall(text)}
