import base64
import re
import struct
import zipfile
import zlib
from urllib.parse import unquote_to_bytes

import pikepdf
import pypdf
import pytest

FIGURES = """
from chalkdeck import figure, show, slider, steps

@figure
def climb(ax):
    for rate in slider("rate", [1, 2, 5, 9], start=2):
        for step in steps(range(3 if rate == 2 else 5)):
            ax.plot([0, 1], [0, rate * step])
            ax.text(0.5, 0.5, f"frame{rate}x{step}", transform=ax.transAxes)
            show(total=100 * rate + step, alt=f"rate {rate} at step {step}")

@figure
def toured(ax):
    for rate in slider("rate", [1, 2, 5, 9], start=2, tour=[9, 5]):
        ax.plot([0, 1], [0, rate])
        ax.text(0.5, 0.5, f"frame{rate}", transform=ax.transAxes)
        show(total=100 * rate)
"""


@pytest.fixture
def figures(workspace):
    workspace.write("figures.py", FIGURES)


@pytest.fixture(scope="session")
def png():
    """Makes a picture of one colour, with `mark` among its bytes."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    def make(colour=(200, 0, 0), mark=""):
        header = struct.pack(">IIBBBBB", 8, 8, 8, 2, 0, 0, 0)
        rows = zlib.compress((b"\0" + bytes(colour) * 8) * 8)
        parts = [
            (b"IHDR", header),
            (b"tEXt", b"c\0" + mark.encode()),
            (b"IDAT", rows),
            (b"IEND", b""),
        ]
        return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*part) for part in parts)

    return make


def _unpacked(path):
    data = path.read_bytes()
    yield data
    if path.suffix == ".pdf":
        with pikepdf.open(path) as pdf:
            for part in pdf.objects:
                if isinstance(part, pikepdf.Stream):
                    yield part.read_bytes(pikepdf.StreamDecodeLevel.all)
                elif isinstance(part, pikepdf.Object):
                    yield part.to_json(dereference=True)
        yield from (page.extract_text().encode() for page in pypdf.PdfReader(path).pages)
    elif path.suffix == ".pptx":
        with zipfile.ZipFile(path) as archive:
            yield from map(archive.read, archive.namelist())
    elif path.suffix == ".html":
        yield unquote_to_bytes(data)
        yield from map(base64.b64decode, re.findall(rb';base64,([\w+/=]+)(?:"|%22)', data))


@pytest.fixture(scope="session")
def contents():
    """Gives every name and byte below a folder, with what is packed or encoded opened up."""

    def read(folder):
        paths = sorted(path for path in folder.rglob("*") if path.is_file())
        names = [path.relative_to(folder).as_posix().encode() for path in paths]
        return b"\n".join(names + [part for path in paths for part in _unpacked(path)])

    return read


@pytest.fixture
def pdf_of(workspace, needs_browser):
    def export(markdown, *options):
        workspace.write("deck.md", markdown)
        workspace.run("export", "pdf", "deck.md", "-o", "deck.pdf", *options)
        return pypdf.PdfReader(workspace.root / "deck.pdf")

    return export
