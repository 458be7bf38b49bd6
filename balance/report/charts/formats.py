"""Writes canvases as SVG and PNG, one below the other."""

import io
import math
from collections.abc import Sequence
from html import escape

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

from balance.report.charts import lettering
from balance.report.charts.canvas import PAPER, Area, Canvas, Line, Point, Shape, Text

_FONTS = "system-ui,'Segoe UI',Roboto,Helvetica,Arial,sans-serif"
_PIXELS = 2
"""Of a PNG, to each CSS pixel."""
_COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}


def svg(parts: Sequence[Canvas], title: str, margin: float = 0) -> str:
    width, height = _size(parts, margin)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" role="img" aria-label="{escape(lettering.tidy(title))}" '
        f'font-family="{_FONTS}" stroke-linejoin="round">',
        f'<rect width="{width}" height="{height}" fill="{PAPER}"/>',
    ]
    top = margin
    for part in parts:
        lines += [f'<g transform="translate({margin} {top:.1f})">', *map(_element, part.shapes)]
        lines.append("</g>")
        top += part.height
    return "\n".join([*lines, "</svg>\n"])


def png(parts: Sequence[Canvas], margin: float = 0) -> bytes:
    width, height = _size(parts, margin)
    renderer = RendererAgg(width * _PIXELS, height * _PIXELS, 72 * _PIXELS)  # type: ignore[no-untyped-call]
    pixels = np.asarray(renderer.buffer_rgba())  # type: ignore[no-untyped-call]
    pixels.fill(255)
    top = margin
    for part in parts:
        place = Affine2D().translate(margin, top - height).scale(_PIXELS, -_PIXELS)
        for shape in part.shapes:
            _paint(renderer, shape, place)
        top += part.height
    data = io.BytesIO()
    Image.fromarray(pixels).save(data, "png", compress_level=1, dpi=(96 * _PIXELS,) * 2)
    return data.getvalue()


def _size(parts: Sequence[Canvas], margin: float) -> tuple[int, int]:
    height = sum(part.height for part in parts)
    return math.ceil(parts[0].width + 2 * margin), math.ceil(height + 2 * margin)


def _element(shape: Shape) -> str:
    if isinstance(shape, Area):
        opacity = f' opacity="{shape.opacity}"' if shape.opacity < 1 else ""
        return f'<polygon points="{_points(shape.points)}" fill="{shape.colour}"{opacity}/>'
    if isinstance(shape, Line):
        dashes = f' stroke-dasharray="{" ".join(map(str, shape.dashes))}"' if shape.dashes else ""
        return (
            f'<polyline points="{_points(shape.points)}" fill="none" stroke="{shape.colour}" '
            f'stroke-width="{shape.width}"{dashes}/>'
        )
    return _text(shape) if lettering.is_plain(shape.text) else _outlined_text(shape)


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _text(text: Text) -> str:
    extras = "".join(
        attribute
        for attribute, needed in (
            (f' text-anchor="{text.anchor}"', text.anchor != "start"),
            (' font-weight="600"', text.bold),
            (f' transform="rotate({-text.angle} {text.x:.1f} {text.y:.1f})"', text.angle),
        )
        if needed
    )
    return (
        f'<text x="{text.x:.1f}" y="{text.y + text.start[1]:.1f}" font-size="{text.size}" '
        f'fill="{text.colour}"{extras}>{escape(text.text)}</text>'
    )


def _outlined_text(text: Text) -> str:
    """Outlines need no font on the reader's machine."""
    path = lettering.outline(text.text, text.bold)
    steps = (
        _COMMANDS[code] + " ".join(f"{value:.2f}" for value in values) if code in _COMMANDS else "Z"
        for values, code in path.iter_segments(_placing(text), simplify=False)
    )
    return (
        f'<path fill="{text.colour}" d="{"".join(steps)}"><title>{escape(text.text)}</title></path>'
    )


def _placing(text: Text) -> Affine2D:
    upright = Affine2D().scale(text.size, -text.size).translate(*text.start)
    return upright.rotate_deg(-text.angle).translate(text.x, text.y)


def _paint(renderer: RendererAgg, shape: Shape, place: Affine2D) -> None:
    pen = renderer.new_gc()
    if isinstance(shape, Line):
        pen.set_foreground(shape.colour)
        pen.set_linewidth(shape.width)
        pen.set_dashes(0, shape.dashes or None)
        renderer.draw_path(pen, Path(shape.points), place)  # type: ignore[no-untyped-call]
        return
    pen.set_linewidth(0)
    if isinstance(shape, Area):
        path, colour = Path(shape.points), to_rgba(shape.colour, shape.opacity)
    else:
        path, colour = lettering.outline(shape.text, shape.bold), to_rgba(shape.colour)
        place = Affine2D(place.get_matrix() @ _placing(shape).get_matrix())
        pen.set_snap(False)
    renderer.draw_path(pen, path, place, colour)  # type: ignore[no-untyped-call]
