"""A figure as an SVG or PNG file, and as an SVG that can stand in the page."""

import hashlib
import io
import re
from xml.etree import ElementTree

import matplotlib

from balance.report.charts import lettering
from balance.report.charts.frame import FOOT, HEAD, Frame

_FONTS = "system-ui,'Segoe UI',Roboto,Helvetica,Arial,sans-serif"
_PIXELS = 2
"""Of a PNG, to each CSS pixel."""
_SVG, _LINK = "http://www.w3.org/2000/svg", "{http://www.w3.org/1999/xlink}href"
_NEEDLESS = re.compile(r"font-family: [^;]*;? ?|rotate\(-?0 [^)]*\)|(?<=\d\d\.\d\d)\d+")


def png(frame: Frame) -> bytes:
    data = io.BytesIO()
    options = {"compress_level": 1}
    frame.figure.savefig(
        data, format="png", dpi=72 * _PIXELS, metadata={"Software": None}, pil_kwargs=options
    )
    return data.getvalue()


def svg(frame: Frame) -> str:
    """Text stays text, unless it needs a font that we have and a reader may lack."""
    outlined = len(frame.families) > 1 and None not in frame.families
    # The salt keeps each chart's ids apart from the others' in the page, and the same in each run.
    salt = hashlib.sha256(f"{frame.chart.slug} {frame.width}".encode()).hexdigest()
    text = io.StringIO()
    with matplotlib.rc_context(
        {"svg.fonttype": "path" if outlined else "none", "svg.hashsalt": salt}
    ):
        nothing = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        frame.figure.savefig(text, format="svg", metadata=nothing)
    root = ElementTree.fromstring(text.getvalue())
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        if target := element.attrib.pop(_LINK, None):
            element.set("href", f"#{salt[:6]}{target[1:]}")
        _tidy(element, salt[:6])
    for styles in root.findall("defs[style]"):
        root.remove(styles)
    root.attrib |= {"xmlns": _SVG, "font-family": _FONTS, "stroke-linejoin": "round", "role": "img"}
    root.set("aria-label", lettering.tidy(frame.chart.title))
    if outlined:
        ElementTree.SubElement(root, "desc").text = "; ".join(
            filter(None, lettering.texts_of(frame.chart))
        )
    return ElementTree.tostring(root, encoding="unicode") + "\n"


def for_page(svg: str, frame: Frame) -> str:
    """Only the chart itself: the page has the title and the caption in its own type."""
    root = ElementTree.fromstring(svg.replace(f' xmlns="{_SVG}"', "", 1))
    for parent in root.findall(".//g[@class]/.."):
        for child in parent.findall("g[@class]"):
            child[:] = child.findall(".//defs")  # The chart's own text may use these outlines.
    box = frame.margin, frame.top, frame.width, frame.height
    root.set("viewBox", " ".join(f"{each:.1f}" for each in box))
    root.attrib |= {"width": str(frame.width), "height": f"{frame.height:.0f}"}
    return ElementTree.tostring(root, encoding="unicode")


def _tidy(element: ElementTree.Element, prefix: str) -> None:
    """Many charts share a page, so ids must differ between them, and bytes count."""
    name = element.attrib.pop("id", None)
    if name in (HEAD, FOOT):
        element.set("class", name)
    elif name and element.tag != "g":
        element.set("id", name if element.tag == "clipPath" else prefix + name)
    for key in ("d", "x", "y", "transform", "style"):
        if key in element.attrib:
            element.set(key, " ".join(_NEEDLESS.sub("", element.attrib[key]).split()))
    element.tail = None
    element.text = element.text if element.tag == "text" else None
