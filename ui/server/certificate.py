"""The server's own TLS certificate, for staff's connections where no proxy is in front."""

import re
import ssl
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from ...knowledge.atomic_write import replacing
from ...knowledge.errors import Refusal
from ...knowledge.owner_only import make_private_folder
from ...knowledge.wording import say

#: The longest that Apple's devices accept.
LIFETIME = timedelta(days=825)
RENEWED_WITH = timedelta(days=30)
#: Earlier addresses are kept, so a laptop that moves between two networks keeps one certificate.
MOST_NAMES = 32

_PEM = serialization.Encoding.PEM
_UNUSABLE = (OSError, ValueError, TypeError, UnsupportedAlgorithm, InvalidSignature, x509.InvalidVersion)


class Certificate:
    """A self-signed certificate and its key, kept in `folder`. `hosts` gives those that it must name."""

    def __init__(self, folder: Path, hosts: Callable[[], Iterable[str]]) -> None:
        self.path, self._key_path, self._hosts = folder / "certificate.pem", folder / "key.pem", hosts
        self.fingerprint = ""
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.refresh()

    def refresh(self) -> bool:
        """Renew it if it is unreadable, out of date or lacks a host. Tell whether another is now in use."""
        try:
            make_private_folder(self.path.parent)
            key, wanted = self._key(), [name for host in self._hosts() if (name := _name_of(host))]
            certificate, names = self._kept(key)
            if certificate is None or not _in_date(certificate) or not set(wanted) <= set(names):
                certificate = _signed(key, list(dict.fromkeys([*wanted, *names]))[:MOST_NAMES])
                _write(self.path, certificate.public_bytes(_PEM), 0o644)
            fingerprint = certificate.fingerprint(hashes.SHA256()).hex(":").upper()
            if fingerprint == self.fingerprint:
                return False
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(self.path, self._key_path)
        except OSError as error:
            raise Refusal(say("certificate_unkept", folder=self.path.parent, cause=error.strerror)) from error
        self.context, self.fingerprint = context, fingerprint
        return True

    def _key(self) -> ec.EllipticCurvePrivateKey:
        try:
            key = serialization.load_pem_private_key(self._key_path.read_bytes(), None)
        except _UNUSABLE:
            key = None
        if not isinstance(key, ec.EllipticCurvePrivateKey):
            key = ec.generate_private_key(ec.SECP256R1())
            unlocked = serialization.NoEncryption()
            _write(
                self._key_path, key.private_bytes(_PEM, serialization.PrivateFormat.PKCS8, unlocked), 0o600
            )
        with suppress(OSError):  # a copy of the folder may have lost its modes
            self._key_path.chmod(0o600)
        return key

    def _kept(
        self, key: ec.EllipticCurvePrivateKey
    ) -> tuple[x509.Certificate | None, list[x509.GeneralName]]:
        """Read the certificate and its names, if it is whole and is this key's."""
        with suppress(*_UNUSABLE, x509.ExtensionNotFound):
            kept = x509.load_pem_x509_certificate(self.path.read_bytes())
            kept.verify_directly_issued_by(kept)
            if kept.public_key() == key.public_key():
                return kept, list(kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value)
        return None, []


def _write(path: Path, content: bytes, mode: int) -> None:
    path.unlink(missing_ok=True)  # or its rights would be passed on
    with replacing(path, mode) as partial:
        partial.write_bytes(content)


def _name_of(host: str) -> x509.GeneralName | None:
    """Spell a host for a certificate. A computer's name in Chinese has no such spelling."""
    with suppress(ValueError):
        return x509.IPAddress(ip_address(host.partition("%")[0]))
    return x509.DNSName(host.lower()) if re.fullmatch(r"[A-Za-z0-9.-]+", host) else None


def _in_date(certificate: x509.Certificate) -> bool:
    return (
        certificate.not_valid_before_utc <= datetime.now(UTC) < certificate.not_valid_after_utc - RENEWED_WITH
    )


def _signed(key: ec.EllipticCurvePrivateKey, names: list[x509.GeneralName]) -> x509.Certificate:
    """Make a certificate that can vouch for no other, so installing it trusts only these names."""
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "grainsage")])
    start = datetime.now(UTC) - timedelta(days=2)  # a tablet's clock may be behind
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LIFETIME - timedelta(seconds=1))
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(key.public_key()), critical=False)
        .sign(key, hashes.SHA256())
    )
