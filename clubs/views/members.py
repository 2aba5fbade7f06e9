"""A club's members, and players' claims to be one of them."""

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from clubs import membership
from clubs.entry_form import SUGGESTED
from clubs.forms import NameField
from clubs.models import NameClaim
from clubs.roles import Role
from clubs.views import club_or_404, done, guarded, searched_for
from core.http import HtmxRequest
from core.paging import counted_page
from core.refusals import Refusal

PAGE = 100


@require_safe
def members(request: HttpRequest, slug: str) -> HttpResponse:
    ladder, text = club_or_404(slug), searched_for(request)
    found = ladder.members.filter(plain__contains=text).select_related("player", "standing")
    page = counted_page(found.order_by("plain", "pk"), request, PAGE)
    context = {"ladder": ladder, "page": page, "q": text, "role": Role.of(request, ladder)}
    return render(request, "clubs/members.html", context)


@require_POST
@guarded("organises", back="/members")
def add(request: HttpRequest, role: Role) -> HttpResponse:
    member = membership.add_member(role.ladder, role.player, NameField().clean(request.POST.get("name")))
    return done(request, f"{member} is on the ladder.", f"{role.ladder.root}/members")


@guarded("organises", back="/members/{pk}")
def edit(request: HttpRequest, role: Role, pk: int) -> HttpResponse:
    member = get_object_or_404(role.ladder.members, pk=pk)
    if request.method == "POST":
        membership.rename_member(member, role.player, NameField().clean(request.POST.get("name")))
        return done(request, "The name is saved.", request.path)
    rest = role.ladder.members.exclude(pk=pk).order_by("plain", "pk")
    others = rest.values_list("name", flat=True)[:SUGGESTED]
    results = dict(member.entries.values_list("result__voided").annotate(Count("pk")))
    context = {"member": member, "others": others, "counted": results.get(False), "voided": results.get(True)}
    return render(request, "clubs/member.html", {"ladder": role.ladder, **context})


@require_POST
@guarded("organises", back="/members/{pk}")
def merge(request: HttpRequest, role: Role, pk: int) -> HttpResponse:
    if already := role.ladder.members.filter(merged=pk).first():
        return redirect(f"{role.ladder.root}/members/{already.pk}/merged")
    duplicate = get_object_or_404(role.ladder.members, pk=pk)
    name = NameField().clean(request.POST.get("into"))
    if not (found := membership.members_meant(role.ladder, [name])):
        raise Refusal(f"{name} is not on this ladder.")
    kept = role.ladder.members.get(pk=found[name])
    if "sure" not in request.POST:
        membership.refuse_two_people(duplicate, kept)
        context = {"member": duplicate, "kept": kept, "lost": membership.claims_lost(duplicate, kept)}
        return render(request, "clubs/merge.html", {"ladder": role.ladder, **context})
    membership.merge_members(duplicate, kept, role.player)
    return redirect(f"{role.ladder.root}/members/{kept.pk}/merged")


@require_safe
@guarded("organises")
def merged(request: HtmxRequest, role: Role, pk: int) -> HttpResponse:
    """Waits for the new ratings, so that a merge doesn't end on the old ones."""
    kept = get_object_or_404(role.ladder.members, pk=pk)
    if role.ladder.recomputations.exists():
        return render(request, "clubs/merged.html", {"ladder": role.ladder, "member": kept})
    response = done(request, f"The two names are one now: {kept}.", kept.get_absolute_url())
    return HttpResponseClientRedirect(response["Location"]) if request.htmx else response


@require_POST
@guarded("organises", back="/members/{pk}")
def remove(request: HttpRequest, role: Role, pk: int) -> HttpResponse:
    if member := role.ladder.members.filter(pk=pk).first():
        membership.remove_member(member, role.player)
    return done(request, f"{member or 'That member'} is off the ladder.", f"{role.ladder.root}/members")


@require_POST
@guarded("organises", back="/members/{pk}")
def unlink(request: HttpRequest, role: Role, pk: int) -> HttpResponse:
    membership.unlink_member(get_object_or_404(role.ladder.members, pk=pk), role.player)
    return done(request, "The name can be claimed again.", f"{role.ladder.root}/members/{pk}")


@require_POST
@guarded("player", back="/member/{pk}")
def claim(request: HttpRequest, role: Role, pk: int) -> HttpResponse:
    member = get_object_or_404(role.ladder.members, pk=pk)
    asked = membership.claim_name(member, role.player)
    if role.organises:
        membership.approve_claim(asked, role.player)
    message = f"You are {member} here." if role.organises else "An organiser will be asked to approve that."
    return done(request, message, member.get_absolute_url())


@require_POST
@guarded("organises")
def answer_claim(request: HttpRequest, role: Role, pk: int, approve: bool) -> HttpResponse:
    if not (asked := NameClaim.objects.filter(member__ladder=role.ladder, pk=pk).first()):
        raise Refusal("That claim has been answered already.")
    (membership.approve_claim if approve else membership.decline_claim)(asked, role.player)
    return done(request, f"The claim is {'approved' if approve else 'declined'}.", role.ladder.root)
