"""The whole site in Nepali."""

import ast
import re
import shutil
import subprocess
import sys
from datetime import UTC, date, datetime

import polib
import pytest
from django.core import mail
from django.utils import translation

from common.language import both_dates, gregorian, sambat
from games.engine import VARIANTS, Move, deal, make_move, read_actions
from games.engine.play import Step
from games.render.game_words import move_name
from games.render.narration import narrate
from tests.friends import after_countdown, challenge_of, circle_of, lobby_of, race_of
from tests.players import AT_NOON, PASSWORD, Element, Player, later, winner, winning_line, with_address
from tests.programs import need
from tests.servers import ROOT, environment
from tests.won_deals import WON_DEALS

pytestmark = AT_NOON
CATALOGUE = "locale/ne/LC_MESSAGES/django"
SOURCES = ["accounts", "common", "games", "leaderboards", "solitaire_site"]
# Notation, names of keys, and the way to English.
LATIN = r"AS(,| 10H) 7[DH]( वा 10D)?|English"
# A case ending that stands alone, or after a closing quotation mark.
SPLIT_ENDING = r"[\s”](मा|बाट|को|का|की|ले|लाई|सँग|देखि|सम्म|मध्ये|भन्दा|तिर)(?![\u0900-\u0963])"


def messages(folder=ROOT):
    return polib.pofile(str(folder / f"{CATALOGUE}.po"))


def test_every_message_in_the_source_is_in_the_catalogue(tmp_path):
    need("GNU gettext", "xgettext")
    for folder in [*SOURCES, "templates", "locale", "scripts"]:
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "manage.py", tmp_path)
    subprocess.run([tmp_path / "scripts/translate"], env=environment(tmp_path, PYTHON=sys.executable), check=True)
    known = {entry.msgid for entry in messages()}
    assert {entry.msgid for entry in messages(tmp_path)} == known, "run scripts/translate"
    # xgettext does not look inside f-strings.
    trees = [ast.parse(path.read_text()) for folder in SOURCES for path in (ROOT / folder).rglob("*.py")]
    calls = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]
    marked = [call.args[0] for call in calls if getattr(call.func, "id", "") == "_"]
    assert {text.value for text in marked if isinstance(text, ast.Constant)} <= known


def test_every_message_is_translated_with_its_blanks_and_compiled():
    def blanks(text):
        return sorted(re.findall(r"%\(\w+\)s|%%|\{\w+\}", text))

    def texts(entries):
        return {(each.msgctxt, each.msgid): each.msgstr_plural or {0: each.msgstr} for each in entries}

    assert [entry.msgid for entry in messages() if not entry.translated()] == []
    for (_, english), forms in texts(messages()).items():
        assert all(blanks(form) == blanks(english) and form != english for form in forms.values()), english
    assert texts(polib.mofile(str(ROOT / f"{CATALOGUE}.mo"))) == texts(messages()), "run scripts/translate"


def nepali_texts():
    return [text for entry in messages() for text in entry.msgstr_plural.values() or [entry.msgstr]]


def test_no_message_splits_a_case_ending_from_its_noun():
    assert [text for text in nepali_texts() if re.search(SPLIT_ENDING, text)] == []


def test_no_message_has_a_word_that_the_glossary_rules_out():
    assert [text for text in nepali_texts() if re.search("सुट|सल्भर|प्याक", text)] == []


def test_no_message_speaks_of_betting():
    """बाजी is a deal, but with any of these verbs it is a bet."""
    betting = r"बाजी\S*(\s+\S+){0,2}\s+न?(राख|लगा(?!तार)|थाप)|(राख|लगा|थाप)\S*(एका|एको|ेका|ेको) बाजी|दाउ|जुवा|च्याँखे"
    sentences = [sentence for text in nepali_texts() for sentence in re.split("[।,]", text)]
    assert [sentence for sentence in sentences if re.search(betting, sentence)] == []


@pytest.mark.parametrize("variant", ["klondike-3", "spider-1", "freecell", "accordion"])
def test_every_hint_and_narration_of_a_game_holds_together(variant):
    position, said = deal(VARIANTS[variant], WON_DEALS[variant]["deck"].split()), []
    with translation.override("ne"):
        for move in read_actions(WON_DEALS[variant]["line"]):
            before, position = position, make_move(position, move)
            said += [move_name(before, move), narrate(Step(before, move, position))]
    # An ending after a number, or two numbers side by side, would be read as something else.
    assert [text for text in said if re.search(rf"{SPLIT_ENDING}|\d[^\d ]|\d \d", text)] == []


