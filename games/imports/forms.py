from typing import Any

from django import forms
from django.core import signing

from games.imports.review import read_for_review
from games.rosters.models import LONGEST_NAME, MOST_POINTS
from rules.armies.catalogue import army_lists
from rules.armies.reading.files import MOST_BYTES, text_of
from rules.refusal import Refusal

_SALT = "games.imports"


def army_choices() -> list[tuple[str, str]]:
    return [(slug, catalogue.name) for slug, catalogue in army_lists().items()]


def sealed(source: str) -> str:
    """The list travels with the review page, so nothing is stored until the army is saved."""
    return signing.dumps(source, salt=_SALT, compress=True)


class SourceForm(forms.Form):
    text = forms.CharField(required=False, strip=False)
    file = forms.FileField(required=False)

    def clean(self) -> dict[str, Any]:
        text, file = self.cleaned_data.get("text", ""), self.cleaned_data.get("file")
        if self.errors:
            return {}
        if bool(text.strip()) == bool(file):
            raise forms.ValidationError("Paste a list or choose a file: one or the other.")
        try:
            source = text_of(file.read(MOST_BYTES + 1) if file else text.encode())
            return {"source": source, "reading": read_for_review(source)}
        except Refusal as refusal:
            raise forms.ValidationError(refusal.reason) from None


class ReviewForm(forms.Form):
    """Its other fields are the answers to the reading's questions, which the reader checks."""

    source = forms.CharField()
    army = forms.ChoiceField(choices=army_choices, required=False)  # if not the one that the list suggests
    answered_for = forms.CharField(required=False)  # the army that the answers were given for
    name = forms.CharField(max_length=LONGEST_NAME)
    points = forms.IntegerField(min_value=1, max_value=MOST_POINTS)

    def clean_source(self) -> str:
        try:
            return str(signing.loads(self.cleaned_data["source"], salt=_SALT))
        except signing.BadSignature:
            raise forms.ValidationError("The list was lost on the way. Paste it again.") from None
