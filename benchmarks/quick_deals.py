"""Key presses and waiting in solo deals on the full screen, at the fast speed.

Run `python -m benchmarks.quick_deals [--one-key] [--deals 30]`; a deal takes about 15 seconds.
The player decides as the `normal` bot does and takes the shortest keys, but never chooses a card
ahead or skips a pause. Waiting is all the time in which the screen asks for nothing.
"""

import argparse
import asyncio
import io
import os
import random
import tempfile
import time
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from ropjarka_client.bots.levels import choose
from ropjarka_client.i18n import set_language
from ropjarka_client.screens.app import App
from ropjarka_client.screens.card_keys import card_keys
from ropjarka_client.screens.move_choice import CLAIM, Choice
from ropjarka_client.screens.reading_pauses import Pause, PauseOn
from ropjarka_protocol.rules.moves import Bid, Claim, Give, Play, Raise
from tests.support.front_ends import Laptop

READING = 0.25  # seconds before the player's first key; it is not counted as waiting


@dataclass
class Tally:
    keys: int = 0
    waiting: float = 0.0


def keys_for(view, move, one_key):
    """Found by trying them on the screen's own `Choice`."""
    choice, cards = Choice(view, one_key, alone=True), card_keys(view)
    match move:
        case Play(card):
            keys = [key for key in cards if cards[key] == card]
        case Give(gift):
            keys = [key for key in cards if gift >> cards[key] & 1]
        case Raise(amount):
            keys = ["up", *str(amount)]
        case Bid(amount) if amount != view.deal.bids[0]:
            keys = [*str(amount)]
        case Claim():
            keys = [CLAIM]
        case _:
            sharing = [each for each in choice.spoken if choice.key_of(each) == choice.key_of(move)]
            keys = [choice.key_of(move)] * (sharing.index(move) + 1 if move in sharing else 1)
    made = [choice.press(key) for key in keys][-1]
    if not made:
        keys, made = [*keys, "enter"], choice.press("enter")
    assert made == move or isinstance(made, Claim), (made, move)
    return keys


async def asked(app, answered):
    while (question := app.picture().question) in (None, answered):
        await asyncio.sleep(0.01)
    return question


async def one_match(folder, one_key, most, rng):
    laptop, tallies, question = Laptop(folder, command="solo", pace=None), [Tally()], None
    laptop.backend.remember(level="normal", speed="fast", one_key=one_key)
    output = Vt100_Output(io.TextIOWrapper(io.BytesIO(), "utf-8"), lambda: Size(24, 80))
    with create_pipe_input() as keyboard, create_app_session(keyboard, output):
        app = App(laptop.session)
        running = asyncio.create_task(app.run())
        while True:
            began = time.monotonic()
            question = await asked(app, question)
            tallies[-1].waiting += time.monotonic() - began
            table, keys = laptop.state.table, ["enter"]
            if not isinstance(question, Pause):
                view = table.view
                move = view.offered_claim() or choose("normal", view, rng, table.match.last_deal)
                keys = keys_for(view, move, one_key)
            await asyncio.sleep(READING)
            keyboard.send_text("".join({"enter": "\r", "up": "\x1b[A"}.get(k, k) for k in keys))
            tallies[-1].keys += len(keys)
            if isinstance(question, Pause) and question.on is PauseOn.SCORE:
                if table.match.result or len(tallies) == most:
                    break
                tallies.append(Tally())
        keyboard.send_text("\x03")
        await running
    await laptop.close()
    return tallies


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--one-key", action="store_true")
    parser.add_argument("--deals", type=int, default=30)
    asked_for, tallies, rng = parser.parse_args(), [], random.Random(1)
    os.environ["ROPJARKA_LOOPBACK"] = "1"
    set_language("en")
    while (left := asked_for.deals - len(tallies)) > 0:
        with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
            tallies += asyncio.run(one_match(Path(folder), asked_for.one_key, left, rng))
    keys, waits = sorted(t.keys for t in tallies), sorted(t.waiting for t in tallies)
    print(f"key presses a deal: median {median(keys)}, from {keys[0]} to {keys[-1]}")
    print(f"waiting a deal: median {median(waits):.1f} s, from {waits[0]:.1f} to {waits[-1]:.1f}")


if __name__ == "__main__":
    main()
