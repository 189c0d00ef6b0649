"""What the cells of the solved notebook showed, for the worked solutions."""

import msgspec

OUTPUTS = "outputs.json"  # an Outputs, which the run writes in the folder above its notebook


class Picture(msgspec.Struct, frozen=True, tag=True):
    png: str  # in base 64
    title: str = ""


class Printed(msgspec.Struct, frozen=True, tag=True):
    text: str

    @property
    def columns(self) -> int:
        return max(map(len, self.text.split("\n")))


class Typeset(msgspec.Struct, frozen=True, tag=True):
    markdown: str


class Html(msgspec.Struct, frozen=True, tag=True):
    html: str


Output = Picture | Printed | Typeset | Html
Outputs = dict[int, list[Output]]  # by the number of the cell
