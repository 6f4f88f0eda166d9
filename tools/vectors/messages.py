"""One frame of each message that travels on a link."""

from ropjarka_net.play.missing_items import have_of
from ropjarka_protocol.crypto.signing import Signer
from ropjarka_protocol.gossip import Chat, Gossip, Head, Stance, Watcher, watch_ticket
from ropjarka_protocol.link_messages import Hello, Ping, Seek, prove, seek_tag
from ropjarka_protocol.wire import (
    Bye,
    Fetch,
    Items,
    Offer,
    Part,
    Request,
    Showing,
    Shown,
    Started,
    Watch,
    frame,
    table_id,
)

NONCE, PORT = bytes(range(16)), 50000


def messages(table):
    """Seat 0's laptop sends those of a player. Eva watches."""
    log, match, sender, eva = table.log, table.match, table.laptop(0), Signer(b"Eva")
    ours, theirs = Signer(b"our link").key, Signer(b"their link").key
    shown, terms = tuple(Shown(name, None) for name in match.names), match.charter.terms.stored()
    public, ticket = table_id(log.id), watch_ticket(eva.key, NONCE)
    tags, items = (seek_tag(match.players[1].key, ours, theirs),), tuple(log.items[1:3])
    stance = Stance(watchers=(Watcher(ticket, "Eva"),))
    state = have_of(log), log.rank, match.fingerprint()
    head = Head(*state, NONCE, (), (match.players[1].key,), ("192.168.1.2",), PORT, stance)
    offer = Offer(
        NONCE, "Köket", shown[0].name, (*shown[:2], None, None), terms, False, "", "waiting", None
    )
    by_name = {
        "hello": Hello(PORT, tags),
        "seek": Seek(tags),
        "proof": prove(sender, NONCE, True, ours, theirs),
        "ping": Ping(),
        "bye": Bye(),
        "offer": offer,
        "request": Request(NONCE, match.players[1], terms),
        "started": Started(log.id, log.items[0]),
        "have": have_of(log),
        "items": Items(items, more=True),
        "note: head": Gossip(log.id, sender.key, NONCE, 1, head).sign(sender),
        "note: chat": Gossip(log.id, sender.key, NONCE, 2, Chat("Hej då!")).sign(sender),
        "showing: to a stranger": Showing(public, "Köket", shown, terms, "unknown", None, ()),
        "watch": Watch(public, "Eva", NONCE),
        "showing: to a watcher": Showing(public, "Köket", shown, terms, "seated", log.id, ("Eva",)),
        "fetch": Fetch(log.id, 1),
        "part": Part(log.id, 1, items, more=True),
    }
    return {
        "sender's link key": ours.hex(),
        "receiver's link key": theirs.hex(),
        "table": public.hex(),
        "Eva's ticket": ticket.hex(),
        "frames": {name: frame(message).hex() for name, message in by_name.items()},
    }
