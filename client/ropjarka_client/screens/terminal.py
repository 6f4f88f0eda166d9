"""Shows a page with prompt_toolkit, and hands it the keys and clicks. On any way out, the
terminal and its title are as they were."""

import asyncio
import os
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.styles import DynamicStyle

from ..cli.exit_codes import INTERRUPTED
from .drawing.canvas import Canvas
from .drawing.chrome import SMALLEST, too_small
from .picture import Page, Picture
from .theme import theme
from .typeahead import Typeahead

_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace"}
_MOUSE_AND_REPLIES = {Keys.Vt100MouseEvent, Keys.WindowsMouseEvent, Keys.CPRResponse, Keys.Ignore}
_WHEEL = {MouseEventType.SCROLL_UP: "up", MouseEventType.SCROLL_DOWN: "down"}
_UNKNOWN = Char("?")  # like none of our cells; not blank, or the renderer would not erase it
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;0t", "\x1b[23;0t"


class Terminal(Window):
    def __init__(self, page: Page, four_colours: Callable[[], bool], lull: float = 0.0) -> None:
        """`lull`: see `Typeahead`."""
        super().__init__()
        self._page, self._typeahead = page, Typeahead(lull)
        self._shown = Picture(())
        self._canvas = Canvas(0, 0)
        true_colour = os.environ.get("COLORTERM") in ("truecolor", "24bit")
        depth = ColorDepth.from_env() or (ColorDepth.TRUE_COLOR if true_colour else None)
        self._app: Application[int] = Application(
            Layout(self),
            DynamicStyle(lambda: theme(depth is not ColorDepth.MONOCHROME, four_colours())),
            include_default_pygments_style=False,
            key_bindings=self._bindings(),
            full_screen=True,
            color_depth=depth,
            mouse_support=True,
            max_render_postpone_time=0,
        )
        self._app.ttimeoutlen = 0.05  # a lone Escape would otherwise take half a second

    async def run(self, painted: Callable[[], None] = lambda: None) -> int:
        """Returns the exit code. `painted` is called once the first picture is up."""
        loop = asyncio.get_running_loop()

        def schedule() -> None:
            loop.call_soon(painted)

        with self._own_title(), self._ending_on(signal.SIGTERM):
            try:
                return await self._app.run_async(schedule, set_exception_handler=False)
            except EOFError:  # the window was closed
                return 0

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
        """Our cells go to the screen as they are: a `Window` would lay each one out again."""
        width, height = write_position.width, write_position.height
        canvas, fits = Canvas(width, height), width >= SMALLEST[0] and height >= SMALLEST[1]
        try:
            picture = self._page.picture()
            for layer in picture.layers if fits else ():
                layer.draw(canvas.area, *layer.values, **layer.named)
        except Exception as fault:  # or the screen would freeze without a word
            if not self._app.is_done:
                self._app.exit(exception=fault)
            return
        if not fits:
            too_small(canvas.area)
        self._copy(canvas, screen)
        screen.height, screen.show_cursor = height, canvas.cursor is not None
        screen.set_cursor_position(self, Point(*canvas.cursor or (0, 0)))
        screen.visible_windows_to_write_positions[self] = write_position
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, height, self._click)
        if picture.call != self._shown.call:
            self._announce(picture.call)
        self._typeahead.shown(picture.question if fits else object())
        self._shown, self._canvas = picture, canvas

    def _copy(self, canvas: Canvas, screen: Screen) -> None:
        """The renderer compares this screen with the last, cell by cell, and that is half of a
        frame's cost. So a row that has not changed is left out of both."""
        last = self._app.renderer.last_rendered_screen  # None when all must be painted anew
        if not last:  # the renderer trusts the cursor to be where it left it, even after a resize
            self._app.output.cursor_goto(0, 0)
        for y, row in enumerate(canvas.rows):
            if last and row == self._canvas.rows[y]:
                last.data_buffer.pop(y, None)
                continue
            screen.data_buffer[y].update(enumerate(row))
            if anchors := _anchors(row):
                screen.zero_width_escapes[y].update(anchors)
            if last and (anchors or _anchors(self._canvas.rows[y])):
                # Painted whole, so that no anchor is skipped.
                last.data_buffer[y].update(dict.fromkeys(range(canvas.width), _UNKNOWN))
            elif last:
                last.data_buffer[y].update(enumerate(self._canvas.rows[y]))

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

    @contextmanager
    def _own_title(self) -> Iterator[None]:
        output = self._app.output
        keeps_titles = isinstance(output, Vt100_Output)
        output.write_raw(_SAVE_TITLE if keeps_titles else "")
        self._announce("")
        try:
            yield
        finally:
            output.clear_title()
            output.write_raw(_RESTORE_TITLE if keeps_titles else "")
            output.flush()

    @contextmanager
    def _ending_on(self, number: signal.Signals) -> Iterator[None]:
        loop = asyncio.get_running_loop()
        before = signal.signal(
            number, lambda *_: loop.call_soon_threadsafe(self.exit, 128 + number)
        )
        try:
            yield
        finally:
            signal.signal(number, before)


def _anchors(row: list[Char]) -> dict[int, str]:
    """Terminals disagree about the width of an emoji, and the renderer moves the cursor only by
    steps, so one error would shift all that follows. These put it back in its column after one."""
    return {
        x + cell.width: f"\x1b[{x + cell.width + 1}G"
        for x, cell in enumerate(row)
        if cell.width > 1 or len(cell.char) > 1
    }