def test_a_hint_names_the_card_and_its_piles_as_a_player_would():
    position = deal(VARIANTS["freecell"], WON_DEALS["freecell"]["deck"].split())
    with translation.override("ne"):
        assert move_name(position, Move("t1", "c2", 1)) == "१ नम्बर लहरबाट चिडीको गुलाम २ नम्बर कोठामा सार्नुहोस्"


def in_nepali(player):
    player.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "ne-NP,ne;q=0.9,en;q=0.5"
    return player


def words_of(element):
    """All that is shown or read out."""
    if element.tag not in ("kbd", "textarea", "script"):
        yield from filter(None, map(element.attributes.get, ["aria-label", "data-said", "data-text", "placeholder"]))
        for child in element.children:
            yield from words_of(child) if isinstance(child, Element) else [child]


def assert_all_nepali(page):
    left = [words for words in words_of(page.root) if re.search("[A-Za-z0-9]", re.sub(LATIN, "", words))]
    left += [words for words in words_of(page.root) if re.search(SPLIT_ENDING, words)]
    assert left == [], page.response.request["PATH_INFO"]


def test_no_page_has_an_english_word_or_digit():
    winner("राम", 100)
    player = in_nepali(winner("सीता"))
    challenge_of(player), circle_of(player, "परिवार"), race_of(player, in_nepali(Player()))
    seen, waiting = set(), ["/", "/offline/", "/nowhere/", f"{player.url}?ask=moves"]
    with later(24 * 3600):
        while waiting:
            if (path := waiting.pop()) not in seen and not path.startswith("/language/"):
                seen.add(path)
                if (page := player.get(path)).status != 302:
                    assert_all_nepali(page)
                    assert any(link.startswith("/language/en/") for link in page.links), path
                    waiting += [link for link in page.links if link.startswith("/")]
    kinds = {path.split("/")[1] for path in seen}
    assert kinds >= {"accounts", "archive", "challenge", "circles", "games", "me", "race", "result", "table"}
    assert "/me/games/" in seen
    assert any(re.fullmatch("/circles/.*/leave/", path) for path in seen)


def test_what_friends_are_asked_and_told_is_in_nepali():
    host, friend, stranger = (in_nepali(Player()) for _ in range(3))
    host.sign_up("सीता"), friend.sign_up("राम"), stranger.sign_up("गीता")
    circle, lobby = circle_of(host, "परिवार", friend), lobby_of(host, friend)
    pages = [stranger.get(circle), friend.get(f"{circle}renew/"), stranger.get(lobby), friend.get(lobby)]
    questions = [link for url in (circle, lobby) for link in host.get(url).links if re.search("/(re|le)\\w+/", link)]
    assert len(questions) >= 4
    pages += map(host.get, questions)
    host.post(f"{circle}renew/"), friend.post(f"{circle}leave/")
    pages += [host.get(circle), friend.get("/friends/")]
    race = race_of(host, friend)
    with after_countdown():
        host.look(), friend.look()
        pages += [host.win(60), friend.win(90)]
    with after_countdown(100):
        pages += [friend.get(race), stranger.get(race), host.get("/friends/races/")]
    challenge_of(host)
    pages.append(host.get("/friends/challenges/"))
    for page in pages:
        assert page.html
        assert_all_nepali(page)


def test_what_signing_in_says_of_a_guests_games_is_in_nepali():
    winner("सीता")
    guest = in_nepali(Player())
    with later(100):
        guest.today()
        guest.sign_in("सीता")
        page = guest.get("/")
    assert "पाहुनाको प्रयास अब अभ्यास भयो" in page.text
    assert_all_nepali(page)


@pytest.mark.parametrize("variant", ["klondike-3", "spider-1", "freecell", "accordion"])
def test_moves_hints_and_refusals_are_in_nepali(variant):
    player = in_nepali(Player())
    player.today(variant)
    for move in winning_line(variant)[:-1]:
        if player.seq % 10 == 0:
            assert_all_nepali(player.act("undo" if player.seq == 0 else "p1" if variant == "accordion" else "t1x40"))
            assert_all_nepali(player.press("hint"))
        assert_all_nepali(player.act(move))


