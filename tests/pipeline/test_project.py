"""Rules about the dbt graph."""

import json

import pytest


@pytest.fixture(scope="module")
def nodes(built):
    manifest = json.loads((built / "target" / "manifest.json").read_text())
    return list(manifest["nodes"].values())


def test_every_model_and_seed_is_described(nodes):
    described = [node for node in nodes if node["resource_type"] in ("model", "seed")]
    assert len(described) > 50
    assert [node["name"] for node in described if not node["description"]] == []


def test_every_public_table_has_a_contract_described_columns_and_a_test(nodes):
    tested = {node.get("attached_node") for node in nodes}
    marts = [
        n for n in nodes if n["resource_type"] == "model" and n["schema"] == "main"
    ]
    assert len(marts) > 30
    for mart in marts:
        assert mart["contract"]["enforced"], mart["name"]
        assert mart["unique_id"] in tested, mart["name"]
        assert all(column["description"] for column in mart["columns"].values())


def test_the_status_is_built_after_every_other_public_table(nodes):
    parents = {node["unique_id"]: node["depends_on"].get("nodes", []) for node in nodes}
    reached = ["model.gs_warehouse.analysis_status"]
    for node in reached:
        reached += [parent for parent in parents[node] if parent not in reached]
    marts = {n["unique_id"] for n in nodes if n["fqn"][1] == "marts" and "access" in n}
    assert marts - set(reached) == set()
