"""Trying a draft: play it out on the imagined deal, complete it, and judge where it ends."""

from sims.compiling.bitset import load
from sims.fantasy_defense.bots.skilled import tuning
from sims.fantasy_defense.bots.skilled.battles import play_on
from sims.fantasy_defense.bots.skilled.chance import any_card, any_wall
from sims.fantasy_defense.bots.skilled.completion import (
    make_up_shortfalls,
    meet_hand_limit,
    place_idle_cards,
    send_fodder,
)
from sims.fantasy_defense.bots.skilled.playing import (
    answer_questions,
    any_action,
    forget_glimpses,
    imagine_from_here,
    play,
    send,
    start_over,
    take,
)
from sims.fantasy_defense.bots.skilled.prices import SURE, WORST, judge
from sims.fantasy_defense.bots.skilled.queries import attacked, held
from sims.fantasy_defense.bots.skilled.records import (
    FIRST_USE,
    MOST_DEALS,
    MOST_MOVES,
    PLAY,
    ROUTINE,
    Search,
    copy_line,
)
from sims.fantasy_defense.bots.skilled.uses import use, use_any, use_count
from sims.fantasy_defense.rules.actions import (
    CAST,
    DEPLOY,
    END,
    MOVE,
    USE,
    action_of,
    card_of,
    number_in,
    verb_of,
    wall_of,
)
from sims.fantasy_defense.rules.copying import copy_view
from sims.fantasy_defense.rules.queries import every_wall
from sims.fantasy_defense.rules.records import NO_CARD, STRATEGY, Rules
from sims.kernel import copy_record, kernel, outlined
from sims.learning.network import Network, chance


@outlined
def _play_move(search: Search, rules: Rules, action: int, card: int, wall: int) -> None:
    """A card that is no longer where it was is sent to the same wall from where it is."""
    if verb_of(action) == DEPLOY or verb_of(action) == MOVE or verb_of(action) == CAST:
        send(search, rules, card, wall, PLAY)
    else:
        play(search, rules, action, card, wall, PLAY)


@kernel
def _play_draft(search: Search, rules: Rules) -> None:
    view, draft = search["view"], search["draft"]
    answer_questions(search, rules, NO_CARD, any_wall(search, attacked(view) or every_wall(rules)))
    while draft["next"] < draft["count"]:
        move = draft["moves"][draft["next"]]
        draft["next"] += 1
        if move["role"] == PLAY:
            _play_move(search, rules, move["action"], move["card"], move["wall"])
    for _ in range(draft["added_plays"]):
        cards = held(view, rules) & load(search["findings"]["able"])
        if cards:
            send(search, rules, any_card(search, cards), draft["first_wall"], PLAY)
    for _ in range(draft["added_uses"]):
        use_any(search, rules, draft["first_wall"], False)
    if draft["any_action"] and view["phase"] == STRATEGY:
        action = any_action(search, rules)
        if verb_of(action) != END:
            has_wall = verb_of(action) == DEPLOY or verb_of(action) == MOVE
            wall = wall_of(action) if has_wall else draft["first_wall"]
            card = FIRST_USE + number_in(action) if verb_of(action) == USE else card_of(action)
            _play_move(search, rules, action, card, wall)


@kernel
def _retry_uses(search: Search, rules: Rules) -> None:
    """An `Action` of the draft may have had to wait for the completion to deploy its card."""
    draft = search["draft"]
    for index in range(draft["count"] if use_count(rules) else 0):
        move = draft["moves"][index]
        if move["role"] == PLAY and move["card"] >= FIRST_USE:
            draft["next"] = index + 1
            use(search, rules, move["card"] - FIRST_USE, move["wall"])
    draft["next"] = draft["count"]


@kernel
def _log_odds(share: float) -> float:
    """The inverse of `chance`, by bisection, which comes out alike on every machine."""
    low, high = -SURE, SURE
    for _ in range(20):
        middle = (low + high) / 2
        low, high = (middle, high) if chance(middle) < share else (low, middle)
    return low


