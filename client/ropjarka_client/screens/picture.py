"""What a page shows, as a value: the screen is drawn again only when it has changed."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, Protocol

from msgspec import Struct

from .drawing.canvas import Area

_Values = ParamSpec("_Values")


class Layer(Struct, frozen=True):
    draw: Callable[..., object]
    values: tuple[object, ...]
    named: dict[str, object]


def layer(
    draw: Callable[Concatenate[Area, _Values], object],
    *values: _Values.args,
    **named: _Values.kwargs,
) -> Layer:
    return Layer(draw, values, named)


class Picture(Struct, frozen=True):
    layers: tuple[Layer, ...]
    form: tuple[Layer, ...] = ()  # a paper of the page's own, which gives way to a popup
    call: str = ""  # why the player is wanted: it rings the bell, and goes in the window's title
    question: object = None  # a key counts only for the question that was on screen before it


class Page(Protocol):
    def picture(self) -> Picture: ...

    def press(self, key: str) -> None:
        """A character, a name such as `enter`, or the key of what was clicked."""
