from typing import Any

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from django.contrib.auth import BACKEND_SESSION_KEY
from django.core import signing
from django.db import migrations

BATCH = 2000


def rename_backend(apps: Any, schema_editor: Any) -> None:
    """Django signs out a session whose backend it doesn't know, and a guest has no other way back in."""
    connection = schema_editor.connection
    site = apps.get_model("matches", "Site").objects.using(connection.alias).filter(pk=1).first()
    if not site:
        return
    # Not the settings' secret, which is another database's when a backup is being restored.
    secret = HKDF(SHA256(), 32, b"", b"gammonchain sessions").derive(bytes.fromhex(site.secret))
    signer = signing.TimestampSigner(key=secret.hex(), salt="django.contrib.sessions.SessionStore")
    sessions = apps.get_model("sessions", "Session").objects.using(connection.alias).order_by("pk")
    last = ""
    while batch := list(sessions.filter(pk__gt=last).values_list("pk", "session_data")[:BATCH]):
        changed, last = [], batch[-1][0]
        for key, signed in batch:
            try:
                data = signer.unsign_object(signed)
            except signing.BadSignature:
                continue
            if data.get(BACKEND_SESSION_KEY) == "lobby.signin.KeyBackend":
                data[BACKEND_SESSION_KEY] = "accounts.signin.KeyBackend"
                changed.append((signer.sign_object(data, compress=True), key))
        with connection.cursor() as cursor:
            cursor.executemany("UPDATE django_session SET session_data = %s WHERE session_key = %s", changed)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_notice"), ("matches", "0001_initial"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(rename_backend)]
