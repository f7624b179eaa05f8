"""Every game has all its parts in its own folder, and nothing outside knows any game."""

import re

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import get_template

from games import catalogue
from games.engine import GAMES, VARIANTS, deal, is_won
from games.engine.cards import PACK
from games.engine.habits import Habits
from games.engine.parts import folder_of, part_of
from games.engine.piles import Pile, Role
from games.engine.scores import WIN, ranked_score, score_ranked_as
from games.engine.variants import RULES, register
from games.models import Game
from games.render.examples import Dealt
from games.render.game_words import GameWords, score_text, setting_name, words_of
from games.render.layout import Layout
from tests.games.engine.walks import WINNING_PATHS
from tests.players import Player
from tests.servers import ROOT
from tests.won_deals import WON_DEALS

every_game = pytest.mark.parametrize("game", GAMES)


def test_every_folder_is_registered():
    folders = {path.parent.name for path in (ROOT / "games/catalogue").glob("*/rules.py")}
    assert folders == set(catalogue.FOLDERS) == {folder_of(game).name for game in GAMES}


@every_game
def test_a_game_has_every_part(game):
    assert isinstance(part_of(game, "habits").HABITS, Habits)
    assert isinstance(part_of(game, "layout").LAYOUT, Layout)
    assert isinstance(part_of(game, "words").WORDS, GameWords)
    assert isinstance(part_of(game, "examples").EXAMPLES["deal"], Dealt)
    assert finders.find(f"games/{game}/table.css")
    page = get_template(f"{folder_of(game).name}/rules.html").template.source
    assert set(re.findall(r"{% block (\w+)", page)) >= {"goal", "deal", "moves", "tap", "ending", "tips", "settings"}
    assert {variant.name for variant in GAMES[game]} <= set(WON_DEALS)


@every_game
def test_a_game_has_words_for_all_that_its_rules_have(game):
    words, rules = words_of(game), RULES[game]
    assert words.name and words.pitch and len(set(words.emblem.split()) & set(PACK)) == 3
    assert len({setting_name(variant) for variant in GAMES[game]}) == len(GAMES[game])
    assert bool(words.about_numbered_deals) == bool(rules.last_deal)
    if rules.winning_score is not None:
        assert words.best_score and words.about_scores_on_boards and words.about_scores_on_ending
        assert "9" in score_text(GAMES[game][0], 9)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=str)
def test_a_variant_can_be_stored_and_deals_the_piles_that_it_states(variant):
    assert len(variant.name) <= Game._meta.get_field("variant").max_length
    dealt, stated = deal(variant, variant.pack), [pile.name for pile in variant.rules.piles]
    assert list(dealt.piles) == stated[: len(dealt.piles)]
    assert variant.rules.work_left(dealt) > 0


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=str)
def test_only_a_win_has_the_winning_score_or_is_ranked_as_one(variant):
    for position in WINNING_PATHS[variant.name]:
        ranked, score = ranked_score(position), variant.rules.score(position)
        assert (ranked == WIN) == is_won(position)
        assert (ranked and score_ranked_as(variant, ranked)) == score
        assert score is None or (score == variant.rules.winning_score if is_won(position) else ranked > WIN)


def test_a_name_that_cannot_be_stored_is_refused():
    class Long(type(RULES["klondike"])):
        name = "k" * 31

    with pytest.raises(ValueError, match="over 32 characters"):
        register(Long())


def test_a_pile_cannot_mean_something_else_in_another_game():
    class Odd(type(RULES["freecell"])):
        name, piles = "odd", (Pile("t1", Role.CELL, 1),)

    with pytest.raises(ValueError, match="in another game that name is"):
        register(Odd())
    assert "odd" not in GAMES


@pytest.mark.django_db
@every_game
def test_a_page_loads_only_its_own_games_files(game):
    player = Player()
    pages = [player.new(GAMES[game][0].name), player.get(f"/games/{game}/rules/")]
    assert [set(re.findall(r"/static/games/([\w-]+)/", page.response.text)) for page in pages] == [{game}] * 2


def shared_sources():
    for folder in ("accounts", "common", "games", "leaderboards", "solitaire_site", "static", "templates"):
        assert (ROOT / folder).is_dir()
        for path in (ROOT / folder).rglob("*"):
            exempt = {"catalogue", "migrations"} & set(path.relative_to(ROOT).parts)
            if path.suffix in (".py", ".html", ".css", ".js") and not exempt:
                yield str(path.relative_to(ROOT)), path.read_text()


def test_shared_code_names_no_game():
    names = re.compile("|".join("(?<![a-z])" + game.replace("-", ".?") for game in GAMES), re.IGNORECASE)
    assert [(path, found[0]) for path, text in shared_sources() if (found := names.search(text))] == []


def test_shared_code_reads_no_meaning_from_a_piles_first_letter():
    letters = re.compile(r"(pile|source|target|column|home|nameOf\(\w+\))\[0\]|\.named\([\"']|data-pile\^=")
    assert [(path, found[0]) for path, text in shared_sources() if (found := letters.search(text))] == []
