import atexit
import os
import shutil
import tempfile

from gammonchain.garbage import collect_garbage_seldom

collect_garbage_seldom()

# Tests never touch a real site's data folder.
os.environ["GAMMONCHAIN_DATA"] = tempfile.mkdtemp(prefix="gammonchain-test-")
atexit.register(shutil.rmtree, os.environ["GAMMONCHAIN_DATA"], ignore_errors=True)

from gammonchain.settings import *  # noqa: F403
from gammonchain.settings import DATABASES

if "postgresql" in DATABASES["default"]["ENGINE"]:
    # A test is one transaction, which rightly idles for longer than a site's may.
    del DATABASES["default"]["OPTIONS"]["pool"]["connection_class"]

# The real one comes from the database, which many tests do without.
SECRET_KEY = "for tests"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "club.test"]
