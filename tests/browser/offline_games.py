"""Random games, played by the engine and by an offline deal's script, which must show the same after every action."""

import json
import random

from games.engine import FINISH, REDO, UNDO, VARIANTS, Play, Refusal, deal, finishing_moves, is_won, legal_moves
from games.engine.notation import COLLECT, Followed
from games.engine.parts import folder_of
from games.render.board import DealtMarkup
from games.render.layout import layout_of
from tests.browser.table import as_seen
from tests.servers import ROOT

# Now and then the page starts again from a table of the server's, as after an answer or a reload.
SHOW = """async ([games, own]) => {
    const { pilesOf, nameOf, cardsOf, topOf } = await import("/js/table/piles.js");
    const { Forecast } = await import("/js/table/sync/forecast.js");
    const { playedOut } = await import("/js/table/sync/finish.js");
    const { Deal } = await import("/js/offline/play/deal.js");
    if (own) Object.assign((await import("/js/table/hooks.js")).hooks, await import(own));
    const shown = (board) => Object.fromEntries(pilesOf(board).filter(topOf)
        .map((pile) => [nameOf(pile), cardsOf(pile).map((card) => card.dataset.card).join(" ")]));
    return JSON.stringify(JSON.parse(games).map(({ page, actions }) => {
        document.body.innerHTML = page;
        const forecast = new Forecast(new Deal(document.getElementById("dealt")));
        return actions.map(({ action, table }) => {
            if (table) {
                const confirmed = document.createElement("div");
                confirmed.innerHTML = '<div class="board"></div>';
                Object.assign(confirmed.dataset, table);
                forecast.start(confirmed, false);
            }
            const made = forecast.add({ action: action.replace("*", ""), followed: action.endsWith("*") });
            const { step, moves } = forecast;
            return [Boolean(made), shown(step.board), moves, step.status === "won", Boolean(playedOut(step))];
        });
    }));
}"""


def _page(dealt):
    markup, clears = DealtMarkup(dealt), " ".join(layout_of(dealt.variant.game).clears())
    board = f'<template id="dealt" data-clears="{clears}">{markup.html()}</template>'
    return f'{board}<template id="faces">{markup.faces()}</template>'


def _any_action(play, chance):
    moves = legal_moves(play.position)
    if not moves or chance.random() < 0.15:
        return chance.choice([UNDO, UNDO, REDO, REDO, COLLECT, FINISH])
    move = chance.choice(moves)
    return Followed(move) if chance.random() < 0.3 else move


def game_of(variant, deck, seed, line=(), length=60):
    """Random actions, some against the rules. With a winning `line`, it strays from that and comes back, and wins."""
    dealt, chance = deal(VARIANTS[variant], deck.split()), random.Random(seed)
    play, actions, due, count = Play(dealt), [], [], 0

    def act(action):
        nonlocal play, count
        if is_won(play.position):
            return
        actions.append({"action": str(action)})
        if not due or chance.random() < 0.05:
            standing = " ".join(map(str, [*play.made, *reversed(play.undone)]))
            actions[-1]["table"] = {"line": standing, "depth": play.depth, "redos": len(play.undone), "moves": count}
        try:
            if action == "restart":
                play = Play(dealt)
            else:
                count += len(play.act(action))
            made = True
        except Refusal:
            made = False
        position = play.position
        due.append([made, as_seen(position), count, is_won(position), bool(finishing_moves(position))])

    for _ in range(5 if line else length):
        act("restart" if chance.random() < 0.01 else _any_action(play, chance))
    if line:
        act("restart")
    for depth, move in enumerate(line):
        while chance.random() < 0.1:
            act(_any_action(play, chance))
            if play.depth < depth:
                act(REDO)
        while play.depth > depth and not is_won(play.position):
            act(UNDO)
        act(move)
    return {"page": _page(dealt), "actions": actions}, due


def open_scripts(page, variant):
    page.route("**/js/**", lambda route: route.fulfill(path=ROOT / "static/js" / route.request.url.split("/js/")[1]))
    own = folder_of(VARIANTS[variant].game) / "static/table.js"
    page.route("**/games/own/table.js", lambda route: route.fulfill(path=own))
    page.goto("/healthz")
    return own.exists() and "/games/own/table.js"


def compare(page, own, games):
    """Returns how many actions were compared, and how many games were won."""
    shown = json.loads(page.evaluate(SHOW, [json.dumps([game for game, _ in games]), own]))
    for found, (game, due) in zip(shown, games, strict=True):
        for at, (one, other) in enumerate(zip(found, due, strict=True)):
            assert one == other, (game["actions"][max(0, at - 3) : at + 1], one, other)
    return sum(len(due) for _, due in games), sum(due[-1][3] for _, due in games)
