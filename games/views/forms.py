"""What a player sends to choose a setting or a deal."""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.players import player_id
from common.language import grouped
from common.limits import Limit
from games.engine import Unreadable, Variant, read_deck, read_numbered_deck
from games.engine.cards import Cards
from games.engine.grades import Grade
from games.render.game_words import variant_name
from games.render.words import grade_name, reason_text

RANDOM, WINNABLE = "random", "winnable"  # offered beside the grades
MOST_CHARACTERS, MOST_LINES = 5000, 300  # of a pasted deck. Two packs as JSON, a card to a line, take about 130
TYPED_DEALS = Limit("typed-deals", gettext_lazy("Too many tries."), 120, 1200)  # one that is refused was read too


class VariantField(forms.TypedChoiceField):
    def __init__(self, among: Iterable[Variant], **options: Any) -> None:
        named = {variant.name: variant for variant in among}
        super().__init__(choices=[(name, name) for name in named], coerce=named.get, **options)


class VariantForm(forms.Form):
    def __init__(self, data: QueryDict, among: Iterable[Variant]) -> None:
        super().__init__(data)
        self.fields["variant"] = VariantField(among)


class GradeField(forms.ChoiceField):
    def __init__(self, *others: str) -> None:
        message = gettext_lazy("There is no such grade. Choose Easy, Medium, Hard or Expert.")
        names = [(str(name), name) for name in (*Grade, *others)]
        super().__init__(choices=names, required=False, error_messages={"invalid_choice": message})

    def to_python(self, value: Any) -> str:
        return str(value or "").strip().lower()


def check_offered(variant: Variant, grade: str) -> None:
    offered = variant.rules.grading(variant).offered
    if grade in list(Grade) and grade not in offered:
        names = {"variant": variant_name(variant), "grades": ", ".join(map(grade_name, offered))}
        raise forms.ValidationError(_("Deals of %(variant)s come only in these grades: %(grades)s.") % names)


class RaceForm(VariantForm):
    grade = GradeField()

    def clean(self) -> None:
        if not self.errors:
            check_offered(self.cleaned_data["variant"], self.cleaned_data["grade"])


class WinnableForm(forms.Form):
    """The kind of new deal: `grade`, or `winnable` as on or off. `usual`, or no field, leaves the choice as it was."""

    winnable = forms.Field(required=False)
    grade = GradeField(RANDOM, WINNABLE)

    def clean_winnable(self) -> str:
        return str(self.cleaned_data["winnable"] or "").strip().lower()

    @property
    def sent(self) -> str:
        return str(self.cleaned_data["grade"] or self.cleaned_data["winnable"]) if self.is_valid() else ""

    @property
    def ticked(self) -> bool | None:
        return None if self.sent in ("", "usual") else self.sent in ("1", "on", "true", "yes", WINNABLE, *Grade)

    @property
    def chosen_grade(self) -> str:
        return self.sent if self.sent in list(Grade) else ""


class CardsField(forms.Field):
    """Gives a deck. The engine's readers say what is wrong with any text, an empty one too."""

    def __init__(self, variant: Variant, read: Callable[[Variant, str], Cards]) -> None:
        super().__init__()
        self.variant, self.read = variant, read

    def to_python(self, value: Any) -> str:
        lines = (value or "").splitlines()
        if len(lines) > MOST_LINES or len("\n".join(lines)) > MOST_CHARACTERS:
            too_long = _("This is too long for a deal. Give at most %(characters)s characters, on %(lines)s lines.")
            raise forms.ValidationError(
                too_long % {"characters": grouped(MOST_CHARACTERS), "lines": grouped(MOST_LINES)}
            )
        try:
            return " ".join(self.read(self.variant, value))
        except Unreadable as error:
            raise forms.ValidationError(reason_text(error)) from None


class TypedDealForm(forms.Form):
    """Has one field: `deck` if that was sent, and otherwise `number`."""

    def __init__(self, request: HttpRequest, variant: Variant) -> None:
        TYPED_DEALS.count(request, player_id(request))
        super().__init__(request.POST)
        self.sent, read = ("deck", read_deck) if "deck" in self.data else ("number", read_numbered_deck)
        self.fields[self.sent] = CardsField(variant, read)

    @property
    def deck(self) -> str:
        return str(self.cleaned_data[self.sent])

    def refusal(self) -> dict[str, dict[str, str]]:
        """For the game's page: what was typed, and what is wrong with it."""
        typed = self.data[self.sent].encode(errors="replace").decode()  # some charsets can carry half a surrogate pair
        return {"typed": {self.sent: typed}, "errors": {self.sent: str(self.errors[self.sent][0])}}
