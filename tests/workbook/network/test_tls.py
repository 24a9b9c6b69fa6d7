"""The connection is made to an IP address, but the certificate must be the name's."""

import socket
import ssl
import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from josagye.workbook.images.download import connect_tls, download
from josagye.workbook.images.errors import BadPicture


def write_certificate(file, host):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string(f"CN={host}")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), critical=False)
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    file.write_bytes(certificate.public_bytes(Encoding.PEM) + private)


@pytest.fixture
def fetch(monkeypatch):
    file = Path("server.pem").absolute()
    write_certificate(file, "pictures.example")
    monkeypatch.setenv("SSL_CERT_FILE", str(file))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)

    def answer_once():
        with suppress(OSError), context.wrap_socket(listener.accept()[0], server_side=True) as peer:
            peer.recv(4096)
            peer.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok")

    def connect(address, port, host, seconds):
        return connect_tls(*listener.getsockname(), host, seconds)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer_once, daemon=True).start()
        yield lambda url: download(url, lambda host: ["93.184.216.34"], connect)


def test_the_names_certificate_is_accepted(fetch):
    assert fetch("https://pictures.example/a") == b"ok"


def test_another_names_certificate_is_refused(fetch):
    with pytest.raises(BadPicture, match="인증서"):
        fetch("https://other.example/a")
