"""Puts the benchmarks' results into docs/performance.md and its chart. `make bench-page` runs this.

Each table replaces what lies between <!-- NAME --> and <!-- /NAME -->. Where a benchmark has not
been run, its table stays as it is.
"""
import argparse
import csv
import os
import platform
import re
import subprocess
from pathlib import Path
from typing import Callable, Iterable, Sequence

import chart

Row = dict[str, str]
Column = tuple[str, Callable[[Row], str]]

PACKAGES = ["gcc", "libode-dev", "libbullet-dev", "libfcl-dev", "libccd-dev", "libembree-dev",
            "libjansson-dev", "nginx", "wrk"]


def read(file: Path) -> list[Row]:
    with file.open(newline="") as text:
        return list(csv.DictReader(text, delimiter="\t"))


def rounded(number: float) -> str:
    """To three significant digits."""
    return f"{float(f'{number:.3g}'):,g}"


def duration(nanoseconds: float) -> str:
    for unit, size in (("s", 1e9), ("ms", 1e6), ("µs", 1e3)):
        if nanoseconds >= size:
            return f"{rounded(nanoseconds / size)} {unit}"
    return f"{rounded(nanoseconds)} ns"


def cost(row: Row, key: str) -> str:
    value = float(row[key])
    return f"{rounded(value)} B" if row["row"].endswith("bytes") else duration(value)


def text(key: str) -> Callable[[Row], str]:
    return lambda row: row[key]


def number(key: str, unit: str = "") -> Callable[[Row], str]:
    return lambda row: rounded(float(row[key])) + unit


def count(key: str) -> Callable[[Row], str]:
    return lambda row: f"{float(row[key]):,.0f}"


def times(*keys: str) -> Callable[[Row], str]:
    """Of columns in microseconds."""
    return lambda row: ", ".join(duration(1000 * float(row[key])) for key in keys)


def error(key: str) -> Callable[[Row], str]:
    return lambda row: "" if row[key] == "-" else f"{float(row[key]):.2g}"


# By marker: the file of results, and the columns made from it.
TABLES: dict[str, tuple[str, list[Column]]] = {
    "speed": ("bench.tsv", [
        ("row", text("row")), ("libcollide", lambda row: cost(row, "ours")),
        ("beside", text("peer")), ("theirs", lambda row: cost(row, "theirs")),
        ("ratio", number("ratio", "×"))]),
    "methods": ("bench-methods.tsv", [
        ("row", text("row")), ("library", text("library")),
        ("method", lambda row: row["method"] + ("" if row["counts"] == "yes" else " †")),
        ("cost", lambda row: cost(row, "figure")),
        ("answers that differ", lambda row: f"{float(row['differing']):.2%}")]),
    "accuracy": ("bench-accuracy.tsv", [
        ("offset", count("offset")), ("library", text("library")), ("pairs", count("pairs")),
        ("wrong yes or no", count("wrong")), ("worst depth error", error("depth_error")),
        ("worst gap error", error("gap_error"))]),
    "costs": ("bench-service-costs.tsv", [
        ("request", text("request")), ("CPU", times("cpu_us")), ("beside", text("against")),
        ("its CPU", times("against_us")), ("ratio", number("ratio", "×")),
        ("p50, p99 alone, quietest run", times("alone_p50_us", "alone_p99_us")),
        ("p50, p99 of 32", times("p50_us", "p99_us"))]),
    "mixed": ("bench-service-mixed.tsv", [
        ("beside", text("beside")), ("contacts a second", number("per_second")),
        ("p50", times("p50_us")), ("p99", times("p99_us"))]),
    "matches": ("bench-service-matches.tsv", [
        ("matches", count("matches")), ("rate reached", number("hertz", " Hz")),
        ("CPU for a tick", times("cpu_us")), ("cores used", number("cores")),
        ("p50", times("p50_us")), ("p99", times("p99_us")),
        ("memory for each", number("kib_each", " KiB"))]),
    "scaling": ("bench-service-scaling.tsv", [
        ("request", text("request")), ("with ten times the", text("tenfold")),
        ("CPU before", times("usual_us")), ("CPU after", times("cpu_us")),
        ("growth", number("ratio", "×"))]),
}


def markdown(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |\n" for cells in (headings, *rows)]
    lines.insert(1, "|---" * len(headings) + "|\n")
    return "".join(lines)


def results_table(columns: list[Column], rows: list[Row]) -> str:
    return markdown([heading for heading, _ in columns],
                    ([cell(row) for _, cell in columns] for row in rows))


def hardware_table() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE") / 2 ** 30
    listed = subprocess.run(["dpkg-query", "--show", "--showformat",
                             "${Package} ${Version}\n", *PACKAGES],
                            stdout=subprocess.PIPE, text=True, check=False)
    return markdown(["", "measured on"], [
        ["CPU", f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores"],
        ["memory", f"{memory:.0f} GiB"],
        ["system", platform.freedesktop_os_release()["PRETTY_NAME"]],
        ["packages", ", ".join(listed.stdout.splitlines())]])


def fill(page: str, name: str, table: str) -> str:
    before, start, rest = page.partition(f"<!-- {name} -->\n")
    _, end, after = rest.partition(f"<!-- /{name} -->\n")
    if not end:
        raise SystemExit(f"The page needs the lines <!-- {name} --> and <!-- /{name} -->")
    return f"{before}{start}\n{table}\n{end}{after}"


def redraw(file: Path, rows: list[Row]) -> None:
    """Refuses the results of a run with ONLY, which would drop rows from the page."""
    drawn = re.findall(r">(\w+/[\w-]+)</text>", file.read_text("utf-8")) if file.exists() else []
    if missing := set(drawn) - {row["row"] for row in rows}:
        raise SystemExit(f"The results lack {min(missing)}: run `make bench` without ONLY, "
                         f"or delete {file} if that row is gone for good")
    file.parent.mkdir(exist_ok=True)
    bars = [chart.Bar(row["row"], row["peer"], float(row["ratio"])) for row in rows]
    file.write_text(chart.draw(bars), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="the folder that holds bench*.tsv")
    parser.add_argument("docs", type=Path, help="the folder that holds performance.md")
    options = parser.parse_args()
    if not (options.results / "bench.tsv").exists():
        raise SystemExit("There are no results yet: run `make bench` first")
    redraw(options.docs / "figures" / "speed.svg", read(options.results / "bench.tsv"))
    file = options.docs / "performance.md"
    page = fill(file.read_text("utf-8"), "hardware", hardware_table())
    for name, (source, columns) in TABLES.items():
        if (options.results / source).exists():
            page = fill(page, name, results_table(columns, read(options.results / source)))
        else:
            print(f"There is no {source}, so the table '{name}' stays as it was")
    file.write_text(page, "utf-8")


if __name__ == "__main__":
    main()
