"""Path converters. One that raises ValueError gives a 404."""

from datetime import date

from django.urls import register_converter

from games.engine import GAMES, VARIANTS, Variant


class GameConverter:
    regex = "|".join(GAMES)

    def to_python(self, value: str) -> str:
        return value

    def to_url(self, value: object) -> str:
        return str(value)


class VariantConverter:
    regex = "|".join(VARIANTS)

    def to_python(self, value: str) -> Variant:
        return VARIANTS[value]

    def to_url(self, value: object) -> str:
        return str(value)


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return value.isoformat()


class MonthConverter:
    regex = "[0-9]{4}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(f"{value}-01")

    def to_url(self, value: date) -> str:
        return f"{value:%Y-%m}"


register_converter(GameConverter, "game")
register_converter(VariantConverter, "variant")
register_converter(DayConverter, "day")
register_converter(MonthConverter, "month")
