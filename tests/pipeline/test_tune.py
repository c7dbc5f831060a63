import shutil

import duckdb
import yaml

from gs_warehouse.config.settings import Settings
from gs_warehouse.warehouse.tuning import TRIALS
from support import frame, run


def test_a_search_resumes_and_its_winner_is_valid_vars(built, tmp_path):
    workspace = shutil.copytree(built, tmp_path / "copy")
    run("tune", workspace, "--grid", "{dimensions: [2, 32]}")
    output = run("tune", workspace, "--grid", "{dimensions: [2, 16, 32]}").stdout
    assert "2 of 3 trials are done" in output

    trials = frame(workspace, "from tuning_trials order by tuning_top_5 desc")
    assert sorted(trials.dimensions) == [2, 16, 32]
    best = trials.iloc[0]
    assert best.dimensions != 2 and f"top-5 {best.report_top_5:.1%}" in output
    adopted = yaml.safe_load(output[output.index("platforms:") :])
    winner = Settings([adopted], ["reddit"]).platforms["reddit"]
    assert winner.dimensions == best.dimensions


def test_only_a_usable_embedding_wins(built, tmp_path):
    workspace = shutil.copytree(built, tmp_path / "copy")
    with duckdb.connect(workspace / "warehouse.duckdb") as connection:
        connection.execute(TRIALS)  # As stored before trials had a `problem`.
        connection.execute("alter table tuning_trials drop column problem")
        connection.execute("insert into tuning_trials (platform) values ('other')")
    refused = run("tune", workspace, "--grid", "{epochs: [2]}", check=False)
    assert refused.returncode and "Raise `epochs` from 2" in refused.stdout

    output = run("tune", workspace, "--grid", "{epochs: [2, 300]}").stdout
    other, short, long = frame(
        workspace, "from tuning_trials order by epochs nulls first"
    ).itertuples()
    assert other.platform == "other"
    assert short.tuning_top_5 > long.tuning_top_5
    assert "epochs: 300" in output
