"""A simulated authenticator, which answers as WebAuthn says that one does."""

import hashlib
import json
import secrets

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.utils.http import urlsafe_base64_encode as base64
from webauthn.helpers import encode_cbor

LOCKED = "01" + "ab" * 60
PRESENT, VERIFIED, WITH_CREDENTIAL = 1, 4, 64


class Authenticator:
    def __init__(self, site="localhost"):
        self.id, self.key = secrets.token_bytes(16), Ed25519PrivateKey.generate()
        self.site, self.origin, self.flags, self.count = site, f"http://{site}", PRESENT | VERIFIED, 0

    def add(self, client, locked_key=LOCKED):
        made = self.create(client.post("/key/passkey/new").json())
        return client.post("/key/passkey/add", {"credential": made, "locked_key": locked_key})

    def use(self, client):
        answer = self.get(client.post("/key/passkey/challenge").json())
        return client.post("/key/passkey/use", {"credential": answer})

    def create(self, options):
        public = encode_cbor({1: 1, 3: -8, -1: 6, -2: self.key.public_key().public_bytes_raw()})
        data = self._data(WITH_CREDENTIAL) + bytes(16) + len(self.id).to_bytes(2) + self.id + public
        attestation = encode_cbor({"fmt": "none", "attStmt": {}, "authData": data})
        return self._credential(clientDataJSON=self._client("create", options), attestationObject=attestation)

    def get(self, options):
        self.count += 1
        data, client = self._data(), self._client("get", options)
        signature = self.key.sign(data + hashlib.sha256(client).digest())
        return self._credential(clientDataJSON=client, authenticatorData=data, signature=signature)

    def _data(self, more=0):
        return (
            hashlib.sha256(self.site.encode()).digest() + bytes([self.flags | more]) + self.count.to_bytes(4)
        )

    def _client(self, kind, options):
        said = {"type": f"webauthn.{kind}", "challenge": options["challenge"], "origin": self.origin}
        return json.dumps(said).encode()

    def _credential(self, **response):
        response = {name: base64(value) for name, value in response.items()}
        name = base64(self.id)
        return json.dumps({"id": name, "rawId": name, "type": "public-key", "response": response})
