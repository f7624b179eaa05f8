"""What a player sends to choose a setting or a deal."""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from games.engine import Unreadable, Variant, read_deck, read_numbered_deck
from games.engine.cards import Cards
from games.render.words import reason_text


class VariantField(forms.TypedChoiceField):
    def __init__(self, among: Iterable[Variant], **options: Any) -> None:
        named = {variant.name: variant for variant in among}
        super().__init__(choices=[(name, name) for name in named], coerce=named.get, **options)


class VariantForm(forms.Form):
    def __init__(self, data: QueryDict, among: Iterable[Variant]) -> None:
        super().__init__(data)
        self.fields["variant"] = VariantField(among)


class WinnableForm(forms.Form):
    """The game's page sends its tick as on or off. `usual`, or no field at all, leaves the choice as it was."""

    winnable = forms.Field(required=False)

    def clean_winnable(self) -> str:
        return str(self.cleaned_data["winnable"] or "").strip().lower()

    @property
    def sent(self) -> str:
        return str(self.cleaned_data["winnable"]) if self.is_valid() else ""

    @property
    def ticked(self) -> bool | None:
        return None if self.sent in ("", "usual") else self.sent in ("1", "on", "true", "yes")


class CardsField(forms.Field):
    """Gives a deck. The engine's readers say what is wrong with any text, an empty one too."""

    def __init__(self, variant: Variant, read: Callable[[Variant, str], Cards]) -> None:
        super().__init__()
        self.variant, self.read = variant, read

    def to_python(self, value: Any) -> str:
        try:
            return " ".join(self.read(self.variant, value))
        except Unreadable as error:
            raise forms.ValidationError(reason_text(error)) from None


class TypedDealForm(forms.Form):
    """Has one field: `deck` if that was sent, and otherwise `number`."""

    def __init__(self, data: QueryDict, variant: Variant) -> None:
        super().__init__(data)
        self.sent, read = ("deck", read_deck) if "deck" in data else ("number", read_numbered_deck)
        self.fields[self.sent] = CardsField(variant, read)

    @property
    def deck(self) -> str:
        return str(self.cleaned_data[self.sent])

    def refusal(self) -> dict[str, dict[str, str]]:
        """For the game's page: what was typed, and what is wrong with it."""
        typed = self.data[self.sent].encode(errors="replace").decode()  # some charsets can carry half a surrogate pair
        return {"typed": {self.sent: typed}, "errors": {self.sent: str(self.errors[self.sent][0])}}
