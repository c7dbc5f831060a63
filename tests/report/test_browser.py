"""The report and the docs in Chromium, with no network and no WebGL."""

import re

import pytest

from gs_warehouse.workspace import PROJECT
from support import rows, run


@pytest.fixture(scope="module")
def page(planted, visit):
    assert str(planted / "report.html") in run("report", planted).stdout
    page = visit(planted / "report.html")
    page.wait_for_selector("body.drawn")
    yield page
    assert page.problems == []


def test_every_analysis_is_drawn_or_says_why_not(page):
    drawn = [
        "distribution",
        "community_retention",
        "platform_retention",
        "exceptional_comments",
        "prediction",
        "community_stability",
        "core_members",
        "scores",
        "own_outcomes",
    ]
    for analysis in drawn:
        plots = page.locator(f"#p1-{analysis} .plot").all()
        assert plots, analysis
        for plot in plots:
            assert plot.locator(".point").count() > 1
            assert plot.locator(".errorbar path, .js-fill").count()
            assert plot.locator(".xtitle").text_content()
    absent = page.locator("#p1-parent_universe")
    assert "Not computed. No <replies>." in absent.inner_text()
    assert absent.locator(".plot").count() == 0
    assert page.problems == []


def test_findings_give_the_tables_numbers(page, planted):
    ((n, *effects),) = rows(
        planted,
        "select n, raw_effect, raw_low, raw_high, adjusted_effect, adjusted_low, "
        "adjusted_high from findings where claim = 'exceptional_comments'",
    )
    finding = page.locator(".finding", has_text="outscore their parents")
    text = finding.locator(".effects").inner_text().replace("−", "-")
    shown = [float(number) for number in re.findall(r"[-+]\d+\.\d+", text)]
    assert shown[:6] == pytest.approx([100 * e for e in effects], abs=0.051)
    assert f"n = {n:,} replies" in text
    assert "training seeds" in finding.inner_text()


def test_a_leak_and_synthetic_data_are_flagged(page):
    assert "may leak" in page.locator(".finding", has_text="predictable").inner_text()
    assert "may leak" in page.inner_text("#p1-prediction .warning")
    assert page.locator(".synthetic").bounding_box()["y"] < 400
    assert "replicates nothing" in page.inner_text(".synthetic")
    assert page.locator("figure .tag").count() == page.locator("figure").count()


def test_the_heat_map_shows_the_latest_search(page):
    cells = page.locator("#p1-search .heatmap-label").all_text_contents()
    assert sorted(cells) == ["15.0%", "20.0%", "25.0%", "30.0%"]
    assert "alpha 0.4, dimensions 100" in page.inner_text("#p1-search")


def test_search_finds_a_community_and_its_neighbours(page, planted):
    ((name, score),) = rows(
        planted,
        "select community, gs_score from community_scores join community_map "
        "using (community) where gs_quartile = 4 order by community desc limit 1",
    )
    page.fill(".map input", name.upper())
    page.press(".map input", "Enter")
    assert page.inner_text(".chosen b") == name
    assert f"GS-score {score:.3f}" in page.inner_text(".chosen")
    nearest = rows(
        planted,
        f"select neighbour from community_neighbours where community = '{name}' "
        "order by place limit 6",
    )
    assert page.locator(".chosen button").all_text_contents() == [n for (n,) in nearest]
    # The map has moved to put it in the middle.
    page.hover(".map canvas")
    assert page.locator(".tip").is_visible()
    page.fill(".map input", "no such community")
    assert "None found" in page.inner_text(".results")


def test_the_map_is_recoloured_by_cluster(page):
    def picture():
        page.evaluate("new Promise(requestAnimationFrame)")
        return page.locator("canvas").evaluate("canvas => canvas.toDataURL()")

    by_score = picture()
    page.select_option(".map select", "cluster")
    assert picture() != by_score
    page.select_option(".map select", "score")
    assert picture() == by_score


def test_names_like_html_stay_text(page, odd):
    page.fill(".map input", "</script>")
    page.click(".results button")
    assert page.inner_text(".chosen b") == odd.community
    assert odd.community in page.locator("#p1-core_members .ytick").all_text_contents()
    page.locator("#p1-core_members .point").first.hover(force=True)
    assert odd.community in page.locator("#p1-core_members .hovertext").text_content()
    assert page.inner_text(".tiles .name dd") == odd.platform
    assert page.inner_text("#p1-own_outcomes h3") == odd.outcome
    assert odd.segment in page.inner_text(".segments")
    assert page.locator("u, s, nav i, .tiles i").count() == 0


def test_docs_open_offline_and_touch_nothing_else(tmp_path, visit):
    (tmp_path / "warehouse.duckdb").write_text("Never opened.")
    before = set(PROJECT.iterdir())
    run("docs", tmp_path, cwd=tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {
        "warehouse.duckdb",
        "docs.html",
    }
    added = {path.name for path in set(PROJECT.iterdir()) - before}
    assert added.isdisjoint({"logs", "target", "workspace", ".user.yml"})
    assert str(PROJECT) not in (tmp_path / "docs.html").read_text(encoding="utf-8")

    page = visit(tmp_path / "docs.html")
    page.wait_for_selector("text=Where to start")
    page.click("td >> text=user_scores")
    assert "double" in page.inner_text("tr:has-text('effective_communities')")
    page.go_back()
    page.click("td a:text-is('The report')")
    page.wait_for_selector("text=One offline HTML file")
    assert page.problems == []
