"""The report as one HTML file, with its style, script and charts inside it."""

from collections.abc import Mapping

from jinja2 import Environment, PackageLoader, StrictUndefined

from balance import __version__
from balance.analysis.results import Results
from balance.report.charts import Drawing
from balance.report.outline import Outline
from balance.report.parts import heading
from balance.terminal import printable


def html(results: Results, outline: Outline, drawings: Mapping[int, Drawing]) -> str:
    """`drawings` holds each chart's, by the chart's `id`."""
    environment = Environment(
        loader=PackageLoader("balance.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["heading"] = heading
    environment.globals["drawing"] = lambda chart: drawings[id(chart)]
    page = environment.get_template("report.html").render(
        page=outline,
        study=results.study,
        warnings=[*results.warnings, *outline.font_warnings],
        version=__version__,
    )
    return printable(page) + "\n"
