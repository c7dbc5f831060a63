import csv
import os
import shutil

import duckdb
import numpy as np
import pytest
from gensim.models import KeyedVectors
from pyarrow import parquet

from gs_warehouse.vectors.files import read_vectors
from support import frame, rows, run


@pytest.fixture
def workspace(built, tmp_path):
    """The warehouse, with a dump that lies behind a link."""
    root = tmp_path / "it's a [study]"
    (root / "data").mkdir(parents=True)
    (tmp_path / "disk").mkdir()
    (tmp_path / "disk/log.csv").write_text("kept")
    (root / "data/films").symlink_to(tmp_path / "disk")
    (tmp_path / "disk/loop").symlink_to(root / "data")
    shutil.copy(built / "warehouse.duckdb", root)
    return root


def test_sql_prints_a_table(built):
    ((nearest,),) = rows(built, "select label from neighbours('Pottery_Rookies', 1)")
    printed = run("sql", built, "from neighbours('Pottery_Rookies', 1)").stdout
    assert nearest in printed
    assert "Warning" not in printed


def test_sql_prints_to_a_windows_pipe(built):
    windows = {"env": os.environ | {"PYTHONIOENCODING": "cp1252"}, "encoding": "cp1252"}
    assert "| é \\u65e5" in run("sql", built, "select 'é 日' as a", **windows).stdout


def test_formulas_stay_text_in_csv_and_parquet_is_exact(workspace):
    texts = ["=1+1", "+a", "-a", "@a", " =a", "\tb", 'a,"=b"\nc', "é"]
    values = ", ".join(f"('{text}')" for text in texts)
    query = f'select -1.5 as n, x as "=x" from (values {values}) as t (x)'
    run("sql", workspace, query, "--output", workspace / "out.csv")
    with (workspace / "out.csv").open(encoding="utf-8", newline="") as file:
        assert list(csv.reader(file)) == [
            ["n", "'=x"],
            *(["-1.5", "'" + text] for text in texts[:6]),
            *(["-1.5", text] for text in texts[6:]),
        ]
    run("sql", workspace, query, "--output", workspace / "out.parquet")
    assert parquet.read_table(workspace / "out.parquet")["=x"].to_pylist() == texts


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("selec 1", "syntax error"),
        ("from user_score", "user_scores"),
        ("from neighbours('Potery_Rookies')", "Near names: Pottery_Rookies"),
        ("delete from user_scores", "read-only"),
        ("copy (select 1) to 'out.csv'", "--output"),
        ("", "no result"),
    ],
)
def test_a_failed_query_says_why_and_keeps_the_old_file(
    built, tmp_path, query, message
):
    (tmp_path / "out.csv").write_text("kept")
    done = run("sql", built, query, "--output", "out.csv", check=False, cwd=tmp_path)
    assert done.returncode == 1
    assert message in done.stdout
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]


@pytest.mark.parametrize(
    "output", ["warehouse.duckdb", "data/new.csv", "../disk/log.csv", "landed/a.csv"]
)
def test_the_workspace_is_never_overwritten(workspace, output):
    for command in (["sql", ".", "select 1", "--output"], ["export", "."]):
        done = run(*command, output, check=False, cwd=workspace)
        assert done.returncode == 1
        assert "Write somewhere else" in done.stdout
    assert (workspace / "data/films/log.csv").read_text() == "kept"


def test_an_unfinished_build_warns_and_exports_nothing(workspace):
    with duckdb.connect(workspace / "warehouse.duckdb") as connection:
        connection.execute(
            "update analysis_status set is_computed = false, "
            "build = 'unfinished', reason = 'The last build did not finish.'"
        )
    printed = run("sql", workspace, "select 6 * 7").stdout
    assert "did not finish" in printed
    assert "42" in printed
    done = run("export", workspace, workspace / "out.txt", check=False)
    assert "did not finish" in done.stdout
    assert not (workspace / "out.txt").exists()


@pytest.mark.parametrize("name", ["v.txt", "v.bin", "v.tsv", "v.parquet"])
def test_exports_are_exact(built, tmp_path, name):
    run("export", built, tmp_path / name)
    if name in ("v.txt", "v.bin"):
        model = KeyedVectors.load_word2vec_format(
            tmp_path / name, binary=name == "v.bin"
        )
        names, vectors = model.index_to_key, model.vectors
    else:
        names, vectors = read_vectors(tmp_path / name)
    expected = frame(
        built,
        "from community_vectors join communities using (community) "
        "order by communities.users desc, community",
    )
    assert names == list(expected.community)
    np.testing.assert_array_equal(vectors, np.stack(expected.vector))


def test_export_asks_for_what_it_cannot_tell(rebuilt, tmp_path):
    assert (
        "--platform" in run("export", rebuilt, tmp_path / "v.txt", check=False).stdout
    )
    films = ["export", rebuilt, tmp_path / "v", "--platform", "films"]
    assert "--format" in run(*films, check=False).stdout
    run(*films, "--format", "parquet")
    assert parquet.read_schema(tmp_path / "v").names == ["community", "vector"]
