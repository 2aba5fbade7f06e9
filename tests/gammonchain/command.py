"""The real command, in processes of its own."""

import os
import subprocess
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from tests.harness.site import COMMAND
from tests.needs import ROOT


def run(site, *arguments, fails=False):
    done = subprocess.run(
        [*COMMAND, *arguments], env=os.environ | site, cwd=ROOT, capture_output=True, text=True
    )
    assert (bool(done.returncode), "Traceback" in done.stderr) == (fails, False), done.stderr
    return done.stderr if fails else done.stdout


def status(port, path, **headers):
    try:
        with urlopen(Request(f"http://127.0.0.1:{port}{path}", headers=headers), timeout=20) as response:
            return response.status, response.read().decode()
    except HTTPError as error:
        with error:
            return error.code, ""
