"""The manual's pages, as a Markdown reader sees them."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from markdown_it import MarkdownIt

from tests.support import ROOT


@dataclass(frozen=True)
class Block:
    """A fenced block. In "```toml file=fix.toml", the role is `file` and the path `fix.toml`."""

    language: str
    role: str
    path: str
    text: str

    def commands(self):
        """Each command of a `console` block, with the output shown below it."""
        return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", self.text, re.M)


@dataclass(frozen=True)
class Page:
    path: Path

    @cached_property
    def tokens(self):
        parsed = MarkdownIt().enable("table").parse(self.path.read_text("utf-8"))
        return [token for block in parsed for token in (block, *(block.children or ()))]

    def of_type(self, *types):
        return [token for token in self.tokens if token.type in types]

    def blocks(self):
        for fence in self.of_type("fence"):
            language, _, rest = fence.info.partition(" ")
            role, _, path = rest.partition("=")
            yield Block(language, role, path, fence.content)

    def first_block(self, language):
        return next(block.text for block in self.blocks() if block.language == language)

    def links(self):
        return [t.attrGet("href") or t.attrGet("src") for t in self.of_type("link_open", "image")]

    def code_spans(self):
        return [token.content for token in self.of_type("code_inline")]

    def anchors(self):
        """Those that GitHub gives to the headings."""
        starts = [n for n, token in enumerate(self.tokens) if token.type == "heading_open"]
        titles = [self.tokens[n + 1].content.lower() for n in starts]
        return {re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles}


README = Page(ROOT / "README.md")
CHANGELOG = Page(ROOT / "CHANGELOG.md")
DOCS = {path.stem: Page(path) for path in sorted((ROOT / "docs").glob("*.md"))}
