from django import forms
from django.contrib.auth import logout
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lobby.signin import new_challenge, sign_in
from matches.backgammon import Refusal


class ProofForm(forms.Form):
    pub = forms.RegexField(r"\A[0-9a-f]{64}\Z")
    signature = forms.RegexField(r"\A[0-9a-f]{128}\Z")
    name = forms.CharField(required=False)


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
    logout(request)
    return redirect("lobby")
