"""Send pictures to a file, a notebook or a front end.  A renderer is imported on first use."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from touretzky.common.errors import TouretzkyError
from touretzky.common.output_files import OVERWRITE_OPTION, write_output
from touretzky.common.session import picture_listeners
from touretzky.common.shapes import Picture

PICTURE_SUFFIXES = (".png", ".pdf", ".svg")


class Frames:
    """A sequence of `count` pictures, each computed by `make_frame(index)` whenever it is read.

    Reading one raises TouretzkyError if it is past a limit of size.
    """

    def __init__(self, count: int, make_frame: Callable[[int], Picture]) -> None:
        self.indexes = range(count)
        self.make_frame = make_frame

    def __len__(self) -> int:
        return len(self.indexes)

    def __getitem__(self, index: int) -> Picture:
        return self.make_frame(self.indexes[index])

    def __iter__(self) -> Iterator[Picture]:
        return map(self.make_frame, self.indexes)


@contextmanager
def receive_pictures(listener: Callable[[Frames], object]) -> Iterator[None]:
    """Call `listener` with each picture or demo that the body produces.

    The body prints the same text as without a listener.  Only the innermost listener is called.
    """
    picture_listeners.append(listener)
    try:
        yield
    finally:
        picture_listeners.pop()


def publish_frames(count: int, make_frame: Callable[[int], Picture]) -> None:
    """Pass `count` frames, as yet uncomputed, to the listener, if there is one."""
    if picture_listeners:
        picture_listeners[-1](Frames(count, make_frame))


def publish_picture(make_picture: Callable[[], Picture]) -> None:
    """Pass `make_picture()`, as yet uncomputed, to the listener, if there is one."""
    publish_frames(1, lambda _: make_picture())


def try_draw_picture(make_picture: Callable[[], Picture], file: object, overwrite: bool) -> bool:
    """Draw `make_picture()` in `file` or a notebook.  Return False if neither exists.

    It is published too, so that a front end shows what was saved.
    """
    is_drawn = try_render_picture(make_picture, file, overwrite)
    publish_picture(make_picture)
    return is_drawn


def try_render_picture(make_picture: Callable[[], Picture], file: object, overwrite: bool) -> bool:
    """Draw `make_picture()` in `file`, or else in a notebook.  Return False if neither exists."""
    if file is not None:
        save_picture(make_picture(), file, overwrite)
    elif is_notebook := is_notebook_kernel():
        display_module = sys.modules["IPython.display"]
        display_module.display(display_module.Image(render_picture(make_picture(), "png")))
    return file is not None or is_notebook


def is_notebook_kernel() -> bool:
    """Return whether this process is a Jupyter kernel with matplotlib installed."""
    shell = sys.modules["IPython"].get_ipython() if "IPython.display" in sys.modules else None
    return hasattr(shell, "kernel") and is_matplotlib_installed()


def is_matplotlib_installed() -> bool:
    return find_spec("matplotlib") is not None


def save_picture(
    picture: Picture, file: object, overwrite: bool, overwrite_option: str = OVERWRITE_OPTION
) -> None:
    """Save `picture` in the format of the suffix of `file`.  The rest is as in `write_output`."""
    path = check_picture_path(file)
    image = render_picture(picture, path.suffix[1:].lower())
    write_output(path, image, overwrite, overwrite_option)


def check_picture_path(file: object) -> Path:
    """Return `file` as a path, if its suffix is of a format that can be rendered."""
    if not isinstance(file, str | Path) or Path(file).suffix.lower() not in PICTURE_SUFFIXES:
        raise TouretzkyError(
            f'A picture needs a file name that ends in ".png", ".pdf" or ".svg": {file}'
        )
    if Path(file).suffix.lower() != ".svg" and not is_matplotlib_installed():
        if sys.platform == "emscripten":
            raise TouretzkyError('In a browser, the name of a picture must end in ".svg".')
        raise TouretzkyError(
            'PNG and PDF pictures need matplotlib. Use a name that ends in ".svg", '
            "or install it with: pip install matplotlib"
        )
    return Path(file)


def render_picture(picture: Picture, image_format: str) -> bytes:
    """Return `picture` in `image_format`, which must be svg if matplotlib is not installed."""
    if is_matplotlib_installed():
        from touretzky.common.matplotlib_renderer import render_image

        return render_image(picture, image_format)
    from touretzky.common.svg_renderer import render_svg

    return render_svg(picture, standalone=True).encode()
