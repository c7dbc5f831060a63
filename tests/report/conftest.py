import os
import shutil
from types import SimpleNamespace

import duckdb
import pytest
from playwright.sync_api import sync_playwright

from gs_warehouse.warehouse.tuning import TRIALS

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
    """One platform, with odd names, an outcome, segments, a leak and a search."""
    with duckdb.connect(built / "warehouse.duckdb", read_only=True) as connection:
        (largest,) = connection.execute(
            "select community from communities order by users desc, community"
        ).fetchone()
    rename = f"if(NAME = '{largest}', '{odd.community}', NAME)"
    folder = export(tmp_path_factory.mktemp("planted"), {odd.platform: rename})
    own = f"'own:{odd.outcome}' as claim"
    stayed = "where claim = 'platform_retention'"
    with duckdb.connect(folder / "warehouse.duckdb") as connection:
        connection.execute(f"""
            insert into outcome_rates select * replace ({own})
            from outcome_rates {stayed};
            insert into findings select * replace (
                {own}, null as statement, 'higher for generalists' as verdict
            ) from findings {stayed};
            insert into findings select findings.* replace (
                'plan' as segment, value as segment_value, size as users
            ) from findings, (
                values ('{odd.segment}', 100), ('alice@example.org', 1)
            ) as segments (value, size) where statement is null;
            insert into analysis_status by name
            select '{odd.platform}' as platform, 'own_outcomes' as analysis,
                true as is_computed;
            update analysis_status set reason = 'The vectors may leak.', may_leak = true
            where analysis = 'prediction';
            update analysis_status set reason = 'No <replies>.', is_computed = false
            where analysis = 'parent_universe';
            {TRIALS};
            insert into tuning_trials by name
            select
                '{odd.platform}' as platform, 'block' as trainer, dimensions, alpha,
                'analogies' as measure, 0.1 as tuning_top_1, is_latest,
                if(is_latest, alpha / 2 + dimensions / 1000, 0.99) as tuning_top_5,
                0.125 as report_top_1, 0.25 as report_top_5, 400 as report_n
            from unnest([50, 100]) as a (dimensions), unnest([0.2, 0.4]) as b (alpha),
                unnest([true, false]) as c (is_latest)
        """)
    return folder


@pytest.fixture(scope="module")
def visit():
    """`visit(path)`: a page in Chromium. `page.problems` has errors and requests."""
    chromium = shutil.which("chromium")
    if not chromium:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)

        def open_page(path):
            page = browser.new_page(
                viewport={"width": 1300, "height": 900}, offline=True
            )
            page.problems = problems = []
            page.on("pageerror", lambda error: problems.append(str(error)))
            page.on("console", lambda m: m.type == "error" and problems.append(m.text))
            page.on(
                "request",
                lambda r: (
                    r.url.startswith((path.as_uri(), "data:")) or problems.append(r.url)
                ),
            )
            page.goto(path.as_uri())
            return page

        yield open_page
        browser.close()
