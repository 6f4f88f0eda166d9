"""Short matches that show what the main one does not."""

from msgspec.structs import replace

from ropjarka_protocol.consent import return_request
from ropjarka_protocol.entries import Act, Handover
from ropjarka_protocol.match import Step
from ropjarka_protocol.rules.cards import DECK
from ropjarka_protocol.rules.deal import Phase
from ropjarka_protocol.rules.house import HouseRules
from ropjarka_protocol.rules.moves import Ask, Bid, Declare, Pass, Play
from ropjarka_protocol.rules.seats import team_of
from ropjarka_protocol.terms import Terms
from tests.support.staged_logs import TWO_OPPONENTS, TWO_PARTNERS, seat, table_at
from tests.support.table import Table

HOUSE_RULES = HouseRules(True, True, True, True, True, target=300)
# Each is the first for which its match shows what it should.
HOUSE_SEED, BORGO_SEED, SAVED_SEED, ASKING_SEED = 2, 4, 0, 0


def one_sided(view):
    """Team 0 gets the bid and plays its best cards; team 1 throws its best away."""
    moves, strong = view.legal_moves(), team_of(view.seat) == 0
    if view.deal.phase is Phase.AUCTION:
        return Bid(view.deal.bids[0]) if strong or view.deal.bidder is None else Pass()
    if view.deal.phase in (Phase.GIVE, Phase.GIVE_BACK):
        best = max if view.deal.phase is Phase.GIVE else min
        return best(moves, key=lambda gift: sum(c % 9 for c in DECK if gift.cards >> c & 1))
    calls = [move for move in moves if isinstance(move, Declare | Ask) and strong]
    cards = sorted((m for m in moves if isinstance(m, Play)), key=lambda play: play.card % 9)
    wins = [play for play in cards if play.card % 9 == 8]
    if calls or not cards:
        return (calls or moves)[0]
    if strong:
        return cards[-1]
    return next((play for play in reversed(cards) if play not in wins), cards[0])


def bots():
    table = table_at("play", TWO_PARTNERS)
    table.write(table.concession())
    return table.endorse()


def house_rules(seed=HOUSE_SEED):
    def choose(view):
        return view.offered_claim() or one_sided(view)

    return Table(seed, None, choose, terms=Terms(2, HOUSE_RULES)).play(proven=True).endorse()


def borgos(seed=BORGO_SEED):
    def team_1_bids(view):
        moves = view.legal_moves()
        return moves[view.deal.bidder is not None and team_of(view.seat) == 1]

    table = Table(seed, None, one_sided).play(lambda match: match.sheet, proven=True)
    table.choose = team_1_bids
    while table.play(lambda m: m.deal and m.deal.phase is Phase.GIVE, proven=True).match.turn:
        table.write(Handover(table.match.cards.hands[table.match.turn.seat][:3]))
    return table.endorse()


def saved_bid(seed=SAVED_SEED):
    def overbid(view):
        keen = view.deal.phase is Phase.AUCTION and team_of(view.seat) == 0
        return Bid(view.deal.bids[-1]) if keen else one_sided(view)

    terms = Terms(1, HouseRules(borgo_saves_bid=True))
    return Table(seed, None, overbid, terms=terms).play(proven=True).endorse()


def asked_twice(seed=ASKING_SEED):
    def only_the_house_rule_forbids(match):
        if match.turn.step is not Step.MOVE:
            return False
        view = table.view(match.turn.seat)
        standard = replace(view, deal=replace(view.deal, rules=HouseRules()))
        return standard.allows(Ask()) and not view.allows(Ask())

    table = Table(seed, None, one_sided, terms=Terms(1, HouseRules(own_trump_each_ask=True)))
    table.play(only_the_house_rule_forbids, proven=True).write(Act("ask"))
    return table.endorse()


def stand_in():
    table = table_at("play")
    dan, laptop = seat(table, "Dan"), table.laptop(seat(table, "Dan"))
    table.go_on(away=[dan]).play(lambda match: match.turn.step is Step.REVEAL, proven=True)
    table.write(return_request(laptop, table.match, dan))
    table.play(lambda match: match.turn == (Step.SHUFFLE, 0), proven=True)
    table.go_on(newcomers={seat(table, "Cia"): "Eva"}).play(lambda match: match.draw)
    table.write(table.concession())
    return table.endorse()


def branch():
    table = table_at("auction", TWO_OPPONENTS)
    table.go_on(newcomers={seat(table, "Bo"): "Bobot"}, branch=True)
    table.write(table.concession())
    return table.endorse()


RECORDS = {
    "bots": bots,
    "house-rules": house_rules,
    "borgos": borgos,
    "saved-bid": saved_bid,
    "asked-twice": asked_twice,
    "stand-in": stand_in,
    "branch": branch,
}
