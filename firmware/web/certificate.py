"""The box's own certificate, since browsers give motion only to pages that come over https.

A phone that has passed the warning must pass it again for a new certificate, so one is kept while it will do.
"""

import asyncio
import logging
import secrets
import socket
import ssl
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware.private_file import write_private_text
from firmware.web.address import Address
from rules import TiltyardError

FILE = "certificate.pem"
LIFETIME = timedelta(days=820)
"""Apple allows 825 days."""
BACKDATED = timedelta(days=30)
MOST_ADDRESSES = 32
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Loaded:
    tls: ssl.SSLContext
    valid_from: datetime
    addresses: tuple[str, ...]

    def will_do(self, address: str) -> bool:
        # One that seems to start a little later is kept: more likely, our own date is behind.
        return address in self.addresses and abs(_today() - self.valid_from) < LIFETIME


class Certificate:
    """Read or made at the first https connection, so that start-up waits for none of it."""

    def __init__(self, state_dir: Path, listening_at: Address, names: Iterable[str]) -> None:
        self._path = state_dir / FILE
        self._listening_at = listening_at
        self._names = names
        self._loaded: _Loaded | None = None
        self._renewing = asyncio.Lock()

    async def tls_for(self, address: str) -> ssl.SSLContext:
        """For a connection that came to this one of our addresses."""
        address = address.partition("%")[0]
        async with self._renewing:
            if not (self._loaded and self._loaded.will_do(address)):
                self._loaded = await asyncio.to_thread(self._read_or_renew, address)
            return self._loaded.tls

    def _read_or_renew(self, address: str) -> _Loaded:
        try:
            old: _Loaded | None = _load(self._path)
        except (OSError, ValueError):
            old = self._loaded
        if old and old.will_do(address):
            return old
        # Earlier addresses stay, so that a laptop can go back and forth between networks.
        earlier = old.addresses if old else ()
        addresses = dict.fromkeys([address, "127.0.0.1", *self._listening_at.network_hosts(), *earlier])
        host = socket.gethostname().partition(".")[0]
        names = dict.fromkeys(["localhost", host, f"{host}.local", *self._names])
        return self._keep(_make([*addresses][:MOST_ADDRESSES], names))

    def _keep(self, pem: str) -> _Loaded:
        try:
            write_private_text(self._path, pem)
        except TiltyardError as error:
            with TemporaryDirectory() as folder:  # Python's ssl reads keys from files alone.
                write_private_text(Path(folder, FILE), pem)
                log.warning("The certificate cannot be kept: phones will warn after each restart. %s", error)
                return _load(Path(folder, FILE))
        return _load(self._path)


def _today() -> datetime:
    """A Pi without the internet wakes with an old date. It cannot be earlier than this file's."""
    return max(datetime.now(UTC), datetime.fromtimestamp(Path(__file__).stat().st_mtime, UTC))


def _load(path: Path) -> _Loaded:
    from cryptography import x509

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(path, password="")  # Or a key with a password would be asked about on the terminal.
    certificate = x509.load_pem_x509_certificate(path.read_bytes())
    addresses = tuple(
        str(address)
        for extension in certificate.extensions
        if isinstance(extension.value, x509.SubjectAlternativeName)
        for address in extension.value.get_values_for_type(x509.IPAddress)
    )
    return _Loaded(tls, certificate.not_valid_before_utc, addresses)


def _make(addresses: Iterable[str], names: Iterable[str]) -> str:
    """A key and its certificate, as Apple wants them: RSA 2048, SHA-256, the addresses, and serverAuth."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives.asymmetric import rsa
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
    from cryptography.x509.oid import ExtendedKeyUsageOID

    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    # A name of its own, since a browser that has stored one certificate may refuse another of the same name.
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, f"Tiltyard {secrets.token_hex(4)}")])
    known_as = [
        *(x509.IPAddress(ip_address(address)) for address in addresses),
        *(x509.DNSName(name) for name in names if name and name.isascii()),
    ]
    valid_from = _today() - BACKDATED
    certificate = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(valid_from)
        .not_valid_after(valid_from + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(known_as), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return (private + certificate.public_bytes(Encoding.PEM)).decode()
