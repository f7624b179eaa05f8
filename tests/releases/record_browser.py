"""Plays with no connection on a release, and records what its scripts stored. It runs in a copy of that release:

mkdir /tmp/release && git archive COMMIT | tar -x -C /tmp/release
cp tests/releases/record_browser.py /tmp/release/tests/browser
export RECORD="$PWD/tests/releases/COMMIT-browser.json"
(cd /tmp/release && "$OLDPWD/.venv/bin/python" -m pytest tests/browser/record_browser.py)
"""

import json
import os
from pathlib import Path

from games.engine import STOCK
from tests.browser.chromium import PHONE
from tests.browser.table import line_of

INDEXED_DB = """() => new Promise((resolve) => {
    indexedDB.open("solitaire").onsuccess = ({ target }) => {
        const store = target.result.transaction("values").objectStore("values");
        const [keys, values] = [store.getAllKeys(), store.getAll()];
        values.onsuccess = () => resolve(Object.fromEntries(keys.result.map((key, at) => [key, values.result[at]])));
    };
})"""


def test_record_browser(visit, link, site):
    site.shelve_known_deals()
    phone = visit(PHONE, base_url=link.url, reduced_motion="reduce")
    page, games = phone.keep_deals("tripeaks").page, {}
    sent = [STOCK] * 25  # once round, so that the stock's faces are known
    phone.open_today("klondike-1").play(sent)

    link.down = True
    phone.control("undo").click()
    for _ in range(3):
        phone.tap("s")
    games["ordinary"] = {"id": phone.game_id, "sent": list(map(str, sent)), "seq": 29, "piles": phone.piles()}
    phone.open_kept("tripeaks").play(line_of("tripeaks"))
    phone.expect_won()
    games["offline"] = {"id": phone.game_id, "seq": phone.seq}
    page.goto("/")
    page.wait_for_selector("#finished")

    record = {
        "games": games,
        "owner": next(each["value"] for each in page.context.cookies() if each["name"] == "owner"),
        "localStorage": page.evaluate("({ ...localStorage })"),
        "indexedDB": page.evaluate(INDEXED_DB),
    }
    Path(os.environ["RECORD"]).write_text(json.dumps(record, ensure_ascii=False, indent=1) + "\n", "utf-8")
