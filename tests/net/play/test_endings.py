"""Conceding needs both partners, and a result reaches everyone and stays."""

import pytest

from ropjarka_net.state_machines import Stage
from ropjarka_net.storage import match_copies, record_file
from ropjarka_protocol.seat import Secrets
from ropjarka_protocol.terms import Terms
from ropjarka_protocol.verdict import Ending, Fault, Result
from ropjarka_protocol.wire import Items

pytestmark = pytest.mark.usefixtures("cheap_cards")


def conceded_by(laptop):
    return Result(Ending.CONCEDED, 1 - laptop.table.seat % 2)


@pytest.mark.parametrize("people", [3, 4])
def test_a_concession_waits_for_the_partner_and_outlasts_a_restart(seated, people):
    net = seated(people)
    net.hold()
    quitter = net.laptop_with_one_seat()
    partner = net.partner_of(quitter)
    quitter.engine.concede()
    quitter.kill()
    quitter.start()
    net.let_play()
    net.hold(lambda match: len(match.deal.history) > 8)
    assert quitter.status.conceding and quitter.status.awaits_partner
    assert [laptop for laptop in net.laptops if laptop.status.partner_concedes] == [partner]
    partner.engine.concede()
    net.let_play()
    net.finish()
    assert net.common_match().result == conceded_by(quitter)


@pytest.mark.parametrize("who", ["refuses", "takes it back"])
def test_a_no_from_either_partner_ends_a_concession(net, who):
    net.hold()
    on_turn = net.by_turn()[0]
    quitter = next(lap for lap in net.laptops if on_turn not in (lap, net.partner_of(lap)))
    partner = net.partner_of(quitter)
    quitter.engine.concede()
    net.wait(1)
    partner.engine.concede(who == "takes it back")
    net.wait(1)
    if who == "takes it back":
        quitter.engine.concede(False)
        net.wait(1)
    told, by = (quitter, partner) if who == "refuses" else (partner, quitter)
    assert str(told.engine.notice) == f"{by.name} wants to play on."
    told.kill()
    told.start()
    assert not told.status.conceding
    net.finish_blamelessly()


@pytest.mark.parametrize("people", [2, 3])
def test_whoever_has_a_bot_for_a_partner_concedes_alone(seated, people):
    net = seated(people)
    net.hold()
    quitter = next(laptop for laptop in net.laptops if net.partner_of(laptop) is None)
    quitter.engine.concede()
    net.let_play()
    net.finish()
    assert net.common_match().result == conceded_by(quitter)


def test_a_wish_that_the_partner_never_answered_falls_when_a_bot_stands_in(net):
    net.hold()
    leaver, *stayers = net.by_turn()
    quitter = net.partner_of(leaver)
    net.lose(leaver)
    quitter.engine.concede()
    net.agree(*stayers)
    assert "never agreed" in str(quitter.engine.notice) and net.common_match().result is None
    quitter.engine.concede()
    net.wait(1)
    assert net.common_match().result == conceded_by(quitter) and quitter.match.final


@pytest.mark.parametrize("people", [2, 3, 4])
@pytest.mark.parametrize("where", ["lobby", "another match"])
def test_any_running_client_hands_over_the_ending(seated, people, where):
    net = seated(people)
    net.hold()
    quitter, *rest = net.by_turn()
    absent = next(laptop for laptop in rest if laptop is not net.partner_of(quitter))
    absent.kill()
    for laptop in filter(None, (quitter, net.partner_of(quitter))):
        laptop.engine.concede()
    net.let_play()
    net.run(lambda: quitter.match.counts)
    result = quitter.match.result
    net.lose(*net.running)
    quitter.start(resume=False)
    if where == "another match":
        table = quitter.engine.open_table(quitter.name, "Solo", Terms())
        quitter.plays = False
        for _ in range(3):
            table.add_bot("easy")
    absent.start()
    net.wait(2)
    assert absent.match.result == result and absent.match.final
    assert not match_copies.unfinished(absent.home, absent.key)
    assert quitter.engine.stage is (Stage.LOBBY if where == "lobby" else Stage.PLAYING)


@pytest.mark.parametrize("people", [2, 3, 4])
def test_a_fork_shown_after_the_result_does_not_reverse_it(seated, people):
    net = seated(people)
    net.hold()
    twins = {}

    def remember_a_twin(view):
        laptop = next(lap for lap in net.laptops if lap.table.to_move == view)
        match, moves = laptop.match, view.legal_moves()
        move, *others = net.rng.sample(moves, min(2, len(moves)))
        if others and view.seat == laptop.table.seat:
            secrets = Secrets(laptop.signer, match.seating[view.seat])
            twins[laptop] = secrets.sign(match, secrets.move(match, view, others[0]))
        return move

    net.choose = remember_a_twin
    result = net.finish_blamelessly().result
    forker = next(laptop for laptop in twins if laptop.table.seat % 2 == result.winner)
    honest = [laptop for laptop in net.laptops if laptop is not forker]
    forker.kill()
    honest[0].engine.receive(forker.key, Items((twins[forker],), False))
    net.wait(2)
    for laptop in honest:
        match = record_file.read(laptop.record).match
        assert (match.result, match.late_fault.fault) == (result, Fault.SIGNED_TWICE)


def test_a_laptop_that_saw_the_fork_first_comes_round_to_the_final_result(net):
    net.hold(lambda match: match.deal and len(match.deal.history) == 1)
    forker, *others = net.by_turn()
    late = net.partner_of(forker)
    opponents = [laptop for laptop in others if laptop is not late]
    match, view = forker.match, forker.table.to_move
    secrets = Secrets(forker.signer, match.seating[view.seat])
    twin = secrets.sign(match, secrets.move(match, view, view.legal_moves()[1]))
    forker.move()
    net.wait(1)
    net.split(late)
    late.engine.receive(forker.key, Items((twin,), False))
    net.agree(forker, *opponents)
    for laptop in opponents:
        laptop.engine.concede()
    net.let_play()
    net.run(lambda: forker.match.final)
    assert late.match.result.winner != forker.match.result.winner and not late.match.counts
    net.mend()
    net.wait(8)
    assert record_file.read(late.record).match.result == forker.match.result
