import ssl
from contextlib import suppress
from datetime import datetime, timedelta

import pytest

from grainsage.knowledge.errors import Refusal
from grainsage.ui.server import certificate
from grainsage.ui.server.certificate import LIFETIME, Certificate


def made(folder, *hosts):
    return Certificate(folder / "tls", lambda: hosts or ["192.0.2.10"])


def is_trusted(kept, host):
    """Shake hands in memory, as a strict program that was given the certificate's file."""
    trust = ssl.create_default_context(cafile=kept.path)
    trust.verify_flags |= ssl.VERIFY_X509_STRICT
    there, back = ssl.MemoryBIO(), ssl.MemoryBIO()
    client, server = trust.wrap_bio(back, there, False, host), kept.context.wrap_bio(there, back, True)
    try:
        for side in (client, server, client):
            with suppress(ssl.SSLWantReadError):
                side.do_handshake()
    except ssl.SSLCertVerificationError:
        return False
    return client.version() is not None


def test_it_is_kept_across_starts_and_only_its_owner_reads_the_key(tmp_path):
    first = made(tmp_path, "192.0.2.10", "fe80::1%eth0", "Office-PC", "农技站")
    assert [is_trusted(first, host) for host in ("192.0.2.10", "office-pc", "192.0.2.11")] == [
        True,
        True,
        False,
    ]
    key = tmp_path / "tls/key.pem"
    assert (key.stat().st_mode & 0o777, key.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    key.chmod(0o644)
    assert (made(tmp_path).fingerprint, key.stat().st_mode & 0o777) == (first.fingerprint, 0o600)
    assert made(tmp_path / "another station").fingerprint != first.fingerprint


def test_a_new_address_is_added_and_going_back_changes_nothing(tmp_path):
    hosts = ["192.0.2.10"]
    kept = Certificate(tmp_path, lambda: hosts)
    hosts[0] = "198.51.100.7"
    assert kept.refresh() and is_trusted(kept, "198.51.100.7") and is_trusted(kept, "192.0.2.10")
    hosts[0] = "192.0.2.10"
    assert not kept.refresh()


@pytest.mark.parametrize("name", ["key.pem", "certificate.pem"])
def test_a_lost_cut_or_foreign_file_is_made_anew(tmp_path, name):
    made(tmp_path / "other")
    path = tmp_path / "tls" / name
    foreign = (tmp_path / "other/tls" / name).read_bytes()
    for content in (None, b"", b"\xff\0", foreign[:150], foreign):
        before = made(tmp_path).fingerprint
        path.unlink() if content is None else path.write_bytes(content)
        after = made(tmp_path)
        assert after.fingerprint != before and is_trusted(after, "192.0.2.10")


@pytest.mark.parametrize("ago", [LIFETIME * 2, LIFETIME - timedelta(days=20), timedelta(days=-400)])
def test_one_that_has_run_out_soon_will_or_has_not_begun_is_renewed(tmp_path, monkeypatch, ago):
    class Then(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) - ago

    with monkeypatch.context() as patch:
        patch.setattr(certificate, "datetime", Then)
        kept = made(tmp_path)
    assert kept.refresh() and is_trusted(kept, "192.0.2.10") and not kept.refresh()


def test_a_folder_that_cannot_be_used_gets_a_plain_message(tmp_path):
    (tmp_path / "tls").write_text("a file in its place")
    with pytest.raises(Refusal, match="cannot keep its certificate"):
        made(tmp_path)
