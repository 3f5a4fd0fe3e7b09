"""Writes small Tiled maps for the tests. Cells are 16 pixels square."""
import base64
import struct
from typing import Any, Callable

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def element(tag: str, *children: str, **attributes: Any) -> str:
    spelled = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f"<{tag}{spelled}>{''.join(children)}</{tag}>\n"


def tmx(*children: str, **attributes: Any) -> bytes:
    grid = {"orientation": "orthogonal", "tilewidth": 16, "tileheight": 16, **attributes}
    return ('<?xml version="1.0" encoding="UTF-8"?>\n' + element("map", *children, **grid)).encode()


def thing(*children: str, **attributes: Any) -> str:
    return element("object", *children, **attributes)


def polygon(points: str, **attributes: Any) -> str:
    return thing(element("polygon", points=points), **attributes)


def objects(*children: str, name: str = "a", **attributes: Any) -> str:
    return element("objectgroup", *children, name=name, **attributes)


def tileset(*shapes: str, inside: str = "", **attributes: Any) -> str:
    """Gid 1 has no shape of its own, and each of the next has one of `shapes`."""
    tiles = (element("tile", element("objectgroup", shape), id=number)
             for number, shape in enumerate(shapes, 1))
    return element("tileset", inside, *tiles, **{
        "firstgid": 1, "name": "set", "tilewidth": 16, "tileheight": 16, **attributes})


def csv(rows: list[list[int]]) -> str:
    return ",\n".join(",".join(map(str, row)) for row in rows)


def layer(rows: list[list[int]], name: str = "a", **attributes: Any) -> str:
    return element("layer", element("data", csv(rows), encoding="csv"),
                   **{"name": name, "width": len(rows[0]), "height": len(rows), **attributes})


def packed(cells: list[int], compress: Callable[[bytes], bytes] = bytes) -> str:
    return base64.b64encode(compress(struct.pack(f"<{len(cells)}I", *cells))).decode()
