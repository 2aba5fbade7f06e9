"""Entering, reporting, finding and amending results."""

from collections.abc import Callable
from datetime import UTC, datetime, time
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from ratings.clubs import scoring
from ratings.clubs.entry_form import SUGGESTED, EntryForm
from ratings.clubs.errors import Refused
from ratings.clubs.roles import Role
from ratings.clubs.scoring import Outcome
from ratings.clubs.spelling import key
from ratings.clubs.views import done, forbidden, guarded
from ratings.engine import ResultError
from ratings.models import Entry

PAGE = 50
TAPPABLE = 24


class Search(forms.Form):
    name = forms.CharField(required=False, max_length=100)
    day = forms.DateField(required=False, widget=forms.DateInput({"type": "date"}))


@guarded("belongs")
def enter(request: HttpRequest, role: Role) -> HttpResponse:
    ladder = role.ladder
    last = ladder.results.order_by("-pk").values_list("length", flat=True).first()
    form = EntryForm(
        ladder, request.POST if request.method == "POST" else None, length=1 if last is None else last
    )

    def save(outcome: Outcome) -> HttpResponse:
        if not (form.receipt and ladder.log.filter(receipt=form.receipt).exists()):
            (scoring.enter if role.organises else scoring.report)(ladder, role.player, outcome, form.receipt)
        waits = "" if role.organises else " It counts once an opponent or an organiser confirms it."
        return done(request, f"Saved: {outcome.summary}.{waits}", request.path)

    return _entry_page(request, role, form, save)


@guarded("organises")
def correct(request: HttpRequest, role: Role, pk: int) -> HttpResponse:
    result = get_object_or_404(role.ladder.results.prefetch_related("entries__member"), pk=pk)
    form = EntryForm(role.ladder, request.POST if request.method == "POST" else None, was=Outcome.of(result))

    def save(outcome: Outcome) -> HttpResponse:
        scoring.correct(result, role.player, outcome, form.cleaned_data["reason"])
        return done(request, f"Corrected: {outcome.summary}.", f"{role.ladder.root}/results")

    return _entry_page(request, role, form, save, result=result)


def _entry_page(
    request: HttpRequest, role: Role, form: EntryForm, save: Callable[[Outcome], HttpResponse], **context: Any
) -> HttpResponse:
    try:
        if form.is_valid() and form.strangers and not role.organises:
            raise Refused(f"{form.strangers[0]} is not on this ladder. An organiser can add them.")
        if form.settled:
            with transaction.atomic():
                return save(form.outcome(role.player))
    except ResultError as error:
        form.add_error(None, str(error))
    recent_first = role.ladder.members.order_by(F("standing__last_played").desc(nulls_last=True), "-pk")
    members = list(recent_first.values_list("name", flat=True)[:SUGGESTED])
    context |= {"ladder": role.ladder, "role": role, "form": form, "members": members}
    context["regulars"] = sorted(members[:TAPPABLE], key=key)
    return render(request, "clubs/enter.html", context, status=400 if form.errors else 200)


@require_POST
@guarded("organises", back="/results/{pk}")
def void(request: HttpRequest, role: Role, pk: int, voided: bool) -> HttpResponse:
    reason = forms.CharField(max_length=200, required=False).clean(request.POST.get("reason"))
    scoring.set_voided(get_object_or_404(role.ladder.results, pk=pk), role.player, voided, reason)
    message = "The result is void, and no longer counts." if voided else "The result counts again."
    return done(request, message, f"{role.ladder.root}/results/{pk}")


@require_safe
@guarded("organises")
def results(request: HttpRequest, role: Role) -> HttpResponse:
    form, found = Search(request.GET), role.ladder.results.order_by("-at", "-pk")
    form.is_valid()
    if name := form.cleaned_data.get("name"):
        members = role.ladder.members.filter(plain__contains=name)
        found = found.filter(pk__in=Entry.objects.filter(member__in=members).values("result"))
    if day := form.cleaned_data.get("day"):
        found = found.filter(at__range=[datetime.combine(day, edge, UTC) for edge in (time.min, time.max)])
    page = Paginator(found.prefetch_related("entries__member"), PAGE).get_page(request.GET.get("page"))
    rows = [(result, Outcome.of(result).summary) for result in page]
    return render(
        request, "clubs/results.html", {"ladder": role.ladder, "form": form, "page": page, "rows": rows}
    )


@require_POST
@guarded("belongs")
def answer_report(request: HttpRequest, role: Role, pk: int, confirm: bool) -> HttpResponse:
    if not (report := role.ladder.reports.filter(pk=pk).first()):
        raise Refused("That report has been answered already.")
    if not (role.may_confirm if confirm else role.may_reject)(report):
        return forbidden(request, role.ladder, "Only an opponent or an organiser can answer a report.")
    scoring.answer(report, role.player, confirm=confirm)
    return done(request, "The result counts now." if confirm else "The report is gone.", role.ladder.root)
