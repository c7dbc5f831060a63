"""Rules about the dbt graph."""

import json

import pytest

from support import rows


@pytest.fixture(scope="module")
def nodes(built):
    manifest = json.loads((built / "target" / "manifest.json").read_text())
    return list(manifest["nodes"].values())


def test_every_model_and_seed_is_described(nodes):
    described = [node for node in nodes if node["resource_type"] in ("model", "seed")]
    assert len(described) > 50
    assert [node["name"] for node in described if not node["description"]] == []


@pytest.fixture(scope="module")
def models(nodes):
    return [node for node in nodes if node["resource_type"] == "model"]


def test_every_public_table_has_a_contract_and_described_columns(models):
    marts = [model for model in models if model["schema"] == "main"]
    assert len(marts) > 30
    for mart in marts:
        assert mart["contract"]["enforced"], mart["name"]
        assert all(column["description"] for column in mart["columns"].values())


def test_every_model_has_a_test_of_its_key_or_says_why_not(nodes, models):
    tested = {
        node["attached_node"]
        for node in nodes
        if node.get("test_metadata", {}).get("name") == "unique_key"
    }
    untested = [model for model in models if model["unique_id"] not in tested]
    assert [m["name"] for m in untested if "no_key_test" not in m["meta"]] == []


def test_most_models_use_dbt_s_own_materializations(models):
    stock = ("table", "view", "ephemeral")
    own = [model for model in models if model["config"]["materialized"] not in stock]
    assert len(own) < len(models) / 4


def test_the_scores_lie_a_short_way_from_declared_sources(nodes):
    parents = {node["unique_id"]: node["depends_on"].get("nodes", []) for node in nodes}
    reached = ["model.gs_warehouse.user_scores"]
    for node in reached:
        reached += [p for p in parents.get(node, []) if p not in reached]
    assert "source.gs_warehouse.landed.records" in reached
    models = [node for node in reached[1:] if node.startswith("model.")]
    roots = [model for model in models if not parents[model]]
    assert roots == ["model.gs_warehouse.stg_model__actions"]  # for a user's model
    assert len(models) <= 27


def test_every_listed_claim_is_compared(built):
    found = rows(built, "select claim from findings where raw_effect is not null")
    assert set(found) == set(rows(built, "select claim from gs_internal.claims"))


def test_every_data_test_is_described_or_tied_to_its_column(nodes):
    tests = [node for node in nodes if node["resource_type"] == "test"]
    assert len(tests) > 100
    assert [
        t["name"] for t in tests if not t["description"] + (t.get("column_name") or "")
    ] == []
