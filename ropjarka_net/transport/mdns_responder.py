"""mDNS over one version of IP: one announcement of ours, and a browser for the others'."""

import asyncio
import logging
import os
from collections.abc import Callable
from typing import NamedTuple

from zeroconf import DNSQuestionType, Error, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from ropjarka_protocol import VERSION
from ropjarka_protocol.gossip import MOST_ADDRESSES

from ..environment import Endpoint

SERVICE = "_ropjarka._tcp.local."
_MOST_RESOLVING = 64

logger = logging.getLogger(__name__)


class Announcement(NamedTuple):
    link_key: bytes
    version: int
    endpoints: tuple[Endpoint, ...]


class Responder:
    """It announces `addresses` on `adapters`, each of which is named by an address of its own.
    `heard` gets an instance's name with its announcement, or with None when it is withdrawn."""

    def __init__(
        self,
        link_key: bytes,
        port: int,
        addresses: tuple[str, ...],
        adapters: tuple[str, ...],
        heard: Callable[[str, Announcement | None], None],
    ) -> None:
        self.link_key, self.terms = link_key, (link_key, addresses, adapters)
        self._adapters, self._heard = adapters, heard
        instance = os.urandom(8).hex()  # random, so that there is no need to probe for clashes
        self._info = AsyncServiceInfo(
            SERVICE,
            f"{instance}.{SERVICE}",
            port,
            properties={"v": str(VERSION), "key": link_key.hex()},
            server=f"ropjarka-{instance}.local.",
            parsed_addresses=list(addresses[:MOST_ADDRESSES]),
        )
        self._zeroconf: AsyncZeroconf | None = None
        self._browser: AsyncServiceBrowser | None = None
        self._resolving: dict[str, asyncio.Task[None]] = {}
        self.serving: tuple[str, ...] = ()
        self.error: OSError | None = None

    @property
    def sound(self) -> bool:
        """Whether it runs on the likeliest adapter. If not, it is worth starting anew."""
        return self._adapters[0] in self.serving

    async def announce(self) -> None:
        """Start, or else announce and ask again."""
        if self._zeroconf:
            await self._zeroconf.async_update_service(self._info)
        elif zeroconf := await self._open():
            self._zeroconf = zeroconf
            await zeroconf.async_register_service(self._info, cooperating_responders=True)
            # The library passes over some bad adapters without a word.
            self.serving = tuple(sender.sock_name[0] for sender in zeroconf.zeroconf.engine.senders)
        else:
            return
        if self._browser:
            await self._browser.async_cancel()
        self._browser = AsyncServiceBrowser(
            self._zeroconf.zeroconf, SERVICE, [self._changed], question_type=DNSQuestionType.QM
        )

    async def close(self, goodbye: bool) -> None:
        for task in self._resolving.values():
            task.cancel()
        if self._browser:
            await self._browser.async_cancel()
        if self._zeroconf:
            if not goodbye:
                self._zeroconf.zeroconf.registry.async_remove(self._info)
            await self._zeroconf.async_close()

    async def _open(self) -> AsyncZeroconf | None:
        """One bad adapter makes the library refuse them all, so then each is tried alone."""
        if whole := self._open_on(list(self._adapters)):
            return whole
        good = []
        for adapter in self._adapters:
            if trial := self._open_on([adapter]):
                good.append(adapter)
                await trial.async_close()
        return self._open_on(good) if good else None

    def _open_on(self, adapters: list[str]) -> AsyncZeroconf | None:
        try:
            return AsyncZeroconf(adapters)
        except (OSError, RuntimeError, ValueError, AssertionError) as error:  # the last: ifaddr's
            logger.debug("mDNS cannot run on %s: %r", adapters, error)
            self.error = self.error or (error if isinstance(error, OSError) else OSError())
            return None

    def _changed(self, name: str, state_change: ServiceStateChange, **_: object) -> None:
        busy = name in self._resolving or len(self._resolving) >= _MOST_RESOLVING
        if state_change is ServiceStateChange.Removed:
            self._heard(name, None)
        elif self._zeroconf and name != self._info.name and not busy:
            self._resolving[name] = asyncio.create_task(self._resolve(self._zeroconf, name))

    async def _resolve(self, zeroconf: AsyncZeroconf, name: str) -> None:
        try:
            info = AsyncServiceInfo(SERVICE, name)
            await info.async_request(zeroconf.zeroconf, 3000, DNSQuestionType.QM)
            facts, addresses = info.decoded_properties, info.parsed_addresses()[:MOST_ADDRESSES]
            endpoints = tuple((address, info.port or 0) for address in addresses)
            link_key, version = bytes.fromhex(facts.get("key") or ""), int(facts.get("v") or "")
        except (Error, ValueError):
            logger.debug("an announcement could not be read")
        else:
            self._heard(name, Announcement(link_key, version, endpoints))
        finally:
            del self._resolving[name]
