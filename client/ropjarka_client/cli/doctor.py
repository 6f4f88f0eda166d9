"""`ropjarka doctor`: what works on this network, and the likely cause of what does not."""

import errno
import os
import platform
from collections.abc import Iterable, Iterator
from enum import Enum
from tempfile import TemporaryFile

from ropjarka_net.storage.disk import cannot_write
from ropjarka_net.storage.home import Home
from ropjarka_net.transport.adapters import Kind, likely, one_for_each_adapter
from ropjarka_net.transport.addresses import DEFAULT_PORT
from ropjarka_net.transport.dialling import other_version
from ropjarka_net.transport.probe import NetworkReport, probe

from ..i18n import _
from ..words.errors import explain
from ..words.players import no_network_sentence
from . import debug_log

_ROOM_FOR_A_MATCH = 1024 * 1024
_PORT_HELD = errno.EADDRINUSE, errno.EACCES, 10013  # the last is Windows' WSAEACCES


class Mark(Enum):
    GOOD = "+"
    DOUBT = "?"
    FAULT = "!"


Finding = tuple[Mark, str]


async def run(home: Home) -> int:
    """Print the findings. Returns 1 if any is a fault."""
    print(_("Testing the network for a few seconds…"), flush=True)
    findings = [_folder(home), *diagnose(await probe(), needs_permission())]
    for mark, text in findings:
        print(mark.value, text)
    if findings[0][0] is Mark.GOOD or debug_log.path_in(home).is_file():
        advice = _("For a bug report, attach {path}. It holds addresses, but no cards or secrets.")
        print(advice.format(path=debug_log.path_in(home)))
    return int(any(mark is Mark.FAULT for mark, _text in findings))


def needs_permission() -> bool:
    """macOS asks for Local Network permission, but not for what is started from Terminal.app."""
    return platform.system() == "Darwin" and os.environ.get("TERM_PROGRAM") != "Apple_Terminal"


def diagnose(found: NetworkReport, needs_permission: bool) -> Iterator[Finding]:
    best = found.interfaces[0].kind
    if best is Kind.LOOPBACK:
        yield Mark.FAULT, no_network_sentence()
        return
    if best is Kind.SELF_ASSIGNED and not found.reached:
        yield Mark.DOUBT, _("No router has given this computer an address. Rejoin the Wi-Fi.")
    else:
        addresses = _listed(each.ip for each in one_for_each_adapter(likely(found.interfaces)))
        yield Mark.GOOD, _("This computer's address: {address}").format(address=addresses)
    # macOS keeps idle tunnels of its own, but gives those no IPv4 address.
    on = (each for each in found.interfaces if each.kind is Kind.TUNNEL)
    if tunnels := {each.adapter for each in on if each.address.version == 4}:
        text = _(
            "A VPN seems to be on ({name}). If you cannot find the others, switch it off or let it"
            " allow the local network."
        )
        yield Mark.DOUBT, text.format(name=_listed(tunnels))
    yield _discovery(found, needs_permission)
    for version in sorted(found.other_versions):
        yield Mark.FAULT, explain(other_version(version))
    yield from _neighbours(found)


def _folder(home: Home) -> Finding:
    try:
        home.path.mkdir(0o700, parents=True, exist_ok=True)
        with TemporaryFile(dir=home.path) as file:
            file.write(bytes(_ROOM_FOR_A_MATCH))
    except OSError as error:
        return Mark.FAULT, explain(cannot_write(home.path, error))
    return Mark.GOOD, _("Matches can be saved in {path}.").format(path=home.path)


def _discovery(found: NetworkReport, needs_permission: bool) -> Finding:
    if needs_permission and found.cannot_send and found.cannot_send.errno == errno.EHOSTUNREACH:
        return Mark.FAULT, _(
            "macOS keeps this program off the local network. Allow your terminal in System Settings"
            " > Privacy & Security > Local Network, then restart the terminal."
        )
    cause = found.mdns_error.errno if found.mdns_error else None
    if not found.mdns_starts and cause in _PORT_HELD:
        return Mark.FAULT, _(
            "Another program holds UDP port 5353, so tables cannot be found by themselves. Close"
            " it, or use: ropjarka join HOST:PORT"
        )
    if not found.mdns_starts:
        text = _(
            "The network adapter {name} cannot be used to find tables (error {code}). Switch it off"
            " and on again, or use: ropjarka join HOST:PORT"
        )
        code = errno.errorcode.get(cause, cause) if cause else "?"
        return Mark.FAULT, text.format(name=found.interfaces[0].adapter, code=code)
    if not found.hears_itself or (found.cannot_send and not found.reached):
        return Mark.FAULT, _(
            "A firewall or VPN on this computer blocks multicast, so tables cannot be found by"
            " themselves. Allow UDP port 5353, or use: ropjarka join HOST:PORT"
        )
    return Mark.GOOD, _("This computer can announce and look for tables.")


def _neighbours(found: NetworkReport) -> Iterator[Finding]:
    if found.reached:
        yield Mark.GOOD, _("Ropjärka answers at {address}.").format(address=_listed(found.reached))
    if found.callers:
        yield Mark.GOOD, _("Other computers can connect to this one.")
    elif found.reached:
        text = _(
            "Nobody connected to this computer. If the others are in the lobby, a firewall here"
            " stops them: allow Python, or TCP port {port}. You can still join a table."
        )
        yield Mark.DOUBT, text.format(port=DEFAULT_PORT)
    if found.silent:
        text = _(
            "Ropjärka is announced at {address} but does not answer. Either a firewall there stops"
            " it (allow Python, or TCP port {port}), or this is a guest Wi-Fi that keeps its"
            " computers apart (use the main Wi-Fi or a phone's hotspot)."
        )
        yield Mark.FAULT, text.format(address=_listed(found.silent), port=DEFAULT_PORT)
    if found.refusing:
        text = _(
            "The computer at {address} takes the call, but no link comes of it. Restart the game"
            " there, and check that both are on the same Wi-Fi."
        )
        yield Mark.FAULT, text.format(address=_listed(found.refusing))
    if found.outside:
        text = _(
            "Ropjärka is announced at {address}, which is outside this computer's network. Join the"
            " same Wi-Fi, or name that address in ROPJARKA_ALLOW, and this one's there."
        )
        yield Mark.FAULT, text.format(address=_listed(found.outside))
    heard = found.reached | found.silent | found.refusing | found.outside
    if not (heard or found.other_versions):
        text = _(
            "No other computer with Ropjärka was heard. If one is running it, check that both are"
            " on the same Wi-Fi. A guest Wi-Fi often keeps its computers apart: use the main Wi-Fi"
            " or a phone's hotspot. If only multicast is blocked, use: ropjarka join HOST:PORT"
        )
        yield Mark.DOUBT, text


def _listed(things: Iterable[object]) -> str:
    return ", ".join(sorted(map(str, things)))
