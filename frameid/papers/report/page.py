"""The parts of a self-contained HTML report. All text is escaped unless it is `Markup`."""

import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

TEMPLATES = Environment(
    loader=PackageLoader("frameid.papers.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)

type Line = tuple[Sequence[float], Sequence[float]]


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return f"{value:.2f}"
    return "–" if value is None else f"{value:,}" if isinstance(value, int) else value


def beside(value: Any, note: Any, sign: str = "") -> Any:
    """A cell with a second, smaller figure under the first."""
    return value if note is None else Markup("{}<small>{}{}</small>").format(_cell(value), sign, _cell(note))


def heading(text: str) -> Markup:
    return Markup("<h3>{}</h3>").format(text)


def paragraph(text: str) -> Markup:
    return Markup("<p>{}</p>").format(text)


def side_by_side(*parts: Markup) -> Markup:
    return Markup('<div class="pair">{}</div>').format(Markup().join(parts))


def definitions(terms: Mapping[str, str]) -> Markup:
    items = (Markup("<dt>{}</dt><dd>{}</dd>").format(*item) for item in terms.items())
    return Markup("<dl>{}</dl>").format(Markup().join(items))


def table(
    caption: str,
    header: Sequence[str],
    rows: Iterable[Sequence[Any]],
    *,
    labels: int = 1,
    groups: Sequence[str] = ("",),
) -> Markup:
    """The first `labels` columns are text and the rest figures. Floats get two decimals, None a dash.

    `groups` share the columns of figures equally. Each is a table of its own, so that a narrow window can
    put one under the other.
    """
    grid = [list(header), *([_cell(value) for value in row] for row in rows)]
    width = (len(header) - labels) // len(groups)
    parts = {
        name: [row[:labels] + row[labels + number * width :][:width] for row in grid]
        for number, name in enumerate(groups)
    }
    return Markup(TEMPLATES.get_template("table.html").render(caption=caption, parts=parts, labels=labels))


def line_chart(caption: str, series: Mapping[str, Sequence[Line]], x_label: str, y_label: str) -> Markup:
    """Inline SVG. Each name has one colour and one or more lines, given as (x values, y values)."""
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    style: Any = {"svg.hashsalt": caption, "svg.fonttype": "none", "text.parse_math": False, "font.size": 10}
    with matplotlib.rc_context(style):
        figure = Figure(figsize=(4.6, 3.2), layout="constrained")
        axes = figure.subplots()
        for colour, (name, lines) in enumerate(series.items()):
            for number, (x, y) in enumerate(lines):
                thin: Any = {"linewidth": 0.8, "alpha": 0.7} if len(lines) > 1 else {}
                axes.plot(x, y, color=f"C{colour}", label=None if number else name, **thin)
        axes.set(xlabel=x_label, ylabel=y_label)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
        figure.legend(loc="outside upper center", ncols=2 if len(series) == 4 else 3, frameon=False)
        drawing = io.StringIO()
        figure.savefig(drawing, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    svg = drawing.getvalue()
    return Markup("<figure><figcaption>{}</figcaption>{}</figure>").format(
        caption, Markup(svg[svg.index("<svg") :])
    )


def render(findings: Sequence[str], sections: Mapping[str, Markup]) -> str:
    """The whole page. `sections` maps each title to its content."""
    return TEMPLATES.get_template("report.html").render(findings=findings, sections=sections)
