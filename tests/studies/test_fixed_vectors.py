"""Fixed vectors, weights, provenance and the notebook interface."""

import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

import gs_warehouse
from gs_warehouse.errors import UserError
from support import BIN, frame, run

COOKBOOK = Path(__file__).parents[2] / "docs/cookbook.md"


@pytest.fixture(scope="module")
def daily(demo, tmp_path_factory):
    """The folder in which the cookbook's commands ran."""
    folder = tmp_path_factory.mktemp("daily")
    (folder / "demo").symlink_to(demo)
    (script,) = re.findall(r"```sh\n(.*?)```", COOKBOOK.read_text("utf-8"), re.DOTALL)
    path = {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(
        ["bash", "-ec", script], cwd=folder, env=os.environ | path, check=True
    )
    return folder


def test_the_cookbook_s_daily_scores_rank_among_the_reference(demo, daily):
    today = frame(daily / "today", "from user_scores")
    reference = frame(demo, "from user_scores where platform = 'music'").gs_score
    assert 20 < len(today) < len(reference)
    signs = np.sign(today.gs_score.to_numpy()[:, None] - reference.to_numpy())
    np.testing.assert_allclose(today.gs_percentile, 50 + 50 * signs.mean(axis=1))


@pytest.fixture(scope="module")
def few(daily, tmp_path_factory):
    """One day of 50 users in 8 communities, weighted by their minutes."""
    root = tmp_path_factory.mktemp("few")
    known = frame(daily / "today", "from community_vectors order by community limit 8")
    rng = np.random.default_rng(0)
    log = known.sample(1000, replace=True, random_state=0).assign(
        user=np.arange(1000) % 50, time="2018-01-01", minutes=rng.exponential(3, 1000)
    )
    (root / "data/music").mkdir(parents=True)
    log.drop(columns="vector").to_csv(root / "data/music/day.csv", index=False)
    columns = {"user": "user", "weight": "minutes"}
    gs_warehouse.build(root, vectors=daily / "music.parquet", columns=columns)
    return root, log


def test_little_data_is_scored_by_its_weights_and_health_says_it_is_untested(few):
    root, log = few
    with gs_warehouse.connect(root) as warehouse:
        scores = warehouse.sql("from user_scores order by user_name::int").df()
        assert warehouse.sql(
            "select distinct is_tested from embedding_health"
        ).fetchall() == [(False,)]
    sums = (log.vector * log.minutes).groupby(log.user).sum()
    expected = sums.map(np.linalg.norm) / log.groupby("user").minutes.sum()
    np.testing.assert_allclose(scores.gs_score, expected, 0, 1e-5)
    assert set(scores.actions) == {20}


def test_the_methods_paragraph_has_this_build_s_facts(few, demo):
    text = run("methods", few[0]).stdout
    for fact in ["1,000 actions by 50 users", "held fixed", "'minutes'", "too little"]:
        assert fact in text
    facts = frame(demo, "from provenance where platform = 'reddit'")
    facts = dict(zip(facts.name, facts.value, strict=True))
    assert (facts["cutoff"], facts["period"]) == ("2017-01-01", "month")
    trained = run("methods", demo, "--platform", "reddit").stdout
    assert f"epochs = {facts['epochs']}," in trained
    assert "400,000 synthetic actions" in trained


def test_a_failed_build_raises_its_cause(few):
    with pytest.raises(UserError, match="Did you mean `cutoff`"):
        gs_warehouse.build(few[0], cutof="2017-01")
