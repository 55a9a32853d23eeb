"""The geometry of a matrix of values, as a Hinton diagram or as shaded units."""

from collections.abc import Sequence
from math import sqrt

from touretzky.common.arrays import Array
from touretzky.common.shapes import BORDER, Circle, Color, Rectangle, Shape, Text

# Fixed, so that white is positive on a dark page too.
BACKGROUND, POSITIVE, NEGATIVE = Color("#8c8c8c"), Color("#ffffff"), Color("#000000")
MIN_VISIBLE_SIDE = 0.3
LABEL_SIZE = 7


def create_hinton_diagram(
    values: Array, row_labels: Sequence[str], column_labels: Sequence[str], cell_size: float = 9
) -> list[Shape]:
    """Return a square for each of `values`, (row, column), which are from -1 to 1.

    Area shows magnitude, and white is positive.  The top left corner of the grid is the origin.
    """
    height, width = (cell_size * count for count in values.shape)
    shapes: list[Shape] = [Rectangle(0, 0, width, height, BACKGROUND)]
    for row, column in zip(*values.nonzero(), strict=True):
        value = float(values[row, column])
        if (side := 0.85 * cell_size * sqrt(abs(value))) >= MIN_VISIBLE_SIDE:
            x, y = (cell_size * (int(index) + 0.5) - side / 2 for index in (column, row))
            shapes.append(Rectangle(x, y, side, side, POSITIVE if value > 0 else NEGATIVE))
    for row, label in enumerate(row_labels):
        shapes.append(Text(-4, cell_size * (row + 0.5), label, "end", LABEL_SIZE))
    for column, label in enumerate(column_labels):
        x = cell_size * (column + 0.5)
        shapes.append(Text(x, height + 4, label, "end", LABEL_SIZE, vertical=True))
    return shapes


def create_unit(x: float, y: float, radius: float, activation: float) -> Circle:
    """Return a unit that is empty if `activation` is 0, and solid if its magnitude is 1."""
    opacity = min(1, abs(float(activation)))
    return Circle(x, y, radius, Color(None, opacity) if opacity else None, BORDER)
