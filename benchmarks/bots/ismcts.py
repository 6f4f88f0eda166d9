"""OpenSpiel's ISMCTS as a card player, with random rollouts and samples true to what is known.

The game is given to it through the bots' own quick `Layout` and sampler, and it plays for the same
stakes, so that it loses no time or sense to the adapter.
"""

import random
import time
from contextlib import suppress
from types import SimpleNamespace

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from ropjarka_client.bots.layout import Layout, married
from ropjarka_client.bots.stakes import Stakes
from ropjarka_client.bots.worlds import Worlds
from ropjarka_protocol.rules.cards import DECK, MARRIAGES, SUITS, each
from ropjarka_protocol.rules.moves import Answer, Ask, Declare, Move, Play
from ropjarka_protocol.rules.seats import partner_of, team_of
from ropjarka_protocol.rules.tricks import legal_cards
from ropjarka_protocol.rules.view import View

MOVES: list[Move] = [
    *map(Play, DECK),
    *map(Declare, SUITS),
    *map(Answer, SUITS),
    Answer(None),
    Ask(),
]
DECLARE, ANSWER, DENY, ASK = map(MOVES.index, (Declare(0), Answer(0), Answer(None), Ask()))
EXPLORATION = 60.0  # in the stakes' units

_TYPE = SimpleNamespace(
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
)
GAME = SimpleNamespace(get_type=lambda: _TYPE)


class State:
    """The methods of `pyspiel.State` that the search calls."""

    def __init__(self, layout: Layout, stakes: Stakes, actions: tuple[int, ...] = ()) -> None:
        self.layout, self.stakes, self.actions = layout, stakes, actions

    def get_game(self) -> SimpleNamespace:
        return GAME

    def clone(self) -> "State":
        return State(self.layout.copy(), self.stakes, self.actions)

    def is_chance_node(self) -> bool:
        return False

    def is_terminal(self) -> bool:
        return not self.layout.live

    def current_player(self) -> int:
        return partner_of(self.layout.turn) if self.layout.asked else self.layout.turn

    def information_state_string(self) -> str:
        return f"{self.layout.hands[self.current_player()]} {self.actions}"

    def legal_actions(self, player: int | None = None) -> list[int]:
        layout = self.layout
        hand = layout.hands[self.current_player()]
        if layout.asked:
            return [ANSWER + suit for suit in married(hand & layout.uncalled)] or [DENY]
        actions = list(each(legal_cards(hand, layout.led)))
        if layout.may_call:
            actions += [DECLARE + suit for suit in married(hand & layout.uncalled)]
            if layout.may_ask and hand & hand - 1 and married(layout.live & layout.uncalled):
                actions.append(ASK)
        return actions

    def apply_action(self, action: int) -> None:
        layout = self.layout
        self.actions += (action,)
        if action < DECLARE:
            layout.play(action)
        elif action < DENY:
            layout.call(self.current_player(), (action - DECLARE) % len(MARRIAGES))
        else:
            layout.may_call, layout.asked = False, action == ASK

    def returns(self) -> list[float]:
        worth = self.stakes[self.layout.result]
        return [worth, -worth] * 2


class QuickChoices:
    """For the rollouts: NumPy's `choice` would take most of the search's time."""

    def __init__(self, rng: random.Random) -> None:
        self.choice = rng.choice


class OutOfTime(Exception):
    pass


class Searcher:
    """Thinks for `seconds` of CPU time whenever it has a choice."""

    def __init__(self, rng: random.Random, exploration: float = EXPLORATION) -> None:
        self.rng = rng
        self.seconds = 0.0
        self.simulations: list[int] = []
        evaluator = mcts.RandomRolloutEvaluator(1, QuickChoices(rng))
        numpy_rng = np.random.RandomState(rng.getrandbits(32))
        self.bot = ismcts.ISMCTSBot(GAME, evaluator, exploration, 10**9, random_state=numpy_rng)

    def __call__(self, view: View) -> Move:
        if len(moves := view.legal_moves()) == 1:
            return moves[0]
        deadline = time.process_time() + self.seconds
        public, worlds = Layout.of(view.deal), Worlds(view)
        stakes = Stakes(view.deal.standing, 0, team_of(public.bidder), view.deal.bid, False)
        root = State(public.dealt(worlds.draw(self.rng)), stakes)
        self.simulations.append(0)

        def resample(state: State, player: int) -> State:
            if time.process_time() > deadline and self.simulations[-1] > len(moves):
                raise OutOfTime
            self.simulations[-1] += 1
            return State(public.dealt(worlds.draw(self.rng)), stakes)

        self.bot.set_resampler(resample)
        with suppress(OutOfTime):
            self.bot.run_search(root)
        policy = self.bot.get_final_policy(root, self.bot.lookup_node(root))
        best = [action for action, share in policy if share]
        return MOVES[self.rng.choice(best)]
