"""Render a picture as SVG with the standard library alone."""

from xml.etree.ElementTree import Element, SubElement, tostring

from touretzky.common.shapes import (
    MARGIN,
    Circle,
    Color,
    Picture,
    Polyline,
    Rectangle,
    Shape,
    Text,
    compute_bounds,
    replace_control_characters,
)

PIXELS_PER_POINT = 4 / 3
FONT_FAMILY = "DejaVu Sans, Noto Sans, Segoe UI, Helvetica, Arial, sans-serif"


def render_svg(picture: Picture, standalone: bool = False) -> str:
    """Return `picture` as an SVG element, with no scripts, styles, ids or references.

    Inline in a page, it is transparent and takes the page's text colour.  If `standalone`, as for a
    file or an image element, it is black on white.
    """
    bounds = compute_bounds(picture.shapes, MARGIN)
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    root.attrib |= format_attributes(
        viewBox=" ".join(map(format_number, bounds[:4])),
        width=bounds.width * PIXELS_PER_POINT,
        height=bounds.height * PIXELS_PER_POINT,
        font_family=FONT_FAMILY,
        stroke_linejoin="round",
    )
    SubElement(root, "title").text = replace_control_characters(picture.title)
    if standalone:
        root.set("color", "#000000")
        root.append(create_element(bounds._replace(fill=Color("#ffffff"))))
    root.extend(map(create_element, sorted(picture.shapes, key=lambda x: isinstance(x, Text))))
    return tostring(root, encoding="unicode")


def create_element(shape: Shape) -> Element:
    match shape:
        case Text():
            return create_text_element(shape)
        case Rectangle(x, y, width, height):
            element = Element("rect", format_attributes(x=x, y=y, width=width, height=height))
        case Circle(x, y, radius):
            element = Element("circle", format_attributes(cx=x, cy=y, r=radius))
        case Polyline(points, fill):
            pairs = " ".join(f"{format_number(x)},{format_number(y)}" for x, y in points)
            element = Element("polygon" if fill else "polyline", points=pairs)
    element.attrib |= format_color("fill", shape.fill)
    if shape.stroke:
        element.attrib |= format_color("stroke", shape.stroke)
        element.attrib |= format_attributes(stroke_width=shape.line_width)
    return element


def create_text_element(text: Text) -> Element:
    x, y = text.baseline_point
    attributes = format_attributes(x=x, y=y, font_size=text.size, text_anchor=text.anchor)
    element = Element("text", attributes | format_color("fill", text.color))
    if text.vertical:
        element.set("transform", f"rotate(-90 {format_number(x)} {format_number(y)})")
    element.text = text.printable_text
    return element


def format_color(name: str, color: Color | None) -> dict[str, str]:
    """Return the attributes that set the paint `name`, which is fill or stroke, to `color`."""
    if color is None:
        return {name: "none"}
    opacity = {f"{name}-opacity": format_number(color.opacity)} if color.opacity < 1 else {}
    return {name: color.rgb or "currentColor"} | opacity


def format_attributes(**values: float | str) -> dict[str, str]:
    return {
        name.replace("_", "-"): value if isinstance(value, str) else format_number(value)
        for name, value in values.items()
    }


def format_number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
