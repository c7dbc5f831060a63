"""Where vars come from, and which are ours and which the user's."""

import difflib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gs_warehouse.config import project
from gs_warehouse.config.settings import NAMES
from gs_warehouse.config.vars_file import read_vars

# How like one of our names an unread var in dbt_project.yml must be to count as a typo.
TYPO_LIKENESS = 0.85


class Variables:
    """The vars of dbt_project.yml, of vars.yml and of the command, later ones winning.

    A name that the user's own files read is theirs. Any other must be one of ours,
    except at the top of dbt_project.yml, which dbt lets hold anything.
    """

    def __init__(
        self, workspace: Path, project_root: Path, given: Mapping[str, Any]
    ) -> None:
        self.theirs = project.own_var_names(project_root)
        declared = project.configuration(project_root).get("vars") or {}
        self.declared: dict[str, Any] = declared
        self.later = [read_vars(workspace), dict(given)]
        ours = {
            name: value
            for name, value in declared.items()
            if difflib.get_close_matches(name, NAMES, 1, TYPO_LIKENESS)
        }
        self.layers = [
            {
                name: value
                for name, value in layer.items()
                if name in NAMES or name not in self.theirs
            }
            for layer in (ours, declared.get("gs_warehouse") or {}, *self.later)
        ]

    @property
    def own(self) -> dict[str, Any]:
        """The user's vars that are set outside dbt_project.yml."""
        merged = self.later[0] | self.later[1]
        return {name: value for name, value in merged.items() if name in self.theirs}
