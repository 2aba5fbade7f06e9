"""The tests' databases. Migrating takes seconds, so each process does it once and the rest are copies."""

import os
import subprocess
from contextlib import ExitStack
from functools import cache

import environ
import pytest
from django.db import connection, connections

from gammonchain.secret import session_secret
from tests.harness.site import COMMAND, empty_site

POSTGRESQL = os.environ.get("DATABASE_URL", "")
"""The server that the tests were asked to run on. It is empty for SQLite."""
_templates = ExitStack()


def pytest_itemcollected(item):
    if item.get_closest_marker("django_db") or {"django_db_setup", "database_url"} & {*item.fixturenames}:
        item.add_marker("database")


def pytest_sessionfinish():
    _templates.close()


@cache
def _template(postgresql):
    site = _templates.enter_context(empty_site(postgresql))
    subprocess.run([*COMMAND, "migrate", "-v0", "--skip-checks"], env=os.environ | site, check=True)
    return site


def migrated_site(postgresql=""):
    """As `empty_site`, but with its tables made."""
    return empty_site(postgresql, copy_of=_template(postgresql))


@pytest.fixture(autouse=True)
def _no_database_unasked(monkeypatch):
    """A command gets its database from a fixture, so `-m database` misses no test that reaches one."""
    monkeypatch.delenv("DATABASE_URL", raising=False)


@pytest.fixture(scope="session")
def database_url():
    return POSTGRESQL


@pytest.fixture(scope="session")
def django_db_setup(database_url):
    """Takes the place of pytest-django's, and gives the address of the test database."""
    with migrated_site(database_url) as site:
        url = site["DATABASE_URL"] or f"sqlite:///{site['GAMMONCHAIN_DATA']}/gammonchain.sqlite3"
        connection.settings_dict["NAME"] = environ.Env.db_url_config(url)["NAME"]
        yield url
        connections.close_all()
        if database_url:
            connection.close_pool()


@pytest.fixture
def fresh_install(database_url):
    """The environment of a site that has never run, on whichever database the tests are using."""
    with empty_site(database_url) as site:
        yield site


@pytest.fixture
def migrated_install(database_url):
    """The same with its tables made, which is seconds quicker to start."""
    with migrated_site(database_url) as site:
        yield site


@pytest.fixture
def same_site(transactional_db, django_db_setup, settings):
    """The environment in which a real command uses the test's database, and accepts its sessions."""
    settings.SECRET_KEY = session_secret()
    return {"DATABASE_URL": django_db_setup, "DJANGO_SETTINGS_MODULE": "gammonchain.settings"}
