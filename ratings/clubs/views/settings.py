"""A ladder's name, organisers and settings, and tuning them."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from ratings.clubs import organising
from ratings.clubs.errors import Refused
from ratings.clubs.forms import NameField, PresetForm, SettingsForm
from ratings.clubs.models import Tuning
from ratings.clubs.roles import Role
from ratings.clubs.views import done, guarded
from ratings.engine import PRESETS, Settings

SAVED = "The settings are saved, and every result is being rated again."


@guarded("organises")
def settings(request: HttpRequest, role: Role) -> HttpResponse:
    ladder = role.ladder
    form = SettingsForm(ladder.settings, request.POST if request.method == "POST" else None)
    if form.is_valid():
        organising.adopt_settings(ladder, role.player, ladder.preset, form.settings)
        return done(request, SAVED, request.path)
    context = {
        "ladder": ladder,
        "form": form,
        "presets": PresetForm(initial={"preset": ladder.preset}),
        "changed": organising.differences(PRESETS[ladder.preset], ladder.settings),
        "organisers": ladder.organisers.select_related("player").order_by("pk"),
    }
    return render(request, "clubs/settings.html", context, status=400 if form.errors else 200)


@require_POST
@guarded("organises", back="/settings")
def rename(request: HttpRequest, role: Role) -> HttpResponse:
    organising.rename_ladder(role.ladder, role.player, NameField(80).clean(request.POST.get("name")))
    return done(request, "The name is saved.", f"{role.ladder.root}/settings")


@require_POST
@guarded("organises", back="/settings")
def choose_preset(request: HttpRequest, role: Role) -> HttpResponse:
    preset = PresetForm.base_fields["preset"].clean(request.POST.get("preset"))
    organising.adopt_settings(role.ladder, role.player, preset, PRESETS[preset])
    return done(request, SAVED, f"{role.ladder.root}/settings")


@require_POST
@guarded("organises", back="/settings")
def add_organiser(request: HttpRequest, role: Role) -> HttpResponse:
    name = forms.CharField(max_length=64).clean(request.POST.get("name"))
    organising.add_organiser(role.ladder, role.player, name)
    return done(request, "They can organise this ladder now.", f"{role.ladder.root}/settings")


@require_POST
@guarded("organises", back="/settings")
def remove_organiser(request: HttpRequest, role: Role, pk: int) -> HttpResponse:
    organiser = get_object_or_404(role.ladder.organisers, pk=pk)
    organising.remove_organiser(organiser, role.player)
    back = "" if organiser.player == role.player else "/settings"
    return done(request, f"{organiser} no longer organises this ladder.", role.ladder.root + back)


@guarded("organises", back="/tuning")
def tuning(request: HttpRequest, role: Role) -> HttpResponse:
    if request.method == "POST":
        organising.ask_for_tuning(role.ladder)
        return redirect(request.path)
    job = Tuning.objects.filter(ladder=role.ladder).first()
    context: dict[str, object] = {"ladder": role.ladder, "job": job}
    if job and job.preview and "settings" in job.preview:
        context["changes"] = organising.differences(role.ladder.settings, Settings(**job.preview["settings"]))
    return render(request, "clubs/tuning.html", context)


@require_POST
@guarded("organises", back="/tuning")
def adopt_tuning(request: HttpRequest, role: Role, pk: int) -> HttpResponse:
    job = Tuning.objects.filter(ladder=role.ladder, pk=pk).first()
    if not (job and job.preview and "settings" in job.preview):
        raise Refused("Those tuned settings are out of date. Tune again.")
    tuned = Settings(**job.preview["settings"])
    organising.adopt_settings(
        role.ladder, role.player, role.ladder.preset, tuned, "tuned to its own results."
    )
    return done(request, SAVED, role.ladder.root)
