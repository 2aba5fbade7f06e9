"""Reading the lists that a host sets, as people really write them."""

from ipaddress import ip_network

from django.core.exceptions import ImproperlyConfigured

_NAMED = {"localhost": ["127.0.0.1", "::1"]}


def listed(text: str) -> list[str]:
    return text.replace(",", " ").split()


def trusted_proxies(text: str) -> list[str]:
    """As uvicorn takes them. It would accept anything, and silently never match what it can't read."""
    if (given := listed(text.lower())) == ["*"]:
        return given
    try:
        return [str(ip_network(it, strict=False)) for each in given for it in _NAMED.get(each, [each])]
    except ValueError as error:
        raise ImproperlyConfigured(
            "GAMMONCHAIN_PROXY takes IP addresses, networks such as 10.0.0.0/8 and localhost, or * alone: "
            f"{error}."
        ) from None
