"""The mutable state that persists between the forms of a session."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

session_state: dict[str, Any] = {}
# The callbacks of `pictures.receive_pictures`, kept here so that a demo can test for one cheaply.
picture_listeners: list[Callable[..., object]] = []


@contextmanager
def isolate_session() -> Iterator[None]:
    """Run the body with an empty `session_state`, and restore the previous state afterwards."""
    saved_state = dict(session_state)
    session_state.clear()
    try:
        yield
    finally:
        session_state.clear()
        session_state.update(saved_state)
