#!/usr/bin/env python3
"""Draws docs/figures/region-*.svg from a real server's replies to `intersect`.

Run `make`, then this. It starts build/collided on loopback, and stops it when done.
"""
import math
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests" / "http"))

from harness import Server  # noqa: E402

Shape = dict[str, Any]
Point = tuple[float, float]

WIDTH, HEIGHT, CAPTION, SCALE = 200, 140, 22, 20  # pixels; SCALE is those of one unit
FAR = 20  # units: well past the edge of the picture
COLOR_A, COLOR_B, COLOR_REGION = "#0072b2", "#d55e00", "#222"


def through(kind: str, *points: Point) -> Shape:
    return {"type": kind, "points": points}


def circle(x: float, y: float, radius: float) -> Shape:
    return {"type": "circle", "position": (x, y), "radius": radius}


def halfplane(x: float, y: float) -> Shape:
    return {"type": "halfspace", "normal": (x, y)}


# By the kind of region that each pair must give.
SCENES = {
    "empty": (through("triangle", (-4, -2), (1, -2), (-3, 2.5)), circle(2, 1, 2)),
    "point": (through("segment", (-4, -2), (4, 2)), through("segment", (1, -3), (1, 3))),
    "segment": (through("triangle", (-4, -2.5), (4, -2.5), (0, 3)),
                through("line", (-2, -1), (2, 0))),
    "polygon": (through("triangle", (-3, -1.5), (3, -1.5), (0, 3)),
                through("triangle", (-3, 1.5), (3, 1.5), (0, -3))),
    "curved": ({**through("capsule", (-3, -1), (0.5, -1)), "radius": 1.5}, circle(1.5, 0.5, 2.5)),
    "line": (through("line", (-2, -1), (2, 1)), through("line", (4, 2), (6, 3))),
    "unbounded": (halfplane(-1, 2), halfplane(1, 1)),
}


def pixel(point: Point) -> Point:
    return round(WIDTH / 2 + SCALE * point[0], 2), round(HEIGHT / 2 - SCALE * point[1], 2)


def path_through(points: list[Point]) -> str:
    steps = " L".join("{:g} {:g}".format(*pixel(point)) for point in points)
    return f"M{steps}" + (" Z" if len(points) > 2 else "")


def step(start: Point, angle: float, length: float) -> Point:
    return start[0] + length * math.cos(angle), start[1] + length * math.sin(angle)


def heading(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def endless_path(first: Point, second: Point) -> str:
    return path_through([step(first, heading(first, second), length) for length in (-FAR, FAR)])


def round_path(start: Point, end: Point, radius: float) -> str:
    """Two half circles, joined by straight sides."""
    halves = []
    for center, turn in ((end, 0.0), (start, math.pi)):
        angle = heading(start, end) + turn
        x, y = pixel(step(center, angle - math.pi / 2, radius))
        to_x, to_y = pixel(step(center, angle + math.pi / 2, radius))
        halves.append(f"{x:g} {y:g} A{SCALE * radius:g} {SCALE * radius:g} 0 0 0 {to_x:g} {to_y:g}")
    return "M{} L{} Z".format(*halves)


def path_of(shape: Shape) -> str:
    if shape["type"] == "circle":
        return round_path(shape["position"], shape["position"], shape["radius"])
    if shape["type"] == "capsule":
        return round_path(shape["points"][0], shape["points"][1], shape["radius"])
    if shape["type"] == "line":
        return endless_path(*shape["points"])
    if shape["type"] == "halfspace":
        inward = heading(shape["normal"], (0, 0))
        return path_through([step((0, 0), inward + i * math.pi / 2, FAR) for i in (-1, 0, 1)])
    return path_through(shape["points"])


def dot(point: Point, radius: float, fill: str) -> str:
    x, y = pixel(point)
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}" stroke="{COLOR_REGION}"/>'


def region_marks(reply: dict[str, Any]) -> list[str]:
    """All that is black comes from the reply."""
    kind, points = reply["kind"], reply["points"]
    marks = []
    if kind in ("segment", "polygon", "line"):
        path = endless_path(*points) if kind == "line" else path_through(points)
        marks.append(f'<path d="{path}" fill="none" stroke="{COLOR_REGION}" stroke-width="2"/>')
    marks += [dot(point, 4.5, COLOR_REGION) for point in points]
    if reply["hit"]:
        marks.append(dot(reply["point"], 3, "#fff"))
    return marks


def figure(a: Shape, b: Shape, reply: dict[str, Any]) -> str:
    caption = reply["kind"] + (f", area {reply['area']:.4g}" if reply["area"] else "")
    shapes = [f'<path d="{path_of(shape)}" fill="{color}" fill-opacity="0.2" stroke="{color}" '
              'stroke-width="1.5"/>' for shape, color in ((a, COLOR_A), (b, COLOR_B))]
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT + CAPTION}">',
        f"<title>{a['type']} and {b['type']}: {caption}</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<svg width="{WIDTH}" height="{HEIGHT}">', *shapes, *region_marks(reply), "</svg>",
        f'<text x="50%" y="{HEIGHT + CAPTION - 6}" text-anchor="middle" font-family="sans-serif" '
        f'font-size="13" fill="{COLOR_REGION}">{caption}</text>',
        "</svg>\n",
    ])


def main() -> None:
    with Server() as server:
        for kind, (a, b) in SCENES.items():
            reply = server.call("POST /v1/intersect", {"a": a, "b": b}).json
            if reply.get("kind") != kind:
                sys.exit(f"the scene for '{kind}' got the reply {reply}")
            (ROOT / "docs" / "figures" / f"region-{kind}.svg").write_text(figure(a, b, reply))


if __name__ == "__main__":
    main()
