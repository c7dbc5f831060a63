"""The report and the docs in Chromium, with no network and no WebGL."""

import re

import pytest

from gs_warehouse.workspace import PROJECT
from support import rows, run


@pytest.fixture
def page(reports, visit):
    return visit(reports["planted"])


def section(page, key):
    return page.locator(f"section[id$='-{key}']")


def data(figure):
    """The rows of a figure's table, by heading."""
    headings = figure.locator("th").all_text_contents()
    return [
        dict(zip(headings, row.locator("td").all_text_contents(), strict=True))
        for row in figure.locator("tbody tr").all()
    ]


def test_what_was_not_computed_is_in_one_place(page):
    assert section(page, "parent_universe").count() == 0
    missing = page.locator("#not-computed .missing div", has_text="No <replies>.")
    assert missing.locator("li").all_text_contents() == ["Whom users reply to"]


def test_platforms_are_named_and_compared(reports, visit, crowded):
    page = visit(reports["crowded"])
    for part in page.locator("article section").all():
        platform = part.get_attribute("id").partition("-")[0]
        assert part.locator("h2 .platform").text_content() == platform
    shown = {
        row.locator("th").inner_text(): row.locator("td").all_inner_texts()
        for row in page.locator(".verdicts tbody tr").all()
    }
    assert shown == {
        statement: [verdict.capitalize() if is_tested else "Not tested", "Not tested"]
        for statement, verdict, is_tested in rows(
            crowded,
            "select statement, verdict, is_tested from findings "
            "where platform = 'crowd'",
        )
    }
    assert "no findings. The vectors all point" in page.inner_text("#tiny-findings")
    assert page.locator("#tiny-top section").count() == 2
    health = page.inner_text("#tiny-health")
    assert re.search(r"Actions in them\s+5,280,905", health)
    assert "allow 150 dimensions, but an embedding gets at most half" in health
    assert "before the last build" not in page.inner_text("body > header")
    assert "Actions in them" not in page.inner_text("#crowd-health")


def test_a_narrow_screen_has_the_contents(reports, visit):
    page = visit(reports["crowded"], 390)
    page.click("text=Contents")
    targets = page.locator("nav a").evaluate_all("all => all.map(a => a.hash)")
    assert all(page.locator(target).count() == 1 for target in targets)
    page.click("nav [href='#crowd-prediction']")
    assert not page.is_visible("nav")
    assert abs(page.locator("#crowd-prediction").bounding_box()["y"]) < 2


def test_a_mark_gives_its_values_in_words(page, planted):
    figure = section(page, "exceptional_comments").locator("figure")
    expected = [
        {
            "GS-score percentile (0 generalist, 100 specialist)": str(10 * group - 5),
            "Share of replies": f"{rate:.1%}",
            "95% interval": f"{low:.1%} to {high:.1%}",
            "Replies": f"{n:,}",
        }
        for group, rate, low, high, n in rows(
            planted,
            "select score_group, rate, ci_low, ci_high, n from exceptional_comments "
            "where split = 'decile' order by all",
        )
    ]
    assert data(figure) == expected
    marks = figure.locator("[clip-path] use").all()
    for mark, row in zip(marks, expected, strict=True):
        mark.hover(force=True)
        lines = page.locator(".tip div").all_text_contents()
        assert lines == [f"{heading}: {cell}" for heading, cell in row.items()]
    headings = page.locator(".data th").all_text_contents()
    assert [h for h in headings if not h or "_" in h] == []


def test_analogies_have_an_overall_figure(page, planted):
    families = rows(
        planted,
        "select answered, top_1, top_5 from analogy_accuracy where answered > 0",
    )
    asked = sum(n for n, _, _ in families)
    first, five = (sum(f[0] * f[i] for f in families) / asked for i in (1, 2))
    text = section(page, "analogies").inner_text()
    assert f"{first:.1%} at the first answer and {five:.1%} among" in text
    assert f"on the {asked:,} of" in text
    assert "Share answered correctly" in text


def test_settling_and_reliability_are_shown(page, planted):
    ((settling,),) = rows(
        planted, "select settling from embedding_health where scope = 'whole'"
    )
    assert f"{settling:.3f}" in page.inner_text("tr:has-text('Settling')")
    titles = section(page, "social_dimensions").locator("h3").all_inner_texts()
    assert titles == [
        f"{name} (reliability {value:.2f})".replace("-", "−")
        for name, value in rows(
            planted,
            "select distinct dimension, reliability from social_dimensions order by 1",
        )
    ]


