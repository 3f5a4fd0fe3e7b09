"""Small level files, made by hand, for the tests of names and stored heightfields."""
import base64
import json
import struct
from typing import Any

YARD = b"""v -9 0 -9
v -9 0 9
v 9 0 9
v 9 0 -9
v 2 0 -9
v 2 0 9
v 2 9 0
o lawn
usemtl grass
f 1 2 3 4
o wall
usemtl brick
f 5 6 7
"""
WINTER_YARD = YARD.replace(b"lawn", b"field").replace(b"grass", b"snow")
DOWN = {"origin": [0, 5, 1], "direction": [0, -1, 0]}


def names_of(hit: dict[str, Any]) -> tuple[Any, Any]:
    return hit.get("node"), hit.get("material")


def gltf(*nodes: dict[str, Any], **members: Any) -> bytes:
    """Mesh 0 is one triangle of "stone" that faces up: (0, 0, 0), (0, 0, 1), (1, 0, 0)."""
    corners = struct.pack("<9f", 0, 0, 0, 0, 0, 1, 1, 0, 0)
    return json.dumps({
        "asset": {"version": "2.0"}, "nodes": nodes, "materials": [{"name": "stone"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "data:;base64," + base64.b64encode(corners).decode()}],
        **members}).encode()


def hills(side: int) -> bytes:
    """An r16 heightmap whose samples are of every size."""
    return struct.pack(f"<{side * side}H", *(i * i * 7919 % 65536 for i in range(side * side)))
