"""Uploading a results file, and its page from preview to undoing."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from clubs.imports import drafts
from clubs.imports.answers import Answers
from clubs.imports.mapping import MappingForm
from clubs.models import Import
from clubs.roles import Role
from clubs.views import guarded
from core.refusals import Refusal

LISTED = 50


@guarded("organises", back="/import")
def imports(request: HttpRequest, role: Role) -> HttpResponse:
    if request.method == "POST":
        file = forms.FileField(error_messages={"required": "Choose a file."}).clean(request.FILES.get("file"))
        return redirect(drafts.upload(role.ladder, role.player, file))
    jobs = role.ladder.imports.only("ladder", "filename", "at", "state", "added").order_by("-pk")[:LISTED]
    return render(request, "clubs/imports.html", {"ladder": role.ladder, "jobs": jobs})


@require_safe
@guarded("organises")
def detail(request: HttpRequest, role: Role, pk: int) -> HttpResponse:
    job = get_object_or_404(role.ladder.imports, pk=pk)
    rating = job.state in (Import.State.DONE, Import.State.UNDONE) and role.ladder.recomputations.exists()
    answers = Answers(**job.choices)
    counting = job.state == Import.State.READING and "results" in job.preview
    context = {
        "ladder": role.ladder,
        "job": job,
        "preview": job.preview,
        "mapping": MappingForm(job),
        "rating": rating,
        "answers": answers,
        "alike": [
            (name, other, answers.same.get(name) == other) for name, other in job.preview.get("alike", [])
        ],
        "count": answers.count(job.preview),
        "counting": counting,
        "working": rating or (job.state in (Import.State.READING, *Import.BUSY) and not counting),
    }
    return render(request, "clubs/import.html", context)


@require_POST
@guarded("organises", back="/import/{pk}")
def read_again(request: HttpRequest, role: Role, pk: int) -> HttpResponse:
    job = get_object_or_404(role.ladder.imports, pk=pk)
    form = MappingForm(job, request.POST)
    if not form.is_valid():
        raise Refusal("Choose among the file's own columns, and give a date in full.")
    drafts.read_again(job, form.options())
    return redirect(job)


@require_POST
@guarded("organises", back="/import/{pk}")
def answer(request: HttpRequest, role: Role, pk: int) -> HttpResponse:
    """Each tick is sent at once, so that the button can say how many results it would add."""
    job = get_object_or_404(role.ladder.imports, pk=pk)
    drafts.answer(job, _answers(request, job))
    return redirect(job)


@require_POST
@guarded("organises", back="/import/{pk}")
def confirm(request: HttpRequest, role: Role, pk: int) -> HttpResponse:
    job = get_object_or_404(role.ladder.imports, pk=pk)
    answers = _answers(request, job)
    for name, other in _ticked_names(request, job):
        if (first := answers.same[name]) != other:
            raise Refusal(f"{name} can't be both {first} and {other}. Tick one, and merge afterwards.")
    drafts.confirm(job, role.player, answers)
    return redirect(job)


def _ticked_names(request: HttpRequest, job: Import) -> list[tuple[str, str]]:
    ticked = request.POST.getlist("same")
    return [pair for number, pair in enumerate(job.preview.get("alike", [])) if str(number) in ticked]


def _answers(request: HttpRequest, job: Import) -> Answers:
    rows = [doubt["row"] for doubt in job.preview.get("some_doubts", [])]
    return Answers(
        same=dict(reversed(_ticked_names(request, job))),
        repeat="repeat" in request.POST,
        add_doubts="add_doubts" in request.POST,
        add_rows=[row for row in rows if str(row) in request.POST.getlist("add_row")],
        skip_bad_rows="skip_bad_rows" in request.POST,
    )


@require_POST
@guarded("organises", back="/import/{pk}")
def undo(request: HttpRequest, role: Role, pk: int) -> HttpResponse:
    """A draft is simply thrown away."""
    job = get_object_or_404(role.ladder.imports, pk=pk)
    if job.state in Import.DRAFT:
        job.delete()
        return redirect(f"{role.ladder.root}/import")
    drafts.undo(job, role.player)
    return redirect(job)