@kernel
def _falls_behind(search: Search, deals: int, total: float) -> bool:
    """Has the line done worse than the best on their first few deals?"""
    best = search["best"]
    rival = best["running"][deals - 1] if best["deals"] >= deals else deals * chance(best["value"])
    return deals >= 2 and total < rival - 0.001 and not search["invading"]


@kernel
def discount(search: Search, since: int) -> None:
    """Count only a part of the steps that went into weighing chance.

    Otherwise a card with a die would leave less thought for all else, and seem a loss.
    """
    search["steps"] = since + (search["steps"] - since + tuning.DISCOUNT - 1) // tuning.DISCOUNT


@outlined
def _average_over_deals(search: Search, rules: Rules, network: Network, deals: int) -> None:
    """Value the line as it stands up to its first surprise, which then falls in other ways."""
    line = search["kept"]
    copy_line(line, search["tried"])
    search["draft"]["rethink"] = 0
    worst = line["value"]
    total = line["running"][0] = chance(worst)
    steps, last = search["steps"], line["surprise_at"] - 1
    start_over(search, rules)
    for index in range(last):
        take(search, rules, line["moves"][index]["action"], NO_CARD, 0, ROUTINE)
    copy_view(search["fork"], search["view"])
    while line["deals"] < deals:
        if _falls_behind(search, line["deals"], total):
            search["tried"]["value"] = WORST
            discount(search, steps)
            return
        copy_view(search["view"], search["fork"])
        search["tried"]["count"] = 0
        imagine_from_here(search, rules, line["deals"])
        take(search, rules, line["moves"][last]["action"], NO_CARD, 0, ROUTINE)
        play_on(search, rules)
        forget_glimpses(search)
        value = judge(search, rules, network)
        total, worst = total + chance(value), min(worst, value)
        line["running"][line["deals"]] = total
        line["deals"] += 1
    line["value"] = worst if worst > SURE else _log_odds(total / deals)
    copy_line(search["tried"], line)
    discount(search, steps)


@kernel
def forget_best(search: Search) -> None:
    """The next line that is tried becomes the best."""
    search["best"]["value"], search["best"]["deals"] = WORST, 0


@outlined
def try_draft(search: Search, rules: Rules, network: Network) -> None:
    """If the line that comes of it is no worse than the best, it takes its place."""
    view, draft, line = search["view"], search["draft"], search["tried"]
    start_over(search, rules)
    draft["next"] = 0
    if search["planning"]:
        _play_draft(search, rules)
        make_up_shortfalls(search, rules)
        send_fodder(search, rules)
        place_idle_cards(search, rules)
        _retry_uses(search, rules)
        meet_hand_limit(search, rules)
    is_surprised_early = line["surprise_at"] > 0
    if view["phase"] == STRATEGY:
        take(search, rules, action_of(END, 0, 0), NO_CARD, 0, ROUTINE)
    play_on(search, rules)
    if search["hidden"]["surprises"]:
        forget_glimpses(search)
    line["value"], line["deals"] = judge(search, rules, network), 1
    line["survivors"] = view["invaded"]
    copy_record(line["aims"], draft["aims"])
    if is_surprised_early:
        line["value"] = min(line["value"], SURE) - tuning.HASTE * line["surprise_at"]
    elif 0 < line["surprise_at"] < MOST_MOVES:
        # A card drawn this late changes little. A die or a new hand may change everything.
        is_decisive = search["hidden"]["rolls"] or search["invading"]
        deals = min(3 * search["deals"], MOST_DEALS) if is_decisive else search["deals"] // 4
        if min(deals, search["deals"]) > 1:
            _average_over_deals(search, rules, network, deals)
    if abs(line["value"]) <= SURE:
        line["value"] -= tuning.RELUCTANCE * line["accepted"]
    if line["value"] >= search["best"]["value"]:
        copy_line(search["best"], line)
