"""Shows a page with prompt_toolkit, and hands it the keys and clicks. On any way out, the
terminal and its title are as they were."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from prompt_toolkit.application import Application, run_in_terminal
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from ..exit_codes import INTERRUPTED
from ..glyphs import showable
from .drawing.canvas import Canvas
from .drawing.widgets import fits, too_small
from .exit_signals import caught, ending_signals
from .keyboard import ESCAPE_SECONDS, Keyboard
from .painter import Painter
from .picture import Layer, Page, Picture
from .theme import theme
from .typeahead import Typeahead

_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;0t", "\x1b[23;0t"


class Terminal:
    def __init__(self, page: Page, four_colours: Callable[[], bool], lull: float = 0.0) -> None:
        """`lull`: see `Typeahead`."""
        self._page, self._four_colours, self._typeahead = page, four_colours, Typeahead(lull)
        self._shown, self._canvas = Picture(()), Canvas(0, 0)
        self._due: Picture | None = None  # what the next frame draws, if it is already known
        self._keyboard = Keyboard(self._press, self._click)
        self._borrowed = ExitStack()
        true_colour = os.environ.get("COLORTERM") in ("truecolor", "24bit")
        self._app: Application[int] = Application(
            Layout(Window(always_hide_cursor=True)),  # empty: `_draw` fills it after each render
            include_default_pygments_style=False,
            key_bindings=self._bindings(),
            full_screen=True,
            color_depth=ColorDepth.from_env() or (ColorDepth.TRUE_COLOR if true_colour else None),
            mouse_support=True,
            max_render_postpone_time=0,
            before_render=self._notice_erasure,
            after_render=self._draw,
        )
        self._app.ttimeoutlen = ESCAPE_SECONDS
        self._painter = Painter(self._app.output, self._app.color_depth)

    async def run(self, painted: Callable[[], None] = lambda: None) -> int:
        """Returns the exit code. `painted` is called once the first picture is up."""
        asyncio.get_running_loop().call_soon(painted)
        with self._borrowed:
            self._borrow()
            try:
                return await self._app.run_async(set_exception_handler=False, handle_sigint=False)
            except EOFError:  # the window was closed
                return 0

    def refresh(self) -> None:
        picture = self._page.picture()
        self._due = picture if picture != self._shown else None
        if self._due:
            self._app.invalidate()

    def exit(self, code: int = 0) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.exit(result=code)

    def _notice_erasure(self, app: Application[int]) -> None:
        if app.renderer.last_rendered_screen is None:
            self._painter.forget()

    def _draw(self, app: Application[int]) -> None:
        if app.is_done:
            return
        height, width = app.output.get_size()
        canvas = Canvas(width, height)
        try:
            picture, self._due = self._due or self._page.picture(), None
            for layer in picture.layers if fits(canvas.area) else (Layer(too_small, (), {}),):
                layer.draw(canvas.area, *layer.values, **layer.named)
        except Exception as fault:  # or the screen would freeze without a word
            app.exit(exception=fault)
            return
        if picture.call != self._shown.call:
            self._set_title(picture.call)
            if picture.call:
                app.output.bell()
        coloured = app.color_depth is not ColorDepth.MONOCHROME
        self._painter.paint(canvas, theme(coloured, self._four_colours()))
        self._typeahead.shown(picture.question if fits(canvas.area) else object())
        self._shown, self._canvas = picture, canvas

    def _bindings(self) -> KeyBindings:
        bindings, keyboard = KeyBindings(), self._keyboard
        readers = {
            Keys.BracketedPaste: keyboard.paste,
            Keys.WindowsMouseEvent: keyboard.windows_mouse,
        }

        def read(reader: Callable[[str], None], event: KeyPressEvent) -> object:
            reader(event.data)
            return NotImplemented  # so that moving the mouse draws nothing

        for key in Keys:
            bindings.add(key, eager=True)(partial(read, readers.get(key, keyboard.feed)))
        return bindings

    def _click(self, x: int, y: int) -> None:
        if key := self._canvas.key_at(x, y):
            self._press(key)

    def _press(self, key: str) -> None:
        if self._app.is_done:
            return
        self._app.invalidate()
        if key == "c-c":
            self.exit(INTERRUPTED)
        elif key == "c-l":
            self._app.renderer.clear()
        elif key == "c-z":
            self._suspend()
        elif self._typeahead.admits(self._page.picture().question, time.monotonic()):
            self._page.press(key)
            self._due = None

    def _suspend(self) -> None:
        if sys.platform != "win32":

            def stop() -> None:
                self._borrowed.close()
                os.kill(0, signal.SIGTSTP)  # the whole job, as the terminal would
                self._borrow()

            run_in_terminal(stop)

    def _borrow(self) -> None:
        """Takes the signals and the window's title, until `_borrowed` is closed."""
        output, borrowed = self._app.output, self._borrowed
        for number in ending_signals():
            borrowed.enter_context(caught(number, partial(self.exit, 128 + number)))
        if sys.platform != "win32":
            borrowed.enter_context(caught(signal.SIGTSTP, self._suspend))
        borrowed.callback(output.flush)
        if isinstance(output, Vt100_Output):
            output.write_raw(_SAVE_TITLE)
            borrowed.callback(output.write_raw, _RESTORE_TITLE)
        borrowed.callback(output.clear_title)
        self._set_title(self._shown.call)

    def _set_title(self, call: str) -> None:
        title = f"● {call} – Ropjärka" if call else "Ropjärka"
        self._app.output.set_title(showable(title, self._app.output.encoding()))
