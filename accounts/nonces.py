"""Random words for a browser to sign, each good once and only in the session that asked."""

import secrets

from django.http import HttpRequest

from core.refusals import Refusal
from core.uptime import site_time


class Expired(Refusal):
    pass


def issue_nonce(request: HttpRequest, purpose: str, seconds: int) -> str:
    nonce = secrets.token_hex(32)
    request.session[purpose] = [nonce, site_time() + seconds * 1000]
    return nonce


def spend_nonce(request: HttpRequest, purpose: str) -> str:
    nonce, expires = request.session.pop(purpose, ("", 0))
    if site_time() > expires:
        raise Expired("That attempt has expired or was already used. Please try again.")
    return str(nonce)
