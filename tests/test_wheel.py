"""The package, installed outside the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.wheel
CHECKOUT = Path(__file__).parents[1]


def test_an_installed_wheel_runs_the_demo_and_writes_nothing_into_itself(tmp_path):
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}

    def call(*command, check=True):
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    def installed():
        return {
            path: path.stat().st_mtime_ns for path in (tmp_path / "venv").rglob("*")
        }

    call(sys.executable, "-m", "build", "--outdir", "dist", CHECKOUT)
    call(sys.executable, "-m", "venv", "venv")
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    call("venv/bin/pip", "install", "-c", CHECKOUT / "constraints.txt", wheel)
    before = installed()

    command = "venv/bin/gs-warehouse"
    assert call(command, "demo").count(str(tmp_path / "demo" / "report.html"))
    call(command, "docs", "demo")
    assert (tmp_path / "demo" / "docs.html").stat().st_size > 100_000
    assert "supports" in call(command, "sql", "demo", "select verdict from findings")
    refused = call(command, "build", "demo", "--target", "spark", check=False)
    assert "needs the `spark` extra" in refused
    assert installed() == before
