"""Write files whole or not at all."""

import io
import os
import zipfile
from collections.abc import Iterable
from pathlib import Path


def write(path: Path, content: str | bytes) -> None:
    """Leaves a file alone if it already has this content."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    folder, name = os.path.split(path)  # pathlib would take as long as the writing
    try:
        if os.stat(path).st_size == len(data) and path.read_bytes() == data:
            return
    except FileNotFoundError:
        if not os.path.isdir(folder):
            path.parent.mkdir(parents=True, exist_ok=True)
    partial = os.path.join(folder, f".{name}.partial")
    try:
        with open(partial, "wb") as file:
            file.write(data)
        os.replace(partial, path)
    except BaseException:
        Path(partial).unlink(missing_ok=True)
        raise


def zipped(files: Iterable[tuple[str, bytes]], *, quickly: bool = False) -> bytes:
    """The same files always give the same bytes. Scripts are executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED, 1 if quickly else None)
    return buffer.getvalue()
