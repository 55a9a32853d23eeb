"""Render a picture as PNG, PDF or SVG with matplotlib, an optional dependency."""

import io
import logging
import warnings
from typing import TYPE_CHECKING

from touretzky.common.shapes import (
    MARGIN,
    Circle,
    Color,
    Picture,
    Polyline,
    Rectangle,
    Text,
    compute_bounds,
    replace_control_characters,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.path import Path

POINTS_PER_INCH = 72
DOTS_PER_INCH = 110
ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}
STYLE = {
    "text.parse_math": False,  # a $ in a label is literal text
    "text.usetex": False,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "savefig.bbox": None,
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "touretzky",  # makes SVG output deterministic
}


def render_image(picture: Picture, image_format: str) -> bytes:
    """Return `picture` in `image_format`, with no timestamp."""
    # The font cache warning would make transcripts differ between machines.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    left, top, width, height = compute_bounds(picture.shapes, MARGIN)[:4]
    metadata = {
        "Title": replace_control_characters(picture.title),
        "CreationDate" if image_format == "pdf" else "Date": None,
    }
    with rc_context(STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")  # drawn as a box instead
        figure = Figure(figsize=(width / POINTS_PER_INCH, height / POINTS_PER_INCH))
        axes = figure.add_axes((0, 0, 1, 1), xlim=(left, left + width), ylim=(top + height, top))
        axes.set_axis_off()
        draw_paths([x for x in picture.shapes if not isinstance(x, Text)], axes)
        draw_texts([x for x in picture.shapes if isinstance(x, Text) and x.text], axes)
        image = io.BytesIO()
        figure.savefig(
            image, format=image_format, dpi=DOTS_PER_INCH, metadata=metadata, facecolor="white"
        )
    return image.getvalue()


def draw_paths(shapes: list[Rectangle | Circle | Polyline], axes: "Axes") -> None:
    from matplotlib.collections import PathCollection

    collection = PathCollection(
        [create_path(shape) for shape in shapes],
        facecolors=[convert_color(shape.fill) for shape in shapes],
        edgecolors=[convert_color(shape.stroke) for shape in shapes],
        linewidths=[shape.line_width if shape.stroke else 0 for shape in shapes],
        joinstyle="round",
    )
    axes.add_collection(collection, autolim=False)


def draw_texts(texts: list[Text], axes: "Axes") -> None:
    for text in texts:
        axes.text(
            *text.baseline_point,
            text.printable_text,
            fontsize=text.size,
            color=convert_color(text.color),
            horizontalalignment=ALIGNMENTS[text.anchor],
            verticalalignment="baseline",
            rotation=90 * text.vertical,
            rotation_mode="anchor",
        )


def create_path(shape: Rectangle | Circle | Polyline) -> "Path":
    from matplotlib.path import Path

    match shape:
        case Circle(x, y, radius):
            return Path.circle((x, y), radius)
        case Rectangle(x, y, width, height):
            corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
            return Path([*corners, (x, y)], closed=True)
    points = list(shape.points)
    return Path([*points, points[0]], closed=True) if shape.fill else Path(points)


def convert_color(color: Color | None) -> tuple[float, float, float, float]:
    from matplotlib.colors import to_rgba

    return to_rgba(color.rgb or "black", color.opacity) if color else (0, 0, 0, 0)
