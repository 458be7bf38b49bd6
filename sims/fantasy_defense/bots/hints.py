"""What the rule-of-thumb bots are told about abilities, which the rules themselves never read.

They know the built-in words. A written step is described by the nearest of those, if there is
one, and by a rough worth. A wrong hint can make them play badly, but never illegally.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from sims.compiling.bitset import fill, members_of
from sims.fantasy_defense.abilities.parts import PILES
from sims.fantasy_defense.abilities.recognising import built_in_word
from sims.fantasy_defense.abilities.tree import Ability, Amount, Condition, Holder, OneOff, Step
from sims.fantasy_defense.rules.build import Built
from sims.fantasy_defense.rules.records import EFFECT_CODES, STRONGEST, Rules
from sims.fantasy_defense.rules.rows import NOTHING
from sims.fantasy_defense.sheet.vocabulary import EFFECTS, MAX_EFFECTS, MAX_VALUE

Effects = list[tuple[str, int]]

DECISIVE = MAX_VALUE
"""The help of a step that settles a battle by itself."""

_WHEN_PLAYED = {effect.name for effect in EFFECTS if effect.when == "played"}
_STRIKES = {"slay", "round_down", "halve", "repel"}

# In points of strength, for each card, orc or point.
_WORTH = {
    **{"draw": 7, "dig": 3, "discard": -7, "mill": -2, "destroy": -8, "ready": 10},
    **{"kill": 25, "repel": 8, "halve": 12, "round_down": 4, "shield": 10, "prevent": 2},
    **{"reveal": -10, "gain_morale": 3, "lose_morale": -3, "win": 999, "lose": -999},
    **{"give": 1, "add_counters": 2, "remove_counters": -1},
    **{"spend": -10, "waive": 7, "choose": 0},
    **{"cast": -4, "pass": 0, "revive": -15, "come_back": -15, "fight_again": -5},
    **{"repeat": 5, "banish": -8, "sink": 15, "save": 8, "tuck": 1, "roll": 0},
    **{"extra_move": 2, "spend_move": -1, "swap_hands": 0, "come_back_last": -15},
}
_GRANT_WORTH = {
    **{"double": 5, "set": -5, "adds_nothing": -5, "no_abilities": -3, "no_instants": -3},
    **{"cannot_move": -1, "flies": 1, "cannot_be_casualty": 3, "must_be_casualty": -1},
}
"""To a character or a wall."""
_RULE_WORTH = {"draw": 7, "hand_limit": 1, "moves": 2, "gifts": 1, "orcs_per_round": -3}
_CASUALTY_WORTH = -7


def add_hints(built: Built) -> None:
    rules = built.rules
    holdings = [built.holdings[card] for card in range(rules["card_count"])]
    cards = [
        [word for ability in each.abilities for word in _words(ability, each.sort)]
        for each in holdings
    ]
    if not rules["written"]:
        cards = _without_idle_effects(cards, rules)
    for number, effects in enumerate(cards):
        parts = [effect for effect in effects if effect[0] in _WHEN_PLAYED][:MAX_EFFECTS]
        for part, (name, amount) in enumerate(parts):
            facts = rules["cards"][number]
            facts["effect"][part], facts["amount"][part] = EFFECT_CODES[name], amount
            facts["parts"] = part + 1
    carried = [dict(effects).keys() for effects in cards]
    fill(rules["variable"], (n for n, each in enumerate(carried) if each & {"pack", "per_orc"}))
    for effect, code in EFFECT_CODES.items():
        fill(rules["with_effect"][code], (n for n, each in enumerate(carried) if effect in each))
    for number, step in enumerate(built.steps):
        if step:
            word = _nearest_word(step, ())
            code = EFFECT_CODES[word[0]] if word else NOTHING
            rules["step_hints"][number] = code, _worth(step), _help(step)
            following = built.steps[number + 1] if step.action == "choose" else None
            if following and following.who and following.who.pick == "it":
                rules["step_hints"][number]["worth"] = -(_worth(following) < 0)


def _words(ability: Ability, holder: Holder) -> Iterator[tuple[str, int]]:
    if word := built_in_word(ability, holder):
        yield word
    elif isinstance(ability, OneOff) and ability.moment == "played" and not ability.body.cost:
        is_own = ability.watched is not None and ability.watched.pick == "this"
        if is_own and all(map(_is_about_attack, ability.conditions)):
            certain = takewhile(lambda step: not step.conditions, ability.body.branches[0])
            words = (_nearest_word(step, ability.conditions) for step in certain)
            yield from filter(None, words)


def _is_about_attack(condition: Condition) -> bool:
    return condition.amount.stat == "attack" and condition.high is not None


def _nearest_word(step: Step, conditions: Sequence[Condition]) -> tuple[str, int] | None:
    who, action = step.who, step.action
    if action in ("draw", "dig"):
        return "draw", step.keep or _estimate(step.amount)
    if who is None or who.pick in ("this", "it"):
        return None
    if action == "kill" or (action == "banish" and who.sort == "orc"):
        limits = [each.high for each in who.filters if each.stat == "attack"]
        limits += [each.high for each in conditions]
        return "slay", min([MAX_VALUE, *(each for each in limits if each is not None)])
    if action == "move" and who.sort == "character" and step.to and step.to.place == "here":
        return ("rally", 0) if who.place == "one_wall" else ("summon", who.number)
    if action == "return":
        return ("search", 0) if who.place in PILES else ("recall", who.number)
    if action == "put_under" and who.place == "discards":
        return "recycle", who.number
    if action in ("repel", "sink", "shield", "round_down", "halve"):
        return action.replace("sink", "repel"), 0
    return ("restore", 0) if action == "ready" else None


def _estimate(amount: Amount | None) -> int:
    """A die gives its mean, and anything that is counted is taken to be 2."""
    if amount is None:
        return 1
    times = {"fixed": 1, "dice": (amount.sides + 1) / 2}.get(amount.source, 2)
    return int(min(amount.number * times, amount.most or MAX_VALUE, MAX_VALUE))


def _worth(step: Step) -> int:
    who = step.who
    worth = _WORTH.get(step.action, 1)
    if who and step.action == "grant":
        is_raised = step.statement == "set" and who.sort != "orc" and step.amount != Amount(0)
        return _GRANT_WORTH[step.statement] * (-1 if who.sort == "orc" or is_raised else 1)
    if step.rule:
        worth = _RULE_WORTH.get(step.rule, _CASUALTY_WORTH)
    elif who and step.action in ("deploy", "return", "put_on_top", "put_under", "shuffle_in"):
        brings_a_card = (who.place in PILES and who.place != "hand") or who.pick in ("this", "it")
        worth = 7 if brings_a_card else 1 if step.action in ("deploy", "return") else -2
    elif who and who.sort == "orc" and step.action == "banish":
        worth = _WORTH["kill"]
    elif who and who.sort == "orc" and step.action in ("give", "add_counters", "remove_counters"):
        worth = -worth
    worth *= {"two_rounds": 2, "play": 3}.get(step.until, 1) if step.rule else 1
    most = 2 if step.rule and step.rule.startswith(("casualties", "gifts")) else MAX_VALUE
    total = worth * step.sign * min(_estimate(step.amount), most) * (who.number if who else 1)
    return max(min(total, MAX_VALUE), -MAX_VALUE)


def _help(step: Step) -> int:
    if step.action in ("kill", "repel", "sink", "shield", "prevent", "halve", "round_down"):
        return DECISIVE
    is_for_now = (step.action == "give" or step.stat) and step.until in ("round", "battle")
    return max(_worth(step), 0) if is_for_now else 0


def _without_idle_effects(cards: list[Effects], rules: Rules) -> list[Effects]:
    """Leave out the effects that can never do anything on a sheet of only the built-in words.

    Then no bot treasures a card for an effect that is of no use, and that effect's measured
    impact is exactly 0.
    """
    present = {name for effects in cards for name, _ in effects}
    orcs = rules["orcs"][: rules["orc_count"]]
    attacks = orcs["attack"][orcs["immune"] == 0]
    idle = set() if len(attacks) else set(_STRIKES)
    if not len(attacks) and not (rules["shield_stops_boss"] and orcs["boss"].any()):
        idle.add("shield")
    if "halve" not in present and not (attacks % 10).any():
        idle.add("round_down")
    if rules["row_length"] == 1:
        idle |= {"fight_twice", "summon", "rally"}
    if not members_of(rules["restorable"]):
        idle.add("restore")
    if rules["casualties"] == 0:
        idle.add("martyr")
    weakest = 0 if "halve" in present else int(attacks.min(initial=STRONGEST))
    weakest -= weakest % 10 if "round_down" in present else 0
    least = {effect.name: 1 for effect in EFFECTS if effect.takes_number} | {"slay": weakest}
    return [
        [(name, n) for name, n in effects if name not in idle and n >= least.get(name, 0)]
        for effects in cards
    ]
