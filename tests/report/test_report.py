import csv
import re
from xml.etree import ElementTree

import duckdb
import numpy as np
import pytest
import yaml
from scipy import stats

from gs_warehouse.embedding.options import TrainOptions
from gs_warehouse.embedding.search import budget_candidates
from gs_warehouse.report import communities, embedding, words
from gs_warehouse.report.contents import Contents
from gs_warehouse.report.page import write_report
from gs_warehouse.report.source import Source, open_sources
from gs_warehouse.warehouse.tuning import TRIALS
from gs_warehouse.workspace import PROJECT, Workspace
from support import rows, run


def change(workspace, sql, parameters=None):
    with duckdb.connect(workspace / "warehouse.duckdb") as connection:
        connection.execute(sql, parameters)


def test_no_user_is_named(built, export, tmp_path):
    users = [name for (name,) in rows(built, "select distinct user_name from pairs")]
    owner = users[0]
    # Half the repositories belong to a user, and half to an organisation.
    repository = f"if(hash(NAME) % 2 = 0, '{owner.upper()}/', 'acme/') || NAME"
    export(tmp_path, {"reddit": "NAME", "github": repository})
    change(
        tmp_path,
        f"""
        update community_map set cluster_name = '{owner}/{owner}.github.io, acme/tool'
        where platform = 'github';
        update dump_files set path = 'data/{users[1]}.zst', note = '{users[1]}';
        update skipped_records set path = 'data/{users[1]}.zst';
        insert into rejected_records values ('reddit', 'data/a', 1, '{users[2]}');
        update platforms set vars = json_merge_patch(vars, '{{"bots": ["{users[3]}"]}}')
        """,
    )
    text = write_report(Workspace(tmp_path)).read_text(encoding="utf-8")
    assert not set(re.findall(r"[\w-]+", text.lower())) & {u.lower() for u in users}
    assert text.count("<article") == 2
    assert "acme/" in text
    assert "…/" in text


def test_a_segment_of_one_user_is_left_out(planted, tmp_path):
    text = write_report(Workspace(planted), tmp_path / "a.html").read_text("utf-8")
    assert "alice@example.org" not in text
    assert "under 20 users: 1." in text


def test_an_unfinished_build_is_refused(export, tmp_path):
    export(tmp_path, {"reddit": "NAME"})
    change(tmp_path, "update analysis_status set build = 'unfinished'")
    done = run("report", tmp_path, check=False)
    assert done.returncode == 1
    assert "did not finish" in done.stdout
    assert not (tmp_path / "report.html").exists()


def test_without_scores_the_report_says_why(export, tmp_path):
    export(tmp_path, {"reddit": "NAME"})
    kept = {"platforms", "analysis_status", "findings", "user_filters", "dump_files"}
    kept |= {"embedding_health", "provenance"}
    tables = {table for (table,) in rows(tmp_path, "show tables")}
    change(
        tmp_path,
        "update analysis_status set is_computed = false, reason = 'Too little data.';"
        + "".join(f"delete from {t};" for t in tables - kept),
    )
    text = write_report(Workspace(tmp_path)).read_text(encoding="utf-8")
    assert "no findings.</b> Too little data." in text
    assert "<figure" not in text
    assert "<canvas tabindex" not in text


