"""Draws the speed table's ratios as bars on a logarithmic axis, in SVG."""
import math
from dataclasses import dataclass
from html import escape
from typing import Iterator

WIDTH = 760
LEFT, RIGHT, TOP, BOTTOM = 250, 50, 76, 16
LINE = 19
GROUP_GAP = 10
AHEAD, BEHIND, INK, FAINT, GRID = "#1f6feb", "#d1720f", "#1f2328", "#656d76", "#d8dee4"


@dataclass(frozen=True)
class Bar:
    row: str
    peer: str
    ratio: float


@dataclass(frozen=True)
class Axis:
    """From one power of two to another."""

    low: int
    high: int

    def x(self, ratio: float) -> float:
        share = (math.log2(ratio) - self.low) / (self.high - self.low)
        return LEFT + (WIDTH - LEFT - RIGHT) * share


def label(x: float, y: float, words: str, anchor: str = "start", colour: str = INK) -> str:
    return (f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}">'
            f"{escape(words)}</text>")


def grid(axis: Axis, bottom: float) -> Iterator[str]:
    for power in range(axis.low, axis.high + 1):
        x = axis.x(2 ** power)
        yield f'<path d="M{x:.1f} {TOP - 6}V{bottom}" stroke="{GRID if power else INK}"/>'
        yield label(x, TOP - 12, f"{2 ** power:g}×", "middle", FAINT)


def draw_bar(axis: Axis, bar: Bar, top: float) -> Iterator[str]:
    start, end = sorted((axis.x(1), axis.x(bar.ratio)))
    baseline = top + LINE - 7
    yield label(16, baseline, bar.row)
    yield label(LEFT - 16, baseline, bar.peer, "end", FAINT)
    yield (f'<rect x="{start:.1f}" y="{top + 1}" width="{end - start:.1f}" height="{LINE - 5}" '
           f'fill="{AHEAD if bar.ratio >= 1 else BEHIND}"/>')
    yield label(end + 5, baseline, f"{bar.ratio:.2f}×")


def tops(bars: list[Bar]) -> Iterator[float]:
    """Rows whose names start alike stand together."""
    groups: set[str] = set()
    for index, bar in enumerate(bars):
        groups.add(bar.row.split("/")[0])
        yield TOP + index * LINE + (len(groups) - 1) * GROUP_GAP


def draw(bars: list[Bar]) -> str:
    powers = [math.log2(bar.ratio) for bar in bars]
    axis = Axis(math.floor(min(-1, *powers)), math.ceil(max(1, *powers)))
    rows = list(zip(bars, tops(bars)))
    bottom = rows[-1][1] + LINE
    title = "libcollide beside the best of the libraries timed"
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + BOTTOM}" '
        f'viewBox="0 0 {WIDTH} {bottom + BOTTOM}" font-family="sans-serif" font-size="12">',
        f"<title>{title}</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<g font-size="16" font-weight="bold">{label(16, 24, title)}</g>',
        label(16, 42, "Their time or memory divided by ours: right of 1×, libcollide is ahead.",
              colour=FAINT),
        *grid(axis, bottom),
        *(element for bar, top in rows for element in draw_bar(axis, bar, top)),
        "</svg>\n"])
