"""Real servers on loopback."""

import asyncio
import os
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
import uvicorn
from django.db import connection, connections

from gammonchain import chores
from gammonchain.asgi import application
from gammonchain.management.commands.serve import UVICORN
from gammonchain.secret import session_secret
from matches.live import database
from ratings.clubs.jobs import run_clubs
from ratings.jobs import run_due
from tests.harness.site import empty_site
from tests.table.sockets import tabs


def wait_until(condition, seconds=15):
    give_up = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(0.02)
    return found


@pytest.fixture
def site(transactional_db, monkeypatch):
    """The address of the whole site, running in this process on the test database."""

    async def work_here():
        await database.in_database(run_clubs)
        await database.in_database(run_due)

    threads = ThreadPoolExecutor(1)
    monkeypatch.setattr(database, "_threads", threads)
    monkeypatch.setattr(chores, "supervise_worker", work_here)
    server = uvicorn.Server(uvicorn.Config(application, **UVICORN))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=lambda: asyncio.run(server.serve([listener])))
        thread.start()
        wait_until(lambda: server.started)
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()
    threads.submit(connections.close_all).result()
    threads.shutdown()


@pytest.fixture
def fresh_install():
    """The environment of a site with no data yet, on whichever database the tests are using."""
    with empty_site(os.environ.get("DATABASE_URL", "")) as settings:
        yield settings


@pytest.fixture
def tab(site):
    """Opens a socket to the site, as a player or as a visitor."""
    with tabs(site) as open_tab:
        yield open_tab


@pytest.fixture
def same_site(transactional_db, settings):
    """The environment in which a real command uses the test's database, and accepts its sessions."""
    name, url = connection.settings_dict["NAME"], os.environ.get("DATABASE_URL")
    settings.SECRET_KEY = session_secret()
    return {
        "DATABASE_URL": urlsplit(url)._replace(path=name).geturl() if url else f"sqlite:///{name}",
        "DJANGO_SETTINGS_MODULE": "gammonchain.settings",
    }
