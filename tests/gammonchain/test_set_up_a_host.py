"""What a host writes or installs before the first start."""

import os
import subprocess
import sys
from configparser import ConfigParser

import pytest
from django.core.exceptions import ImproperlyConfigured
from packaging.requirements import Requirement
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from gammonchain.hosting.environment import trusted_proxies
from tests.gammonchain.command import run
from tests.harness.site import empty_site
from tests.needs import ROOT

INTEL_MAC = {"sys_platform": "darwin", "platform_machine": "x86_64"}
SUBDOMAINS = {"GAMMONCHAIN_HSTS_SUBDOMAINS": "true"}
PRELOAD = {"GAMMONCHAIN_HSTS_PRELOAD": "true"}


@pytest.fixture
def small_site():
    with empty_site("") as site:
        yield site


@pytest.mark.parametrize(
    "written", ["localhost", "LocalHost", "127.0.0.1/8", " 10.0.0.1, 127.0.0.1 ", "::1 127.0.0.1,", "*"]
)
def test_a_proxy_is_believed_however_it_is_written(written):
    believed = ProxyHeadersMiddleware(None, trusted_proxies(written)).trusted_hosts
    assert ("127.0.0.1" in believed, "192.0.2.1" in believed) == (True, written == "*")


@pytest.mark.parametrize("written", ["caddy", "127.0.0.1:443", "10.0.0.0/33", "*, 127.0.0.1", "127.0.0.*"])
def test_a_proxy_that_could_never_match_is_refused(written):
    with pytest.raises(ImproperlyConfigured, match="GAMMONCHAIN_PROXY"):
        trusted_proxies(written)


def test_serve_names_the_variable_and_what_is_wrong_with_it(small_site):
    said = run(small_site | {"GAMMONCHAIN_PROXY": "caddy"}, "serve", fails=True)
    assert ("GAMMONCHAIN_PROXY" in said, "'caddy'" in said) == (True, True)


def test_preloading_is_asked_for_by_name(small_site):
    assert "SECURE_HSTS_PRELOAD" not in run(small_site | SUBDOMAINS, "diffsettings")
    assert "SECURE_HSTS_PRELOAD = True" in run(small_site | SUBDOMAINS | PRELOAD, "diffsettings")
    assert "GAMMONCHAIN_HSTS_SUBDOMAINS" in run(small_site | PRELOAD, "serve", fails=True)


def test_an_old_sqlite_is_refused(small_site):
    script = "import sqlite3, gammonchain.cli as cli; sqlite3.sqlite_version_info = 3, 34, 1; cli.main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "serve"], env=os.environ | small_site, capture_output=True, timeout=60
    )
    assert done.stderr.startswith(b"This Python has SQLite 3.34.1, and the site needs 3.35")


def test_sqlite_is_told_to_reach_the_disk_on_macos_too(small_site):
    script = "from django.db import connection as c; print(*c.cursor().execute('PRAGMA fullfsync'))"
    assert run(small_site, "shell", "--no-imports", "-c", script) == "(1,)\n"


def test_the_service_waits_for_the_network_and_never_gives_up():
    (unit := ConfigParser()).read(ROOT / "deploy/gammonchain.service")
    assert "network-online.target" in unit["Unit"]["Wants"]
    assert "network-online.target" in unit["Unit"]["After"]
    assert (unit["Unit"]["StartLimitIntervalSec"], unit["Service"]["Restart"]) == ("0", "always")


@pytest.mark.parametrize(("name", "without_wheels"), [("cbor2", 6), ("cryptography", 49), ("numba", 0.63)])
def test_an_intel_mac_is_locked_to_releases_with_wheels(name, without_wheels):
    pins = map(Requirement, (ROOT / "requirements.lock").read_text().splitlines())
    [pin] = [it for it in pins if it.name == name and (not it.marker or it.marker.evaluate(INTEL_MAC))]
    [version] = pin.specifier
    assert version.version in Requirement(f"{name}<{without_wheels}").specifier
