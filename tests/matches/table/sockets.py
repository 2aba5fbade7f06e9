import json
from contextlib import ExitStack, contextmanager

import msgspec
from websockets.sync.client import connect

from tests.harness.site import PATIENCE, session_of


class Tab:
    def __init__(self, socket):
        self.socket = socket
        self.heard = []

    def send(self, message):
        self.socket.send(
            message if isinstance(message, str | bytes) else msgspec.json.encode(message).decode()
        )

    def next(self, kind="table", where=lambda message: True):
        while True:
            self.heard.append(text := self.socket.recv(timeout=PATIENCE))
            if (message := json.loads(text))["type"] == kind and where(message):
                return message

    def refusal(self, message):
        self.send(message)
        return self.next("refused")


@contextmanager
def tabs(site):
    with ExitStack() as stack:

        def open_tab(path, player=None, **options):
            cookie = {"Cookie": f"sessionid={session_of(player)}"} if player else {}
            address = site.replace("http", "ws", 1) + path
            return Tab(
                stack.enter_context(connect(address, additional_headers=cookie, proxy=None, **options))
            )

        yield open_tab
