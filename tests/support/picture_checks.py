"""Assertions on functions that save pictures."""

from xml.etree import ElementTree

import pytest
from matplotlib.image import imread

from touretzky import TouretzkyError


def assert_saves_pictures(draw_picture, expected_text, directory):
    """Assert that `draw_picture` writes a non-blank PNG, and an SVG containing `expected_text`."""
    for name in ("picture.png", "picture.svg"):
        draw_picture(file=directory / name)
    assert imread(directory / "picture.png").std() > 0.01
    assert expected_text in ElementTree.parse(directory / "picture.svg").getroot().itertext()
    with pytest.raises(TouretzkyError, match="ends in"):
        draw_picture(file=directory / "picture.doc")
