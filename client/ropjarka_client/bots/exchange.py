"""The two gifts. The fitted scores suggest a few, and playouts choose among them."""

from ropjarka_protocol.rules.cards import Cards
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.moves import Give
from ropjarka_protocol.rules.seats import partner_of

from .comparison import best_option
from .decision import Decision
from .hand_scores import given_back, handed, ranked_gifts
from .layout import Hands, Layout
from .partner_customs import keeps_what_it_needs
from .playout_policy import play_out


def give(decision: Decision) -> Give:
    view, effort = decision.view, decision.effort
    back = view.deal.phase is Phase.GIVE_BACK
    bidder = view.seat if back else partner_of(view.seat)
    ranked = ranked_gifts(view.hand, back)
    if back:
        ranked = [(score, gift) for score, gift in ranked if keeps_what_it_needs(view, gift)]
    start, stakes = Layout(bidder, view.deal.rules), decision.stakes(bidder, view.deal.bid)

    def worth(gift: Cards, hands: Hands) -> float:
        hands = handed(hands, view.seat, gift)
        return stakes[play_out(start.dealt(hands if back else given_back(hands, bidder)))]

    # The fitted score leaves little to find in the first gift, which is chosen blind.
    trust, share = (1, 1) if back else (6, 3)
    priors = {gift: trust * score for score, gift in ranked[: max(effort.gifts // share, 2)]}
    return Give(best_option(priors, worth, decision.draws, effort.gift_playouts // share))
