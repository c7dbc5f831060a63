"""The map in Chromium. That of the platform `crowd` has 40,000 dots."""

import math

import pytest

from support import rows


@pytest.fixture
def crowd(reports, visit):
    return visit(reports["crowded"], address="#crowd-map")


def search(page, text):
    page.fill(".map input", text)
    return page.locator(".results a").all_text_contents()


def go_to(page, name):
    page.fill(".map input", name)
    page.press(".map input", "Enter")


def expect_chosen(page, name):
    page.wait_for_function(
        "name => (document.querySelector('.chosen b')?.textContent ?? null) === name",
        arg=name,
        timeout=10_000,
    )


def names(page):
    """Where the canvas has drawn each name."""
    page.evaluate("new Promise(requestAnimationFrame)")
    drawn = page.locator("canvas").evaluate("canvas => canvas.names")
    return {name["text"]: (name["x"], name["y"]) for name in drawn}


def magnification(before, after):
    """How much further apart the names that are in both pictures have moved."""
    common = sorted(before.keys() & after.keys(), key=lambda name: before[name][1])
    a, b = common[0], common[-1]
    return (after[a][1] - after[b][1]) / (before[a][1] - before[b][1])


def test_a_community_shows_its_score_and_neighbours(reports, visit, planted):
    page = visit(reports["planted"])
    ((name, score),) = rows(
        planted,
        "select community, gs_score from community_scores join community_map "
        "using (community) where gs_quartile = 4 order by community desc limit 1",
    )
    go_to(page, name.upper())
    expect_chosen(page, name)
    assert f"GS-score {score:.3f}" in page.inner_text(".chosen")
    nearest = rows(
        planted,
        f"select neighbour from community_neighbours where community = '{name}' "
        "order by place limit 6",
    )
    assert page.locator(".chosen a").all_text_contents() == [n for (n,) in nearest]
    # The map has moved to put it in the middle.
    names(page)
    page.hover(".map canvas")
    assert page.locator(".tip").is_visible()


def test_search_takes_names_as_people_type_them(crowd):
    assert search(crowd, "nba") == ["nba", "NBA2k", "fantasy_nba", "GreenBayPackers"]
    for typed, name in {
        "r/nba": "nba",
        "https://www.reddit.com/r/NBA/": "nba",
        "ask reddit": "AskReddit",
        "league of legends": "leagueoflegends",
        "legends league": "leagueoflegends",
        "pokemon": "Pokémon",
        "alice/notes": "…/notes",
        "++": "acme/c++",
    }.items():
        assert search(crowd, typed)[0] == name, typed
    for typo, name in {"askredit": "AskReddit", "leauge of": "leagueoflegends"}.items():
        assert search(crowd, typo) == [name]
        assert "Did you mean" in crowd.inner_text(".count")
    assert search(crowd, "no such community") == []
    assert crowd.inner_text(".count") == "None found on the map."


def test_every_match_can_be_reached(crowd):
    expected = [f"place{i}" for i in range(40_000) if str(i).startswith("399")]
    search(crowd, "place399")
    assert crowd.inner_text(".count") == f"{len(expected)} found"
    crowd.locator(".results a").last.scroll_into_view_if_needed()
    crowd.wait_for_selector(".results :text-is('place39999')")
    assert crowd.locator(".results a").all_text_contents()[: len(expected)] == expected


def test_a_walk_has_addresses_and_a_way_back(crowd, reports, visit):
    go_to(crowd, "nba")
    crowd.click(".chosen a:text-is('Pokémon')")
    crowd.click(".chosen a:text-is('acme/c++')")
    address = "#" + crowd.url.partition("#")[2]
    assert address == "#crowd-map?community=acme%2Fc%2B%2B"
    crowd.click("text=Back to Pokémon")
    expect_chosen(crowd, "Pokémon")
    crowd.go_back()
    expect_chosen(crowd, "nba")
    assert "nba" in names(crowd)
    crowd.go_back()
    expect_chosen(crowd, None)
    crowd.go_forward()
    expect_chosen(crowd, "nba")

    linked = visit(reports["crowded"], address=address)
    expect_chosen(linked, "acme/c++")
    assert 0 < linked.locator("canvas").bounding_box()["y"] < 400
    linked.evaluate("location.hash = '#crowd-map?community=askredit'")
    linked.wait_for_selector(".results :text-is('AskReddit')")


