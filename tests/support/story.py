"""Playing a seat of the story's deal on the real screen, by keyboard or by mouse."""

import re

from ropjarka_client.i18n import _
from ropjarka_client.screens.move_choice import Choice
from ropjarka_client.screens.move_prompt import prompt_for
from ropjarka_client.words.cards import card_face, in_order
from ropjarka_client.words.steps import wanted
from ropjarka_protocol.rules.moves import Answer, Bid, Give, Play, Raise
from ropjarka_protocol.rules.notation import parse_move
from tests.support.positions import STORY, dealt, listed
from tests.support.staged import program
from tests.support.terminal import ENTER, RIGHT, Terminal

FACE = r"(?:10|Kn|[6-9JQKAED])[♥♦♣♠]"


def solo(home, seat, *arguments, pace=0, **options):
    arguments = "solo", "--name", "Åsa", "--pace", pace, *arguments
    return Terminal(home, *arguments, program=program(seat), **options)


def solo_names(seat):
    ring = "Åsa", "Räven", "Älgen", "Ugglan"
    return tuple(ring[(each - seat) % 4] for each in range(4))


def turns():
    """Each move of the story, as its text, the mover's view, and the move."""
    position = dealt()
    for text in listed(STORY):
        seat, move = parse_move(text)
        yield text, position.view(seat), move
        position = position.after(seat, move)


def hand_top(terminal):
    """The row of the hand's top edge."""
    left = terminal.screen.columns * 2 // 3
    return max(y for y, line in enumerate(terminal.lines) if re.search("╭[─╌●]", line[:left]))


def hand_shown(terminal):
    """The faces in the hand from left to right, while none is lifted."""
    return re.findall(f"[│╎]({FACE})", terminal.lines[hand_top(terminal) + 1])


def await_turn(terminal, names, view):
    question = wanted(names, view)
    terminal.until(lambda text: question in text and "[Enter" not in text, question)


def make(terminal, names, view, move, mouse=False):
    """Choose the move, see that the screen offers to confirm it, and confirm it."""
    choice = Choice(view)
    choice.suggest(move)
    confirm = f"[Enter {prompt_for(names, choice).confirm.label}]"
    (_click if mouse else _type)(terminal, names, choice, move)
    terminal.see(confirm)
    (terminal.click(confirm) if mouse else terminal.press(ENTER)).lose(confirm)


def play(terminal, seat, until=None, names=None, mouse=False, check=lambda text, view: None):
    """From the draw to just before the move `until`, or to the deal's end."""
    alone, names = names is None, names or solo_names(seat)
    terminal.see(_("The draw")).press(ENTER)
    for text, view, move in turns():
        forced = view.playable.bit_count() == 1 or move == Answer(None)
        if view.seat == seat and not (alone and forced):
            await_turn(terminal, names, view)
            if text == until:
                break
            check(text, view)
            make(terminal, names, view, move, mouse)
    return terminal


def _type(terminal, names, choice, move):
    view = choice.view
    if isinstance(move, Bid | Raise):
        terminal.press(str(move.amount)).see(f" {move.amount}]")
    elif isinstance(move, Give):
        terminal.press(*(RIGHT + " " * (move.cards >> card & 1) for card in in_order(view.hand)))
    else:
        spoken = [option for option in choice.spoken if not isinstance(option, Raise)]
        terminal.press(RIGHT * ([*spoken, *map(Play, in_order(view.playable))].index(move) + 1))


def _click(terminal, names, choice, move):
    if isinstance(move, Play | Give):
        top = hand_top(terminal) - 1
        for card in [move.card] if isinstance(move, Play) else in_order(move.cards):
            terminal.click(card_face(card), below=top)
    elif isinstance(move, Bid | Raise):
        for amount in range(choice.view.deal.bids[1], move.amount + 1, 5):
            terminal.click("[+]").see(f" {amount}]")
    else:
        button = next(button for button in prompt_for(names, choice).buttons if button.lit)
        terminal.click(f"{button.label}]")
