import re

import duckdb
import numpy as np
import pandas as pd
import pytest

from analyses.compare import ROUNDING
from support import frame, rows

A, B, C = "Pottery_Rookies", "Pottery_Veterans", "Mudball_League"
USER = "(select min(user_name) from user_scores)"
CALLS = [
    f"gs_score(['{A}'])",
    f"neighbours('{A}')",
    f"analogy('{A}', '{B}', '{C}')",
    f"vector_sum(['{A}'])",
    f"recommend(['{A}'])",
    "user_profile('someone')",
    "recommend_for_user('someone')",
]


@pytest.fixture(scope="module")
def vectors(built):
    table = frame(built, "from community_vectors")
    return pd.DataFrame(np.stack(table.vector), table.community, dtype=float)


def cosines(vectors, weights):
    total = pd.Series(weights) @ vectors.loc[list(weights)]
    return vectors @ total / np.linalg.norm(total)


def test_a_list_scores_as_its_user_does(built):
    table = frame(
        built,
        """
        with lists as (
            select
                user_name,
                list(upper(community) order by community) as names,
                list(pairs.actions order by community) as weights
            from pairs join community_vectors using (community)
            semi join (from user_scores order by user_name limit 200) using (user_name)
            group by user_name
        )
        select listed, users
        from lists join user_scores as users using (user_name),
            gs_score(lists.names, lists.weights) as listed
        """,
    )
    listed, users = (pd.DataFrame(list(table[name])) for name in table)
    assert listed.shape == (200, 7)
    # The error is summed in another order, so its rounding can fall the other way.
    np.testing.assert_allclose(
        listed.pop("score_error"), users.score_error, 0, ROUNDING
    )
    pd.testing.assert_frame_equal(listed, users[listed.columns], rtol=0, atol=1e-9)


def test_repeated_names_add_up_and_only_shares_matter(built, vectors):
    expected = np.linalg.norm(2 * vectors.loc[A] + vectors.loc[C]) / 3
    for arguments in [
        f"['{A}', '{C}', '{A.lower()}']",
        f"['{A}', '{C}', '{A}'], [1.5, 1, 0.5]",
        f"['{A}', '{C}'], weights := [2e-30, 1e-30]",
    ]:
        found = rows(built, f"select gs_score, communities from gs_score({arguments})")
        assert found == [(pytest.approx(expected, abs=1e-6), 2)]
    columns = "select gs_score, coherence, corrected_score, score_error"
    assert rows(built, f"{columns} from gs_score(['{A}'])") == [(1, None, None, None)]
    ((*_, corrected, error),) = rows(
        built, f"{columns} from gs_score(['{A}', '{C}'], [2.5, 7.5])"
    )
    assert corrected is error is None


@pytest.mark.parametrize(
    ("call", "weights", "popularity", "n"),
    [
        (f"neighbours('{A.upper()}', 25)", {A: 1}, 0, 25),
        (f"analogy('{A}', '{B}', '{C}')", {A: -1, B: 1, C: 1}, 0, 10),
        (f"analogy('{A}', '{B}', '{A}')", {A: 0, B: 1}, 0, 10),
        (f"vector_sum(['{A}', '{C}'], n := 3)", {A: 1, C: 1}, 0, 3),
        (f"vector_sum(['{A}', '{C}'], [2, -0.5])", {A: 2, C: -0.5}, 0, 10),
        (f"recommend(['{A}', '{C}'], [1, 3])", {A: 1, C: 3}, 0.2, 10),
    ],
)
def test_rankings_match_numpy(built, vectors, call, weights, popularity, n):
    users = frame(built, "from communities").set_index("community").users
    near = cosines(vectors, weights).drop(list(weights))
    best = (near + popularity * np.log(users)).nlargest(n).index
    found = frame(built, f"from {call}")
    assert list(found.community) == list(best)
    assert list(found.place) == list(range(1, n + 1))
    np.testing.assert_allclose(found.cosine, near[best], atol=2e-6)


