"""The manual's queries, from a plain client with only a renamed copy of the file."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from support import rows

ROOT = Path(__file__).parents[2]
OLD_CLIENT = Path(sys.prefix) / "duckdb-1.4"
CLIENT = """
import json, sys, duckdb
connection, answers = duckdb.connect(sys.argv[1], read_only=True), {}
connection.execute("set enable_progress_bar = false")
for query in json.load(sys.stdin):
    try:
        answers[query] = len(connection.execute(query).fetchall())
    except duckdb.Error as error:
        answers[query] = str(error)
json.dump([duckdb.__version__, answers], sys.stdout)
"""


@pytest.mark.parametrize("version", [duckdb.__version__, "1.4."])
def test_every_query_and_table_gives_rows(demo, tmp_path, version):
    is_old = version != duckdb.__version__
    assert not is_old or OLD_CLIENT.is_dir(), "`make test` installs the 1.4 client."
    queries = [
        query
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
        for query in re.findall(r"```sql\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    ]
    assert queries
    # Packing every column of every row makes the client decode the whole table.
    queries += [
        f"select max(hash(every_column)) from main.{table} as every_column"
        for (table,) in rows(demo, "show tables")
    ]
    copy = shutil.copy(demo / "warehouse.duckdb", tmp_path / "my study.db")
    done = subprocess.run(
        [sys.executable, "-c", CLIENT, copy],
        input=json.dumps(queries),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        env=os.environ | ({"PYTHONPATH": str(OLD_CLIENT)} if is_old else {}),
    )
    used, answers = json.loads(done.stdout)
    assert used.startswith(version)
    assert {q: a for q, a in answers.items() if isinstance(a, str) or a == 0} == {}
