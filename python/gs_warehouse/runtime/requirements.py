"""What the Spark target needs: the `spark` extra and Java."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path

from gs_warehouse.errors import UserError


def check_spark() -> None:
    if not (find_spec("pyspark") and find_spec("dbt.adapters.spark")):
        raise UserError(
            "The Spark target needs the `spark` extra. In the checkout, run "
            '`pip install ".[spark]"`.'
        )
    home = os.environ.get("JAVA_HOME")
    if not shutil.which("java", path=Path(home, "bin") if home else None):
        place = f"under JAVA_HOME ({home})" if home else "on PATH"
        raise UserError(
            f"Spark needs Java 17 or later, and there is no `java` {place}. Install "
            "one, such as Debian's default-jre-headless, or correct JAVA_HOME."
        )
