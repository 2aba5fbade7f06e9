"""A ladder's name, time zone, organisers and settings, tuning them, and deleting it."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from clubs import deleting, organising
from clubs.forms import PRESET_HINTS, NameField, PresetForm, SettingsForm, zones
from clubs.imports.drafts import refuse_if_busy
from clubs.models import Tuning
from clubs.roles import Role
from clubs.views import done, forbidden, guarded
from core.refusals import Refusal
from ratings import names
from ratings.engine import PRESETS, Settings
from ratings.sentences import Note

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
        "presets": PRESET_HINTS,
        "changed": organising.differences(PRESETS[ladder.preset], ladder.settings),
        "organisers": ladder.organisers.select_related("player").order_by("pk"),
        "zones": zones(),
        "may_delete": deleting.may_delete(ladder, role.player),
    }
    return render(request, "clubs/settings.html", context, status=400 if form.errors else 200)


@require_POST
@guarded("organises", back="/settings")
def rename(request: HttpRequest, role: Role) -> HttpResponse:
    organising.rename_ladder(role.ladder, role.player, NameField(80).clean(request.POST.get("name")))
    return done(request, "The name is saved.", f"{role.ladder.root}/settings")


@require_POST
@guarded("organises", back="/settings")
def choose_zone(request: HttpRequest, role: Role) -> HttpResponse:
    if (zone := request.POST.get("zone") or request.POST.get("browser_zone")) not in zones():
        raise Refusal("Choose the club's time zone from the list.")
    organising.set_zone(role.ladder, role.player, zone)
    return done(request, f"The club's time zone is {zone}.", f"{role.ladder.root}/settings")


@require_POST
@guarded("organises", back="/settings")
def delete(request: HttpRequest, role: Role) -> HttpResponse:
    ladder, name = role.ladder, role.ladder.name
    if not deleting.may_delete(ladder, role.player):
        return forbidden(request, ladder, "Only the founder can delete this ladder.")
    if names.plain(request.POST.get("ladder", "")) != names.plain(name):
        raise Refusal(f"Nothing was deleted. To delete the ladder, type its name: {name}.")
    refuse_if_busy(ladder)
    if job := deleting.imports_in_the_way(ladder).order_by("-entries").first():
        raise Refusal(f"This ladder is too large to delete at once. Undo the import of “{job}” first.")
    deleting.delete_club(ladder)
    return done(request, f"“{name}” is deleted.", "/ladders")


@require_POST
@guarded("organises")
def keep_preset(request: HttpRequest, role: Role) -> HttpResponse:
    organising.stop_asking(role.ladder)
    return done(
        request, "The ratings stay as they are. You can change that under Settings.", role.ladder.root
    )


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
        preset = request.POST.get("preset", "")
        organising.ask_for_tuning(role.ladder, preset and PresetForm.base_fields["preset"].clean(preset))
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
        raise Refusal("That preview is out of date. Ask for another.")
    tuned = Settings(**job.preview["settings"])
    reason = "" if job.preset else Note.TUNED()
    organising.adopt_settings(role.ladder, role.player, job.preset or role.ladder.preset, tuned, reason)
    return done(request, SAVED, role.ladder.root)
