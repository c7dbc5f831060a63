"""Any sequence of changes ends as a build from nothing would."""

import json
import random
import shutil

import pytest

from compare import ABOUT_FILES, assert_same
from gs_warehouse.synthetic.generate import generate
from support import build, rows, run

JANUARY, DAY = 1483228800, 86400

SEEDS = "extras/dimensions.csv"


class Folder:
    """A platform's files under seeded changes, and what ought to count."""

    def __init__(self, workspace, platform, seed):
        self.workspace, self.platform = workspace, platform
        self.random = random.Random(seed)
        self.path = workspace / "data" / platform
        self.path.mkdir(parents=True)
        self.counted = {}
        self.names = (f"part-{number}.json" for number in range(1000))
        self.add()
        self.add()

    def text(self):
        """Ids come from one small pool, so files overlap and months come late."""
        ids = self.random.sample(range(1, 150), 25)
        return "".join(json.dumps(self.record(id)) + "\n" for id in ids)

    def record(self, id):
        fixed = random.Random(id)
        user, place = f"user{fixed.randrange(9)}", fixed.randrange(6)
        time = JANUARY + id * DAY
        if self.platform == "github":
            owner, name = "org", f"tool{(place + id // 60) % 6}"
            stamp = f"{2014 + id // 80}-{id % 12 + 1:02}-01T00:00:{id % 60:02}Z"
            old = {"actor": user, "repository": {"owner": owner, "name": name}}
            repo = {"id": place + 1, "name": f"{owner}/{name}"}
            new = {"id": str(id), "actor": {"login": user}, "repo": repo}
            return {"type": "ForkEvent", "created_at": stamp} | (
                old if id < 80 else new
            )
        parent = fixed.randrange(1, id + 1)
        if self.platform == "reddit":
            return {
                "id": str(id),
                "author": self.random.choice([user, user.upper(), "[deleted]"]),
                "subreddit": f"place{place}",
                "body": "",
                "created_utc": time,
                "parent_id": f"t1_{parent}",
                "score": self.random.randrange(5),
                "retrieved_on": self.random.randrange(3),
            }
        plain = {"user": user, "community": f"place{place}", "time": time}
        return plain | {"id": id, "parent_id": parent, "score": id % 5}

    def write(self, name):
        """New content under an old name is a longer export, which takes its place."""
        self.counted[name] = self.counted.get(name, "") + self.text()
        (self.path / name).write_text(self.counted[name])

    def add(self):
        self.write(next(self.names))

    def change(self):
        """One change to a file that the last build loaded; returns paths to forget."""
        present = sorted(n for n in self.counted if (self.path / n).exists())
        name = self.random.choice(present)
        kind = self.random.choice(["replace", "move", "delete", "forget"])
        self.add()
        if kind == "replace":
            self.write(name)
        elif kind == "move":
            moved = next(self.names)
            (self.path / name).rename(self.path / moved)
            self.counted[moved] = self.counted.pop(name)
        elif kind == "delete":
            (self.path / name).unlink()
        else:
            del self.counted[name]
            return [f"data/{self.platform}/{name}"]
        return []

    def copy_counted(self, workspace):
        folder = workspace / "data" / self.platform
        folder.mkdir(parents=True)
        for name, text in self.counted.items():
            (folder / name).write_text(text)


def test_random_changes_end_equal_to_a_fresh_build(tmp_path):
    """Each platform is its own seeded sequence."""
    workspace, fresh = tmp_path / "changing", tmp_path / "fresh"
    platforms = ["reddit", "github", *(f"log{seed}" for seed in range(6))]
    folders = [Folder(workspace, name, seed) for seed, name in enumerate(platforms)]
    inputs = ["--select", "+activity", "+reply_counts"]
    build(workspace, "--vars", "{bots: [user1], end_month: 2017-04}", *inputs)
    for settings in ["{bots: [user1]}", "{}", "{}"]:
        if forgotten := [path for folder in folders for path in folder.change()]:
            run("forget", workspace, *forgotten)
        build(workspace, "--vars", settings, *inputs)
    build(workspace)
    for folder in folders:
        folder.copy_counted(fresh)
    build(fresh)
    assert rows(workspace, "from dump_files where status = 'deleted'")
    assert_same(workspace, fresh, ignore=ABOUT_FILES)


@pytest.fixture
def copy(built, tmp_path):
    """The shared workspace, moved elsewhere."""
    return shutil.copytree(built, tmp_path / "moved")


def messages(workspace):
    results = json.loads((workspace / "target" / "run_results.json").read_text())
    return {
        result["unique_id"].split(".")[-1]: result["message"]
        for result in results["results"]
        if result["unique_id"].startswith("model.")
    }


SETTINGS = "replicates: 1, min_scored_users: 5"


def test_an_unchanged_workspace_reads_counts_and_trains_nothing_even_when_moved(copy):
    output = build(copy, "--vars", f"{{{SETTINGS}}}").stdout
    monthly = {text for text in messages(copy).values() if text.endswith("months")}
    assert monthly == {"0 months"}
    assert "Reading" not in output and "Training" not in output


def test_deleted_dumps_survive_a_full_refresh_in_small_batches(built, copy):
    shutil.rmtree(copy / "data")
    build(copy, "--full-refresh", "--vars", f"{{{SETTINGS}, batch_rows: 20000}}")
    assert rows(copy, "select distinct status from dump_files") == [("deleted",)]
    assert_same(copy, built, ignore=["dump_files"])


def test_a_new_month_is_all_that_is_computed_when_the_rest_is_pinned(built, tmp_path):
    run("export", built, tmp_path / "vectors.parquet")
    pinned = ["--vars", "{cutoff: 2017-01, vectors: ../vectors.parquet}"]
    growing, fresh = tmp_path / "growing", tmp_path / "fresh"
    generate(growing, 150_000, only_months=range(23))
    # The reliability of a social dimension would take two trainings.
    (growing / SEEDS).unlink()
    build(growing, *pinned)
    generate(growing, 150_000, only_months=range(23, 24))
    (growing / SEEDS).unlink(missing_ok=True)
    output = build(growing, *pinned).stdout
    assert "Reading 1 dump." in output and "Training" not in output
    monthly = {text for text in messages(growing).values() if text.endswith("months")}
    assert monthly == {"1 months"}
    generate(fresh, 150_000)
    (fresh / SEEDS).unlink()
    build(fresh, *pinned)
    assert_same(growing, fresh)
