"""Charts are checked as shapes, and then as files."""

import io
import math
import unicodedata
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from balance.report import charts
from balance.report.charts import lettering
from balance.report.charts.canvas import BAND, COLOURS, Area, Text
from sims.story import Bars, Curves, HeatMap, Series

WIDTHS = (350, 680)


def bars(labels, values, unit="share", band=None):
    return Bars("slug", "Title", "Caption", "Value", unit, labels, [Series("", values)], band)


def texts(canvas):
    return [shape.text for shape in canvas.shapes if isinstance(shape, Text)]


def spans(canvas, colour):
    areas = [each for each in canvas.shapes if isinstance(each, Area) and each.colour == colour]
    return [(area.points[0][0], area.points[1][0]) for area in areas]


def test_bars_start_at_zero_and_share_a_scale_with_the_band():
    canvas = charts.lay_out(bars(["a", "b"], [0.2, 0.6], band=(0.2, 0.6)), 680)
    (zero, short), (also_zero, long) = spans(canvas, COLOURS[0])
    assert zero == also_zero
    assert long - zero == pytest.approx(3 * (short - zero))
    assert spans(canvas, BAND) == [(short, long)]
    assert {"20.0%", "60.0%", "target"} <= set(texts(canvas))


def test_a_long_chart_says_what_it_left_out():
    canvas = charts.lay_out(bars([f"n{i}" for i in range(500)], [0.5] * 500), 680)
    assert len(spans(canvas, COLOURS[0])) == 30
    assert "The first 30 of 500 are drawn." in texts(canvas)


def test_a_large_heat_map_keeps_its_first_and_last_rows():
    names = [f"n{i}" for i in range(100)]
    chart = HeatMap("s", "T", "C", "V", "share", "R", names, "C", names, np.eye(100).tolist())
    assert {"n0", "n99"} <= set(texts(charts.lay_out(chart, 680)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "name", ["$5 or $x^2$", "<b>&amp;</b>", "픽시", "Élan", "a\\b_c", "\U000f0000"]
)
def test_a_name_stays_text(name):
    drawing = charts.draw(bars([name], [0.5]))
    for svg in (drawing.svg, drawing.wide, drawing.narrow):
        assert lettering.tidy(name) in "".join(ElementTree.fromstring(svg).itertext())
    assert Image.open(io.BytesIO(drawing.png)).width == 1440


def test_hangul_comes_from_the_bundled_font_as_outlines():
    assert lettering._family_with("픽") == "NanumGothic"
    one, other, from_a_mac = (
        charts.draw(bars([name], [0.5]))
        for name in ("픽시", "늑대", unicodedata.normalize("NFD", "픽시"))
    )
    assert one.png != other.png
    assert one == from_a_mac
    assert "<title>픽시</title></path>" in one.svg


NAMES = st.text("aW 픽é$<\n\x00", max_size=70)
VALUES = st.one_of(st.just(math.nan), st.integers(-1000, 1000).map(lambda n: n / 1000))


@st.composite
def any_chart(draw):
    labels = draw(st.lists(NAMES, max_size=5))
    row = st.lists(VALUES, min_size=len(labels), max_size=len(labels))
    series = draw(st.lists(st.builds(Series, NAMES, row, row, row), max_size=10))
    head = (
        "slug",
        draw(NAMES),
        "",
        draw(NAMES),
        draw(st.sampled_from(["share", "points", "number"])),
    )
    rows, values = [one.name for one in series], [one.values for one in series]
    return draw(
        st.sampled_from(
            [
                Bars(*head, labels, series),
                Curves(*head, draw(NAMES), range(len(labels)), series),
                HeatMap(*head, draw(NAMES), rows, draw(NAMES), labels, values),
            ]
        )
    )


@settings(max_examples=40)
@given(any_chart())
def test_any_chart_is_valid_and_its_text_stays_inside(chart):
    assert (
        "nan" not in ElementTree.tostring(ElementTree.fromstring(charts.draw(chart).svg)).decode()
    )
    for width in WIDTHS:
        for shape in charts.lay_out(chart, width).shapes:
            if isinstance(shape, Text) and not shape.angle:
                left = shape.x + shape.start[0]
                assert left >= -3, shape
                assert left + shape.size * lettering.width(shape.text, shape.bold) <= width + 3, (
                    shape
                )
