import shutil

import duckdb
import pytest

from support import build, rows, run


@pytest.fixture(scope="session")
def rebuilt(shared, built):
    """`built` on its exported vectors, beside a log of the same activity.

    Only the log, `films`, says that its vectors end before the cutoff.
    """

    def fill(workspace):
        shutil.copytree(built, workspace, dirs_exist_ok=True)
        (workspace / "data/films").mkdir()
        rows(
            built,
            "copy (select user_name as user, community, month as time, "
            f"actions as count from activity) to '{workspace}/data/films/log.parquet'",
        )
        run("export", built, workspace / "own.bin")
        run("export", built, workspace / "own.tsv")
        ((cutoff, before),) = rows(built, "select cutoff, cutoff - 1 from platforms")
        (workspace / "vars.yml").write_text(
            f"min_scored_users: 5\nprediction_users: 50\ncutoff: {cutoff}\n"
            "platforms:\n  reddit: {vectors: own.bin}\n"
            f"  films: {{vectors: own.tsv, vectors_end_month: {before:%Y-%m}}}\n"
        )
        (workspace / "extras/labels.csv").write_text(
            "platform,community,label\nfilms,Pottery_Veterans,Kiln Story (1995)\n"
        )
        with (workspace / "extras/dimensions.csv").open("a") as file:
            file.write(
                "reddit,Age,pottery_veterans,POTTERY_ROOKIES\n"
                "films,case,pottery_rookies,Pottery_Veterans\n"
                "films,still,Pottery_Rookies,Pottery_Rookies\n"
            )
        build(workspace, "--exclude-resource-type", "test", "unit_test")

    return shared("rebuilt", fill)


@pytest.fixture
def alone(tmp_path):
    """`alone(workspace)`: a renamed copy with public tables only, open for writing."""
    connections = []

    def connect(workspace):
        shutil.copy(workspace / "warehouse.duckdb", tmp_path / "alone.duckdb")
        connections.append(connection := duckdb.connect(tmp_path / "alone.duckdb"))
        connection.execute(
            "create table kept as from pairs; drop view pairs; "
            "alter table kept rename to pairs; drop schema gs_internal cascade"
        )
        return connection

    yield connect
    for connection in connections:
        connection.close()
