"""A student's picture, as it goes into a page."""

import base64
import io

import pytest
from matplotlib.figure import Figure
from PIL import Image

from autograder.pictures import LONGEST_SIDE, NOT_SHOWN, picture_html


def shown(data):
    html = picture_html({"a": data}, "a")
    return None if html == NOT_SHOWN else base64.b64decode(html.partition("base64,")[2][:-2])


def saved(picture, kind, **options):
    buffer = io.BytesIO()
    picture.save(buffer, kind, **options)
    return buffer.getvalue()


def svg(inside, attributes=""):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{inside}</svg>'.encode()


def test_a_phones_photograph_is_upright_smaller_and_anonymous():
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Mara Quill"  # the orientation, and the artist
    data = shown(saved(Image.new("RGB", (4032, 3024), "ivory"), "jpeg", exif=exif))
    assert Image.open(io.BytesIO(data)).size == (LONGEST_SIDE * 3 // 4, LONGEST_SIDE)
    assert b"Mara" not in data


@pytest.mark.parametrize("kind", ["png", "gif", "webp"])
def test_a_transparent_picture_stands_on_white(kind):
    data = shown(saved(Image.new("RGBA", (4, 4)), kind))
    assert Image.open(io.BytesIO(data)).getpixel((0, 0)) == (255, 255, 255)


def test_a_plot_saved_as_svg_keeps_its_lines_and_letters():
    figure, buffer = Figure(), io.BytesIO()
    figure.add_subplot().plot([1, 2], "o-")
    figure.savefig(buffer, format="svg")
    data = shown(buffer.getvalue())
    for tag in (b"path ", b"use "):
        assert data.count(tag) == buffer.getvalue().count(tag) > 0


def test_an_svg_loses_all_that_could_run_or_fetch():
    inside = (
        '<script>alert(1)</script><a href="javascript:alert(2)"><rect onclick="alert(3)"/></a>'
        '<foreignObject><p>alert</p></foreignObject><set attributeName="href" to="alert"/>'
        '<image href="https://example.org/alert.png"/><style>@import "alert";</style>'
    )
    data = shown(svg(inside, 'onload="alert(4)"'))
    assert b"rect" in data and b"alert" not in data


LAUGHS = "".join(f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * 9 + "</g>" for n in range(9))
REFUSED = {
    "empty": b"",
    "not a picture": b"<html><script>alert(1)</script>",
    "cut short": saved(Image.effect_noise((99, 99), 9), "png")[:200],
    "too many pixels": saved(Image.new("1", (6000, 6000)), "png"),
    "shapes that multiply": svg(f'<rect id="a0"/>{LAUGHS}'),
    "entities": b'<!DOCTYPE svg [<!ENTITY a "b">]>' + svg("&a;"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_shown_safely_is_said_to_be_there(name):
    assert shown(REFUSED[name]) is None
