from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from ratings.views import page_in

PAGE = 50


def page_of(rows: QuerySet[Any], request: HttpRequest) -> dict[str, Any]:
    """For pager.html. Nothing is counted, so a long list costs no more than a short one."""
    number = page_in(request)
    found = list(rows[(number - 1) * PAGE : number * PAGE + 1])
    return {"rows": found[:PAGE], "page": number, "more": len(found) > PAGE}
