"""The whole site in Nepali."""

import ast
import re
import shutil
import subprocess
import sys
from datetime import date

import polib
import pytest
from django.core import mail
from django.utils import translation

from accounts.language import both_dates
from tests.friends import challenge_of, circle_of, race_of
from tests.players import AT_NOON, PASSWORD, Element, Player, later, winner, winning_line
from tests.programs import need
from tests.servers import ROOT, environment

pytestmark = AT_NOON
CATALOGUE = "locale/ne/LC_MESSAGES/django"
SOURCES = ["accounts", "games", "leaderboards", "solitaire_site"]
# Notation, names of keys, and the way to English.
LATIN = r"AS(,| 10H) 7[DH]( वा 10D)?|English"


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
                    assert path == "/offline/" or any(link.startswith("/language/en/") for link in page.links), path
                    waiting += [link for link in page.links if link.startswith("/")]
    kinds = {path.split("/")[1] for path in seen}
    assert kinds >= {"accounts", "archive", "challenge", "circles", "games", "me", "race", "result", "table"}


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
    Player().sign_up("सीता", email="sita@example.com")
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
        assert page.html
        assert_all_nepali(page)


def test_the_switch_outlasts_the_browsers_language_and_goes_only_to_our_pages():
    player = in_nepali(Player())
    assert player.get("/language/en/", next="/me/").response.url == "/me/"
    assert "Today’s deals" in player.get("/").text
    assert player.get("/language/ne/", next="//elsewhere.example/").response.url == "/"
    assert "आजका बाजी" in player.get("/").text
    assert player.get("/language/fr/").status == 404


@pytest.mark.parametrize(("day", "sambat"), [(date(2026, 12, 25), "१० पुस २०८३"), (date(2026, 4, 14), "१ वैशाख २०८३")])
def test_a_day_has_its_bikram_sambat_date_beside_it(day, sambat):
    with translation.override("ne"):
        assert both_dates(day).endswith(f"२०२६ · {sambat}")
    with translation.override("en"):
        assert both_dates(day).endswith(" 2026")
