from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.views.decorators.http import require_POST

from matches.models import Comfort


class ComfortForm(forms.ModelForm[Comfort]):
    class Meta:
        model = Comfort
        fields = [field.name for field in Comfort._meta.fields if not field.primary_key]

    @classmethod
    def of(cls, request: HttpRequest) -> "ComfortForm":
        saved = Comfort.objects.filter(pk=request.user.pk).first() if request.user.pk else None
        data = request.POST if request.method == "POST" else None
        return cls(data, instance=saved or Comfort(pk=request.user.pk), label_suffix="")


@require_POST
@login_required
def save(request: HttpRequest) -> HttpResponse:
    form = ComfortForm.of(request)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), "text/plain")
    form.save()
    return HttpResponse(status=204)
