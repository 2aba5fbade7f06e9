"""Uploading a results file, and its page from preview to undoing."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from ratings.clubs.errors import Refused
from ratings.clubs.imports import drafts
from ratings.clubs.imports.mapping import MappingForm
from ratings.clubs.models import Import
from ratings.clubs.roles import Role
from ratings.clubs.views import guarded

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
    context = {
        "ladder": role.ladder,
        "job": job,
        "preview": job.preview,
        "mapping": MappingForm(job),
        "rating": rating,
        "working": rating or job.state in (Import.State.READING, *Import.BUSY),
    }
    return render(request, "clubs/import.html", context)


@require_POST
@guarded("organises", back="/import/{pk}")
def read_again(request: HttpRequest, role: Role, pk: int) -> HttpResponse:
    job = get_object_or_404(role.ladder.imports, pk=pk)
    form = MappingForm(job, request.POST)
    if not form.is_valid():
        raise Refused("Choose among the file's own columns.")
    drafts.read_again(job, form.options())
    return redirect(job)


@require_POST
@guarded("organises", back="/import/{pk}")
def confirm(request: HttpRequest, role: Role, pk: int) -> HttpResponse:
    job = get_object_or_404(role.ladder.imports, pk=pk)
    same: dict[str, str] = {}
    for number, (name, other) in enumerate(job.preview.get("alike", [])):
        if str(number) in request.POST.getlist("same") and same.setdefault(name, other) != other:
            raise Refused(f"{name} can't be both {same[name]} and {other}. Tick one, and merge afterwards.")
    drafts.confirm(job, role.player, {"same": same, "repeat": "repeat" in request.POST})
    return redirect(job)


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
