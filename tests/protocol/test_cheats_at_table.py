"""A cheat and three honest peers, with their real sync and storage, on a made-up network."""

from itertools import product

import pytest

from ropjarka_client import i18n
from ropjarka_client.words.endings import ending
from ropjarka_protocol.entries import Act, Handover
from ropjarka_protocol.record import pack, read_record
from ropjarka_protocol.rules.scoring import Standing
from ropjarka_protocol.verdict import Ending, Fault, Result, Verdict
from ropjarka_protocol.wire import Items
from tests.support.cheats import CATALOGUE, GIFT, signed, tags, with_wrong_share
from tests.support.network import Network
from tests.support.rigged import SEED, stopped


class Mute:
    """In a peer's place, it keeps the links up and leaves all sending to the test."""

    def __getattr__(self, name):
        return lambda *_: None


class Evening:
    """The others have resumed the table's log. By default the cheat is the seat on turn."""

    def __init__(self, folder, table, live=False, cheat=None):
        self.network = Network(folder)
        self.seats = [self.network.laptops[place] for place in table.match.seating]
        self.cheat = self.seats[table.seat if cheat is None else cheat]
        self.honest = [laptop for laptop in self.seats if laptop is not self.cheat]
        self.cheat.plays = False
        for laptop in self.seats if live else self.honest:
            record = laptop.home.matches / "evening.ropjarka"
            record.write_bytes(table.record())
            laptop.engine.resume(record)
        if live:  # the others write only after hearing from all
            self.network.wait(2)
        self.cheat.engine = Mute()

    def send(self, laptop, *items):
        self.cheat.send(laptop.key, Items(items, False))

    def verdicts(self):
        self.network.run(lambda: all(laptop.match.verdict for laptop in self.honest), seconds=10)
        return [laptop.match.verdict for laptop in self.honest]

    def accused(self):
        """Whom each honest player's screen names, in each language."""
        names, spoken = [], i18n.language()
        for laptop, language in product(self.honest, i18n.LANGUAGES):
            i18n.set_language(language)
            names.append([name for name in laptop.match.names if name in ending(laptop.match)[0]])
        i18n.set_language(spoken)
        return names

    def records(self):
        return [laptop.table.replica.file.path.read_bytes() for laptop in self.honest]


ONE_OF_EACH_FAULT = {cheat.fault: name for name, cheat in CATALOGUE.items()}.values()


@pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=() if n in ONE_OF_EACH_FAULT else pytest.mark.slow) for n in CATALOGUE],
)
def test_a_cheat_shown_to_one_peer_is_named_by_all_three(name, tmp_path):
    table, entry = CATALOGUE[name].attempt()
    evening = Evening(tmp_path, table)
    evening.send(evening.honest[len(name) % 3], entry)
    expected = CATALOGUE[name].fault, table.own.author, table.match.length
    assert [(v.fault, v.author, v.index) for v in evening.verdicts()] == [expected] * 3
    assert evening.accused() == [[evening.cheat.name]] * 6
    assert all(record.startswith(table.record() + pack(entry)) for record in evening.records())


@pytest.mark.parametrize(("moment", "receiver"), [("3 split", 2), ("3 seal", 1)])
def test_the_receiver_of_a_wrong_share_complains_and_all_three_name_the_giver(
    moment, receiver, tmp_path
):
    table = stopped(moment)
    table.write(with_wrong_share(table.honest_body(), 3, receiver))
    evening = Evening(tmp_path, table, live=True, cheat=3)
    expected = Fault.WRONG_SHARE, table.match.seating[3]
    assert [(v.fault, v.author) for v in evening.verdicts()] == [expected] * 3
    assert evening.accused() == [[evening.cheat.name]] * 6


def test_a_fork_shown_to_two_peers_is_named_by_all_three(tmp_path):
    table = stopped("2 bid 120")
    evening = Evening(tmp_path, table)
    evening.send(evening.seats[0], signed(table, Act("bid 105")))
    evening.send(evening.seats[1], signed(table, Act("pass")))
    verdict = Verdict(Fault.SIGNED_TWICE, table.own.author, table.match.length)
    assert evening.verdicts() == [verdict] * 3


@pytest.mark.parametrize("twin", ["bid 105", "bid 900"], ids=["valid", "illegal"])
def test_a_fork_across_a_cut_link_is_named_when_the_link_is_mended(twin, tmp_path):
    table = stopped("2 bid 120")
    evening, index = Evening(tmp_path, table, live=True), table.match.length
    network, (dealer, bidder, _, giver) = evening.network, evening.seats
    network.cut(bidder, dealer)
    network.cut(bidder, giver)
    evening.send(bidder, signed(table, Act(twin)))
    evening.send(giver, signed(table, Act("pass")))
    network.wait(1)
    assert dealer.match.length == index + 2, "the giver has played on"
    assert bidder.match.length == index + (2 if twin == "bid 105" else 1)
    network.mend()
    network.wait(3)
    verdict = Verdict(Fault.SIGNED_TWICE, table.own.author, index)
    assert evening.verdicts() == [verdict] * 3
    assert evening.accused() == [[evening.cheat.name]] * 6
    for match in (read_record(record).match for record in evening.records()):
        assert (match.verdict, match.result) == (verdict, Result(Ending.FORFEITED, 1))
        assert match.head == table.match.head


@pytest.mark.parametrize("count", [3, 5])
def test_a_gift_of_three_or_five_costs_the_deal_at_all_three(count, tmp_path):
    table = stopped(GIFT)
    evening = Evening(tmp_path, table, live=True)
    evening.send(evening.honest[0], signed(table, Handover(tags(table)[:count])))
    evening.network.wait(3)
    for laptop in evening.honest:
        assert (laptop.match.standing, laptop.match.result) == (Standing((0, -300), (1, 0)), None)
        assert len(laptop.match.sheet[0].revealed) == 3


def test_entries_replayed_from_an_earlier_match_change_nothing(tmp_path):
    table = stopped("2 bid 120")
    evening = Evening(tmp_path, table)
    for item in stopped("1 bid 150", seed=SEED + 1).items:
        for laptop in evening.honest:
            evening.send(laptop, item)
    evening.network.wait(2)
    assert [laptop.match for laptop in evening.honest] == [table.match] * 3
    assert evening.records() == [table.record()] * 3
