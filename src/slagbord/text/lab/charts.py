"""Histograms, curves and heat maps as pictures."""

import io
import warnings
from collections.abc import Sequence
from math import ceil, nan

from matplotlib import rc, rc_context, rcdefaults
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from slagbord.core.findings import Chart, HeatMap, Kind, Plot
from slagbord.messages import Argument, numeral, with_minus
from slagbord.text.lab.cells import worded
from slagbord.text.language import say

_PAPER, _INK, _RULE = "#fffcf5", "#27211a", "#e0d5bf"
_COLOURS = ("#2f6670", "#b5482f", "#b98a1e", "#6a4c93", "#4c8a3f", "#675c4b")
_MARKERS = "osD^vP"
_WIDTH, _HEIGHT, _ROW, _DPI = 5.4, 3.3, 0.21, 180
_MOST_TICKS, _MOST_NAMES, _MOST_FIGURES, _LONGEST_NAME = 12, 40, 12, 34


def picture(chart: Chart) -> bytes:
    """Draw a chart as a PNG with no background. Its title is left to the page."""
    with warnings.catch_warnings(), rc_context():
        # A name may hold letters that the font lacks; the tables still show it whole.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        _use_house_style()
        figure = Figure((_WIDTH, _HEIGHT), _DPI, layout="constrained")
        axes = figure.add_subplot()
        if isinstance(chart, HeatMap):
            _heat_map(figure, axes, chart)
        elif chart.form == "bars" and not all(isinstance(step, int) for step in chart.steps):
            _named_bars(figure, axes, chart)
        else:
            _plot(figure, axes, chart)
        drawn = io.BytesIO()
        figure.savefig(drawn, format="png", transparent=True, metadata={"Software": None})
    return drawn.getvalue()


def _use_house_style() -> None:
    rcdefaults()
    # Without parse_math, a name with dollar signs would be read as a formula.
    rc("text", parse_math=False, color=_INK)
    rc("font", size=9.5)
    rc("axes", edgecolor=_RULE, axisbelow=True)
    rc("axes.spines", top=False, right=False)
    rc("grid", color=_RULE)


def _name(label: Argument) -> str:
    text = worded(label)
    return text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"


def _label(axis: Axis, labels: Sequence[Argument], most: int) -> None:
    places = range(0, len(labels), ceil(len(labels) / most))
    axis.set_ticks(places, [_name(labels[place]) for place in places])


def _scale(kind: Kind) -> FuncFormatter:
    if kind == "chance":
        return FuncFormatter(lambda value, _: say(numeral(f"{value * 100:.4g}%")))
    return FuncFormatter(lambda value, _: worded(float(value), kind))


def _plot(figure: Figure, axes: Axes, plot: Plot) -> None:
    width = 0.85 / len(plot.series)
    for index, (_, values) in enumerate(plot.series):
        heights, colour = [float(value) for value in values], _COLOURS[index % len(_COLOURS)]
        if plot.form == "curves":
            marker = _MARKERS[index % len(_MARKERS)] if len(heights) <= _MOST_NAMES else ""
            axes.plot(heights, color=colour, marker=marker, markersize=4)
        else:
            offset = (index - (len(plot.series) - 1) / 2) * width
            axes.bar([place + offset for place in range(len(heights))], heights, width, color=colour)
    _label(axes.xaxis, plot.steps, _MOST_TICKS)
    if sum(len(tick.get_text()) for tick in axes.get_xticklabels()) > 50:
        axes.tick_params(axis="x", labelrotation=90)
    axes.set_xlabel(_name(plot.across))
    axes.yaxis.set_major_formatter(_scale(plot.kind))
    axes.grid(axis="y")
    drawn = axes.lines if plot.form == "curves" else [bars[0] for bars in axes.containers]
    names = [_name(series.label) for series in plot.series]
    figure.legend(list(drawn), names, loc="outside upper center", ncols=2, frameon=False)


def _named_bars(figure: Figure, axes: Axes, plot: Plot) -> None:
    values = [float(value) for value in plot.series[0].values]
    figure.set_figheight(0.9 + _ROW * len(values))
    axes.barh(range(len(values)), values, color=[_COLOURS[value < 0] for value in values])
    _label(axes.yaxis, plot.steps, len(values))
    axes.set_ylim(len(values) - 0.4, -0.6)
    axes.set_xlabel(_name(plot.series[0].label))
    axes.xaxis.set_major_formatter(_scale(plot.kind))
    axes.locator_params(axis="x", nbins=4)
    axes.grid(axis="x")


def _heat_map(figure: Figure, axes: Axes, heat: HeatMap) -> None:
    values = [[nan if value is None else float(value) for value in row] for row in heat.values]
    named = len(heat.rows) <= _MOST_NAMES
    figure.set_figheight(1.6 + _ROW * max(len(values), 6) if named else _WIDTH * 0.85)
    reach = max((abs(float(value)) for row in heat.values for value in row if value), default=1)
    low, high = (0, 1) if heat.kind == "chance" else (-reach, reach)
    colours = "YlGnBu" if heat.kind == "chance" else "RdBu"
    image = axes.imshow(values, colours, vmin=low, vmax=high, aspect="auto", interpolation="nearest")
    _label(axes.yaxis, heat.rows, _MOST_NAMES if named else _MOST_TICKS)
    _label(axes.xaxis, heat.columns, _MOST_NAMES if named else _MOST_TICKS)
    if not all(isinstance(label, int) for label in heat.columns):
        axes.tick_params(axis="x", labelrotation=90)
    figure.colorbar(image, format=_scale(heat.kind), aspect=40)
    if not named or len(heat.columns) > _MOST_FIGURES:
        return
    for down, row in enumerate(heat.values):
        for across, value in enumerate(row):
            if value is not None:
                ink = _PAPER if abs(float(value)) > 0.6 * high else _INK
                figure_text = with_minus(round(value * 100))
                axes.text(across, down, figure_text, ha="center", va="center", color=ink, size=7.5)
