"""HTML output, pictures in a notebook, and output that is independent of the BLAS kernel."""

import io
import os
import subprocess
import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from command_line import COMMAND
from matplotlib.image import imread

from touretzky import (
    TouretzkyError,
    check,
    demo,
    derive,
    mohawk,
    read_language,
    replicate,
    score,
    show_curve,
    show_map,
    show_weights,
)

RULES_WITH_HTML = '(:segment "<b>&$" a) (r t -> "<b>&$")'


def parse_html_cells(value):
    table = ElementTree.fromstring(value._repr_html_())
    return [[cell.text or "" for cell in row] for row in table]


def test_html_rows_match_text_rows():
    for value in (mohawk, derive(mohawk, "je+k+hrek+s"), derive(mohawk, "ta+k", ordered=True)):
        assert [" ".join(row).split() for row in parse_html_cells(value)] == [
            line.split() for line in repr(value).splitlines()
        ]


def test_checks_scores_and_findings_have_one_cell_per_field(tmp_path):
    (tmp_path / "t.csv").write_text("underlying,surface\nta,ta\n")
    assert parse_html_cells(check("t -> d", tmp_path / "t.csv"))[1] == ["2", "ta", "ta", "da", ""]
    assert parse_html_cells(score(["cd"], side="beta"))[1] == ["CD", "CD", "ED"]
    assert parse_html_cells(replicate("languages"))[1][::2][:2] == ["holds", "2 of 2 languages"]


def test_html_escapes_user_text():
    assert parse_html_cells(derive(RULES_WITH_HTML, ["ti"]))[1] == ["ti", "<b>&$i"]
    assert "<b>" not in read_language(RULES_WITH_HTML)._repr_html_()


@pytest.mark.slow
@pytest.mark.parametrize(
    "show",
    [
        show_weights,
        show_curve,
        lambda: show_curve({0: 1, 40: 2}),
        lambda: show_map(mohawk, "ta"),
        lambda: demo("cd", inside=True),
    ],
)
def test_notebook_displays_picture(show, monkeypatch):
    images = []
    kernel = SimpleNamespace(get_ipython=lambda: SimpleNamespace(kernel=None), version_info=(9, 0))
    monkeypatch.setitem(sys.modules, "IPython", kernel)
    display_module = SimpleNamespace(display=images.append, Image=io.BytesIO)
    monkeypatch.setitem(sys.modules, "IPython.display", display_module)
    show()
    assert [imread(image).std() > 0.01 for image in images] == [True]


@pytest.mark.slow
def test_output_is_independent_of_blas_kernel():
    session = """(teach "(:alphabet p t b d a e)
            [-sonorant] -> [+voice] / V _ V
            a -> e / _ d")
        (chunk "ata") (demo "ata" :inside True) (show-curve) (show-weights)"""
    first, second = (
        subprocess.check_output([COMMAND], input=session.encode(), env=os.environ | kernel)
        for kernel in ({}, {"OPENBLAS_CORETYPE": "Nehalem"})
    )
    assert first == second and b"practising" in first


def test_notebook_shows_error_without_traceback():
    with pytest.raises(TouretzkyError) as error_info:
        demo("xyz")
    assert error_info.value._render_traceback_() == [f"Error: {error_info.value}"]
