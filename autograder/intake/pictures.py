"""Find the pictures of a written answer: pasted, inline, in the zip, or a cell's saved plot."""

import base64
import posixpath
import re
from collections.abc import Mapping
from functools import cache
from itertools import islice
from urllib.parse import unquote, unquote_to_bytes

from ..model.result import checksum
from ..model.written import picture_reference
from .notebooks import Cell

MOST_PICTURES = 20  # in one answer
MOST_REFERENCES = 200  # looked up in one answer
MOST_PRINTED = 2000  # characters of one output
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".bmp", ".heic", ".tif", ".tiff")
TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")

REFERENCE = re.compile(
    r"""
      !\[[^\[\]\n]*+\] \( (?P<target>(?:[^()]++|\([^()]*+\)){1,8}+) \)
    | !\[(?P<alt>[^\[\]\n]*+)\] \[ (?P<label>[^\[\]\n]*+) \]
    | <img\s (?P<attributes>[^<>]*+) >
    """,
    re.VERBOSE | re.IGNORECASE,
)
DEFINITION = re.compile(r"^\[(?P<label>[^\[\]\n]++)\]:[ ]*+(?P<target>.++)$", re.MULTILINE)
SOURCE = re.compile(r"""\bsrc\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S++))""", re.IGNORECASE)
TITLE = re.compile(r"""\s["'][^"']*+["']$""")


class Album:
    """Puts a short reference in the place of each picture, and keeps the picture by its digest."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.pictures: dict[str, bytes] = {}
        self._files = {
            name.casefold(): data for name, data in files.items() if name.lower().endswith(SUFFIXES)
        }
        self._references: dict[bytes, str] = {}
        self._lookups_left = MOST_REFERENCES

    def markdown(self, source: str, attachments: object) -> str:
        if not self._lookups_left or not re.search(r"!\[|<img|<IMG", source):
            return source
        definitions = islice(DEFINITION.finditer(source), MOST_REFERENCES)
        targets = {found["label"]: found["target"] for found in definitions}
        used = set()
        resolve = cache(lambda target: self._resolve(_bare(target), attachments))

        def replace(found: re.Match[str]) -> str:
            if found["attributes"] is not None:
                src = SOURCE.search(found["attributes"])
                target = src[src.lastindex or 0] if src else ""
            elif found["label"] is not None:
                label = found["label"] or found["alt"]
                used.add(label)
                target = targets.get(label, label)
            else:
                target = found["target"]
            return resolve(target)

        source, count = REFERENCE.subn(replace, source, count=self._lookups_left)
        self._lookups_left -= count
        if used:
            source = DEFINITION.sub(
                lambda found: "" if found["label"] in used else found[0], source, MOST_REFERENCES
            )
        return source

    def outputs(self, cell: Cell) -> list[str]:
        """What a code cell showed when the notebook was saved, as Markdown."""
        shown = []
        for output in cell.outputs[:MOST_REFERENCES] if isinstance(cell.outputs, list) else []:
            if not isinstance(output, dict):
                continue
            data = output["data"] if isinstance(output.get("data"), dict) else {}
            if picture := _from_bundle(data):
                shown.append(self._add(picture))
            elif typeset := _joined(data.get("text/markdown") or data.get("text/latex")):
                shown.append(typeset[:MOST_PRINTED])
            elif printed := _joined(output.get("text") or data.get("text/plain")).strip():
                shown.append(fenced(printed[:MOST_PRINTED]))
        return [text.encode(errors="replace").decode() for text in shown]  # half characters

    def named(self, text: str, question: str) -> list[str]:
        """Files that the text mentions, as in "see photo.jpg", or named after the question."""
        text = text.casefold()
        wanted = [
            data
            for name, data in self._files.items()
            if question.casefold() in name or posixpath.basename(name) in text
        ]
        return [self._add(data) for data in wanted[:MOST_PICTURES] if data not in self._references]

    def _resolve(self, target: str, attachments: object) -> str:
        if target.startswith("data:"):
            header, _, payload = target.partition(",")
            data = _decoded(payload) if header.endswith("base64") else _unquoted(payload)
            target = "pasted into the text"
        elif target.startswith("attachment:"):
            name = target.removeprefix("attachment:")
            bundles = attachments if isinstance(attachments, dict) else {}
            data = _from_bundle(bundles.get(name) or bundles.get(unquote(name)))
        else:
            data = self._file(target[:1000])
        if data:
            return self._add(data)
        return f"*[A picture that was not handed in: `{target[:200].replace('`', '')}`]*"

    def _file(self, target: str) -> bytes:
        """A path that was right on the student's own computer counts by its last part."""
        path = posixpath.normpath(unquote(target).replace("\\", "/")).casefold()
        if path in self._files:
            return self._files[path]
        last = posixpath.basename(path)
        alike = [data for name, data in self._files.items() if posixpath.basename(name) == last]
        return alike[0] if len(alike) == 1 else b""

    def _add(self, data: bytes) -> str:
        if data not in self._references:
            digest = checksum(data)
            if len(self.pictures) < MOST_PICTURES:
                self.pictures[digest] = data
            self._references[data] = picture_reference(digest)
        return self._references[data]


def fenced(code: str) -> str:
    return "~~~~~~\n" + code.replace("~~~~~~", "~~~ ~~~") + "\n~~~~~~"


def _bare(target: str) -> str:
    return TITLE.sub("", target.strip()).strip("<>")


def _from_bundle(bundle: object) -> bytes:
    """A notebook keeps a picture as text, by its media type."""
    if not isinstance(bundle, dict):
        return b""
    kind = next((kind for kind in (*TYPES, *bundle) if _is_picture(kind, bundle)), None)
    text = _joined(bundle.get(kind))
    return text.encode(errors="replace") if text.lstrip().startswith("<") else _decoded(text)


def _is_picture(kind: str, bundle: dict[str, object]) -> bool:
    return kind.startswith("image/") and kind in bundle


def _joined(lines: object) -> str:
    if isinstance(lines, list):
        return "".join(line for line in lines if isinstance(line, str))
    return lines if isinstance(lines, str) else ""


def _decoded(text: str) -> bytes:
    try:
        return base64.b64decode(text + "==")
    except ValueError:
        return b""


def _unquoted(text: str) -> bytes:
    return unquote_to_bytes(text[: 1 << 20].encode(errors="replace"))
