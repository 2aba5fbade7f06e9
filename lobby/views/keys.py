from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from lobby.accounts import close_account, data_of
from lobby.guests import current_player
from lobby.signin import new_challenge, require_no_match, sign_in
from matches.backgammon import Refusal

# The browser drops its key only on seeing this, because after a refusal it is still needed.
FORGET_KEY = "forget-key"


class ProofForm(forms.Form):
    pub = forms.RegexField(r"\A[0-9a-f]{64}\Z")
    signature = forms.RegexField(r"\A[0-9a-f]{128}\Z")
    name = forms.CharField(required=False)


@never_cache
def key(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/key.html")


@require_POST
def challenge(request: HttpRequest) -> HttpResponse:
    return JsonResponse(new_challenge(request))


@require_POST
def verify(request: HttpRequest) -> HttpResponse:
    form = ProofForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"error": f"This is not a valid {next(iter(form.errors))}."}, status=400)
    try:
        player = sign_in(request, **form.cleaned_data)
    except ValidationError as error:
        return JsonResponse({"error": error.messages[0]}, status=400)
    except Refusal as refusal:
        return JsonResponse({"error": str(refusal)}, status=403)
    return JsonResponse({"name": player.name})


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    """Only the key's own page, which warns of it, asks to `forget` the key. The moderators' desk doesn't."""
    try:
        require_no_match(request.user.pk)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("key")
    logout(request)
    messages.success(request, "You are signed out.", extra_tags=FORGET_KEY * ("forget" in request.POST))
    return redirect("lobby")


@never_cache
@login_required
def download(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, "gammonchain-data.json")}
    return JsonResponse(data_of(current_player(request)), json_dumps_params={"indent": 1}, headers=headers)


@require_POST
@login_required
def close(request: HttpRequest) -> HttpResponse:
    try:
        close_account(current_player(request))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("key")
    logout(request)
    messages.success(request, "Your account is closed. Your name and chat are gone.", extra_tags=FORGET_KEY)
    return redirect("key")
