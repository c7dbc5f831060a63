"""A chart as SVG inside the page. It scales to any screen or sheet, with no script."""

import re
import warnings
from io import StringIO
from typing import NamedTuple

import matplotlib.style
from markupsafe import Markup

from gs_warehouse.report.chart import GREY, INK, Chart
from gs_warehouse.report.draw import STYLE, draw, places
from gs_warehouse.report.table import table

# The type is larger than a paper's, so that it can be read on a phone.
SCREEN = {
    "font.size": 9.5,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "text.color": INK,
    "xtick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.color": GREY,
    "ytick.labelcolor": INK,
}


class Inline(NamedTuple):
    """The picture; and each mark's place in it, and its values by heading."""

    svg: Markup
    places: list[list[float]]
    table: list[dict[str, str]]


def inline(chart: Chart) -> Inline:
    file = StringIO()
    style = matplotlib.style.context(["default", STYLE, SCREEN])
    with style, warnings.catch_warnings():
        # The browser sets the text, and has fonts for the scripts that these lack.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure = draw(chart)
        figure.savefig(file, format="svg")
    svg = file.getvalue()
    svg = svg[svg.index("<svg") :]
    # Every figure numbers its groups alike, and a page's ids must be unique.
    svg = re.sub(r'(?s)<metadata>.*?</metadata>|(?<=<g) id="[^"]*"', "", svg)
    return Inline(Markup(svg), places(chart, figure), table(chart))
