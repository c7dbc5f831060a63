"""CSV files that are safe to open in a spreadsheet."""

import re
from pathlib import Path

from duckdb import DuckDBPyRelation

from gs_warehouse.support.files import replacing

FORMULA_START = r"^(\s*[-+=@]|[\t\r])"
TEXT_TYPES = ("varchar", "enum", "blob", "union", "variant")


def write_csv(relation: DuckDBPyRelation, path: Path) -> None:
    """Write with a header. Text that would run as a formula gets a leading `'`."""
    columns = []
    for number, (name, kind) in enumerate(
        zip(relation.columns, relation.types, strict=True), 1
    ):
        value = f"#{number}"
        if kind.id in TEXT_TYPES:
            value = rf"regexp_replace({value}::varchar, '{FORMULA_START}', '''\1')"
        header = re.sub(FORMULA_START, r"'\1", name).replace('"', '""')
        columns.append(f'{value} as "{header}"')
    with replacing(path) as draft:
        relation.project(", ".join(columns)).write_csv(
            str(draft), header=True, use_tmp_file=False
        )
