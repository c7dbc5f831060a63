"""Rules about the Python packages."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter

from gs_warehouse.workspace import PACKAGE


def test_no_package_imports_one_that_imports_it():
    imports = defaultdict(set)
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).with_suffix("").parts[0]
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                for name in node.names:
                    top, other, *_ = f"{node.module}.{name.name}".split(".")
                    if top == "gs_warehouse" and other != own:
                        imports[own].add(other)
    assert "embedding" in imports["steps"]
    TopologicalSorter(imports).prepare()
