"""The same models on two Spark executors, against DuckDB."""

import json
import os
import shutil

import numpy as np
import pytest

from compare import assert_same
from gs_warehouse.synthetic.generate import generate
from gs_warehouse.synthetic.text import user_names
from support import build, rows, run

pytestmark = pytest.mark.spark
ODD = "it's a \\ ${log}"
# On so little data, compiling takes longer than running.
QUICK = {
    "spark.sql.shuffle.partitions": 2,
    "spark.sql.codegen.wholeStage": False,
    "spark.sql.constraintPropagation.enabled": False,
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
}


def fill(workspace, months):
    generate(workspace, 80_000, months=18, only_months=months, ban=True)
    generate(
        workspace, 3_000, platform="github", hours=18, months=18, only_months=months
    )
    names = user_names(np.arange(900)).to_pylist()
    users = "".join(f"reddit,{name},{n % 2}\n" for n, name in enumerate(names))
    (workspace / "extras" / "outcomes.csv").write_text("platform,user,paid\n" + users)
    (workspace / "models").mkdir(exist_ok=True)
    (workspace / "models/yearly.sql").write_text(
        "with sliced as (select *, year(time) as slice from {{ ref('actions') }}) "
        "{{ gs_warehouse.score_slices('sliced') }}"
    )
    (workspace / "models/yearly.yml").write_text(
        "models: [{name: yearly, data_tests: [gs_warehouse.holds: "
        "{arguments: {condition: 'coalesce(gs_score, 1) between 0 and 1.000001'}}]}]"
    )
    settings = {"min_scored_users": 5, "spark_master": "local-cluster[2,1,2048]"}
    (workspace / "vars.yml").write_text(json.dumps(settings | {"spark_conf": QUICK}))


def test_adding_a_month_on_spark_equals_a_fresh_duckdb_build(tmp_path):
    spark, duck = tmp_path / "on spark", tmp_path / "duck"
    fill(spark, range(17))
    build(spark, "--target", "spark", "--select", "+activity", "+reply_counts")
    before = set((spark / "data").rglob("*.*"))
    fill(spark, range(18))
    (spark / "data" / ODD).mkdir()
    (spark / "data" / ODD / "plays.csv").write_text(
        "user,community,context\nBjörk,x,radio\n"
    )
    added = set((spark / "data").rglob("*.*")) - before
    output = build(spark, "--target", "spark").stdout
    assert f"Reading {len(added)} dumps." in output

    shutil.copytree(
        spark,
        duck,
        ignore=shutil.ignore_patterns("spark", "landed", "target", "*.duckdb"),
    )
    build(duck)
    assert rows(duck, "from user_scores") and rows(duck, "from community_retention")
    assert_same(spark, duck, tolerance=1e-5, theirs=["yearly"])
    run("report", spark)
    assert (spark / "report.html").exists()


def test_a_missing_java_is_named(tmp_path):
    fill(tmp_path, range(1))
    environment = os.environ | {"JAVA_HOME": str(tmp_path)}
    done = run("build", tmp_path, "--target", "spark", check=False, env=environment)
    assert done.returncode == 1 and "Spark needs Java" in done.stdout
