"""Puts the benchmarks' results into the manual's tables and chart. `make bench-page` runs this.

Each table replaces what lies between <!-- NAME --> and <!-- /NAME -->. Where a benchmark has not
been run, its table stays as it is.
"""
import argparse
import re
from pathlib import Path
from typing import Callable

import chart
import tables
from cells import Row


def fill(page: str, name: str, table: str) -> str:
    before, start, rest = page.partition(f"<!-- {name} -->\n")
    _, end, after = rest.partition(f"<!-- /{name} -->\n")
    if not end:
        raise SystemExit(f"The page needs the lines <!-- {name} --> and <!-- /{name} -->")
    return f"{before}{start}\n{table}\n{end}{after}"


def rewrite(file: Path, makers: list[Callable[[Path], str]], results: Path) -> None:
    page = file.read_text("utf-8")
    for make in makers:
        try:
            page = fill(page, make.__name__, make(results))
        except FileNotFoundError as missing:
            print(f"There is no {missing.filename}, so '{make.__name__}' in {file} stays as it was")
    file.write_text(page, "utf-8")


def redraw(file: Path, rows: list[Row]) -> None:
    """Refuses the results of a run with ONLY, which would drop rows from the page."""
    drawn = re.findall(r">(\w+/[\w-]+)</text>", file.read_text("utf-8")) if file.exists() else []
    if missing := set(drawn) - {row["row"] for row in rows}:
        raise SystemExit(f"The results lack {min(missing)}: run `make bench` without ONLY, "
                         f"or delete {file} if that row is gone for good")
    bars = [chart.Bar(row["row"], row["library"], float(row["ratio"])) for row in rows]
    file.write_text(chart.draw(bars), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="the folder that holds bench*.tsv")
    parser.add_argument("root", type=Path, help="the folder that holds README.md and docs")
    options = parser.parse_args()
    if not (options.results / "bench-methods.tsv").exists():
        raise SystemExit("There are no results yet: run `make bench` first")
    redraw(options.root / "docs/figures/speed.svg", tables.comparisons(options.results))
    for name, makers in tables.BY_PAGE.items():
        rewrite(options.root / name, makers, options.results)


if __name__ == "__main__":
    main()