def test_account_forms_and_their_errors_and_the_mail_are_in_nepali():
    with_address("सीता", "sita@example.com")
    player = in_nepali(Player())
    pages = [player.sign_in("सीता", "wrong"), player.post("/accounts/login/"), player.sign_up("<>", email="x")]
    pages += [player.sign_up("सीता", email="sita@example.com"), player.sign_up("क" * 31)]
    for password, again in [("abc", "abc"), ("password", "password"), (PASSWORD, "other"), ("रामबहादुर",) * 2]:
        pages.append(player.post("/accounts/signup/", username="रामबहादुर", password1=password, password2=again))
    pages += [player.post("/play/freecell/new/", deck="क"), player.get("/accounts/password/reset/key/1-old/")]
    player.post("/accounts/password/reset/", email="sita@example.com")
    link = re.search(r"http://testserver(\S+)", mail.outbox[0].body)
    assert not re.search("[A-Za-z]", mail.outbox[0].subject + mail.outbox[0].body.replace(link[0], ""))
    form = player.get(link[1]).response.url
    pages += [player.get("/accounts/password/reset/done/"), player.get(form), player.get("/accounts/inactive/")]
    pages.append(player.get(player.post(form, password1=PASSWORD, password2=PASSWORD).response.url))
    player.sign_in("सीता")
    pages += [
        player.get("/"),
        player.post("/accounts/password/change/", oldpassword="x"),
        player.get("/accounts/logout/"),
    ]
    for page in pages:
        page.html = page.html.replace("sita@example.com", "")
        assert page.html
        assert_all_nepali(page)


def test_the_switch_outlasts_the_browsers_language_and_goes_only_to_our_pages():
    player = in_nepali(Player())
    assert player.get("/language/en/", next="/me/").response.url == "/me/"
    assert "Today’s deals" in player.get("/").text
    assert player.get("/language/ne/", next="//elsewhere.example/").response.url == "/"
    assert "आजका बाजी" in player.get("/").text
    assert player.get("/language/fr/").status == 404


@pytest.mark.parametrize(("day", "beside"), [(date(2026, 12, 25), "१० पुस २०८३"), (date(2026, 4, 14), "१ वैशाख २०८३")])
def test_a_day_has_its_bikram_sambat_date_beside_it(day, beside):
    with translation.override("ne"):
        assert both_dates(day).endswith(f"२०२६ · {beside}")
    with translation.override("en"):
        assert both_dates(day).endswith(" 2026")


def test_months_and_weekdays_are_spelt_as_in_unicodes_locale_data():
    months = "जनवरी फेब्रुअरी मार्च अप्रिल मे जुन जुलाई अगस्ट सेप्टेम्बर अक्टोबर नोभेम्बर डिसेम्बर"
    week = [date(2026, 12, day) for day in range(20, 27)]
    with translation.override("ne"):
        for letter in "FMENb":
            assert " ".join(gregorian(date(2026, month, 1), letter) for month in range(1, 13)) == months
        assert " ".join(gregorian(day, "l") for day in week) == "आइतबार सोमबार मङ्गलबार बुधबार बिहिबार शुक्रबार शनिबार"
        assert " ".join(gregorian(day, "D") for day in week) == "आइत सोम मङ्गल बुध बिहि शुक्र शनि"


def test_both_dates_follow_the_format_and_the_day_in_kathmandu():
    after_midnight = datetime(2026, 12, 24, 18, 30, tzinfo=UTC)
    with translation.override("ne"):
        assert both_dates(after_midnight, "j F, H:i") == "२५ डिसेम्बर, ००:१५ · १० पुस"
        assert both_dates(after_midnight, "j M Y") == "२५ डिसेम्बर २०२६ · १० पुस २०८३"
        assert sambat(date.min) == sambat(date.max) == ""
    with translation.override("en"):
        assert both_dates(after_midnight, r"D j M \a\t H:i") == "Fri 25 Dec at 00:15"


def test_the_tables_heading_has_both_dates():
    assert "१० मार्च · २६ फागुनको बाजी" in in_nepali(Player()).today().text


def test_the_worker_keeps_every_file_that_the_offline_page_needs():
    player = Player()
    worker, page = player.get("/service-worker.js").html, player.get("/offline/").root
    needed = [link["href"] for link in page.having("rel", "stylesheet")] + [each["src"] for each in page.having("src")]
    assert needed
    assert [file for file in needed if f'"{file}"' not in worker] == []


@pytest.mark.parametrize(
    ("english", "word", "never"),
    [
        (r"^End\b|End the game", "अन्त्य", "छोड"),
        (r"^Give(n)? up", "छोड", "अन्त्य"),
        (r"(?i)\brandom\b", "जुनसुकै", "जस्तो पर्छ"),
        (r"(your|lower) score", "अङ्क", "नतिजा"),
        (r"%\(time\)s", "", r"%\(time\)sमा"),  # that would be a time of day
        (r"\bwould lose\b", "हार", "हराउँछ"),
    ],
)
def test_one_thing_has_one_word(english, word, never):
    found = [entry.msgstr for entry in messages() if re.search(english, entry.msgid)]
    assert found and [text for text in found if not re.search(word, text) or re.search(never, text)] == []
