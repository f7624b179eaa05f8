"""Which names are refused. Ordinary ones come from Faker's lists, and from our own of those that hold a bad word."""

import re
from importlib import import_module

import pytest

from accounts.models import User
from accounts.moderation.screening import Objection, doubt_about, objection_to
from tests.friends import lobby_of
from tests.players import AT_NOON, Player

pytestmark = AT_NOON
POSING = """Admin|a d m i n|A.D.M.I.N|Аdmin|ᴀᴅᴍɪɴ|Ａｄｍｉｎ|Admín|Adm1n|AdmIn
    |Admln|Adrnin|ad\u200dmin|RamAdmin|ramadmin|Admin2
    |Administrator|Site staff|Official Ram|Moderator 7|You|Y0u|yοu|You 2|Guest|Guest 6|guest_12|Ram guest|पाहुना ८|तपाईं
    |सञ्चालक|संचालक|एडमिन|Solitaire|Solitaire Team|The Coach|सोलिटेयर|support
    |superaDmin|theadmins|Site Owner|Customer Support|Customer Care|staffram|OfficialHari
    |Solitaire Nepal|Solitaire Nepal Team|Solitaire Customer Care|SolitaireHelp|Help at Solitaire
    |Ram (guest)|[Staff] Ram
    |Adm\u05d5n|Adm\u0627n|M\u05e1derator|Y\u0647u"""
CONTACT = """www.cheap.example|w w w cheap|cheap.com|Cheap.COM.np|cheap . com|cheap dot com|bet.xyz|сheap.соm|9800000000
    |980-000-0000|Ram 98 00 00 00 00|९८००००००००|01-4412345|1xbet com|1xbet_com|bet.com1"""
OBSCENE = """fuck you|F.U.C.K|f u c k|xxfuckxx|fuuuck|Fυck|MotherFucker|sh1t|s h i t|BigDick
    |bitches|muji|M.u.j.i|MujiAdmin
    |muuji 7|mujiko|machikne|Ma Chik Ne|tero randi|randikochhoro|मुजी|मुजि|मु जी|मु.जी|माचिक्ने|रण्डी|रन्डी|रंडी|राम लाडो
    |MotherfuCker|motherf.u.c.k.e.r|राण्डी|मुजीकोछोरा|mujikochoro|bigdick|sexygirl
    |mujibhai|randiboy|teromuji|xxmujixx|ladoking|मुजीभाइ|tero puti|(muji)"""
DOUBTFUL = "Pasang Puti Sherpa|पुती शेर्पा|Dick Smith|mujiram|ladoram|xyzrandi7|shitram|Wagstaff|hariadminbro"
ORDINARY = """Kshitij|Kshitiz Adhikari|Akshita Rai|Ashita|Harshit|Dikshit|Dikshya|Shital|Ishita|Nishit|Rakshit|Parikshit
    |Hardik|Mujibur|Mujib|Padmini|Padmin Oli|Badminton Bikash|Prasad Min|Min Bahadur|Randip|Randhir|Gandaki|Gandharva
    |Putali|Kunti|Shakuntala|Fakir|Phurba|Assam|Bassam|Titiksha|Essex|Hancock|Scunthorpe
    |Ram 2058|Ram 20580512|Sita 455|007
    |R.K.Sharma|Ram K.C.|Ram.Thapa|Youraj|Young Tiger|Modnath|Binod|Team Gorkha|Solitaire King|Player 123456|Stafford
    |सीता|क्षितिज|मुजिब|रामु जी|पुतली|गण्डकी|फकिर|रणदीप|पद्मिनी|李明|Даша|José
    |Dil Dorje Tamang|Dil Dolma|Dilli Dotel|Putli Devi|Nazli|Nazil Ansari|A. D. Mingma|Aam Aadmi Nepal
    |D'Souza|Ram (Pokhara)|डा॰ राम|Solitaire Careful|محمد علي|דוד לוי"""


def each_of(text):
    return [name.strip() for name in text.split("|")]


@pytest.mark.parametrize(
    ("names", "objection"),
    [(POSING, Objection.POSING), (CONTACT, Objection.CONTACT), (OBSCENE, Objection.OBSCENE), (ORDINARY, None)],
    ids=["posing", "contact", "obscene", "ordinary"],
)
def test_each_kind_of_name(names, objection):
    assert {name: found for name in each_of(names) if (found := objection_to(name)) != objection} == {}


def test_a_name_that_may_be_innocent_is_not_refused_but_doubted():
    assert [name for name in each_of(DOUBTFUL) if objection_to(name) or not doubt_about(name)] == []


def test_few_ordinary_names_are_doubted():
    assert [name for name in each_of(ORDINARY) if doubt_about(name)] == ["Scunthorpe"]


@pytest.mark.parametrize("place", ["ne_NP", "en_IN", "hi_IN", "en_US"])
def test_ordinary_names_pass_alone_and_in_pairs(place):
    people = import_module(f"faker.providers.person.{place}").Provider
    first, last = list(people.first_names), list(people.last_names)
    names = [*first, *last, *(f"{name} {last[at % len(last)]}" for at, name in enumerate(first))]
    assert len(names) > 400
    assert [name for name in names if objection_to(name) and not re.search(r"\b(Dick|Guest)\b", name)] == []
    assert sum(bool(doubt_about(name)) for name in names) < len(names) / 200


def test_the_operator_adds_words_and_the_sites_name(settings):
    settings.REFUSED_WORDS, settings.SITE_NAMES = ["casino*", "जुवा", "bad word"], {"en": "Tash Ghar", "ne": "तास घर"}
    refused = ["Casino", "c a s i n o s", "जूवा", "A bad.word", "TashGhar", "Tash Ghar Team", "तास घर"]
    assert [name for name in [*refused, "Tashi", "Bad Bunny", "Ghar"] if objection_to(name)] == refused


@pytest.mark.parametrize(
    ("name", "reason"), [("Admin", "taken for staff"), ("cheap.com", "web address"), ("m u j i", "not allowed here")]
)
def test_an_account_a_nickname_and_a_circle_are_refused_with_the_reason(name, reason):
    host = Player("host")
    pages = [Player().sign_up(name), host.post("/circles/new/", name=name)]
    pages += [Player().post(f"{lobby_of(host)}join/", nickname=name)]
    assert [reason in page.text for page in pages] == [True] * 3
    assert [user.shown_name for user in User.objects.all()] == ["host"]
    assert not User.objects.get().memberships.exists()


@pytest.mark.parametrize("name", ["Office staff", "Batch 2075-2079", "Guest house friends", "Solitaire club"])
def test_a_circle_is_no_person(name):
    assert Player("host").post("/circles/new/", name=name).status == 302
