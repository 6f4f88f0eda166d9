import pytest

from ropjarka_protocol.match import Step

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("cheap_cards")]


@pytest.mark.parametrize("people", [3, 4])
@pytest.mark.parametrize("length", range(1, 86))
def test_whoever_has_seen_a_hand_cannot_cancel_it_by_leaving(seated, people, length):
    net = seated(people)
    net.run(lambda: all(laptop.match.has_teams for laptop in net.laptops) or length < 9)
    leaver = net.laptop_with_one_seat() if length >= 9 else net.laptops[-1]
    publish = leaver.table.replica.publish
    # It sees everything up to its first turn from here on, and writes no more.
    leaver.table.replica.publish = lambda item: leaver.match.length < length and publish(item)
    net.wait(2)
    before, stayers = leaver.match, [laptop for laptop in net.laptops if laptop is not leaver]
    net.lose(leaver)
    if not before.result:
        net.agree(*stayers)
    net.run(lambda: all(laptop.match.final for laptop in stayers))
    after = net.common_match()
    assert (after.verdict, after.late_fault, len(after.sheet)) == (None, None, 1)
    if before.deal:
        assert after.sheet[0].deal.history[: len(before.deal.history)] == before.deal.history
    if before.deal or (before.turn and before.turn.step is Step.UNMASK):
        first_keys = [keys[:2] for keys in before.cards.keys]
        assert [keys[:2] for keys in after.sheet[0].cards.keys] == first_keys
