"""Writes the ZIP, PNG and glTF files that tests upload."""
import io
import json
import struct
import zipfile
import zlib
from pathlib import Path
from typing import Any

COMPRESSED = Path(__file__).parent.parent / "unit/import/compressed"
# Each pass of an interlaced PNG: its first column and row, and the steps between them.
ADAM7 = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2))


def zipped(files: dict[str, str | bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content, method)
    return packed.getvalue()


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_of(header: tuple[int, int, int, int, bool], scanlines: bytes, more: bytes = b"") -> bytes:
    """`header` is the width, height, bits, colour type, and whether it is interlaced."""
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBxxB", *header)) + more
            + chunk(b"IDAT", zlib.compress(scanlines, 1)) + chunk(b"IEND", b""))


def png(rows: list[list[int]], bits: int, interlaced: bool = False, more: bytes = b"") -> bytes:
    lines = [row[column::across]
             for column, first, across, down in (ADAM7 if interlaced else ((0, 0, 1, 1),))
             for row in rows[first::down]]
    scanlines = b"".join(b"\0" + b"".join(value.to_bytes(bits // 8, "big") for value in line)
                         for line in lines if line)
    return png_of((len(rows[0]), len(rows), bits, 0, interlaced), scanlines, more)


def gltf_and_buffer(uri: str) -> tuple[bytes, bytes]:
    """One triangle, whose positions are in the file that `uri` names."""
    model = {"asset": {"version": "2.0"},
             "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
             "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
             "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": uri}]}
    return json.dumps(model).encode(), struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)


def compressed(name: str) -> bytes:
    return (COMPRESSED / f"{name}.glb").read_bytes()


def split_glb(glb: bytes) -> tuple[Any, bytes]:
    end = 20 + int.from_bytes(glb[12:16], "little")
    return json.loads(glb[20:end]), glb[end + 8:]