def test_repositories_that_share_a_name_have_their_own_addresses(
    reports, visit, tmp_path
):
    html = reports["crowded"].read_text(encoding="utf-8")
    twins = html.replace('"acme/c++"', '"…/notes"')
    (tmp_path / "twins.html").write_text(twins, encoding="utf-8")
    page = visit(tmp_path / "twins.html")
    assert search(page, "alice/notes") == ["…/notes"] * 2
    page.locator(".results a").last.click()
    page.reload()
    assert page.locator(".chosen a").first.inner_text() == "place9"


def test_the_keyboard_does_everything(crowd):
    press = crowd.keyboard.press
    crowd.focus("canvas")
    start = names(crowd)
    press("ArrowLeft")
    x, y = start["GreenBayPackers"]
    assert names(crowd)["GreenBayPackers"] == pytest.approx((x + 60, y))
    press("0")
    assert names(crowd) == start
    press("Enter")
    assert crowd.is_visible(".chosen b")

    press("/")
    crowd.keyboard.type("nba")
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp", "Enter"):
        press(key)
    expect_chosen(crowd, "NBA2k")
    press("2")
    expect_chosen(crowd, "nba")
    near = names(crowd)
    press("+")
    assert magnification(near, names(crowd)) == pytest.approx(2, rel=0.25)
    press("-")
    assert names(crowd) == near
    press("Backspace")
    expect_chosen(crowd, "NBA2k")
    press("Escape")
    expect_chosen(crowd, None)


def test_the_wheel_zooms_after_a_click_on_a_neighbour(crowd):
    go_to(crowd, "place30000")
    crowd.click(".chosen a")
    crowd.hover("canvas")
    before, scrolled = names(crowd), crowd.evaluate("scrollY")
    crowd.mouse.wheel(0, 300)
    crowd.evaluate("new Promise(requestAnimationFrame)")
    assert names(crowd) != before
    assert crowd.evaluate("scrollY") == scrolled


def test_on_a_phone_the_chosen_dot_is_in_sight_and_a_pinch_zooms(reports, visit):
    page = visit(reports["crowded"], 390, "#crowd-map")
    go_to(page, "nba")
    before = names(page)
    box = page.locator("canvas").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    assert math.dist(before["nba"], (box["width"] / 2, box["height"] / 2)) < 25
    assert page.evaluate(f"document.elementFromPoint({x}, {y}).tagName") == "CANVAS"
    assert page.evaluate("clipped()") == []

    touch = page.context.new_cdp_session(page)
    for kind, reach in [("touchStart", 50), ("touchMove", 75), ("touchMove", 100)]:
        fingers = [{"x": x + side * reach, "y": y} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert magnification(before, names(page)) == pytest.approx(2, rel=0.25)
    expect_chosen(page, "nba")


def test_the_map_says_what_it_holds_and_what_its_colours_mean(crowd):
    def picture():
        names(crowd)
        return crowd.locator("canvas").evaluate("canvas => canvas.toDataURL()")

    text = crowd.inner_text("#crowd-map")
    assert "40,000 of the 50,000 communities: the largest of the 40,100" in text
    assert "Too few scored users to rank" in crowd.inner_text(".key")
    by_score = picture()
    crowd.select_option(".map select", "cluster")
    assert picture() != by_score
    assert crowd.locator(".clusters button:visible").count() == 30
    assert crowd.evaluate("clipped()") == []
    crowd.select_option(".map select", "score")
    assert picture() == by_score
    crowd.select_option(".map select", "cluster")
    crowd.click(".clusters button")
    assert crowd.inner_text(".count") == "1,334 in this cluster"
