"""Charts are checked as matplotlib figures, and then as files."""

import io
import math
import unicodedata
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from matplotlib.text import Text
from PIL import Image

from balance.report import charts
from balance.report.charts import lettering
from balance.report.charts.style import COLOURS, Palette, styled
from balance.report.parts import CardBars
from sims.story import Bars, Curves, HeatMap, Series

PLAIN = Palette()
NO_FONT_HAS = "\U00016fe4\U00018b00"


def bars(labels, values, unit="share", band=None):
    return Bars("slug", "Title", "Caption", "Value", unit, labels, [Series("", values)], band)


def texts(figure):
    return [each.get_text() for each in figure.findobj(Text) if each.get_text()]


def test_bars_start_at_zero_and_share_a_scale_with_the_band():
    figure = charts.figure(bars(["a", "b"], [0.2, 0.6], band=(0.3, 0.5)), PLAIN)
    spans = [(each.get_x(), each.get_x() + each.get_width()) for each in figure.axes[0].patches]
    assert spans == [(0, 0.2), (0, 0.6), (0.3, 0.5)]
    assert {"Title", "Caption", "a", "20%", "60%", "your target"} <= set(texts(figure))


def test_a_side_keeps_its_colour_and_nothing_else_takes_it():
    palette = Palette(["pirates", "ninjas"])
    one = charts.figure(bars(["Ninjas", "Pirates", "Baseline"], [0.2, 0.6, 0.1]), palette)
    ninjas, pirates, other = (to_hex(each.get_facecolor()) for each in one.axes[0].patches)
    curve = Curves("s", "T", "C", "V", "share", "X", [1, 2], [Series("Ninjas, experts", [0, 1])])
    assert charts.figure(curve, palette).axes[0].lines[0].get_color() == ninjas
    assert (pirates, ninjas) == COLOURS[:2]
    assert other not in COLOURS


def test_a_long_chart_says_what_it_left_out():
    figure = charts.figure(bars([f"n{i}" for i in range(500)], [0.5] * 500), PLAIN)
    assert len(figure.axes[0].patches) == 30
    assert "The first 30 of 500 are drawn." in texts(figure)


def test_a_large_heat_map_keeps_its_first_and_last_rows():
    names = [f"n{i}" for i in range(100)]
    chart = HeatMap("s", "T", "C", "V", "share", "R", names, "C", names, np.eye(100).tolist())
    assert {"n0", "n99"} <= set(texts(charts.figure(chart, PLAIN)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["$5 or $x^2$", "<b>&amp;</b>", "픽시", "_Élan\\b", NO_FONT_HAS])
def test_a_name_stays_text(name):
    drawing = charts.draw(bars([name], [0.5]), PLAIN)
    for svg in (drawing.svg, drawing.wide, drawing.narrow):
        assert lettering.tidy(name) in "".join(ElementTree.fromstring(svg).itertext())
    assert Image.open(io.BytesIO(drawing.png)).width == 1440


def test_hangul_comes_from_the_bundled_font_as_outlines():
    one, other, from_a_mac = (
        charts.draw(bars([name], [0.5]), PLAIN)
        for name in ("픽시", "늑대", unicodedata.normalize("NFD", "픽시"))
    )
    assert one.png != other.png
    assert one == from_a_mac
    page = ElementTree.fromstring(one.wide)
    assert page.find(".//text") is None
    assert {use.get("href")[1:] for use in page.iter("use")} <= {e.get("id") for e in page.iter()}


def test_letters_that_no_font_has_are_warned_of():
    [warning] = lettering.missing_font_warnings([bars(["픽시", f"Sir {NO_FONT_HAS}"], [0, 1])])
    assert f"the letters of “{NO_FONT_HAS}”, so" in warning
    assert lettering.missing_font_warnings([bars(["픽시", "Élan"], [0, 1])]) == []


def test_a_notebooks_style_changes_nothing_and_is_not_changed():
    usual = charts.draw(bars(["a"], [0.5]), PLAIN)
    with matplotlib.rc_context({"font.size": 30, "savefig.bbox": "tight", "axes.grid": True}):
        assert charts.draw(bars(["a"], [0.5]), PLAIN) == usual
        assert matplotlib.rcParams["font.size"] == 30


NAMES = st.text("aW 픽é$<\n\x00", max_size=70)
VALUES = st.one_of(st.just(math.nan), st.integers(-1000, 1000).map(lambda n: n / 1000))


@st.composite
def any_chart(draw):
    labels = draw(st.lists(NAMES, max_size=4))
    row = st.lists(VALUES, min_size=len(labels), max_size=len(labels))
    series = draw(st.lists(st.builds(Series, NAMES, row, row, row), max_size=4))
    unit = draw(st.sampled_from(["share", "points", "number"]))
    head = "slug", draw(NAMES), "", draw(NAMES), unit
    rows, values = [one.name for one in series], [one.values for one in series]
    kinds = [
        Bars(*head, labels, series),
        CardBars(*head, labels, series, notes=[label * 9 for label in labels]),
        Curves(*head, draw(NAMES), range(len(labels)), series),
        HeatMap(*head, draw(NAMES), rows, draw(NAMES), labels, values),
    ]
    return draw(st.sampled_from(kinds))


@settings(max_examples=30)
@given(any_chart(), st.sampled_from([charts.NARROW, charts.WIDE]))
def test_any_chart_can_be_drawn_and_its_own_text_stays_inside(chart, width):
    figure = charts.figure(chart, PLAIN, width=width)
    with styled():
        FigureCanvasAgg(figure).draw()
        labels = [axes.xaxis.label for axes in figure.axes]
        for text in (each for each in [*figure.texts, *labels] if each.get_text()):
            box = text.get_window_extent()
            assert 0 <= box.x0 <= box.x1 <= figure.bbox.x1, text
