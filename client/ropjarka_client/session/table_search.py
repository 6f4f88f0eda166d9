"""From what a player types after `join` to a table."""

import asyncio

from ropjarka_net.environment import Endpoint
from ropjarka_net.status import Listing
from ropjarka_net.transport.addresses import Unreached, bad_port, is_surely_address, parse_endpoint
from ropjarka_protocol.errors import N_, Explained
from ropjarka_protocol.text import clean

from ..loose_matching import meant_by
from ..words.phrases import one_of
from .backend import Backend

PATIENCE = 8.0  # seconds: the opener may be starting just now
_GLANCE = 0.4  # for other tables to show, once one has
_NAME_FIRST = 2.0  # a host name is looked for among the tables before it is looked up


def can_ask(table: Listing, to_watch: bool) -> bool:
    return table.watchable if to_watch else table.has_seat or table.ours


async def tables_nearby(backend: Backend, to_watch: bool) -> tuple[Listing, ...]:
    """Wait until there is a table to ask at. A match that is waiting for us comes alone."""
    backend.look_around()

    def listings() -> tuple[Listing, ...]:
        return tuple(table for table in backend.engine.lobby.listings() if can_ask(table, to_watch))

    while True:
        await backend.until(listings)
        await asyncio.sleep(_GLANCE)
        if found := listings():
            return tuple(listing for listing in found if listing.ours) or found


async def find(backend: Backend, text: str) -> tuple[Listing, ...]:
    """The tables that a name or an address could mean: at least one, or `Explained`."""
    backend.look_around()
    wanted = clean(text)
    endpoint = parse_endpoint(wanted)

    def named() -> tuple[Listing, ...]:
        listings = backend.engine.lobby.listings()
        return meant_by(wanted, listings, lambda table: table.spellings)

    if endpoint and is_surely_address(wanted) and not named():
        return (await _at(backend, endpoint),)
    if await backend.until(named, _NAME_FIRST):
        await asyncio.sleep(_GLANCE)
    elif endpoint:
        call = asyncio.create_task(_at(backend, endpoint))
        call.add_done_callback(lambda _: backend.runner.wake())
        await backend.until(lambda: named() or (call.done() and not call.exception()), PATIENCE)
        if call.done() and not (named() or isinstance(call.exception(), Unreached)):
            return (call.result(),)  # or raise what that computer answered
        call.cancel()
    elif port := bad_port(wanted):
        raise Explained(N_("A port is a number from 1 to 65535, not {port}."), port=port)
    else:
        await backend.until(named, PATIENCE)
    if found := named():
        return found
    raise Explained(
        N_("No open table is called {name}. Same Wi-Fi? Or: ropjarka join HOST:PORT"), name=wanted
    )


def too_many(tables: tuple[Listing, ...]) -> Explained:
    """For when nobody is at the keys to choose."""
    names = one_of(table.name for table in tables)
    return Explained(N_("There are several tables, so name one: {names}."), names=names)


async def _at(backend: Backend, endpoint: Endpoint) -> Listing:
    dialler = backend.look_around()
    link_key = await dialler.call(endpoint, PATIENCE)

    def there() -> Listing | None:
        key = dialler.mesh.key_behind(link_key)
        return next((t for t in backend.engine.lobby.listings() if key in t.laptops), None)

    await backend.until(there, PATIENCE / 2)
    if listing := there():
        return listing
    raise Explained(N_("No table is open at {address}. It may have started."), address=endpoint[0])
