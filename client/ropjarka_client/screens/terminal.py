"""Shows a page with prompt_toolkit, and hands it the keys and clicks. On any way out, the
terminal and its title are as they were."""

import asyncio
import os
import signal
import time
from collections.abc import Callable

from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.styles import DynamicStyle, Style

from ..cli.exit_codes import INTERRUPTED
from .drawing.canvas import Canvas
from .drawing.widgets import SMALLEST, too_small
from .painter import paint
from .picture import Layer, Page, Picture
from .theme import theme
from .typeahead import Typeahead

_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace"}
_MOUSE_AND_REPLIES = {Keys.Vt100MouseEvent, Keys.WindowsMouseEvent, Keys.CPRResponse, Keys.Ignore}
_WHEEL = {MouseEventType.SCROLL_UP: "up", MouseEventType.SCROLL_DOWN: "down"}
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;0t", "\x1b[23;0t"


class Terminal(Window):
    def __init__(self, page: Page, four_colours: Callable[[], bool], lull: float = 0.0) -> None:
        """`lull`: see `Typeahead`."""
        super().__init__()
        self._page, self._four_colours, self._typeahead = page, four_colours, Typeahead(lull)
        self._shown = Picture(())
        self._canvas, self._erased = Canvas(0, 0), True
        true_colour = os.environ.get("COLORTERM") in ("truecolor", "24bit")
        depth = ColorDepth.from_env() or (ColorDepth.TRUE_COLOR if true_colour else None)
        self._app: Application[int] = Application(
            Layout(self),
            DynamicStyle(self._theme),
            include_default_pygments_style=False,
            key_bindings=self._bindings(),
            full_screen=True,
            color_depth=depth,
            mouse_support=True,
            max_render_postpone_time=0,
            after_render=self._draw,
        )
        self._app.ttimeoutlen = 0.05  # a lone Escape would otherwise take half a second

    async def run(self, painted: Callable[[], None] = lambda: None) -> int:
        """Returns the exit code. `painted` is called once the first picture is up."""
        loop, term = asyncio.get_running_loop(), signal.SIGTERM
        before = signal.signal(term, lambda *_: loop.call_soon_threadsafe(self.exit, 128 + term))
        output = self._app.output
        keeps_titles = isinstance(output, Vt100_Output)
        output.write_raw(_SAVE_TITLE if keeps_titles else "")
        self._announce("")
        loop.call_soon(painted)
        try:
            return await self._app.run_async(set_exception_handler=False)
        except EOFError:  # the window was closed
            return 0
        finally:
            signal.signal(term, before)
            output.clear_title()
            output.write_raw(_RESTORE_TITLE if keeps_titles else "")
            output.flush()

    def refresh(self) -> None:
        if self._page.picture() != self._shown:
            self._app.invalidate()

    def exit(self, code: int = 0) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.exit(result=code)

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        """The renderer gets an empty window that takes the mouse. `_draw` fills it afterwards."""
        width, height = write_position.width, write_position.height
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, height, self._click)
        # So it is at the start, and after a resize, a change of colours or Ctrl-L.
        self._erased = self._app.renderer.last_rendered_screen is None

    def _draw(self, app: Application[int]) -> None:
        if app.is_done:
            return
        height, width = app.output.get_size()
        canvas, fits = Canvas(width, height), width >= SMALLEST[0] and height >= SMALLEST[1]
        try:
            picture = self._page.picture()
            for layer in picture.layers if fits else (Layer(too_small, (), {}),):
                layer.draw(canvas.area, *layer.values, **layer.named)
        except Exception as fault:  # or the screen would freeze without a word
            app.exit(exception=fault)
            return
        if picture.call != self._shown.call:
            self._announce(picture.call)
        kept = not self._erased and (width, height) == (self._canvas.width, self._canvas.height)
        paint(app.output, canvas, self._canvas if kept else None, self._theme(), app.color_depth)
        self._typeahead.shown(picture.question if fits else object())
        self._shown, self._canvas = picture, canvas

    def _theme(self) -> Style:
        return theme(self._app.color_depth is not ColorDepth.MONOCHROME, self._four_colours())

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()

        def pressed(event: KeyPressEvent) -> None:
            key = event.key_sequence[0].key
            if key in (Keys.ControlC, Keys.SIGINT):
                self.exit(INTERRUPTED)
            elif key is Keys.ControlL:
                self._app.renderer.clear()
            elif key is Keys.BracketedPaste:
                self._press(f"paste:{event.data}")
            else:
                self._press(_NAMES.get(key.value, key.value) if isinstance(key, Keys) else key)

        # An eager `Any` would swallow the mouse as well.
        for key in set(Keys) - _MOUSE_AND_REPLIES:
            bindings.add(key, eager=key is not Keys.Any)(pressed)
        return bindings

    def _click(self, event: MouseEvent) -> object:
        key = _WHEEL.get(event.event_type, "")
        if event.event_type is MouseEventType.MOUSE_UP and event.button is not MouseButton.RIGHT:
            key = self._canvas.key_at(*event.position)
        if not key:
            return NotImplemented  # so that moving the mouse draws nothing
        self._press(key)
        return None

    def _press(self, key: str) -> None:
        if self._typeahead.admits(self._page.picture().question, time.monotonic()):
            self._page.press(key)

    def _announce(self, call: str) -> None:
        self._app.output.set_title(f"● {call} – Ropjärka" if call else "Ropjärka")
        if call:
            self._app.output.bell()