def test_figures_are_saved_with_their_data(planted, odd, tmp_path):
    out = tmp_path / "out"
    flags = ["--figures", out, "--format", "svg", "--output", out / "report.html"]
    run("report", planted, *flags)
    assert list(tmp_path.iterdir()) == [out]
    (folder,) = (path for path in out.iterdir() if path.is_dir())
    stems = {path.stem for path in folder.glob("*.svg")}
    assert stems == {path.stem for path in folder.glob("*.csv")}
    assert stems > {"distribution", "map", "search", "effect-platform-retention"}
    assert "universe-score" not in stems
    assert "may leak" in (folder / "captions.txt").read_text(encoding="utf-8")

    def labels(pattern):
        (path,) = folder.glob(f"{pattern}.svg")
        return set(ElementTree.parse(path).getroot().itertext())

    def data(name):
        with (folder / f"{name}.csv").open(encoding="utf-8") as file:
            return list(csv.DictReader(file))

    assert odd.community in labels("core-members")
    assert f"{odd.outcome} (synthetic data)" in labels("outcome-*")
    assert data("core-members")[0]["label"] == "'" + odd.community
    assert [
        tuple(float(row[column]) for column in ("rate", "ci_low", "ci_high", "n"))
        for row in data("exceptional-comments")
    ] == rows(
        planted,
        "select rate, ci_low, ci_high, n from exceptional_comments "
        "where split = 'decile' order by score_group",
    )
    shares = {}
    for row in data("distribution"):
        shares.setdefault(row["users_with"], []).append(float(row["share"]))
    assert [sum(s) for s in shares.values()] == pytest.approx([1] * len(shares))


def test_a_communitys_interval_allows_for_few_users(built):
    with open_sources(Workspace(built)) as (source,):
        first = communities.community_scores(source).charts[0].rows[0]
    ((score, error, users),) = rows(
        built,
        "select gs_score, standard_error, effective_users from community_scores "
        f"where community = '{first['label']}'",
    )
    expected = stats.t.interval(0.95, users - 1, score, error)
    assert (first["ci_low"], first["ci_high"]) == pytest.approx(np.clip(expected, 0, 1))


def test_file_names_are_safe_and_distinct():
    texts = ["a-b", "a b", "A-B", "a/b", "../a-b", "..", "日本", "中国", "x" * 300]
    names = [words.slug(text) for text in texts]
    assert len(set(names)) == len(texts)
    assert all(re.fullmatch(r"\w[a-z0-9_-]{0,70}", name) for name in names)


@pytest.mark.parametrize(
    ("value", "shown"),
    [(0.126, "+0.13"), (0.0012, "+0.001"), (-0.00004, "−0.00004"), (0.0, "0.00")],
)
def test_only_zero_looks_like_zero(value, shown):
    assert words.fixed(value, 2, "+") == shown


def test_a_random_budget_is_gathered_into_cells(export, tmp_path):
    export(tmp_path, {"reddit": "NAME"})
    with duckdb.connect(tmp_path / "warehouse.duckdb") as connection:
        connection.execute(TRIALS)
        for number, trial in enumerate(budget_candidates(TrainOptions(), 30), 1):
            connection.execute(
                "insert into tuning_trials values ('reddit', '', ?, ?, ?, ?, ?, ?, ?, "
                "'heldout_pairs', 0, ?, 100, 0.1, 0.2, 100, true, null)",
                [*trial.model_dump().values(), number / 100],
            )
    with open_sources(Workspace(tmp_path)) as (source,):
        (chart,) = embedding.search(source).charts
    alphas, dimensions, cells = chart.grid()
    assert (chart.x, chart.y) == ("alpha", "dimensions")
    assert len(alphas) <= 7
    assert alphas == [*sorted(alphas[:-1], key=float), "default"]
    assert dimensions == sorted(dimensions, key=int)
    assert max(cell or 0 for row in cells for cell in row) == 0.3


def test_the_exposure_lists_what_the_report_reads(demo, monkeypatch):
    queries, query = [], Source.query
    monkeypatch.setattr(Source, "query", lambda s, q: queries.append(q) or query(s, q))
    with open_sources(Workspace(demo)) as sources:
        list(map(Contents, sources))
    read = set(re.findall(r"(?:from|join) (\w+)", " ".join(queries)))
    marts = {table for (table,) in rows(demo, "show tables")} - {"tuning_trials"}
    (exposure,) = yaml.safe_load((PROJECT / "models/exposures.yml").read_bytes())[
        "exposures"
    ]
    listed = {ref.split("'")[1] for ref in exposure["depends_on"]}
    # These are read for GitHub's owners, a workspace's outcomes and the methods.
    assert listed == read & marts | {
        "pairs",
        "outcome_rates",
        "provenance",
        "user_scores",
    }
