"""Pictures as data, which a renderer draws without computing any geometry.

Lengths are in typographic points, and y increases downwards.  A picture's size is the bounding box
of its shapes.  Text is drawn over the other shapes, which are drawn in order.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

Point = tuple[float, float]

FONT_SIZE = 9
TITLE_SIZE = 11
MARGIN = 4
ANCHOR_FRACTIONS = {"start": 0.0, "middle": 0.5, "end": 1.0}


class Color(NamedTuple):
    """An `rgb` value such as "#ff7f0e", or None for the page's text colour, and an `opacity`."""

    rgb: str | None = None
    opacity: float = 1.0


FOREGROUND = Color()
MUTED = Color(None, 0.68)
BORDER = Color(None, 0.5)
CELL_FILL = Color(None, 0.06)
HIGHLIGHT = Color("#ff7f0e")


class Rectangle(NamedTuple):
    """A rectangle whose top left corner is at (`x`, `y`)."""

    x: float
    y: float
    width: float
    height: float
    fill: Color | None = None
    stroke: Color | None = None
    line_width: float = 0.7


class Circle(NamedTuple):
    """A circle whose centre is at (`x`, `y`)."""

    x: float
    y: float
    radius: float
    fill: Color | None = None
    stroke: Color | None = None
    line_width: float = 0.5


class Polyline(NamedTuple):
    """A line through `points`, or a polygon if it has a `fill`."""

    points: Sequence[Point]
    fill: Color | None = None
    stroke: Color | None = None
    line_width: float = 0.7


class Text(NamedTuple):
    """One line of `text` whose `anchor` (start, middle or end) is at (`x`, `y`), at mid-height.

    `vertical` text reads upwards."""

    x: float
    y: float
    text: str
    anchor: str = "middle"
    size: float = FONT_SIZE
    color: Color = FOREGROUND
    vertical: bool = False

    @property
    def baseline_point(self) -> Point:
        offset = 0.35 * self.size
        return (self.x + offset, self.y) if self.vertical else (self.x, self.y + offset)

    @property
    def printable_text(self) -> str:
        return replace_control_characters(self.text)


Shape = Rectangle | Circle | Polyline | Text


class Picture(NamedTuple):
    """`shapes`, and a `title` that describes them to a screen reader and is not drawn."""

    title: str
    shapes: Sequence[Shape]


def replace_control_characters(text: str) -> str:
    """Return `text` with a space for each character that XML or a single line cannot hold."""
    return "".join(
        " " if unicodedata.category(x) in ("Cc", "Cs") or x in "\ufffe\uffff" else x for x in text
    )


def estimate_text_width(text: str, size: float = FONT_SIZE) -> float:
    """Return about the width of `text` in DejaVu Sans, which is wider than most fonts."""
    return size * sum(map(estimate_character_width, text))


def estimate_character_width(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    if character in "mwMW%@→∅+<>#=" or unicodedata.east_asian_width(character) in "WF":
        return 1
    return 0.37 if character in " fijlrtI.,:;'-()" else 0.76 if character.isupper() else 0.64


def list_extreme_points(shape: Shape) -> Sequence[Point]:
    """Return points that have the same bounding box as `shape`."""
    match shape:
        case Rectangle(x, y, width, height):
            return [(x, y), (x + width, y + height)]
        case Circle(x, y, radius):
            return [(x - radius, y - radius), (x + radius, y + radius)]
        case Text(x, y, text, anchor, size):
            width = estimate_text_width(text, size)
            start = -width * ANCHOR_FRACTIONS[anchor]
            corners = [(start, -0.65 * size), (start + width, 0.65 * size)]
            return [(x + v, y - u) if shape.vertical else (x + u, y + v) for u, v in corners]
    return shape.points


def compute_bounds(shapes: Iterable[Shape], margin: float = 0) -> Rectangle:
    """Return the bounding box of `shapes`, with `margin` added on every side."""
    points = [point for shape in shapes for point in list_extreme_points(shape)] or [(0, 0)]
    xs, ys = zip(*points, strict=True)
    left, top = min(xs) - margin, min(ys) - margin
    return Rectangle(left, top, max(xs) + margin - left, max(ys) + margin - top)


def translate_shapes(shapes: Iterable[Shape], dx: float, dy: float) -> list[Shape]:
    """Return `shapes`, moved right by `dx` and down by `dy`."""
    return [
        shape._replace(points=[(x + dx, y + dy) for x, y in shape.points])
        if isinstance(shape, Polyline)
        else shape._replace(x=shape.x + dx, y=shape.y + dy)
        for shape in shapes
    ]


def arrange_panels(
    panels: Sequence[Sequence[Shape]], column_count: int, gap: float = 12
) -> list[Shape]:
    """Return `panels` in rows of `column_count`, with their origins aligned in rows and columns."""
    bounds = [compute_bounds(panel) for panel in panels]
    xs = compute_origins(
        [[(x.x, x.width) for x in bounds[index::column_count]] for index in range(column_count)],
        gap,
    )
    row_starts = range(0, len(panels), column_count)
    ys = compute_origins(
        [[(x.y, x.height) for x in bounds[start : start + column_count]] for start in row_starts],
        gap,
    )
    return [
        shape
        for index, panel in enumerate(panels)
        for shape in translate_shapes(panel, xs[index % column_count], ys[index // column_count])
    ]


def compute_origins(groups: list[list[tuple[float, float]]], gap: float) -> list[float]:
    """Return the offsets that put `groups` of (start, length) intervals in sequence."""
    origins, position = [], 0.0
    for group in filter(None, groups):
        origins.append(position - min(start for start, _ in group))
        position = origins[-1] + max(start + length for start, length in group) + gap
    return origins
