import re
from dataclasses import Field, fields
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms

from ratings import names
from ratings.engine import Settings, SettingsError
from ratings.folding import tidy

PRESET_HINTS = {
    "club": "For backgammon. Luck is large, so ratings move slowly and don't chase a good night.",
    "backgammon": "The online ladder's. Ratings move quickly, which suits games in which skill decides.",
    "glicko2": "Plain Glicko-2, one result at a time, with no idle growth and no recalibration.",
    "glickod": "Rates by the month and softens ratings each 1 January. Suits tournament archives.",
}
# What a founder is asked, and the preset that each answer stands for.
GAMES = {
    "club": ("Backgammon", "Luck is large, so ratings move slowly and don't chase a good night."),
    "backgammon": ("Another game or sport", "Ratings move quickly, and soon find a strong newcomer's level."),
}


@cache
def zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


class BrowserZone(forms.CharField):
    """static/js/times.js fills it in. Without that, or for a zone that is not known here, it is empty."""

    def __init__(self) -> None:
        super().__init__(required=False, widget=forms.HiddenInput)

    def to_python(self, value: Any) -> str:
        return value if value and value in zones() else ""


class NameField(forms.CharField):
    def __init__(self, max_length: int = 100) -> None:
        super().__init__(max_length=max_length, validators=[names.validate_name])

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class PresetForm(forms.Form):
    preset = forms.ChoiceField(choices=list(PRESET_HINTS.items()), initial="club")


class LadderForm(PresetForm):
    name = NameField(80)
    browser_zone = BrowserZone()


class SettingsForm(forms.Form):
    """A field for each of the engine's settings."""

    def __init__(self, settings: Settings, data: Any = None) -> None:
        shown = {k: f"{v:.15g}" if isinstance(v, float) else v for k, v in settings.to_dict().items()}
        super().__init__(data, initial=shown)
        self.fields.update({setting.name: _field(setting) for setting in fields(Settings)})

    def clean(self) -> None:
        if not self.errors:
            try:
                self.settings = Settings.from_dict(self.cleaned_data)
            except SettingsError as error:
                labels = {name: f"“{field.label}”" for name, field in self.fields.items()}
                self.add_error(error.setting, re.sub(r"\w+", lambda w: labels.get(w[0], w[0]), str(error)))


def _field(setting: Field[Any]) -> forms.Field:
    about = setting.metadata
    if isinstance(setting.default, bool):
        return forms.BooleanField(label=about["label"], required=False)
    if "choices" in about:
        return forms.ChoiceField(label=about["label"], choices=[(each, each) for each in about["choices"]])
    kind = forms.IntegerField if isinstance(setting.default, int) else forms.FloatField
    return kind(label=about["label"], min_value=about["low"], max_value=about["high"])
