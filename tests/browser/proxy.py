"""A stand-in for Caddy: it ends TLS, says whom it forwards for, and passes sockets through."""

import asyncio
import ssl
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


def self_signed(host, file):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string(f"CN={host}")
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    file.write_bytes(secret + draft.sign(key, hashes.SHA256()).public_bytes(pem))
    return file


@contextmanager
def https_proxy(port, upstream, certificate):
    """In a process of its own, which takes with it whatever connections a browser still has open."""
    command = [sys.executable, "-P", __file__, str(port), str(upstream), certificate]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as proxy:
        try:
            assert proxy.stdout.readline()
            yield
        finally:
            proxy.kill()


async def serve(port, upstream, certificate):
    async def copy(reader, writer):
        with closing(writer), suppress(OSError):
            while piece := await reader.read(2**16):
                writer.write(piece)

    async def forward(browser, back):
        with closing(back), suppress(OSError, EOFError):
            head = await browser.readuntil(b"\r\n\r\n")
            # One request for each connection, so that every one gets these headers.
            head = head[:-2].replace(b"Connection: keep-alive", b"Connection: close")
            site, onward = await asyncio.open_connection("127.0.0.1", upstream)
            onward.write(head + b"X-Forwarded-Proto: https\r\nX-Forwarded-For: 192.0.2.7\r\n\r\n")
            await asyncio.gather(copy(browser, onward), copy(site, back))

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    server = await asyncio.start_server(forward, "127.0.0.1", port, ssl=tls)
    print("listening", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(serve(*sys.argv[1:]))
