"""The demo's planted ban, which narrows people and leaves them as active."""

import pandas as pd
import pytest

from support import frame


@pytest.fixture(scope="module")
def people(demo):
    return pd.read_csv(demo / "extras/events.csv", parse_dates=["time"])


@pytest.fixture(scope="module")
def matches(demo):
    return frame(
        demo,
        """
        select people.user_name as person, controls.user_name as control
        from gs_internal.int_event_matches
        join gs_internal.int_users as people using (user_id)
        join gs_internal.int_users as controls on control_id = controls.user_id
        """,
    )


@pytest.fixture(scope="module")
def effects(demo):
    return frame(demo, "from event_effects").set_index("outcome")


def test_the_narrowing_is_found_and_nothing_else(effects):
    assert effects.verdict.to_dict() == {
        "corrected_score": "rose",
        "actions": "cannot tell",
        "active": "cannot tell",
    }


def test_controls_are_in_no_study_and_like_the_people(demo, people, matches):
    assert not matches.control.isin(people.user).any()
    balance = frame(demo, "from event_balance")
    assert balance.difference.abs().max() < 0.25 < balance.unmatched_difference.max()


@pytest.mark.parametrize("outcome", ["actions", "active"])
def test_an_effect_is_the_difference_in_differences(
    demo, people, matches, effects, outcome
):
    actions = frame(demo, "from actions where platform = 'reddit'")
    (event,) = set(people.time)
    days = (actions.time.dt.floor("D") - event).dt.days
    windows = (days.clip(lower=0) + 27) // 28 + days.clip(upper=0) // 28
    counts = pd.crosstab(actions.user_name, windows)
    values = counts if outcome == "actions" else counts > 0
    change = values[[1, 2, 3]].mean(axis=1) - values[[-3, -2, -1]].mean(axis=1)
    gaps = matches.person.map(change) - matches.control.map(change)
    gaps = gaps.groupby(matches.person).mean()
    row = effects.loc[outcome]
    assert (row.treated, row.effect) == (len(gaps), pytest.approx(gaps.mean()))
    # Controls are shared, so the interval is wider than if people were independent.
    assert 1.96 * gaps.sem() <= row.high - row.effect < 2 * 1.96 * gaps.sem()


def test_everyone_is_accounted_for(demo, people):
    row = frame(demo, "from event_studies").iloc[0]
    parts = ["unknown", "outside_data", "inactive_before", "unmatched", "matched"]
    fates = ["left_after", "unscored_before", "fell_below", "scored"]
    assert row[parts].sum() == row.people == len(people)
    assert row[fates].sum() == row.matched
    assert row[[f"control_{fate}" for fate in fates]].sum() == pytest.approx(
        row.matched
    )
    assert row.left_after > 0 and row.fell_below > 0
