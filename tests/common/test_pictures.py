"""The geometry of pictures, their two renderers, and the hook for a front end."""

import io
import sys
from math import inf, nan
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touretzky import (
    TouretzkyError,
    build_machine,
    demo,
    lesion,
    mohawk,
    show_curve,
    show_map,
    show_weights,
)
from touretzky.common.charts import PLOT_HEIGHT, PLOT_WIDTH, Chart, make_chart_picture
from touretzky.common.heat_maps import NEGATIVE, POSITIVE, create_hinton_diagram
from touretzky.common.pictures import receive_pictures, render_picture
from touretzky.common.shapes import (
    FOREGROUND,
    HIGHLIGHT,
    MARGIN,
    Circle,
    Color,
    Picture,
    Polyline,
    Rectangle,
    Text,
    arrange_panels,
    compute_bounds,
)
from touretzky.common.svg_renderer import render_svg


def collect_frames(function, *arguments, **keywords):
    received = []
    with receive_pictures(received.append):
        function(*arguments, **keywords)
    [frames] = received
    return frames


def select_shapes(picture, shape_type):
    return [shape for shape in picture.shapes if isinstance(shape, shape_type)]


def list_texts(picture):
    return [shape.text for shape in select_shapes(picture, Text)]


def count_highlights(picture):
    fills = [getattr(shape, "fill", None) for shape in picture.shapes]
    return sum(bool(fill and fill.rgb == HIGHLIGHT.rgb) for fill in fills)


def test_svg_keeps_user_text_as_text():
    text = '</text><script>&"$a$'
    root = ElementTree.fromstring(render_svg(Picture(text + "\0", [Text(0, 0, text + "\ud800")])))
    assert [(x.tag.split("}")[1], x.text.strip()) for x in root] == [
        ("title", text),
        ("text", text),
    ]
    assert root.get("role") == "img" and root[1].get("fill") == "currentColor"


@pytest.mark.slow
def test_renderers_put_a_shape_at_the_same_position():
    from matplotlib.image import imread

    picture = Picture("", [Rectangle(0, 0, 100, 50), Rectangle(70, 10, 20, 10, Color("#ff0000"))])
    image = imread(io.BytesIO(render_picture(picture, "png")))
    rows, columns = np.nonzero(image[..., 1] < 0.5)
    root = ElementTree.fromstring(render_svg(picture))
    left, top, width, _ = map(float, root.get("viewBox").split())
    scale = width / image.shape[1]
    expected = [float(root[-1].get("x")) - left, float(root[-1].get("y")) - top]
    assert expected == [70 + MARGIN, 10 + MARGIN]
    assert [columns.min() * scale, rows.min() * scale] == pytest.approx(expected, abs=1)


@pytest.mark.slow
@pytest.mark.parametrize("image_format", ["png", "pdf", "svg"])
def test_image_bytes_do_not_depend_on_the_date(image_format, monkeypatch):
    images = set()
    for date in ("0", "1000000000"):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", date)
        images.add(render_picture(Picture("β", [Text(0, 0, "ʔβ")]), image_format))
    assert len(images) == 1


def test_svg_file_needs_no_matplotlib(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    show_curve({"mine": {0: 1, 5: 2}}, file=tmp_path / "c.svg")
    assert "mine" in ElementTree.parse(tmp_path / "c.svg").getroot().itertext()
    with pytest.raises(TouretzkyError, match="need matplotlib"):
        show_curve({0: 1}, file=tmp_path / "c.png")


def test_panels_do_not_overlap():
    panels = [[Rectangle(-5, -5, 10, 20)], [Rectangle(0, 0, 30, 5)], [Rectangle(0, 0, 8, 8)]]
    assert [shape[:2] for shape in arrange_panels(panels, 2, 1)] == [(0, 0), (14, 5), (5, 21)]


def test_hinton_area_is_proportional_to_magnitude():
    _, large, small = create_hinton_diagram(np.array([[1, 0, -0.25]]), [], [])
    assert (large.fill, small.fill, large.width / small.width) == (POSITIVE, NEGATIVE, 2)


def test_band_and_line_agree_with_the_tick_labels():
    chart = Chart("", "", "", {"a": {1: 2, 3: 4}}, {"a": {1: (0, 4), 3: (2, 8)}})
    picture = make_chart_picture(chart)
    tick_ys = {x.text: x.y for x in select_shapes(picture, Text) if x.anchor == "end"}
    band, line, *_ = select_shapes(picture, Polyline)
    assert [y for _, y in line.points] == [tick_ys[label] for label in "24"]
    assert [y for _, y in band.points] == [tick_ys[label] for label in "0284"]


def test_line_has_a_gap_at_a_value_that_is_not_finite():
    picture = make_chart_picture(Chart("", "", "", {"": {0: 1, 1: 2, 2: nan, 3: 1, 4: inf}}))
    assert [len(x.points) for x in select_shapes(picture, Polyline) if x.stroke.rgb] == [2, 1]


@settings(max_examples=60)
@given(st.dictionaries(st.floats(-1e300, 1e300), st.floats(-1e300, 1e300), min_size=1, max_size=3))
def test_points_are_inside_the_axes(curve):
    markers = select_shapes(make_chart_picture(Chart("", "", "", {"": curve})), Circle)
    assert len(markers) == len(curve)
    assert all(0 <= x.x <= PLOT_WIDTH and 0 <= x.y <= PLOT_HEIGHT for x in markers)


@pytest.mark.parametrize(
    "show, expected_text",
    [
        (show_weights, "mutate AD"),
        (show_curve, "Learning curve"),
        (lambda: show_map(mohawk, "ta"), "row 1"),
        (lambda: demo("cd"), "1. After shifting in C"),
        (lambda: demo("ta", mohawk), "P-deriv"),
    ],
)
def test_listener_receives_picture_and_text_is_unchanged(show, expected_text, capsys):
    assert expected_text in list_texts(collect_frames(show)[0])
    text = capsys.readouterr().out
    show()
    assert text and capsys.readouterr().out == text


def test_chunker_frames_highlight_the_steps_before_a_firing():
    frames = collect_frames(demo, "acd")
    assert [bool(count_highlights(frame)) for frame in frames] == [False, False, True, True, False]
    assert "C→E" in list_texts(frames[2])


def test_demo_too_long_for_one_picture_has_frames():
    assert collect_frames(demo, "b" * 50)[-1].title.startswith("50. ")


def test_machine_frames_show_the_units_of_the_network(capsys):
    def count_active_rule_units(frame):
        return sum(x.fill == FOREGROUND and not x.stroke for x in select_shapes(frame, Circle))

    machine = build_machine("(voicing :p t -> d / a _ a)")
    frames = list(collect_frames(demo, "ata", machine))
    assert len(frames) == len(capsys.readouterr().out.splitlines())
    assert len({compute_bounds(frame.shapes)[2:4] for frame in frames}) == 1
    assert list(map(count_highlights, frames)) == [0, 0, 1, 1]
    assert "F, whose output is # a d a #" in frames[-1].title
    lesioned_frame = collect_frames(demo, "ata", lesion(machine, part="rules", units=["voicing"]))[
        -1
    ]
    assert count_active_rule_units(frames[-1]) > count_active_rule_units(lesioned_frame) == 0


def test_saved_curve_is_published_too(tmp_path):
    received = []
    with receive_pictures(received.append):
        show_curve({0: 1, 5: 2}, file=tmp_path / "c.svg")
    assert len(received) == 1
    with pytest.raises(TouretzkyError, match="or a dictionary"):
        show_curve(len)
