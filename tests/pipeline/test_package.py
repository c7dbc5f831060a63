"""gs_warehouse as a package of someone else's dbt project, and their own models."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from compare import assert_same
from support import BIN, build, rows

CHECKOUT = Path(__file__).parents[2]
EXAMPLE = CHECKOUT / "examples" / "music"
HISTORY = "select as_of, count(*) from generalist_history group by all order by all"
PLAYS = "select count(*) from '{}/exports/plays.parquet' where listener != '[deleted]'"


def dbt(project, *arguments, check=True):
    done = subprocess.run(
        [BIN / "dbt", *arguments], cwd=project, capture_output=True, text=True
    )
    assert not check or done.returncode == 0, done.stdout
    assert "Traceback" not in done.stdout, done.stdout
    return done.stdout


def make_data(project, months):
    command = [sys.executable, EXAMPLE / "make_data.py", str(months)]
    subprocess.run(command, cwd=project, check=True, capture_output=True)


def builds(project):
    return rows(project, "select distinct build from analysis_status")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """The example, built on eleven months and then on twelve; and its first history."""
    root = tmp_path_factory.mktemp("package") / "music"
    shutil.copytree(EXAMPLE, root, ignore=shutil.ignore_patterns("dbt_packages"))
    (root / "packages.yml").write_text(f"packages: [{{local: '{CHECKOUT}'}}]")
    dbt(root, "deps")
    make_data(root, 11)
    dbt(root, "build")
    first = rows(root, HISTORY)
    make_data(root, 12)
    dbt(root, "build", "--threads", "4")
    return root, first


def test_their_rows_survive_and_ours_are_current(project):
    root, first = project
    history = rows(root, HISTORY)
    assert len(history) == 2 and history[:1] == first
    assert rows(root, "select count(*) from runs") == [(2,)]
    assert rows(root, "select sum(actions) from pairs") == rows(
        root, PLAYS.format(root)
    )
    assert builds(root) == [("current",)]
    tenth = rows(root, "select count(*) from user_scores where gs_percentile < 10")
    assert history[1][1] == tenth[0][0] > 0


def test_the_same_models_in_a_workspace_give_the_same_tables(project, tmp_path):
    root, _ = project
    for folder in ("models", "exports"):
        shutil.copytree(root / folder, tmp_path / folder)
    # A name that the package uses too is no obstacle.
    (tmp_path / "models" / "int_users.sql").write_text("select 1 as mine")
    declared = yaml.safe_load((root / "dbt_project.yml").read_text())["vars"]
    (tmp_path / "vars.yml").write_text(yaml.dump(declared))
    build(tmp_path)
    assert rows(tmp_path, HISTORY) == rows(root, HISTORY)[1:]
    theirs = ("artist_plays", "generalist_history", "int_users", "runs")
    assert_same(tmp_path, root, theirs=theirs)
    assert "does not read vars.yml" in dbt(tmp_path, "build", check=False)


def test_bad_rows_in_their_model_leave_the_last_results(project, tmp_path):
    root = shutil.copytree(project[0], tmp_path / "copy", symlinks=True)
    model = root / "models" / "staging" / "artist_plays.sql"
    model.write_text(model.read_text() + "union all select 'ann', null, null")
    assert "1 row(s) of the model artist_plays have no community" in dbt(
        root, "build", check=False
    )
    assert builds(root) == [("previous",)]
    scores = "from user_scores order by all"
    assert rows(root, scores) == rows(project[0], scores)


def test_a_typo_stops_our_models_and_their_own_selection_leaves_ours(project, tmp_path):
    root = shutil.copytree(project[0], tmp_path / "copy", symlinks=True)
    refused = dbt(root, "run", "--vars", "{min_action: 5}", check=False)
    assert "Did you mean `min_actions`?" in refused
    dbt(
        root, "run", "-s", "generalist_history", "--vars", "{generalist_percentile: 50}"
    )
    assert rows(root, HISTORY)[1][1] > 4 * rows(project[0], HISTORY)[1][1]
    assert builds(root) == [("current",)]


def test_a_selection_is_refused_if_it_would_read_stale_models(built, tmp_path):
    root = shutil.copytree(built, tmp_path / "copy")
    same = ["--vars", "{replicates: 1, min_scored_users: 5}"]
    build(root, "--select", "stg_pairs", "findings", *same)
    assert builds(root) == [("current",)]
    refused = build(root, "--select", "user_scores", check=False)
    assert "out of date" in refused.stdout
    assert_same(root, built, ignore=["analysis_status"])


def test_dbt_s_own_commands_work_on_every_sql_model(built, tmp_path):
    root = shutil.copytree(built, tmp_path / "copy")
    dbt(root, "docs", "generate")
    assert "gs_warehouse.staging.pairs" in dbt(
        root, "ls", "-s", "+user_scores", "pairs"
    )
    shown = dbt(root, "show", "-s", "stg_reddit__actions", "--output", "json")
    assert shown.count('"community"') == 5
    models = [
        path.stem for path in (root / "dbt_packages/gs_warehouse/models").rglob("*.sql")
    ]
    dbt(root, "show", "-s", *models)
    results = json.loads((root / "target/run_results.json").read_bytes())["results"]
    ran = {r["unique_id"].split(".")[2] for r in results if r["status"] == "success"}
    ephemeral = dbt(
        root, "ls", "-s", "config.materialized:ephemeral", "--output", "name"
    )
    assert set(models) - ran <= set(ephemeral.split())
