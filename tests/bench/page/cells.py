"""Turns the benchmarks' figures into the cells of Markdown tables."""
from typing import Callable, Iterable, Sequence

Row = dict[str, str]
Cell = Callable[[Row], str]
Column = tuple[str, Cell]


def rounded(number: float) -> str:
    """To three significant digits."""
    return f"{float(f'{number:.3g}'):,g}"


def duration(nanoseconds: float) -> str:
    for unit, size in (("s", 1e9), ("ms", 1e6), ("µs", 1e3)):
        if nanoseconds >= size:
            return f"{rounded(nanoseconds / size)} {unit}"
    return f"{rounded(nanoseconds)} ns"


def cost(key: str) -> Cell:
    """Of a column in nanoseconds, or in bytes where the row's name says so."""
    def cell(row: Row) -> str:
        value = float(row[key])
        return f"{rounded(value)} B" if row["row"].endswith("bytes") else duration(value)
    return cell


def text(key: str) -> Cell:
    return lambda row: row[key]


def number(key: str, unit: str = "") -> Cell:
    return lambda row: rounded(float(row[key])) + unit


def count(key: str) -> Cell:
    return lambda row: f"{float(row[key]):,.0f}"


def times(*keys: str) -> Cell:
    """Of columns in microseconds."""
    return lambda row: ", ".join(duration(1000 * float(row[key])) for key in keys)


def error(key: str) -> Cell:
    return lambda row: "" if row[key] == "-" else f"{float(row[key]):.2g}"


def markdown(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |\n" for cells in (headings, *rows)]
    lines.insert(1, "|---" * len(headings) + "|\n")
    return "".join(lines)


def table(rows: Iterable[Row], *columns: Column) -> str:
    return markdown([heading for heading, _ in columns],
                    ([cell(row) for _, cell in columns] for row in rows))
