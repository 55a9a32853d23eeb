"""The geometry of line and bar charts of measurements."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from math import ceil, floor, isfinite, log10
from typing import NamedTuple

from touretzky.common.errors import fail
from touretzky.common.shapes import (
    FOREGROUND,
    TITLE_SIZE,
    Circle,
    Color,
    Picture,
    Point,
    Polyline,
    Rectangle,
    Shape,
    Text,
    arrange_panels,
    compute_bounds,
    estimate_text_width,
    translate_shapes,
)

PLOT_WIDTH = 350
PLOT_HEIGHT = 165
MAX_MARKER_COUNT = 30
MAX_MAGNITUDE = 1e300
BAND_OPACITY = 0.2
SERIES_COLORS = (
    "#1f77b4 #ff7f0e #2ca02c #d62728 #9467bd #a5695c #e377c2 #7f7f7f #bcbd22 #17becf".split()
)


class Chart(NamedTuple):
    """A `title`, axis labels `x` and `y`, and named `series` that each map x values to y values.

    The series are bars if an x value is a string, and otherwise lines.  A line has a gap where y is
    not finite.  `bands` maps a series' name to its (lower, upper) values by x, which are shaded
    behind a line and are error bars on bars.
    """

    title: str
    x: str
    y: str
    series: Mapping[str, Mapping]
    bands: Mapping[str, Mapping] = {}


class Axis(NamedTuple):
    """A linear map from the values `low` and `high` to the positions `start` and `end`."""

    low: float
    high: float
    start: float
    end: float

    def locate_value(self, value: float) -> float:
        return self.start + (self.end - self.start) * ((value - self.low) / (self.high - self.low))

    def list_ticks(self) -> list[tuple[float, str]]:
        """Return the position and label of each multiple of a round step within the range."""
        min_step = (self.high - self.low) / 8
        power = 10.0 ** floor(log10(min_step))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= min_step)
        values = [step * n for n in range(ceil(self.low / step), floor(self.high / step) + 1)]
        number_format = f",.{max(0, -floor(log10(step)))}f" if 1e-6 < step < 1e7 else ".12g"
        return [(self.locate_value(value), format(value, number_format)) for value in values]


def make_chart_picture(chart: Chart) -> Picture:
    """Return `chart` with its axes and a legend.  The y axis includes 0."""
    return plot_series(chart, {name: list(points.items()) for name, points in chart.series.items()})


def plot_series(chart: Chart, series: Mapping[str, list]) -> Picture:
    """Return `chart` with `series` of (x, y) pairs in place of its own, so that x may repeat."""
    xs = [x for points in series.values() for x, _ in points]
    xs += [x for band in chart.bands.values() for x in band]
    ys = [y for points in series.values() for _, y in points]
    ys += [y for band in chart.bands.values() for interval in band.values() for y in interval]
    has_bars = any(isinstance(x, str) for x in xs)
    y_axis = fit_axis([0, *ys], PLOT_HEIGHT, 0, 0.1 if has_bars else 0.05)
    if has_bars:
        categories = list(dict.fromkeys(xs))
        label_width = max(estimate_text_width(str(x)) for x in categories) + 4
        x_axis = Axis(
            -0.5, len(categories) - 0.5, 0, max(PLOT_WIDTH, label_width * len(categories))
        )
        x_ticks = [(x_axis.locate_value(index), str(x)) for index, x in enumerate(categories)]
    else:
        x_axis = fit_axis(xs, 0, PLOT_WIDTH, 0.04)
        x_ticks = x_axis.list_ticks()
    shapes: list[Shape] = []
    for index, (name, points) in enumerate(series.items()):
        band, color = chart.bands.get(name, {}), get_series_color(index)
        if has_bars:
            width = 0.8 / len(series)
            centers = {x: n - 0.4 + width * (index + 0.5) for n, x in enumerate(categories)}
            shapes += create_bars(points, band, centers, width, color, x_axis, y_axis)
        else:
            shapes[:0] = create_band(band, color, x_axis, y_axis)
            shapes += create_line(points, color, x_axis, y_axis)
    shapes += create_axes(chart, x_axis.end, x_ticks, y_axis.list_ticks())
    shapes += create_legend(list(series), has_bars, x_axis.end)
    return Picture(describe_chart(chart, series), shapes)


def describe_chart(chart: Chart, names: Iterable[str]) -> str:
    axes = " against ".join(filter(None, [chart.y, chart.x]))
    return ": ".join(filter(None, [chart.title or "Chart", axes, ", ".join(names)]))


def get_series_color(index: int) -> Color:
    return Color(SERIES_COLORS[index % len(SERIES_COLORS)])


def fit_axis(values: Iterable[float], start: float, end: float, padding: float) -> Axis:
    """Return an axis over the finite `values`, widened by the proportion `padding` except at 0."""
    finite_values = [float(value) for value in values if isfinite(value)] or [0]
    low, high = min(finite_values), max(finite_values)
    magnitude = max(-low, high)
    if magnitude > MAX_MAGNITUDE:
        fail(f"A chart's values must be at most {MAX_MAGNITUDE:g} in magnitude; got {magnitude:g}.")
    if high - low > max(1 / MAX_MAGNITUDE, magnitude * 1e-12):
        margin = padding * (high - low)
    else:
        margin = max(1, magnitude / 10)
    return Axis(low - margin if low else 0, high + margin, start, end)


def create_line(points: list[Point], color: Color, x_axis: Axis, y_axis: Axis) -> Iterator[Shape]:
    for is_finite, run in groupby(points, lambda point: all(map(isfinite, point))):
        if is_finite:
            path = [(x_axis.locate_value(x), y_axis.locate_value(y)) for x, y in run]
            yield Polyline(path, stroke=color, line_width=1.5)
            if len(points) <= MAX_MARKER_COUNT or len(path) == 1:
                yield from (Circle(x, y, 2, color) for x, y in path)


def create_band(band: Mapping, color: Color, x_axis: Axis, y_axis: Axis) -> Iterator[Shape]:
    for is_finite, run in groupby(sorted(band), lambda x: all(map(isfinite, (x, *band[x])))):
        if is_finite:
            xs = list(run)
            outline = [(x, band[x][0]) for x in xs] + [(x, band[x][1]) for x in reversed(xs)]
            path = [(x_axis.locate_value(x), y_axis.locate_value(y)) for x, y in outline]
            fill = color._replace(opacity=BAND_OPACITY)
            yield Polyline(path, fill) if len(xs) > 1 else Polyline(path, None, fill, 5)


def create_bars(
    points: list[tuple[object, float]],
    band: Mapping,
    centers: Mapping[object, float],
    width: float,
    color: Color,
    x_axis: Axis,
    y_axis: Axis,
) -> Iterator[Shape]:
    """Yield a labelled bar for each of `points`.  `centers` and `width` are values on `x_axis`."""
    baseline = y_axis.locate_value(0)
    for category, value in points:
        left, x, right = (
            x_axis.locate_value(centers[category] + width * n / 2) for n in (-1, 0, 1)
        )
        y = y_axis.locate_value(value) if isfinite(value) else baseline
        yield Rectangle(left, min(y, baseline), right - left, abs(y - baseline), color)
        limits = [y_axis.locate_value(limit) for limit in band.get(category, ()) if isfinite(limit)]
        if limits:
            yield Polyline([(x, limit) for limit in limits], stroke=FOREGROUND, line_width=1)
        label = f"{value:.2g}" if abs(value) < 99.5 else f"{value:,.0f}"
        yield Text(x, min(y, baseline, *limits) - 6, label)


def create_axes(
    chart: Chart, width: float, x_ticks: list[tuple[float, str]], y_ticks: list[tuple[float, str]]
) -> Iterator[Shape]:
    yield Polyline([(0, 0), (0, PLOT_HEIGHT), (width, PLOT_HEIGHT)], stroke=FOREGROUND)
    label_width = max(estimate_text_width(label) for _, label in x_ticks)
    stride = ceil(label_width * len(x_ticks) / width) or 1  # so that labels do not overlap
    for index, (x, label) in enumerate(x_ticks):
        yield Polyline([(x, PLOT_HEIGHT), (x, PLOT_HEIGHT + 3.5)], stroke=FOREGROUND)
        if index % stride == 0:
            yield Text(x, PLOT_HEIGHT + 11, label)
    for y, label in y_ticks:
        yield Polyline([(-3.5, y), (0, y)], stroke=FOREGROUND)
        yield Text(-7, y, label, "end")
    label_width = max(estimate_text_width(label) for _, label in y_ticks)
    yield Text(-label_width - 16, PLOT_HEIGHT / 2, chart.y, vertical=True)
    yield Text(width / 2, PLOT_HEIGHT + 25, chart.x)
    yield Text(width / 2, -10, chart.title, size=TITLE_SIZE)


def create_legend(names: list[str], has_bars: bool, width: float) -> list[Shape]:
    """Return a key for each of `names` that is not empty, centred under a plot of `width`."""
    keys: list[list[Shape]] = [
        [
            Rectangle(0, -3, 18, 6, get_series_color(index))
            if has_bars
            else Polyline([(0, 0), (18, 0)], None, get_series_color(index), 1.5),
            Text(24, 0, name, "start"),
            Rectangle(0, 0, 38 + estimate_text_width(name), 0),  # the gap between columns
        ]
        for index, name in enumerate(names)
        if name
    ]
    for column_count in (2, 1) if len(keys) == 4 else (3, 2, 1):
        legend = arrange_panels(keys, column_count, 2)
        if (legend_width := compute_bounds(legend).width - 14) <= width + 20:
            break
    return translate_shapes(legend, (width - legend_width) / 2, PLOT_HEIGHT + 36)
