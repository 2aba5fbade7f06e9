"""The system's Firefox, through WebDriver BiDi. Playwright needs a build of its own, or a newer one."""

import itertools
import json
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from tests import needs
from tests.servers import wait_until

# The middle of the element, once a click there would reach it.
AIM = """(selector) => {
    if (document.readyState !== "complete") return null;
    const element = [...document.querySelectorAll(selector)].findLast((each) => each.checkVisibility());
    element?.scrollIntoView({block: "nearest"});
    const box = element?.getBoundingClientRect();
    const [x, y] = box ? [box.x + box.width / 2, box.y + box.height / 2].map(Math.round) : [];
    return box && element.contains(document.elementFromPoint(x, y)) ? {x, y} : null;
}"""


class Firefox:
    def __init__(self, socket):
        self.socket, self.numbers, self.faults = socket, itertools.count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.tab = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(timeout=60))).get("id") != number:
            if message["params"].get("type") == "javascript" and message["params"]["level"] == "error":
                self.faults.append(message["params"]["text"])
        # Between two pages there is none to ask.
        assert message["type"] == "success" or method == "script.evaluate", message
        return message.get("result", {})

    def goto(self, address):
        self.send("browsingContext.navigate", context=self.tab, url=address, wait="complete")

    def evaluate(self, function, *arguments):
        call = f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)"
        done = self.send("script.evaluate", expression=call, target={"context": self.tab}, awaitPromise=False)
        assert done.get("type") != "exception", done
        return json.loads(done["result"]["value"]) if done else None

    def text(self, selector):
        return self.evaluate("(selector) => document.querySelector(selector)?.textContent", selector) or ""

    def click_if_there(self, selector):
        """Clicks the last element that matches."""
        if at := self.evaluate(AIM, selector):
            self.click_at(**at)
        return bool(at)

    def click_at(self, x, y):
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", "x": round(x), "y": round(y)}, *press])

    def click(self, selector):
        wait_until(lambda: self.click_if_there(selector))

    def type(self, selector, text):
        self.click(selector)
        self._perform("key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")])

    def _perform(self, kind, actions):
        self.send(
            "input.performActions", context=self.tab, actions=[{"type": kind, "id": kind, "actions": actions}]
        )


@contextmanager
def firefox(profile):
    """A script error on any page fails the test."""
    (profile / "user.js").write_text('user_pref("ui.prefersReducedMotion", 1);')
    command = [needs.FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            notice = profile / "WebDriverBiDiServer.json"
            server = json.loads(wait_until(lambda: notice.exists() and notice.read_text(), seconds=90))
            with connect(
                f"ws://127.0.0.1:{server['ws_port']}/session", proxy=None, open_timeout=60
            ) as socket:
                yield (browser := Firefox(socket))
        finally:
            process.terminate()
    assert browser.faults == []
