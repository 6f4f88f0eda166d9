"""How two strangers get a TLS 1.3 link on which each has proven its link key.

A link key is a throwaway: it goes in the clear, and says nothing of who is playing.

`ssl` cannot accept an unknown self-signed certificate. So the two first swap certificates in the
clear, and each then trusts that one certificate and no other.
"""

import asyncio
import os
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from ropjarka_protocol import VERSION
from ropjarka_protocol.crypto.signing import Signer

MAGIC = b"ROPJARKA"
_LARGEST_CERTIFICATE = 1024


class OtherVersion(ConnectionError):
    def __init__(self, version: int) -> None:
        super().__init__(f"protocol version {version}")
        self.version = version


class OwnKey(ConnectionError):
    """The other end is this very program."""


class Introduced(NamedTuple):
    """What the other end claims. `secure` makes it prove it."""

    key: bytes
    certificate: bytes


class Credentials:
    def __init__(self, signer: Signer, path: Path) -> None:
        """`ssl` reads keys only from files, so ours is kept at `path`."""
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, signer.key.hex())])
        # Fixed dates, wider than any clock can be wrong: one that has lost its battery says 1970.
        dates = datetime(1950, 1, 1), datetime(9999, 1, 1)
        certificate = x509.CertificateBuilder(name, name, signer.private.public_key(), 1, *dates)
        signed = certificate.sign(signer.private, None)
        pem = serialization.Encoding.PEM
        self._content = signed.public_bytes(pem) + signer.private.private_bytes(
            pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        self.key, self._path = signer.key, path
        self._certificate = signed.public_bytes(serialization.Encoding.DER)

    def store(self) -> None:
        """Put our key in its file, unless it is there. Writing over the last key takes no new
        room, so it works on a full disk."""
        with suppress(FileNotFoundError):
            if self._path.read_bytes() == self._content:
                return
        self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with open(self._path, "wb", opener=_open_in_place) as file:
            file.write(self._content)
            file.truncate()

    async def introduce(self, sock: socket.socket) -> Introduced:
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        sizes = VERSION.to_bytes(2, "big") + len(self._certificate).to_bytes(2, "big")
        await asyncio.get_running_loop().sock_sendall(sock, MAGIC + sizes + self._certificate)
        opening = await _read(sock, len(MAGIC) + 4)
        version, size = int.from_bytes(opening[-4:-2], "big"), int.from_bytes(opening[-2:], "big")
        if not opening.startswith(MAGIC):
            raise ConnectionError("not Ropjärka")
        if version != VERSION:
            raise OtherVersion(version)
        if size > _LARGEST_CERTIFICATE:
            raise ConnectionError("certificate too large")
        certificate = await _read(sock, size)
        try:
            key = x509.load_der_x509_certificate(certificate).public_key()
        except (ValueError, x509.InvalidVersion, UnsupportedAlgorithm):
            raise ConnectionError("unreadable certificate") from None
        if not isinstance(key, Ed25519PublicKey):
            raise ConnectionError("not a link key")
        if key.public_bytes_raw() == self.key:
            raise OwnKey
        return Introduced(key.public_bytes_raw(), certificate)

    async def secure(
        self,
        sock: socket.socket,
        other: Introduced,
        protocol: Callable[[], asyncio.Protocol],
        dialled: bool,
    ) -> None:
        """Start TLS. The protocol must check that the certificate used is the one introduced."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT if dialled else ssl.PROTOCOL_TLS_SERVER)
        context.check_hostname = False
        context.verify_mode = ssl.CERT_REQUIRED
        context.minimum_version = ssl.TLSVersion.TLSv1_3
        self.store()
        context.load_cert_chain(self._path)
        context.load_verify_locations(cadata=other.certificate)
        loop = asyncio.get_running_loop()
        if dialled:
            await loop.create_connection(protocol, sock=sock, ssl=context, server_hostname="")
        else:
            context.num_tickets = 0
            await loop.connect_accepted_socket(protocol, sock, ssl=context)


def _open_in_place(name: str, flags: int) -> int:
    return os.open(name, flags & ~os.O_TRUNC, 0o600)


async def _read(sock: socket.socket, size: int) -> bytes:
    """Exactly that many bytes: whatever follows belongs to TLS."""
    data = b""
    while len(data) < size:
        part = await asyncio.get_running_loop().sock_recv(sock, size - len(data))
        if not part:
            raise ConnectionError("closed during the introduction")
        data += part
    return data
