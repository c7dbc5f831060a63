import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import duckdb
import pytest
from playwright.sync_api import sync_playwright

from gs_warehouse.report.page import write_report
from gs_warehouse.warehouse.tuning import TRIALS
from gs_warehouse.workspace import Workspace
from support import run

FLAGS = [
    "--disable-gpu",
    "--disable-3d-apis",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
NAME_COLUMNS = {"community", "label", "neighbour", "a", "b"}
LONG_NAMES = [
    "WHITE HANGING HEART T-LIGHT HOLDER WITH A VERY LONG NAME, WARM WOOD, MEDIUM",
    "organisation/a_repository_whose_name_has_no_spaces_and_goes_on_and_on",
    "東京都千代田区の読書会と映画鑑賞会のための長い名前の掲示板",
]
# Largest first, all of them larger than the rest of the crowd.
KNOWN = [
    "GreenBayPackers",
    "AskReddit",
    "fantasy_nba",
    "NBA2k",
    "leagueoflegends",
    "nba",
    "Pokémon",
    "…/notes",
    "acme/c++",
]


@pytest.fixture(scope="session")
def odd():
    """Text that HTML, plotly, mathtext, a spreadsheet or a path would act on."""
    return SimpleNamespace(
        community="=</script><b>$\\x$&amp;%{y}",
        platform="../<i>forum</i>",
        outcome="../<u>left</u> $\\y$",
        segment="<s>pro</s>",
    )


@pytest.fixture(scope="session")
def export(built):
    """`export(folder, {platform: SQL for a community's name})`: a workspace with only
    the public tables of `built`, as a Spark build leaves, under other names."""

    def copy(folder, platforms):
        with duckdb.connect(folder / "warehouse.duckdb") as connection:
            source = str(built / "warehouse.duckdb").replace("'", "''")
            connection.execute(f"attach '{source}' as built (read_only)")
            tables = connection.execute(
                "select table_name, list(column_name) from information_schema.columns "
                "where table_catalog = 'built' and table_schema = 'main' group by all"
            ).fetchall()
            for table, columns in tables:
                if "platform" not in columns:
                    continue
                parts = []
                for platform, name in platforms.items():
                    changes = [f"'{platform}' as platform"] + [
                        f"{name.replace('NAME', column)} as {column}"
                        for column in NAME_COLUMNS.intersection(columns)
                    ]
                    parts.append(
                        f"select * replace ({', '.join(changes)}) from built.{table}"
                    )
                connection.execute(
                    f"create table {table} as {' union all '.join(parts)}"
                )
        return folder

    return copy


@pytest.fixture(scope="session")
def planted(built, export, odd, tmp_path_factory):
    """One platform, with odd and long names, an outcome, segments, replicates, a leak,
    months that are not whole and a search."""
    with duckdb.connect(built / "warehouse.duckdb", read_only=True) as connection:
        largest = connection.execute(
            "select community from communities order by users desc, community limit 4"
        ).fetchall()
    cases = " ".join(
        f"when '{old}' then '{new}'"
        for (old,), new in zip(largest, [odd.community, *LONG_NAMES], strict=True)
    )
    rename = f"case NAME {cases} else NAME end"
    folder = export(tmp_path_factory.mktemp("planted"), {odd.platform: rename})
    own = f"'own:{odd.outcome}' as claim"
    stayed = "where claim = 'platform_retention'"
    with duckdb.connect(folder / "warehouse.duckdb") as connection:
        connection.execute(f"""
            insert into outcome_rates select * replace ({own})
            from outcome_rates {stayed};
            insert into findings select * replace (
                {own}, null as statement, 'higher for generalists' as verdict,
                'own_outcomes' as analysis
            ) from findings {stayed};
            insert into findings select findings.* replace (
                'plan' as segment, value as segment_value, size as users
            ) from findings, (
                values ('{odd.segment}', 100), ('alice@example.org', 1)
            ) as segments (value, size) where statement is null;
            insert into analysis_status by name
            select '{odd.platform}' as platform, 'own_outcomes' as analysis,
                true as is_computed;
            update analysis_status set build = 'previous';
            update analysis_status set reason = 'The vectors may leak.', may_leak = true
            where analysis = 'prediction';
            update analysis_status set reason = 'No <replies>.', is_computed = false
            where analysis = 'parent_universe';
            update months set is_whole = false, problem = 'communities missing',
                actions = 1000, missing_communities = 22, expected_communities = 45
            where month = (select max(month) from months);
            update months set is_whole = false, problem = 'cut short', silent_days = 9
            where month = (select min(month) from months);
            delete from retention_counts;
            insert into retention_counts by name
            select '{odd.platform}' as platform, 'platform_retention' as analysis, *
            from (
                values (1, 'measured', 60), (1, 'data missing', 20), (4, 'measured', 80)
            ) as counts (gs_quartile, status, n);
            update findings set adjusted_low = 0.000004 where claim = 'predictability';
            update community_correlations set reliability = null;
            {TRIALS};
            insert into tuning_trials by name
            select
                '{odd.platform}' as platform, 'block' as trainer, dimensions, alpha,
                'analogies' as measure, 0.1 as tuning_top_1, is_latest,
                if(is_latest, alpha / 2 + dimensions / 1000, 0.99) as tuning_top_5,
                0.125 as report_top_1, 0.25 as report_top_5, 400 as report_n
            from unnest([50, 100]) as a (dimensions), unnest([0.2, 0.4]) as b (alpha),
                unnest([true, false]) as c (is_latest);
            insert into tuning_trials
            select * replace (0.9 as tuning_top_5, 'Collapsed.' as problem)
            from tuning_trials where is_latest limit 1
        """)
    return folder


@pytest.fixture(scope="session")
def crowded(export, tmp_path_factory):
    """Platform `crowd` has more communities than a map holds, and `tiny` an unusable
    embedding."""
    folder = tmp_path_factory.mktemp("crowded")
    export(folder, {"crowd": "NAME", "tiny": "NAME"})
    kept = {"platforms", "analysis_status", "findings", "user_filters", "dump_files"}
    with duckdb.connect(folder / "warehouse.duckdb") as connection:
        for (table,) in connection.execute("show tables").fetchall():
            if table not in {*kept, "embedding_health", "provenance", "months"}:
                connection.execute(f"delete from {table} where platform = 'tiny'")
        connection.execute(f"""
            set variable why = 'The vectors all point one way.';
            update analysis_status set is_computed = false, reason = getvariable('why')
            where platform = 'tiny';
            update embedding_health set is_usable = false, problem = getvariable('why'),
                communities = 46, dimensions = 23, mean_cosine = 0.98
            where platform = 'tiny';
            delete from findings where platform = 'tiny';
            insert into findings by name
            select 'tiny' as platform, analysis, claim, segment, segment_value,
                statement, 'cannot tell' as verdict, getvariable('why') as reason,
                0 as users, false as is_tested
            from findings;
            update platforms set scored_users = 0, actions = 5280905
            where platform = 'tiny';
            update platforms set communities = 50000 where platform = 'crowd';

            create temp table crowd as select
                'crowd' as platform, i,
                coalesce({KNOWN}[i + 1], 'place' || i) as community
            from range(40100) as t (i);
            insert into communities by name
            select platform, community, community as label, 1e10 / (i + 1) as users
            from crowd;
            delete from community_map;
            insert into community_map by name select
                platform, community, community as label,
                sqrt(i / 40100) * cos(i * 2.4) as x,
                sqrt(i / 40100) * sin(i * 2.4) as y,
                i % 30 + 1 as cluster,
                'Some, largest, communities of cluster ' || i % 30 as cluster_name
            from crowd;
            insert into community_neighbours by name
            select platform, crowd.community, other.community as neighbour, place
            from crowd cross join range(1, 7) as t (place)
            join crowd as other using (platform) where other.i = crowd.i + place
        """)
    return folder


@pytest.fixture(scope="session")
def studied(demo, tmp_path_factory):
    """The demo's Reddit, with music's contexts, and no figure but those of studies."""
    folder = tmp_path_factory.mktemp("studied")
    kept = "event_|traj|context|platforms|analysis|prov|embedding|user_|dump|months"
    with duckdb.connect(folder / "warehouse.duckdb") as connection:
        connection.execute(f"attach '{demo}/warehouse.duckdb' as demo (read_only)")
        for (table,) in connection.execute("show tables from demo.main").fetchall():
            platform = "music" if table == "context_differences" else "reddit"
            connection.execute(
                f"create table {table} as select * replace ('reddit' as platform) "
                f"from demo.{table} as own where own.platform = ? "
                "and regexp_matches(?, ?)",
                [platform, table, f"^({kept})"],
            )
        connection.execute(
            "insert into analysis_status select * replace ('reddit' as platform) "
            "from demo.analysis_status where analysis = 'contexts'"
        )
    return folder


@pytest.fixture(scope="session")
def reports(planted, crowded, studied):
    """The path of each workspace's report, by the fixture's name."""
    assert str(planted / "report.html") in run("report", planted).stdout
    return {
        "planted": planted / "report.html",
        "studied": write_report(Workspace(studied)),
        "crowded": write_report(Workspace(crowded)),
    }


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium") or not shutil.which("pdftotext"):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("chromium or pdftotext is not on PATH")
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """`visit(path)`: a page in Chromium, which may have no error and make no request.

    A narrow one has a touch screen. It has the functions of probes.js.
    """
    pages, problems = [], []

    def open_page(path, width=1280, address=""):
        page = browser.new_page(
            viewport={"width": width, "height": 844},
            has_touch=width < 500,
            offline=True,
        )
        pages.append(page)
        page.add_init_script(path=Path(__file__).with_name("probes.js"))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda m: m.type == "error" and problems.append(m.text))
        page.on(
            "request",
            lambda r: (
                r.url.startswith((path.as_uri(), "data:")) or problems.append(r.url)
            ),
        )
        page.goto(path.as_uri() + address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert problems == []
