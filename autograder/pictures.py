"""A student's picture, made safe and small enough for a page."""

import base64
import io
import re
from collections.abc import Mapping
from xml.etree import ElementTree

from PIL import Image, ImageOps

FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
LONGEST_SIDE = 1800  # pixels, enough to read a photographed page
MOST_PIXELS = 25_000_000  # that are decoded; a larger JPEG is decoded at a smaller scale
MOST_PNG = 300_000  # bytes; above this it is a photograph, which JPEG keeps smaller
MOST_SVG = 4 << 20  # bytes, with each reused shape counted every time
SVG_PARTS = {
    "a", "circle", "clipPath", "defs", "ellipse", "g", "image", "line", "linearGradient", "marker",
    "path", "polygon", "polyline", "radialGradient", "rect", "stop", "svg", "text", "tspan", "use",
}  # fmt: skip
SVG_TARGET = re.compile(r"#|data:image/(png|jpeg);")
NOT_SHOWN = "<em>[A picture that cannot be shown here. It is among the submission's files.]</em>"


def picture_html(pictures: Mapping[str, bytes], digest: str) -> str:
    """An `img` that carries its picture. Only what we have drawn or written ourselves goes in."""
    data = pictures.get(digest, b"")
    try:
        kind, safe = _svg(data) if b"<svg" in data[:2000] else _raster(data)
    except Exception:  # each decoder has its own ways to refuse a file
        return NOT_SHOWN
    return image_tag(kind, safe)


def image_tag(kind: str, data: bytes, classes: str = "picture") -> str:
    source = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return f'<img class="{classes}" alt="The student’s picture" src="{source}">'


def _raster(data: bytes) -> tuple[str, bytes]:
    """Upright, on white, and without the camera's metadata, which may name its owner."""
    opened = Image.open(io.BytesIO(data), formats=FORMATS)
    is_photograph = opened.format in ("JPEG", "MPO") or len(data) > MOST_PNG
    opened.draft("RGB", (LONGEST_SIDE * 2 // 3,) * 2)
    if opened.width * opened.height > MOST_PIXELS:
        raise ValueError("too many pixels")
    opened.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    upright = ImageOps.exif_transpose(opened).convert("RGBA")
    flat = Image.new("RGB", upright.size, "white")
    flat.paste(upright, mask=upright)
    kind, buffer = "jpeg" if is_photograph else "png", io.BytesIO()
    flat.save(buffer, kind, quality=80)
    return kind, buffer.getvalue()


def _svg(data: bytes) -> tuple[str, bytes]:
    """Shapes and text alone, so it runs nothing even when it is opened in a tab of its own."""
    if len(data) > MOST_SVG or b"<!ENTITY" in data:
        raise ValueError("too large")
    root = ElementTree.fromstring(data)
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        raise ValueError("not SVG")
    for element in root.iter():
        element[:] = [child for child in element if _local(child.tag) in SVG_PARTS]
        element.attrib = {
            name: value for name, value in element.attrib.items() if _is_harmless(name, value)
        }
    if len(data) + _reused(root) > MOST_SVG:
        raise ValueError("too large")
    return "svg+xml", ElementTree.tostring(root)


def _is_harmless(attribute: str, value: str) -> bool:
    name = _local(attribute).lower()
    return bool(SVG_TARGET.match(value)) if name == "href" else not name.startswith("on")


def _reused(root: ElementTree.Element) -> int:
    """The size of what `use` draws. Reusing a group could multiply without end."""
    sizes: dict[str, int] = {}
    for element in root.iter():
        is_shape = not len(element) and _local(element.tag) != "use"
        size = sum(map(len, element.attrib.values())) if is_shape else MOST_SVG
        target = f"#{element.get('id')}"
        sizes[target] = max(size, sizes.get(target, 0))
    uses = (element for element in root.iter() if _local(element.tag) == "use")
    return sum(sizes.get(value, 0) for use in uses for value in use.attrib.values())


def _local(name: str) -> str:
    return name.rpartition("}")[2]
