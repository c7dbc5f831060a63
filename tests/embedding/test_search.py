import pytest

from gs_warehouse.embedding.options import TrainOptions
from gs_warehouse.embedding.search import budget_candidates, grid_candidates, run_trial
from gs_warehouse.errors import UserError


def test_the_default_grid_is_alpha_by_dimensions_and_holds_the_defaults():
    candidates = grid_candidates(TrainOptions(seed=7))
    assert len(set(candidates)) == 16
    assert TrainOptions(seed=7, alpha=0.4) in candidates


def test_a_grid_gives_each_combination_once():
    candidates = grid_candidates(TrainOptions(), {"epochs": [1, 2, 1], "negative": [3]})
    assert [(c.epochs, c.negative) for c in candidates] == [(1, 3), (2, 3)]


@pytest.mark.parametrize(
    "grid", [{"alpa": [1]}, {"alpha": [-1]}, {"alpha": 1}, {"alpha": []}]
)
def test_a_bad_grid_is_named(grid):
    with pytest.raises(UserError, match=next(iter(grid))):
        grid_candidates(TrainOptions(), grid)


def test_a_larger_budget_only_adds_trials():
    few, many = (budget_candidates(TrainOptions(), n) for n in (4, 30))
    assert few[0] == TrainOptions()
    assert many[:4] == few
    assert len(set(many)) == 30


@pytest.mark.parametrize("measure", ["analogies", "heldout_pairs"])
def test_a_trial_tells_good_options_from_bad(planted, measure):
    counts, pairs = planted
    pairs = [(*pair, pair[1] % 2 == 0) for pair in pairs if measure == "analogies"]
    good = run_trial(counts, TrainOptions(), pairs * 2, 2)
    bad = run_trial(counts, TrainOptions(dimensions=2), pairs * 2, 2)
    assert good.measure == measure and good.problem is None
    assert "settled" in run_trial(counts, TrainOptions(epochs=1), pairs * 2, 2).problem
    assert (good.tuning.n, good.report.n) == (bad.tuning.n, bad.report.n)
    assert good.tuning.top5 > bad.tuning.top5 + 0.1
    assert good.report.top5 > bad.report.top5 + 0.1


def test_too_little_data_to_compare_on_is_refused(counts):
    with pytest.raises(UserError, match="too few"):
        run_trial(counts[:20], TrainOptions(), [], 1)
