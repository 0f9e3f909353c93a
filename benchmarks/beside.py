"""This checkout's throughput beside another's: `python -m benchmarks.beside PATH`.

Each runs its own `load throughput`, in turns, so that both meet the same machine.
"""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path
from statistics import median
from typing import NamedTuple

_REPORT = re.compile(r"(\d+) moves a second .* on ([\d.]+) cores, in (\d+) MB\n(\d+) moves drew (.*)")
# How long `load throughput` measures.
_SECONDS = 30


class Run(NamedTuple):
    a_second: float
    a_cpu_second: float
    megabytes: int


def measure(checkout: Path) -> Run:
    output = subprocess.run(
        [sys.executable, "-m", "benchmarks.load", "throughput"],
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout)},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout
    if not (report := _REPORT.search(output)):
        raise SystemExit(f"{checkout} reports no throughput:\n{output}")
    rate = int(report[4]) / _SECONDS
    run = Run(rate, rate / float(report[2]), int(report[3]))
    print(
        f"{checkout}: {run.a_second:.1f} moves a second, {run.a_cpu_second:.1f} a CPU-second, "
        f"{run.megabytes} MB, {report[5]}",
        flush=True,
    )
    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, metavar="PATH", help="another checkout, such as a release's")
    parser.add_argument("--rounds", type=int, choices=range(1, 10), default=3)
    given = parser.parse_args()
    if not (given.other / "benchmarks" / "load.py").is_file():
        parser.error(f"{given.other} is not a checkout: it has no benchmarks/load.py")
    pairs = [
        (measure(given.other.resolve()), measure(Path(__file__).parents[1])) for _ in range(given.rounds)
    ]
    by_clock = median(own.a_second / other.a_second for other, own in pairs)
    by_cpu = median(own.a_cpu_second / other.a_cpu_second for other, own in pairs)
    print(f"this checkout makes {by_clock:.0%} of the other's moves a second, and {by_cpu:.0%} a CPU-second")


if __name__ == "__main__":
    main()
