"""Even with all four seats in one process, nothing shows a card that the player may not know."""

import re

from ropjarka_client.words.cards import card_face, card_name
from ropjarka_net.storage import record_file
from ropjarka_protocol.rules.cards import DECK, bits
from ropjarka_protocol.rules.moves import Give
from ropjarka_protocol.rules.notation import card_text
from ropjarka_protocol.rules.seats import partner_of
from tests.support.clients import Programs


def cards_in(text):
    def spellings(card):
        return "|".join(spell(card) for spell in (card_name, card_face, card_text))

    return bits(card for card in DECK if re.search(rf"(?<!\w)({spellings(card)})(?!\w)", text))


def test_plain_output_and_the_debug_log_name_no_hidden_card(tmp_path):
    with Programs(tmp_path) as start:
        client = start.bot(None, "Åsa", "solo", "--deals", 3)
        deals = re.split(r"^Deal \d+\. \w+ deals\.$", client.end(), flags=re.MULTILINE)
    match = record_file.read(client.record, own=True).match
    seat = match.names.index("Åsa")
    for scored, told in zip(match.sheet, deals[1:], strict=True):
        moves = scored.opened.moves
        gifts = [m.cards for who, m in moves if isinstance(m, Give) and who == partner_of(seat)]
        known = scored.opened.hands[seat] | sum(gifts)
        for line in told.splitlines():
            if re.fullmatch(r"\w+ plays [\w ]+\.", line):
                assert cards_in(line).bit_count() == 1
                known |= cards_in(line)
            elif " claims the rest with " in line:
                assert cards_in(line) == scored.deal.shown
                known |= cards_in(line)
            assert not cards_in(line) & ~known, line
        assert known & scored.deal.played == scored.deal.played
    assert not cards_in((client.home / "debug.log").read_text("utf-8"))
