"""Long lists, a page at a time. templates/pager.html links the pages."""

from typing import Any

from django import forms
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest


def number_in(request: HttpRequest, name: str) -> int | None:
    """A number from the address, if it holds a possible one."""
    try:
        return int(forms.IntegerField(min_value=1, max_value=2**63 - 1).clean(request.GET.get(name)))
    except forms.ValidationError:
        return None


def page_in(request: HttpRequest) -> int:
    return min(number_in(request, "page") or 1, 10**6)


def counted_page(rows: QuerySet[Any], request: HttpRequest, size: int) -> "Page[Any]":
    """A page that knows how many there are. Past the end, it is the last."""
    return Paginator(rows, size).get_page(request.GET.get("page"))


def uncounted_page(rows: QuerySet[Any], request: HttpRequest, size: int = 50) -> dict[str, Any]:
    """Nothing is counted, so a long list costs no more than a short one."""
    number = page_in(request)
    found = list(rows[(number - 1) * size : number * size + 1])
    return {"rows": found[:size], "page": number, "more": len(found) > size}
