"""Landing one synthetic log as many part files, against the same rows in one file."""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np

from gs_warehouse.landing.load import land
from gs_warehouse.landing.options import ReadOptions


def seconds(lines: list[str], files: int) -> tuple[float, float]:
    """CPU and wall time to land the lines, dealt out among so many files."""
    with tempfile.TemporaryDirectory() as root:
        folder = Path(root, "data", "app")
        folder.mkdir(parents=True)
        for n in range(files):
            text = "user,community,time\n" + "".join(lines[n::files])
            (folder / f"part-{n}.csv").write_text(text)
        cpu, wall = time.process_time(), time.perf_counter()
        land(Path(root), lambda _: ReadOptions(), 1, 4 << 30)
        return time.process_time() - cpu, time.perf_counter() - wall


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--files", type=int, default=2000)
    options = parser.parse_args()
    # Rows dated by month recur across files, which is the most work for the check.
    rows = np.random.default_rng(0).integers(1, (2000, 50, 13), (options.rows, 3))
    lines = [f"u{user},c{place},2017-{month:02}-01\n" for user, place, month in rows]
    one, many = seconds(lines, 1), seconds(lines, options.files)
    for clock, single, split in zip(("CPU", "wall"), one, many, strict=True):
        goal = 3 * single + options.files / 100
        print(
            f"{clock}: 1 file {single:.1f} s, {options.files:,} files {split:.1f} s; "
            f"{split / goal:.2f} of the goal of 3 times one file plus 10 ms a file"
        )


if __name__ == "__main__":
    main()
