"""Nothing is clipped on a desktop, on a phone or on paper.

These tests go through whatever the pages hold, so a new section needs no test here. It
needs data in one of the workspaces of conftest.py.
"""

import re
import subprocess
from collections import Counter
from unicodedata import normalize

import pytest

from gs_warehouse.report.contents import SECTIONS

each_report = pytest.mark.parametrize("name", ["planted", "crowded", "studied"])

OPEN_ALL = "document.querySelectorAll('details').forEach(d => d.open = true)"
A4_PRINTED_WIDTH = 703


def squeezed(text):
    return "".join(normalize("NFKC", text).casefold().split())


def printed_pages(page, path):
    """The text of each A4 page."""
    page.pdf(path=path, format="A4")
    text = subprocess.check_output(["pdftotext", "-raw", path, "-"], encoding="utf-8")
    return [squeezed(sheet) for sheet in text.split("\f")]


def test_every_section_is_on_one_of_the_pages(reports):
    html = "".join(path.read_text(encoding="utf-8") for path in reports.values())
    keys = set(re.findall(r'<section id="[^"]*-(\w+)"', html))
    assert len(keys - {"findings", "health", "map", "computed"}) == len(SECTIONS), keys


def test_the_check_sees_faults(reports, visit):
    page = visit(reports["planted"], 390)
    page.evaluate(OPEN_ALL)
    for fault, seen_as in {
        ".plot svg { width: 900px }": "cut off",
        ".plot text { font-size: 20px !important }": "overlapping",
        ".plot svg { width: 200px }": "too small",
        ".whisker svg { width: 0 }": "squeezed",
        ".plot [clip-path] use { translate: 400px }": "a mark outside the axes",
        ".scroll { overflow: hidden }": "cut off",
    }.items():
        style = page.add_style_tag(content=fault)
        assert any(p.startswith(seen_as) for p in page.evaluate("clipped()")), fault
        style.evaluate("style => style.remove()")


@each_report
@pytest.mark.parametrize("width", [1280, 800, 390])
def test_nothing_is_clipped_on_a_screen(reports, visit, name, width):
    page = visit(reports[name], width)
    page.evaluate(OPEN_ALL)
    assert page.evaluate("clipped()") == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@each_report
def test_no_tooltip_is_clipped_on_a_phone(reports, visit, name):
    page = visit(reports[name], 390)
    for plot in page.locator(".plot").all():
        plot.scroll_into_view_if_needed()
        page.evaluate("new Promise(requestAnimationFrame)")
        box = plot.bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] - 9, box["y"] + box["height"] / 2)
        tip = page.locator(".tip").bounding_box()
        assert 0 <= tip["x"] <= 390 - tip["width"]
        assert 0 <= tip["y"] <= 844 - tip["height"]


@each_report
@pytest.mark.parametrize("are_tables_open", [False, True])
def test_everything_is_printed(reports, visit, tmp_path, name, are_tables_open):
    page = visit(reports[name])
    if are_tables_open:
        page.evaluate(OPEN_ALL)
    sheets = printed_pages(page, tmp_path / "report.pdf")

    page.emulate_media(media="print")
    page.set_viewport_size({"width": A4_PRINTED_WIDTH, "height": 1000})
    assert page.evaluate("clipped()") == []
    # Each word is in the PDF as often as on the page, bar scripts that have no font.
    texts = page.evaluate("shownTexts().map(node => node.data)")
    words = Counter(squeezed(w) for text in texts for w in text.split() if w < "\u3000")
    whole = "".join(sheets)
    assert [word for word, n in words.items() if whole.count(word) < n] == []
    assert whole.count(squeezed("Intervals are 95%")) == page.evaluate(
        "[...document.querySelectorAll('th')]"
        ".filter(th => th.textContent == '95% interval').length"
    )

    # A heading shares a sheet with its first figure, and a figure's title with it.
    for part in page.locator(
        "section:has(> header + .columns > figure:first-child)"
    ).all():
        pictures = part.locator(".picture").evaluate_all(
            "all => all.map(p => [...p.querySelectorAll('h3, text')]"
            ".map(label => label.textContent))"
        )
        pictures[0].append(part.locator("h2").text_content())
        for labels in pictures:
            wanted = [squeezed(label) for label in labels if label < "\u3000"]
            assert any(all(w in sheet for w in wanted) for sheet in sheets), labels
