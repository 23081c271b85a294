from typing import cast

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from games.accounts.models import Visitor
from games.battles.models import Challenge
from games.rosters.models import Army


class ArmyField(forms.ModelChoiceField[Army]):
    def __init__(self, label: str) -> None:
        super().__init__(Army.objects.none(), label=label, to_field_name="slug", widget=forms.RadioSelect)


class ListedField(forms.TypedChoiceField):
    def __init__(self) -> None:
        super().__init__(
            label="Who may accept",
            choices=((False, "A friend, by link"), (True, "Anyone in the lobby")),
            coerce=lambda value: value == "True",
            widget=forms.RadioSelect,
        )


def _offer(form: forms.BaseForm, name: str, armies: QuerySet[Army], points: int, usual: Army) -> None:
    field = cast(ArmyField, form.fields[name])
    field.queryset = armies
    field.error_messages["invalid_choice"] = f"Select a valid choice: this battle is of {points} points."
    form.initial = {**form.initial, name: armies.filter(pk=usual.pk).first() or armies.first()}


class TermsForm(forms.ModelForm[Challenge]):
    """What the challenger decides. Every choice starts ticked, so that one click is enough."""

    army = ArmyField("Your army")

    class Meta:
        model = Challenge
        fields: tuple[str, ...] = ("army", "table", "turns", "scoring", "visibility")
        widgets = dict.fromkeys(fields, forms.RadioSelect)

    def __init__(self, data: QueryDict | None, instance: Challenge) -> None:
        super().__init__(data, instance=instance)
        armies = instance.armies_allowed(instance.challenger)
        _offer(self, "army", armies, instance.points, instance.army)
        if "enemy" in self.fields:
            _offer(self, "enemy", armies, instance.points, instance.army.likely_foe())


class ChallengeForm(TermsForm):
    listed = ListedField()

    class Meta(TermsForm.Meta):
        fields = (*TermsForm.Meta.fields, "listed")


class BothSeatsForm(TermsForm):
    enemy = ArmyField("The other army")


class SiegeForm(TermsForm):
    listed = ListedField()

    class Meta(TermsForm.Meta):
        fields = ("army", "visibility", "listed")


class AcceptForm(forms.Form):
    army = ArmyField("Your army")
    consents = forms.BooleanField(required=False)  # `challenges.accept` knows when it is needed

    def __init__(self, data: QueryDict | None, challenge: Challenge, visitor: Visitor) -> None:
        super().__init__(data)
        armies = challenge.armies_to_answer_with(visitor)
        usual = armies.exclude(owner=None).first() or challenge.army.likely_foe()
        _offer(self, "army", armies, challenge.points, usual)
