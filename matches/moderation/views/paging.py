from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

PAGE = 50


def page_of(rows: QuerySet[Any], request: HttpRequest) -> dict[str, Any]:
    """For moderation/pages.html. Nothing is counted, so a long list costs no more than a short one."""
    asked = request.GET.get("page", "")
    number = max(1, int(asked)) if asked.isdecimal() and len(asked) < 7 else 1
    found = list(rows[(number - 1) * PAGE : number * PAGE + 1])
    return {"rows": found[:PAGE], "page": number, "more": len(found) > PAGE}
