"""A small log for bug reports. It names keys, addresses and code, never a card or a chat line."""

import logging
import platform
import re
import sys
import traceback
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from ropjarka_net.storage.home import Home
from ropjarka_protocol import VERSION

LARGEST_LOG = 256 * 1024  # bytes; one older file of this size is kept beside it


def path_in(home: Home) -> Path:
    return home.path / "debug.log"


def start(home: Home) -> None:
    """Send all logging to the data folder: on the terminal it would corrupt the screen."""
    file = _QuietFile(path_in(home), "a", LARGEST_LOG, 1, "utf-8", True, "backslashreplace")
    file.setFormatter(_Discreet())
    logging.basicConfig(level=logging.INFO, handlers=[file], force=True)
    logging.captureWarnings(True)
    logging.getLogger(__name__).info(
        "protocol %d, Python %s, %s", VERSION, platform.python_version(), sys.platform
    )


class _QuietFile(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """The line is lost. Close the file too, or Python complains of its buffer on exit."""
        with suppress(OSError):
            self.close()


class _Discreet(logging.Formatter):
    """An error's own text, or the arguments that asyncio quotes, could name a hidden card."""

    def format(self, record: logging.LogRecord) -> str:
        text = record.getMessage()
        if record.name == "asyncio":
            text = re.split(r"[(\n]", text)[0]
        if record.exc_info and (error := record.exc_info[1]):
            text += f"\n{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"
        return f"{self.formatTime(record)} {record.name}: {text}"
