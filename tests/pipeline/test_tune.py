import shutil

import yaml

from gs_warehouse.settings import Settings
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
