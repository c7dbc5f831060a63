"""Vars as people write them: in a workspace's vars.yml, or after --vars."""

import re
import unicodedata
from pathlib import Path
from typing import Any

import yaml

from gs_warehouse.errors import UserError

NAME = "vars.yml"
MISNAMED = re.compile(r"vars?\.(ya?ml(\.txt)?|txt|json|toml)", re.IGNORECASE)


def read_vars(root: Path) -> dict[str, Any]:
    """The workspace's vars.yml. A file that was meant to be it is an error."""
    file = root / NAME
    for other in sorted(root.glob("[vV]*")):
        is_same = file.exists() and other.exists() and other.samefile(file)
        if MISNAMED.fullmatch(other.name) and not is_same:
            raise UserError(f"{other} is not read. Put its settings in {NAME}.")
    return parse_vars(file.read_bytes(), str(file)) if file.exists() else {}


def parse_vars(text: str | bytes, origin: str) -> dict[str, Any]:
    """Read vars from YAML, with or without a top-level `vars:` key."""
    try:
        values = as_mapping(yaml.load(text, _Loader))
    except (yaml.YAMLError, ValueError) as error:
        raise UserError(f"{origin} is not valid YAML: {error}") from None
    return as_mapping(values["vars"]) if set(values) == {"vars"} else values


def as_mapping(value: object) -> dict[str, Any]:
    """A YAML value that must be a mapping, or empty."""
    if value is None:
        return {}
    if not isinstance(value, dict):
        raise UserError(f"Vars are written as `name: value`, but got {value!r}.")
    return {str(key): item for key, item in value.items()}


class _Loader(yaml.SafeLoader):
    """Safe YAML that refuses a repeated key, and keeps names as they are written."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode) or key.tag.endswith(":merge"):
                continue
            if key.value in seen:
                line = key.start_mark.line + 1
                raise ValueError(
                    f"`{key.value}` is given twice (line {line}). Keep one."
                )
            seen.add(key.value)
            _keep_as_text(key)
            if key.value == "bots" and isinstance(value, yaml.SequenceNode):
                for name in value.value:  # 007 is not 7, nor is no a boolean
                    _keep_as_text(name)
                    if isinstance(name, yaml.ScalarNode):
                        name.value = unicodedata.normalize("NFC", name.value)
        return super().construct_mapping(node, deep)


def _keep_as_text(node: yaml.Node) -> None:
    if isinstance(node, yaml.ScalarNode):
        node.tag = "tag:yaml.org,2002:str"
