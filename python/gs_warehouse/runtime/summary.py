"""The lines that end a build."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from gs_warehouse.landing import catalog
from gs_warehouse.landing.manifest import Reading

Rows = list[dict[str, str]]

MOST_LAYOUTS, MOST_UNREAD = 5, 30


def describe(
    root: Path, platforms: Rows, files: Rows, skipped: Rows, gaps: Rows, statuses: Rows
) -> str:
    """What was read, left out and scored, and what to run next."""
    lines = []
    readings = catalog.readings(root)
    for row in sorted(platforms, key=lambda row: row["platform"]):
        own = [
            [other for other in rows if other["platform"] == row["platform"]]
            for rows in (files, skipped, gaps, statuses)
        ]
        synthetic = " (synthetic data)" if row["is_synthetic"] == "True" else ""
        lines += ["", row["platform"] + synthetic]
        read, *rest = _platform(row, *own)
        sources = {file["platform"] for file in own[0]}  # none, if it is from a model
        logs = [log for platform, log in readings if platform in sources]
        lines += [f"  {label:<13}{text}" for label, text in (read, *_logs(logs), *rest)]
    folder = shlex.quote(str(root))
    lines += [
        "",
        f"Next: gs-warehouse report {folder}",
        f'      gs-warehouse sql {folder} "from findings"',
    ]
    return "\n".join(lines)


def _logs(logs: list[Reading]) -> Iterator[tuple[str, str]]:
    """Which headers were read as what, and which were not read."""
    layouts = Counter(log.describe(MOST_UNREAD) for log in logs).most_common()
    for layout, files in layouts[:MOST_LAYOUTS]:
        yield "columns", layout + (f" (in {files:,} file(s))" if layouts[1:] else "")
    if others := layouts[MOST_LAYOUTS:]:
        yield "columns", f"{len(others):,} more layouts (see dump_files)"
    if zeros := sum(log.zero_weights for log in logs):
        yield "weights", f"{zeros:,} empty or negative, and so read as 0"


def _platform(
    row: dict[str, str], files: Rows, skipped: Rows, gaps: Rows, statuses: Rows
) -> Iterator[tuple[str, str]]:
    kinds = ", ".join(sorted(f"{_n(f['files'])} {f['status']}" for f in files))
    records = sum(int(file["records"]) for file in files)
    yield "read", f"{records:,} records; files: {kinds or 'none'}"
    reasons = {skip["reason"]: int(skip["records"]) for skip in skipped}
    reasons["rejected (see rejected_records)"] = sum(int(f["rejected"]) for f in files)
    largest = sorted(reasons.items(), key=lambda item: (-item[1], item[0]))
    if left_out := [f"{count:,} {reason}" for reason, count in largest if count]:
        more = "; more in skipped_records" if len(left_out) > 6 else ""
        yield "left out", "; ".join(left_out[:6]) + more
    yield (
        "counted",
        f"{_n(row['actions'])} actions by {_n(row['users'])} users "
        f"in {_n(row['communities'])} communities",
    )
    if gaps:
        lengths = ", ".join(sorted(f"{_n(g['length'])} {g['unit']}(s)" for g in gaps))
        yield "gaps", f"{lengths} missing or incomplete (see data_gaps)"
    if int(row["scored_users"]):
        yield "scored", f"{_n(row['scored_users'])} users"
    by_reason = defaultdict(list)
    for status in sorted(statuses, key=lambda status: status["analysis"]):
        if "reason" in status:
            label = "note" if status["is_computed"] == "True" else "not computed"
            by_reason[label, status["reason"]].append(status["analysis"])
    for (label, reason), analyses in by_reason.items():
        yield label, f"{', '.join(analyses)}: {reason}"


def _n(count: str) -> str:
    return f"{int(count):,}"
