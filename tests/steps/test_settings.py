from datetime import date
from pathlib import Path

import pytest

from gs_warehouse.config.resources import available_memory
from gs_warehouse.config.settings import (
    MachineSettings,
    PlatformSettings,
    Settings,
)
from gs_warehouse.config.vars_file import parse_vars
from gs_warehouse.errors import UserError


def settings(*texts):
    return Settings([parse_vars(text, "vars") for text in texts], ["reddit", "music"])


def test_later_layers_win_and_a_platform_beats_the_general_value():
    chosen = settings(
        "vars: {seed: 1, min_actions: 5, platforms: {music: {seed: 2}}}",
        "{seed: 3, cutoff: 2017-02, memory_limit: 8GB}",
    )
    assert [s.seed for s in chosen.platforms.values()] == [3, 2]
    assert chosen.platforms["music"].min_actions == 5
    assert chosen.platforms["reddit"].cutoff == date(2017, 2, 1)
    assert chosen.machine.memory_limit == 8 * 10**9


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("min_action: 3", "Did you mean `min_actions`"),
        ("platforms: {redit: {seed: 1}}", "Did you mean `reddit`"),
        ("platforms: {music: {epoch: 1}}", "Did you mean `epochs`"),
        ("platforms: {music: {threads: 1}}", "whole build"),
        ("start_month: 2017-02-15", "YYYY-MM"),
        ("cutoff: February", "YYYY-MM-DD"),
        ("holes: [{start: 2017-03, end: 2017-02}]", "after its end"),
        ("cutoff: 2017-13", "`cutoff` cannot be"),
        ("{start_month: 2018-01, end_month: 2017-01}", "after end_month"),
        ("dimensions: many", "`dimensions` cannot be 'many'"),
        ("memory_limit: 8", "`memory_limit` cannot be 8"),
        ("{a: [", "not valid YAML"),
        ("just words", "name: value"),
    ],
)
def test_a_wrong_var_is_named(text, message):
    with pytest.raises(UserError, match=message):
        settings(text)


def test_the_manual_lists_every_var():
    manual = (Path(__file__).parents[2] / "docs" / "settings.md").read_text()
    names = [*PlatformSettings.model_fields, *MachineSettings.model_fields]
    assert [name for name in names if f"`{name}`" not in manual] == []


@pytest.mark.parametrize(
    ("line", "file"),
    [
        ("0::/job/step", "job/memory.max"),
        ("4:memory:/", "memory/memory.limit_in_bytes"),
    ],
)
def test_a_container_limit_caps_memory(tmp_path, line, file):
    (tmp_path / "own").write_text(line)
    (tmp_path / file).parent.mkdir()
    (tmp_path / file).write_text("123456789\n")
    assert available_memory(tmp_path, tmp_path / "own") == 123456789
    (tmp_path / file).write_text("max\n")
    assert available_memory(tmp_path, tmp_path / "own") > 123456789
