"""`game.log` for other programs: of a finished game it selects from the entries, whether or not they are packed.

The site's own readers use `games.play.history`, which is quicker.
"""

import json
from contextlib import suppress
from functools import cached_property
from typing import Any, Self

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import QuerySet
from django.db.models.fields.related_descriptors import ReverseManyToOneDescriptor
from django.db.models.sql.datastructures import BaseTable

from games.engine import UNDO
from games.engine.errors import Reason
from games.engine.stored_forms import dump_takeback
from games.models import Entry, Game

from .history import moments_of, packed_lines


def _entries_of(game: Game) -> list[Entry]:
    if rows := list(Entry.objects.filter(game=game.pk)):
        return rows
    entries = {line.number: Entry(game_id=game.pk, **line._asdict()) for line in packed_lines(game)}
    with suppress(Reason):  # a log that cannot be replayed can still be listed
        _restore_undo(game, entries)
    return list(entries.values())


def _restore_undo(game: Game, entries: dict[int, Entry]) -> None:
    before, top = game.dealt, 0
    for moment in moments_of(game):
        entry = entries[moment.entry.number]
        if moment.moves:
            entry.below, entry.takeback, top = top, dump_takeback(before, moment.position), entry.number
        elif entry.action == UNDO:
            top = entries[top].below
        elif entry.action == Entry.Event.RESTART:
            top = 0
        before = moment.position


class _LogTable(BaseTable):
    """Stands for the table of entries in a SELECT. The database gets one game's as JSON, and does the rest."""

    def __init__(self, table_name: str, alias: str, game: Game) -> None:
        super().__init__(table_name, alias)
        self.game = game

    def relabeled_clone(self, change_map: dict[Any, str]) -> Self:
        alias = str(self.table_alias)
        return type(self)(self.table_name, change_map.get(alias, alias), self.game)

    def as_sql(self, compiler: Any, connection: BaseDatabaseWrapper) -> tuple[str, list[Any]]:
        fields = Entry._meta.concrete_fields
        rows = [
            {field.column: field.get_db_prep_save(getattr(entry, field.attname), connection) for field in fields}
            for entry in _entries_of(self.game)
        ]
        if connection.vendor == "postgresql":
            source = f'json_populate_recordset(NULL::"{self.table_name}", %s::json)'
        else:
            columns = ", ".join(f"json_extract(value, '$.{field.column}') AS \"{field.column}\"" for field in fields)
            source = f"(SELECT {columns} FROM json_each(%s))"
        return f"{source} {compiler.quote_name_unless_alias(self.table_alias)}", [json.dumps(rows, default=str)]


class _Log(ReverseManyToOneDescriptor):  # type: ignore[type-arg]
    @cached_property
    def related_manager_cls(self) -> Any:
        plain: Any = super().related_manager_cls

        class LogManager(plain):  # type: ignore[misc]
            def get_queryset(self) -> QuerySet[Entry]:
                entries: QuerySet[Entry] = super().get_queryset()
                if self.instance.in_play:
                    return entries
                entries = entries.all()  # without what `prefetch_related` found, which is rows alone
                alias = entries.query.get_initial_alias()
                entries.query.alias_map[alias] = _LogTable(Entry._meta.db_table, alias, self.instance)
                return entries

        return LogManager


def install() -> None:
    Game.log = _Log(Entry._meta.get_field("game").remote_field)
