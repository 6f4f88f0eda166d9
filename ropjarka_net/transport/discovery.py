"""mDNS: we announce our link key and addresses, and learn where other clients can be dialled.

An announcement is only a hint, and outlives a killed peer by many minutes. Tables are listed from
what their openers say over a live link.

mDNS has a thread of its own, for the sake of its event loop: the one that Windows gives a program
never reads a UDP socket again after one error, and a selector loop does.
"""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from typing import Any

from .adapters import ONLY_THIS_COMPUTER, Interface, Kind, likely, one_for_each_adapter
from .mdns_responder import Announcement, Responder

_MOST_HEARD = 64
_MOST_ADAPTERS = 16  # Linux lets a socket join 20 multicast groups


class Discovery:
    def __init__(self, found: Callable[[], None]) -> None:
        self.heard: dict[str, Announcement] = {}  # by instance, oldest first
        self._found = found
        self._responders: dict[int, Responder] = {}  # by IP version
        self._caller, self._loop = asyncio.get_running_loop(), asyncio.SelectorEventLoop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="mDNS", daemon=True)
        self._thread.start()
        self._turn = asyncio.Lock()
        self._open = True
        self.serving: frozenset[str] = frozenset()  # the addresses that mDNS runs on
        self.error: OSError | None = None  # why it does not run on one of the others

    async def announce(
        self, link_key: bytes, port: int, ours: tuple[Interface, ...], on_loopback: bool = True
    ) -> None:
        """Announce and ask, wherever that is possible. Call it again for any change, and while
        anyone is missing: a browser soon stops asking, and a firewall may eat questions."""
        # A VPN's address stays the same on every network, and a bridge's is of no use to others.
        addresses = tuple(each.ip for each in likely(ours))
        plans = {}
        for version in 4, 6:
            adapters = _adapters(ours, version)
            if version == 4 and on_loopback and ONLY_THIS_COMPUTER not in adapters:
                adapters += (ONLY_THIS_COMPUTER,)
            if adapters:
                ips = tuple(each.ip for each in adapters)
                plans[version] = Responder(link_key, port, addresses, ips, self._pass_on)
        await self._in_thread(self._follow(plans))

    async def close(self) -> None:
        self._open = False
        try:
            await self._in_thread(self._shut_down())
        finally:
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    async def _in_thread(self, work: Coroutine[Any, Any, None]) -> None:
        await asyncio.shield(
            asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self._loop))
        )

    def _hear(self, name: str, announcement: Announcement | None) -> None:
        if announcement is None:
            self.heard.pop(name, None)
        elif self._open and self.heard.get(name) != announcement:
            self.heard[name] = announcement
            if len(self.heard) > _MOST_HEARD:
                del self.heard[next(iter(self.heard))]
            self._found()

    # In the thread

    def _pass_on(self, name: str, announcement: Announcement | None) -> None:
        self._caller.call_soon_threadsafe(self._hear, name, announcement)

    async def _follow(self, plans: dict[int, Responder]) -> None:
        async with self._turn:
            for version, old in list(self._responders.items()):
                new = plans.get(version)
                if not (new and new.terms == old.terms and old.sound):
                    del self._responders[version]
                    # On a new network, a goodbye would tell it what we were called on the last.
                    await old.close(goodbye=new is not None and new.link_key == old.link_key)
            for version, new in plans.items():
                await self._responders.setdefault(version, new).announce()
            running = self._responders.values()
            self.serving = frozenset(ip for each in running for ip in each.serving)
            self.error = next((each.error for each in running if each.error), None)

    async def _shut_down(self) -> None:
        async with self._turn:
            await asyncio.gather(*(each.close(goodbye=True) for each in self._responders.values()))
        left = asyncio.all_tasks() - {asyncio.current_task()}
        for task in left:
            task.cancel()
        await asyncio.gather(*left, return_exceptions=True)


def _adapters(ours: tuple[Interface, ...], version: int) -> tuple[Interface, ...]:
    """One address for each, the likeliest first. A VPN is not told of our local addresses."""
    fit = tuple(
        each
        for each in ours
        if each.address.version == version
        and (each.kind is not Kind.TUNNEL or each in likely(ours))
    )
    return one_for_each_adapter(fit)[:_MOST_ADAPTERS]
