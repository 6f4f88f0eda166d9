"""mDNS: we announce our key and addresses, and learn where other keys can be dialled.

An announcement is only a hint, and outlives a killed peer by many minutes. Tables are listed from
what their openers say over a live link.
"""

import asyncio
import logging
import os
from collections.abc import Callable
from typing import NamedTuple

from zeroconf import DNSQuestionType, Error, InterfaceChoice, IPVersion, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from ropjarka_protocol import VERSION
from ropjarka_protocol.wire import MOST_ADDRESSES

from ..environment import Endpoint
from .addresses import LOOPBACK, loopback_only

SERVICE = "_ropjarka._tcp.local."
_MOST_HEARD = 64

logger = logging.getLogger(__name__)


class Announcement(NamedTuple):
    key: bytes
    version: int
    endpoints: tuple[Endpoint, ...]


class Discovery:
    """It serves one set of addresses. Raises `OSError` if mDNS cannot run here."""

    def __init__(
        self, key: bytes, addresses: tuple[str, ...], port: int, found: Callable[[], None]
    ) -> None:
        self.addresses, self._found = addresses, found
        self.heard: dict[str, Announcement] = {}  # by instance, oldest first
        instance = os.urandom(8).hex()  # random, so that there is no need to probe for clashes
        self._info = AsyncServiceInfo(
            SERVICE,
            f"{instance}.{SERVICE}",
            port,
            properties={"v": str(VERSION), "key": key.hex()},
            server=f"ropjarka-{instance}.local.",
            parsed_addresses=list(addresses[:MOST_ADDRESSES]),
        )
        try:
            self._zeroconf = AsyncZeroconf(
                [LOOPBACK] if loopback_only() else InterfaceChoice.All, ip_version=IPVersion.V4Only
            )
        except RuntimeError as error:
            raise OSError(str(error)) from error
        self._browser: AsyncServiceBrowser | None = None
        self._resolving: dict[str, asyncio.Task[None]] = {}

    async def start(self) -> None:
        await self._zeroconf.async_register_service(self._info, cooperating_responders=True)
        await self._browse()

    async def refresh(self) -> None:
        """Ask and announce again. A browser soon stops asking, and a firewall may eat questions."""
        await self._zeroconf.async_update_service(self._info)
        await self._browse()

    async def close(self) -> None:
        for task in self._resolving.values():
            task.cancel()
        if self._browser:
            await self._browser.async_cancel()
        await self._zeroconf.async_close()

    async def _browse(self) -> None:
        if self._browser:
            await self._browser.async_cancel()
        self._browser = AsyncServiceBrowser(
            self._zeroconf.zeroconf, SERVICE, [self._changed], question_type=DNSQuestionType.QM
        )

    def _changed(self, name: str, state_change: ServiceStateChange, **_: object) -> None:
        if state_change is ServiceStateChange.Removed:
            self.heard.pop(name, None)
        elif name not in (self._info.name, *self._resolving) and len(self._resolving) < _MOST_HEARD:
            self._resolving[name] = asyncio.create_task(self._resolve(name))

    async def _resolve(self, name: str) -> None:
        try:
            info = AsyncServiceInfo(SERVICE, name)
            await info.async_request(self._zeroconf.zeroconf, 3000, DNSQuestionType.QM)
            facts, addresses = info.decoded_properties, info.parsed_addresses()[:MOST_ADDRESSES]
            endpoints = tuple((address, info.port or 0) for address in addresses)
            new = Announcement(
                bytes.fromhex(facts.get("key") or ""), int(facts.get("v") or ""), endpoints
            )
        except (Error, ValueError):
            logger.debug("an announcement could not be read")
            return
        finally:
            del self._resolving[name]
        if self.heard.get(name) != new:
            self.heard[name] = new
            if len(self.heard) > _MOST_HEARD:
                del self.heard[next(iter(self.heard))]
            self._found()
