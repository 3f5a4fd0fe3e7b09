"""The manual's tables of figures. Each is made from the folder that holds bench*.tsv."""
import csv
import os
import platform
import re
import subprocess
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Callable

from cells import Row, cost, count, error, markdown, number, table, text, times

OURS = "libcollide"
HERTZ = 30
PACKAGES = ["gcc", "libode-dev", "libbullet-dev", "libfcl-dev", "libccd-dev", "libembree-dev",
            "libjansson-dev", "nginx", "wrk"]
HEADLINE_QUERIES = {"level/sweep": "a capsule swept through that level, in the C library",
                    "level/ray": "a ray in that level, in the C library"}


def read(results: Path, name: str) -> list[Row]:
    with (results / f"bench-{name}.tsv").open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def comparisons(results: Path) -> list[Row]:
    """Each row's first method, which is ours, beside the best of any other library."""
    compared = []
    for name, methods in groupby(read(results, "methods"), itemgetter("row")):
        ours, *others = methods
        best = min((method for method in others if method["library"] != OURS),
                   key=lambda method: float(method["figure"]))
        compared.append({"row": name, "ours": ours["figure"], "theirs": best["figure"],
                         "library": best["library"], "method": best["method"],
                         "ratio": str(float(best["figure"]) / float(ours["figure"]))})
    return compared


def headline(results: Path) -> str:
    lines = [[f"a {row['request']}", f"{times('cpu_us')(row)} of the server's CPU"]
             for row in read(results, "service-costs") if row["request"].startswith("tick")]
    for row in read(results, "service-matches"):
        for_a_core = int(float(row["for_a_core"]))
        lines.append([f"matches at {HERTZ} ticks a second, in {row['encoding']}",
                      f"{for_a_core} fill a core, and each takes {memory_for_each(row)}"])
    lines += [[HEADLINE_QUERIES[row["row"]],
               f"{cost('ours')(row)}; {row['library']} takes {cost('theirs')(row)}"]
              for row in comparisons(results) if row["row"] in HEADLINE_QUERIES]
    return markdown(["work", "cost"], lines)


def memory_for_each(row: Row) -> str:
    return f"{float(row['kib_each']) / 1024:.1f} MiB"


def speed(results: Path) -> str:
    return table(comparisons(results), ("row", text("row")), (OURS, cost("ours")),
                 ("the best other method", lambda row: f"{row['library']}, {row['method']}"),
                 ("its cost", cost("theirs")), ("ratio", number("ratio", "×")))


def methods(results: Path) -> str:
    return table(read(results, "methods"), ("row", text("row")), ("library", text("library")),
                 ("method", text("method")), ("cost", cost("figure")),
                 ("answers that differ", lambda row: f"{float(row['differing']):.2%}"))


def accuracy(results: Path) -> str:
    return table(read(results, "accuracy"), ("offset", count("offset")),
                 ("library", text("library")), ("pairs", count("pairs")),
                 ("wrong yes or no", count("wrong")), ("worst depth error", error("depth_error")),
                 ("worst gap error", error("gap_error")))


def costs(results: Path) -> str:
    return table(read(results, "service-costs"), ("request", text("request")),
                 ("CPU", times("cpu_us")), ("beside", text("against")),
                 ("its CPU", times("against_us")), ("ratio", number("ratio", "×")),
                 ("p50, p99 alone, quietest run", times("alone_p50_us", "alone_p99_us")),
                 ("p50, p99 of 32", times("p50_us", "p99_us")))


def mixed(results: Path) -> str:
    return table(read(results, "service-mixed"), ("beside", text("beside")),
                 ("contacts a second", number("per_second")), ("p50", times("p50_us")),
                 ("p99", times("p99_us")))


def matches(results: Path) -> str:
    return table(read(results, "service-matches"), ("encoding", text("encoding")),
                 ("matches", count("matches")),
                 ("rate reached", number("hertz", " Hz")), ("CPU for a tick", times("cpu_us")),
                 ("cores used", number("cores")), ("p50", times("p50_us")),
                 ("p99", times("p99_us")), ("memory for each", memory_for_each))


def scaling(results: Path) -> str:
    return table(read(results, "service-scaling"), ("request", text("request")),
                 ("with ten times the", text("tenfold")), ("CPU before", times("usual_us")),
                 ("CPU after", times("cpu_us")), ("growth", number("ratio", "×")))


def hardware(_: Path) -> str:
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


# A function's name is its marker on the page.
BY_PAGE: dict[str, list[Callable[[Path], str]]] = {
    "README.md": [headline],
    "docs/performance.md": [headline, costs, speed],
    "tests/bench/README.md": [hardware, accuracy, matches, mixed, scaling, methods],
}
