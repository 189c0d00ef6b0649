"""A PDF's pages as pictures. It is drawn in a process of its own, which may crash or be stopped."""

import base64
import io
import subprocess
import sys
from functools import lru_cache

MOST_PAGES = 40
LONGEST_SIDE = 1600  # pixels
PATIENCE = 20  # seconds


@lru_cache(4)
def pages(pdf: bytes) -> list[bytes]:
    """As JPEG. There are as many as could be drawn in time, so perhaps none."""
    command = [sys.executable, "-P", "-m", __name__]
    try:
        printed = subprocess.run(command, input=pdf, capture_output=True, timeout=PATIENCE).stdout
    except subprocess.TimeoutExpired as stopped:
        printed = stopped.stdout or b""
    return [base64.b64decode(line) for line in printed.split(b"\n")[:-1]]


def _draw() -> None:
    import pypdfium2

    document = pypdfium2.PdfDocument(sys.stdin.buffer.read())
    for number in range(min(len(document), MOST_PAGES)):
        page, buffer = document[number], io.BytesIO()
        picture = page.render(scale=LONGEST_SIDE / max(page.get_size())).to_pil()
        picture.convert("RGB").save(buffer, "jpeg", quality=75)
        print(base64.b64encode(buffer.getvalue()).decode(), flush=True)


if __name__ == "__main__":
    _draw()
