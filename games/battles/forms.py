from typing import Any

from django import forms

from games.battles.models import Challenge
from games.rosters.models import Army


class ArmyField(forms.ModelChoiceField[Army]):
    def __init__(self, label: str) -> None:
        super().__init__(Army.objects.all(), label=label, to_field_name="slug", widget=forms.RadioSelect)


class TermsForm(forms.ModelForm[Challenge]):
    """What the challenger decides. Every choice starts ticked, so that one click is enough."""

    army = ArmyField("Your army")

    class Meta:
        model = Challenge
        fields: tuple[str, ...] = ("army", "table", "turns", "scoring", "visibility")
        widgets = dict.fromkeys(fields, forms.RadioSelect)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        army = Army.objects.filter(slug=self.initial["army"]).first() or Army.objects.first()
        self.initial.update(army=army, enemy=army and army.likely_foe())


class ChallengeForm(TermsForm):
    listed = forms.TypedChoiceField(
        label="Who may accept",
        choices=((False, "A friend, by link"), (True, "Anyone in the lobby")),
        coerce=lambda value: value == "True",
        widget=forms.RadioSelect,
    )

    class Meta(TermsForm.Meta):
        fields = (*TermsForm.Meta.fields, "listed")


class BothSeatsForm(TermsForm):
    enemy = ArmyField("The other army")


class AcceptForm(forms.Form):
    army = ArmyField("Your army")
