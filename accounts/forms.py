from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest

from accounts.models import Preferences


class PreferencesForm(forms.ModelForm[Preferences]):
    class Meta:
        model = Preferences
        fields = [field.name for field in Preferences._meta.fields if not field.primary_key]

    @classmethod
    def of(cls, request: HttpRequest) -> "PreferencesForm":
        saved = Preferences.objects.filter(pk=request.user.pk).first() if request.user.pk else None
        data = request.POST if request.method == "POST" else None
        return cls(data, instance=saved or Preferences(pk=request.user.pk), label_suffix="")


class StaffSignInForm(AuthenticationForm):
    """A password manager may fill in a recovery code here too, and the browser must not send that."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["password"].widget.attrs |= {
            "pattern": r"(?!(\w{4}-){13}\w{4}$).*",
            "title": "Your staff password, which is not your recovery code.",
        }
