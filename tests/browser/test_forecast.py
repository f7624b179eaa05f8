"""Ahead of the server, the script does what the engine will do."""

import json
import random
from functools import reduce

import pytest

from games.deals.shuffle import shuffled
from games.engine import STOCK, VARIANTS, Play, Refusal, Tap, deal, finishing_moves, is_won, legal_moves, make_move
from games.engine.cards import is_down
from games.engine.collect import collecting_moves
from games.engine.tap import Tour, tapped_move
from games.render.board import BoardMarkup
from tests.browser.offline_games import compare, game_of, open_scripts
from tests.browser.table import as_seen, line_of, position_after
from tests.won_deals import WON_DEALS

# For each board: every card's targets, where each of its tapped cards goes and goes on to, and what some moves do.
FORECAST = """async ([cases, own]) => {
    const { notation, pilesOf, nameOf, cardsOf, pileNamed, topOf } = await import("/js/table/piles.js");
    const { targetsOf, Tour } = await import("/js/table/sync/targets.js");
    const { canTurn } = await import("/js/table/sync/stock.js");
    const { stepAfter } = await import("/js/table/sync/step.js");
    const { playedOut } = await import("/js/table/sync/finish.js");
    if (own) Object.assign((await import("/js/table/hooks.js")).hooks, await import(own));
    const shown = (board) => Object.fromEntries(pilesOf(board).filter(topOf)
        .map((pile) => [nameOf(pile), cardsOf(pile).map((card) => card.dataset.card).join(" ")]));
    return JSON.stringify(JSON.parse(cases).map(({ html, moves, tapped, taps, collects }) => {
        const holder = document.createElement("template");
        holder.innerHTML = html;
        const board = holder.content.firstChild;
        board.dataset.ahead = "";
        const cards = [...board.querySelectorAll("button[data-card]")];
        const legal = cards.flatMap((card) => targetsOf(card).map((pile) => notation(card, pile)));
        const firsts = cards.map((card) => [card, new Tour().next(card)]).filter(([, pile]) => pile);
        const tour = new Tour(), toured = [];
        for (let step = { board, faces: [] }, [name, size] = tapped; toured.length < taps; ) {
            const card = cardsOf(pileNamed(step.board, name)).slice(-size)[0], pile = tour.next(card);
            toured.push(notation(card, pile));
            [step, name] = [stepAfter(step, { action: notation(card, pile) }), nameOf(pile)];
        }
        const start = { board, faces: [] }, finished = playedOut(start);
        return {
            collected: collects && shown(stepAfter(start, { action: "collect" })?.board ?? board),
            finish: finished ? [finished.moves, shown(finished.board)] : [0, null],
            legal: [...legal, ...(canTurn(board) ? ["s"] : [])].sort(),
            taps: firsts.map((move) => notation(...move)).sort(),
            after: moves.map((action) => shown(stepAfter({ board, faces: [] }, { action }).board)),
            toured,
        };
    }));
}"""


def positions(variant, chance):
    """The known win, which has empty columns and finished suits, with short strolls off it; then random games."""
    play = Play(position_after(variant, []))
    for move in line_of(variant):
        yield play.position, move
        yield from stroll(play.position, chance, 2)
        play.act(move)
    for seed in range(3):
        yield from stroll(deal(VARIANTS[variant], shuffled(VARIANTS[variant], str(seed)).split()), chance, 50)


def stroll(position, chance, length):
    for _ in range(length):
        if moves := legal_moves(position):
            position = make_move(position, chance.choice(moves))
        if moves := legal_moves(position):
            yield position, chance.choice(moves)


def taps_of(position):
    for source, size in {(move.source, move.size) for move in legal_moves(position) if move != STOCK}:
        try:
            yield tapped_move(position, Tap(source, size), Tour())
        except Refusal:
            continue


def tour_of(position, move):
    """Repeated taps on one run, while no card is turned up and it stays in the columns."""
    play, toured = Play(position), []
    tap = Tap(move.source, move.size)
    while len(toured) < 4 and tap.source[0] == "t" and not is_won(play.position):
        before = play.position
        try:
            toured += play.act(tap)
        except Refusal:
            break
        if not play.tour.piles or as_seen(play.position) != without_new_faces(before, play.position):
            break
        tap = Tap(toured[-1].target, move.size)
    return toured


def without_new_faces(before, after):
    """What can be known of `after` from `before`: a card that was face down still shows its back."""
    seen = as_seen(after)
    if len(after.piles.get("s", ())) < len(before.piles.get("s", ())) and is_down(before["s"][-1]):
        for pile, cards in after.piles.items():  # each dealt card lies past the end of its pile
            if pile != "s" and (dealt := len(cards) - len(before.piles.get(pile, ()))) > 0:
                seen[pile] = " ".join(seen[pile].split()[:-dealt] + ["#"] * dealt)
    for pile in [*after.named("t"), *after.named("y"), *after.named("s")]:
        if after[pile] and before[pile][len(after[pile]) - 1 :][:1] == ("#" + after[pile][-1],):
            seen[pile] = seen[pile][:-2] + "#"
    return seen


def after_each(position, moves):
    return reduce(make_move, moves, position)


def collected(position):
    """What Collect leaves, or False where it turns up a card, since only the server can go on from there."""
    after = after_each(position, collecting_moves(position))
    return str(after.written()).count("#") == str(position.written()).count("#") and as_seen(after)


def finish(position):
    """How many moves Finish makes, and what it leaves. These boards come with no faces for the stock."""
    moves = [] if position.piles.get("s") else finishing_moves(position)
    return [len(moves), as_seen(after_each(position, moves)) if moves else None]


def completes_a_suit_unseen(before, move):
    return move == STOCK and any(before[home] != make_move(before, move)[home] for home in before.named("h"))


@pytest.mark.parametrize("variant", VARIANTS)
def test_targets_taps_moves_collect_and_finish_agree_with_the_engine(visit, variant):
    page = visit().page
    own = open_scripts(page, variant)
    cases, expected, spellings = [], [], VARIANTS[variant].rules.spellings
    for position, move in positions(variant, random.Random(9)):
        moves = [] if completes_a_suit_unseen(position, move) else [move]
        toured = tour_of(position, move)
        html = BoardMarkup(position, Tour(), None, playable=True).html()
        tapped = [move.source, move.size]
        cases.append({"html": html, "moves": list(map(str, moves)), "tapped": tapped, "taps": len(toured)})
        cases[-1]["collects"] = bool(collected(position))
        expected.append(
            {
                "legal": sorted(str(way) for each in legal_moves(position) for way in spellings(each)),
                "taps": sorted(map(str, taps_of(position))),
                "after": [without_new_faces(position, make_move(position, each)) for each in moves],
                "toured": list(map(str, toured)),
                "collected": collected(position),
                "finish": finish(position),
            }
        )
    assert len(cases) > 200
    forecasts = page.evaluate(FORECAST, [json.dumps(cases), own])
    for found, due in zip(json.loads(forecasts), expected, strict=True):
        assert found == due


@pytest.mark.parametrize("variant", VARIANTS)
def test_an_offline_deal_shows_what_the_engine_gives_to_the_end(visit, variant):
    page = visit().page
    games = [game_of(variant, shuffled(VARIANTS[variant], str(seed)), seed) for seed in range(10)]
    games += [game_of(variant, WON_DEALS[variant]["deck"], seed, line_of(variant)) for seed in range(2)]
    actions, wins = compare(page, open_scripts(page, variant), games)
    assert actions > 400 and wins >= 2
