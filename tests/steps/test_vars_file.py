import pytest

from gs_warehouse.config.vars_file import parse_vars, read_vars
from gs_warehouse.errors import UserError


def test_names_stay_as_written_and_numbers_are_numbers():
    text = "bots: [007, no, 1.10, e\u0301]\nplatforms: {007: {seed: 7}}"
    assert parse_vars(text, "--vars") == {
        "bots": ["007", "no", "1.10", "é"],
        "platforms": {"007": {"seed": 7}},
    }


def test_a_key_given_twice_is_refused_but_a_merge_may_be_overridden():
    with pytest.raises(UserError, match=r"`bots` is given twice \(line 3\)"):
        parse_vars("bots: [a]\nseed: 1\nbots: [b]", "vars.yml")
    merged = parse_vars("a: &a {seed: 1}\nb: {<<: *a, seed: 2}", "vars.yml")
    assert merged["b"] == {"seed": 2}


@pytest.mark.parametrize("name", ["vars.yaml", "vars.yml.txt", "var.yml"])
def test_a_misnamed_file_is_refused(tmp_path, name):
    (tmp_path / "vars.yml").write_text("seed: 1", "utf-16")
    assert read_vars(tmp_path) == {"seed": 1}
    (tmp_path / name).write_text("seed: 2")
    with pytest.raises(UserError, match=f"{name} is not read"):
        read_vars(tmp_path)