def test_stability_explains_only_what_is_drawn(page, planted):
    stability = section(page, "community_stability")
    assert "reliability" not in stability.text_content().lower()
    month_later = data(stability.locator("figure").last)[0]
    assert month_later["Months later"] == "1"
    said = re.search(r"correlate (\S+) after 1 month", stability.inner_text())[1]
    shown = month_later["Pearson's correlation"]
    assert float(said) == pytest.approx(float(shown), abs=0.0056)


def test_whoever_retention_leaves_out_is_counted(page):
    said = "data missing, 20 (25.0% among generalists and 0.0% among specialists)"
    assert said in section(page, "platform_retention").inner_text()


def test_a_month_that_is_not_whole_says_by_how_much(page, planted):
    before = rows(planted, "select actions from months order by month desc")[1:4]
    (usual,) = sorted(before)[1]
    text = section(page, "health").inner_text()
    assert "Cut short. There is no record for 9 days running." in text
    assert "lacks 22 of the 45 communities" in text
    assert f"1,000 actions, {1000 / usual:.0%} of the {usual:,} usual" in text


def test_every_note_and_baseline_is_shown(page, planted):
    text = section(page, "findings").inner_text()
    remarks = rows(
        planted,
        "select distinct unnest([note, baseline]) from findings "
        "where adjusted_low is not null and segment = 'all'",
    )
    assert len(remarks) > 1
    assert [remark for (remark,) in remarks if remark and remark not in text] == []


def test_a_bound_near_zero_shows_its_side(page):
    assert "(+0.000004 to " in section(page, "prediction").inner_text()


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


def test_old_results_a_leak_and_synthetic_data_are_flagged(page):
    assert "before the last build" in page.inner_text("body > header")
    assert "may leak" in page.locator(".finding", has_text="predictable").inner_text()
    assert "may leak" in section(page, "prediction").locator(".warning").inner_text()
    assert page.locator(".synthetic").bounding_box()["y"] < 400
    assert "replicates nothing" in page.inner_text(".synthetic")
    assert page.locator("figure .tag").count() == page.locator("figure").count()


def test_the_heat_map_shows_the_latest_search(page):
    search = section(page, "search")
    cells = search.locator("svg text", has_text="%").all_text_contents()
    assert sorted(cells) == ["15.0%", "20.0%", "25.0%", "30.0%"]
    assert "alpha 0.4, dimensions 100" in search.inner_text()
    assert "unusable vectors: 1 trial." in search.inner_text()
    best = search.locator("svg text", has_text="30.0%")
    best.scroll_into_view_if_needed()
    page.evaluate("new Promise(requestAnimationFrame)")  # Scrolling hides a tooltip.
    best.hover()
    assert "Learning rate (alpha): 0.4\nDimensions: 100" in page.inner_text(".tip")


def test_names_like_html_stay_text(page, odd):
    page.fill(".map input", "</script>")
    page.click(".results a")
    assert page.inner_text(".chosen b") == odd.community
    core = section(page, "core_members")
    assert odd.community in "".join(core.locator("svg text").all_text_contents())
    core.locator("[clip-path] use").first.hover(force=True)
    assert odd.community in page.inner_text(".tip")
    assert page.inner_text(".tiles .name dd") == odd.platform
    assert section(page, "own_outcomes").locator("h3").inner_text() == odd.outcome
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
    assert "DOUBLE" in page.inner_text("tr:has-text('effective_communities')")
    page.go_back()
    page.click("td a:text-is('The report')")
    page.wait_for_selector("text=One offline HTML file")

    page.goto(
        (tmp_path / "docs.html").as_uri() + "#!/model/model.gs_warehouse.stg_pairs"
    )
    page.wait_for_selector("tr:has-text('square_weight')")
    page.fill("#search", "user_scores")
    page.wait_for_selector(".result")
    page.locator(".result h4", has_text=re.compile(r"^\s*user_scores\s+model")).click()
    page.click("td >> text=gs_score")
    page.click("a:text-is('gs_score')")
    page.wait_for_selector("text=The weighted mean cosine to the centre of mass")
    page.go_back()
    page.click("a:text-is('user_scores_holds')")
    page.click("a:text-is('Compiled')")
    page.wait_for_selector("code:has-text('gs_score between 0 and')")
