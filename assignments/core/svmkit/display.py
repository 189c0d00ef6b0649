"""What `grader` shows in the notebook."""

from base64 import b64encode
from dataclasses import dataclass, field
from html import escape
from textwrap import indent
from typing import Any

from .receipts import Receipt


@dataclass(frozen=True, repr=False, kw_only=True)
class Check:
    """What a check found. `inputs` holds the arguments of the first failing case."""

    passed_all: bool
    headline: str
    details: str = ""
    inputs: dict[str, Any] = field(default_factory=dict)
    receipts: tuple[Receipt, ...] = ()
    picture: bytes = b""  # a PNG of the case that breaks a law

    def __repr__(self) -> str:
        return f"{self.headline}\n{indent(self.details, '  ')}".rstrip()

    def _repr_html_(self) -> str:
        colour = "#0072b2" if self.passed_all else "#d55e00"
        tokens = " ".join(receipt.token for receipt in self.receipts)
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" data-receipts="{tokens}" '
            f'style="border-left: 4px solid {colour}; padding: 4px 12px">'
            f"<b>{escape(self.headline)}</b>"
            f'<pre style="white-space: pre-wrap; word-break: normal; margin: 4px 0 0">'
            f"{escape(self.details)}</pre>{self._image()}</div>"
        )

    def _image(self) -> str:
        if not self.picture:
            return ""
        source = f"data:image/png;base64,{b64encode(self.picture).decode()}"
        text = "The points of the case that breaks the law"
        return f'<img src="{source}" alt="{text}" style="margin-top: 8px">'


@dataclass(frozen=True, repr=False)
class Prompt:
    """A student's own version of a question, as Markdown."""

    text: str
    receipt: Receipt | None = None

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return f"{self.text}\n\n<!-- {self.receipt.token} -->" if self.receipt else self.text