def test_a_profile_and_its_recommendations(built, vectors, alone):
    connection = alone(built)
    user = connection.sql(f"from user_scores where user_name = {USER}").df().iloc[0]
    own = dict(
        connection.sql(
            f"select community, actions from pairs where user_name = {USER} "
            "order by actions desc, community"
        ).fetchall()
    )
    profile = connection.sql(f"from user_profile(upper({USER}))").df()
    assert list(zip(profile.community, profile.actions, strict=True)) == [*own.items()]
    np.testing.assert_allclose(profile.cosine, cosines(vectors, own)[[*own]], atol=1e-6)
    assert profile.share @ profile.cosine == pytest.approx(user.gs_score, abs=2e-6)
    for column in ("gs_percentile", "corrected_score", "score_error"):
        assert set(profile[column]) == {user[column]}
    assert (
        connection.sql(f"from recommend_for_user({USER})").fetchall()
        == connection.sql(f"from recommend({[*own]}, {[*own.values()]})").fetchall()
    )


def test_communities_outside_the_vocabulary(built, alone):
    connection = alone(built)
    ((user, name),) = connection.sql(
        "select user_name, min(community) from pairs group by all having count(*) = 1 "
        "order by all limit 1"
    ).fetchall()
    connection.execute(
        f"delete from community_vectors where community = '{name}';"
        f"update communities set is_in_vocabulary = false where community = '{name}'"
    )
    assert connection.sql(
        f"select community, cosine, gs_score from user_profile('{user}')"
    ).fetchall() == [(name, None, None)]
    with pytest.raises(duckdb.Error, match=f"'{name}' is outside the vocabulary"):
        connection.execute(f"from gs_score(['{C}', '{name}'])").fetchall()
    with pytest.raises(duckdb.Error, match="None of the user's communities"):
        connection.execute(f"from recommend_for_user('{user}')").fetchall()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (f"gs_score(['{C}', 'potery_rookies'])", f"not a known .* names: {A},"),
        ("gs_score(['no''pe', 'nix'])", "'nix' is not .* 'no'pe' is not"),
        ("neighbours('Mudbal_League') where cosine > 0", f"Near names: {C}"),
        (f"analogy('{A}', 'nope', '{C}')", "'nope' is not a known"),
        ("gs_score([])", "is empty"),
        ("recommend(null)", "is empty"),
        (f"gs_score(['{A}', null])", "is null"),
        ("neighbours(null)", "is null"),
        ("user_profile(null)", "is null"),
        (f"gs_score(['{A}', '{B}'], [1])", "2 communities and 1 weights"),
        (f"gs_score(['{A}'], [1, 2])", "1 communities and 2 weights"),
        *[
            (f"gs_score(['{A}', '{B}'], [1, {bad}])", "must be a positive")
            for bad in ("0", "-1", "null", "'nan'::double", "'inf'::double")
        ],
        (f"vector_sum(['{A}'], [null])", "must be a finite"),
        (f"vector_sum(['{A}', '{A}'], [1, -1])", "cancel out"),
        (f"neighbours('{A}', platform := 'redit')", "no platform 'redit'.*: reddit"),
        (f"user_profile({USER} || 'x')", r"'(\w+)x' is not a user.* names: \1"),
        ("recommend_for_user('no one')", "'no one' is not a user"),
    ],
)
def test_mistakes_are_errors(built, call, message):
    with pytest.raises(duckdb.Error, match=message):
        rows(built, f"select count(*) from {call}")


@pytest.mark.parametrize("emptied", [[], ["community_vectors", "user_scores"], "all"])
def test_no_answer_without_valid_scores(built, alone, emptied):
    connection = alone(built)
    if emptied == "all":
        emptied = ["community_vectors", "user_scores", "communities", "pairs"]
    for table in emptied:
        connection.execute(f"create or replace table {table} as from {table} limit 0")
    connection.execute("update analysis_status set is_computed = false, reason = 'So.'")
    for call in CALLS:
        for columns in ("*", "count(*)"):
            with pytest.raises(duckdb.Error, match=re.escape("reddit: So.")):
                connection.execute(f"select {columns} from {call}").fetchall()


def test_platforms_and_labels(rebuilt, alone):
    connection = alone(rebuilt)

    def labels(call):
        return dict(connection.sql(f"select community, label from {call}").fetchall())

    for call in (f"neighbours('{A}')", f"user_profile({USER})"):
        with pytest.raises(duckdb.Error, match="Several platforms fit: films, reddit"):
            labels(call)
    assert labels(f"neighbours('{A}', 999, 'films')")[B] == "Kiln Story (1995)"
    assert labels(f"neighbours('{A.lower()}', 999)")[B] == B
    with pytest.raises(duckdb.Error, match="not a known community"):
        labels(f"neighbours('{A.lower()}', platform := 'films')")
    with pytest.raises(duckdb.Error, match=rf"Near names: {B} \(Kiln Story"):
        labels("neighbours('kiln story')")
