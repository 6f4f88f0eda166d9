"""Where the program starts. It imports nothing of ours until Ctrl-C can be caught."""

import gc
import signal
import sys


def main() -> int:
    gc.set_threshold(50_000)  # the default looks for cycles so often that it slows the start
    report = sys.unraisablehook  # Ctrl-C can also land in a finalizer, and Python would print it
    sys.unraisablehook = lambda lost: None if lost.exc_type is KeyboardInterrupt else report(lost)
    try:
        try:
            from .cli import main as cli

            return cli.main()
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # nothing is left to stop
    except KeyboardInterrupt:
        return 128 + signal.SIGINT


if __name__ == "__main__":
    raise SystemExit(main())
