"""Says an ability in standard words. Reading them gives the same ability."""

from dataclasses import replace
from itertools import repeat

from sims.fantasy_defense.abilities.phrasing import (
    FACING_WALL,
    PLACES,
    SUPPLIES,
    THIS_WALL,
    a,
    counter_noun,
    say_amount,
    say_conditions,
    say_number_of,
    say_who,
)
from sims.fantasy_defense.abilities.tree import (
    Ability,
    Amount,
    Body,
    Holder,
    Lasting,
    OneOff,
    Step,
    Who,
)
from sims.fantasy_defense.sheet.vocabulary import MAX_VALUE
from sims.wording import capital

_SIDES = ("left", "right", "arrow")
UNTILS = {
    "play": "",
    "round": " this round",
    "next_round": " next round",
    "two_rounds": " until the end of next round",
    "round_after_next": " the round after next",
    "battle": " in this battle",
}
_ARMED = UNTILS | {"play": " from now on"}
_LIMITS = {
    "round": "once a round",
    "game": "once a game",
    "unlimited": "any number of times",
    "first_in_round": "first time each round",
    "first_in_game": "first time only",
}
_PIERCES = " (even if immune)"
_CASUALTIES = {
    "strongest_falls": "the strongest character",
    "weakest_falls": "the weakest character",
    "random_falls": "a random character",
}
_MOMENTS = {
    "before_battles": "Before the battles",
    "before_battle": "Before battle",
    "wins": "When this wall wins",
    "loses": "When this wall loses",
    "after_battle": "After battle",
    "set_up": "At set-up",
    "round_start": "At the start of the round",
    "round_end": "At the end of the round",
    "action": "Action",
    "last_morale": "When morale would drop to 0",
    "after_invasion": "After the invasion",
    "morale_lost": "When morale is lost",
}
_PLAYED = {"orc": "revealed", "spell": "cast"}
_ACTIONS = {
    "draw": "draw{s} {cards}{scale}",
    "mill": "discard{s} the top {top_cards} of the deck{scale}",
    "dig": "look{s} at the top {counted_cards}{scale} and keep{s} {keep}{rest}",
    "arrange": "reorder the top {counted_cards} of the deck{scale}",
    "pass": "pass{es} {in_hand} to {their} partner",
    "cast": "cast this",
    "shuffle_in": "shuffle{s} {who} into the deck",
    "tuck": "put{s} {who} under {host}",
    "sink": "put{s} {who} at the bottom of the orc deck",
    "save": "save {who}",
    "extra_move": "give{s} {who} an extra move",
    "spend_move": "spend{s} {move}",
    "swap_hands": "swap hands",
    "roll": "roll{s} {dice}",
    "repeat": "repeat{s} {who}",
    "banish": "remove{s} {who} from the game",
    "exchange": "swap{s} {who} with {other}",
    "revive": "put{s} {killed} on top of the orc deck",
    "come_back": "put{s} it on top of the orc deck",
    "come_back_last": "put{s} it at the bottom of the orc deck",
    "fight_again": "fight this battle again",
    "destroy": "destroy{s} {who}",
    "return": "return{s} {who} to hand",
    "put_on_top": "put{s} {who} on top of the deck",
    "put_under": "put{s} {who} at the bottom of the deck",
    "deploy": "deploy{s} {who}{to}{quietly}",
    "ready": "read{ies} {who}",
    "spend": "spend{s} {who}",
    "choose": "choose{s} {who}",
    "rescue": "it drops to 1 instead",
    "waive": "no casualties in this battle",
    "move": "move{s} {who}{to}",
    "swap": "swap{s} {who} with {other}",
    "shield": "shield {who}",
    "prevent": "prevent {number}damage{at}{scale}",
    "kill": "kill{s} {who}",
    "repel": "repel{s} {who}",
    "halve": "halve{s} {attack}",
    "round_down": "round down {attack}",
    "reveal": "reveal {more_orcs}{scale}",
    "look": "look at the next {orcs}{scale}",
    "reorder": "reorder the next {orcs}{scale}{except_bosses}",
    "gain_morale": "gain{s} {number}morale{scale}",
    "lose_morale": "lose{s} {number}morale{scale}",
    "add_counters": "add{s} {counters} to {who}{scale}",
    "remove_counters": "remove{s} {counters} from {who}{scale}",
    "win": "win the game",
    "lose": "lose the game",
}
_STATEMENTS = {
    "cannot_move": "cannot move",
    "cannot_be_casualty": "cannot be the casualty",
    "must_be_casualty": "must be the casualty",
    "adds_nothing": "adds no defence",
    "flies": "can move to any wall",
    "unbeaten": "cannot be beaten",
    "cannot_be_readied": "cannot be readied",
    "no_spells": "spells cannot be cast",
    "no_abilities": "has no abilities",
    "no_instants": "has no instant effects",
}
_EVENTS = {"leaves": "leaves play", "given": "is given", "discarded": "is discarded from hand"}


def say(ability: Ability, holder: Holder) -> str:
    """One sentence. Names are in quotes, and a tag or name is followed by its sort."""
    if isinstance(ability, OneOff):
        return capital(_one_off(ability, holder)) + "."
    if ability.statement == "fight_twice":
        return "fight_twice."
    return capital(_lasting(ability)) + _PIERCES * ability.pierces + "."


def _change(change: Step | Lasting, until: str = "") -> str:
    number, scale = say_amount(change.amount)
    name = (change.rule or change.stat or "").replace("_", " ")
    sign = "+" if change.sign > 0 else "-"
    is_all = (sign, change.amount) == ("-", Amount(MAX_VALUE)) and not getattr(change, "least", 0)
    if is_all and name.startswith(("casualties", "gifts")):
        return f"no {name}{until}"
    if not number:
        equal_to, comma, cap = scale.partition(", at most")
        return f"{sign}{name}{equal_to}{until}{comma}{cap}"
    return f"{sign}{number} {name}{until}{scale}"


def say_step(step: Step) -> str:
    said = _step(step)
    return said.replace(" of yours", " of theirs") if step.players in ("partner", "each") else said


def _step(step: Step) -> str:
    leader = {"partner": "your partner ", "each": "each player "}.get(step.players, "")
    s = "s" * bool(leader)
    until = UNTILS[step.until] or " permanently" * (step.action == "change_rule")
    if step.players == "own":
        return (
            f"your {'characters' if step.rule == 'moves' else 'walls'} get {_change(step, until)}"
        )
    if step.action == "change_rule":
        return f"{leader}{'gets ' * bool(leader)}{_change(step, until)}"
    who, (number, scale) = step.who or THIS_WALL, say_amount(step.amount)
    if step.action == "grant":
        return _grant(step, who)
    if step.action == "give":
        return f"{leader}give{s} {say_who(who)} {_change(step, until)}"
    if step.action in ("swap", "exchange") and who == step.to == Who(who.sort, "some"):
        return f"{leader}swap{s} 2 {who.sort}s"
    if step.action == "discard":
        return f"{leader}discard{s} {_discarded(who, step.amount, bool(leader))}"

    def counted(noun: str, one: str = "1 ") -> str:
        return f"{one}{noun}" if number == "1" else f"{number} {noun}s".lstrip()

    return leader + _ACTIONS[step.action].format(
        s=s,
        ies="ies" if leader else "y",
        es="es" * bool(leader),
        their="their" if leader else "your",
        in_hand=say_who(who).replace("character", "card", not who.labels),
        killed=counted("random killed orc", "a "),
        rest=f" and discard{s} the rest" * step.discards_rest,
        quietly=f" without playing {'it' if _is_one(who) else 'them'}" * step.quietly,
        except_bosses=", except bosses" * step.spares_bosses,
        who=SUPPLIES[step.supply] if step.supply else say_who(who),
        host=say_who(step.to) if step.to else "this",
        move=say_number_of(who, "move"),
        dice=number,
        other=step.to and say_who(step.to),
        to=_destination(step),
        at="" if who == THIS_WALL and not scale else f" at {say_who(who)}",
        attack=say_number_of(who, "attack"),
        number=f"{number} ".lstrip(),
        scale=scale,
        keep=say_who(replace(step.kept, place="walls", number=step.keep))
        if step.kept
        else step.keep,
        cards=counted("card", "a "),
        top_cards=counted("card", ""),
        counted_cards=counted("card"),
        orcs=counted("orc", ""),
        more_orcs=counted("more orc"),
        counters=a(counter_noun(step.counter))
        if number == "1"
        else counted(counter_noun(step.counter)),
    )


def say_granted(step: Step, amount: int) -> str:
    """What follows the piece's name in a replay."""
    words = {"double": f"has double {step.stat}", "set": f"has {step.stat} {amount}"}
    return (words | _STATEMENTS)[step.statement] + UNTILS[step.until]


def _grant(step: Step, who: Who) -> str:
    until, number = UNTILS[step.until], say_number_of(who, step.stat or "")
    if step.statement == "set":
        return f"{number} becomes {_setting(step.amount)}{until}"
    until = until or " permanently"
    if step.statement == "double":
        return f"double {number}{until}"
    return f"{say_who(who)} {_STATEMENTS[step.statement]}{until}"


def _setting(amount: Amount | None) -> str:
    assert amount
    if amount.source == "dice":
        return f"equal to {''.join(say_amount(amount))}"
    return say_amount(amount, as_a_value=True)[1].lstrip() or str(amount.number)


def _is_one(who: Who) -> bool:
    return who.number == 1 and who.pick != "any_number"


def _discarded(who: Who, amount: Amount | None, theirs: bool) -> str:
    if who == Who("character", place="hand"):
        return "their hand" if theirs else "your hand"
    number, scale = say_amount(amount) if amount else (None, "")
    said = (
        say_who(replace(who, place="walls") if who.place == "hand" else who, number, number != "1")
        + scale
    )
    return said if who.labels else said.replace("character", "card", 1)


def _destination(step: Step) -> str:
    if step.to is None or (step.action, step.to) == ("deploy", Who("wall", "some")):
        return ""
    if step.to == Who("wall", place=step.to.place) and step.to.place in _SIDES:
        return f"{' to the next free wall' * step.onward} {PLACES[step.to.place]}"
    is_plain = step.who and not (step.who.filters or step.who.place in ("here", "there"))
    return " here" if step.to == THIS_WALL and is_plain else f" to {say_who(step.to)}"


def _whose_change(step: Step, before: Step | None) -> str:
    """Said only where a bare `+1 draw` would go on from the subject of the change before it."""
    if before is None or before.rule is None or step.players != "you":
        return ""
    if step.rule in ("draw", "hand_limit", "gifts", "orcs_per_round"):
        return "you get " * (before.players in ("partner", "each"))
    everyone = {"moves": "each character gets ", "casualties": "each wall gets "}
    return everyone.get(step.rule or "", "") * (before.players == "own")


def say_branch(branch: tuple[Step, ...], before: Step | None = None, instead: bool = False) -> str:
    said, joiner = "", ", then "
    for step in branch:
        if step.conditions:
            said, joiner = f"{said}, then if {say_conditions(step.conditions)}, ", " and "
        elif said:
            said += joiner
        said += _whose_change(step, before) + say_step(step)
        said += " instead" * (instead and step.action != "save")
        before, instead = step, False
    return said


def _body(body: Body, each_player: bool = False, instead: bool = False) -> str:
    ends = None, *(branch[-1] for branch in body.branches)
    branches = ", or ".join(map(say_branch, body.branches, ends, repeat(instead)))
    cost = f"{say_step(body.cost)} to " if body.cost else ""
    if each_player:
        said = f"each player {'may' if body.optional else 'must'} {cost}{branches}"
        return said.replace(" of yours", " of theirs").replace(" your hand", " their hand")
    return f"{'you may ' * body.optional}{cost}{branches}"


def say_moment(ability: OneOff, holder: Holder) -> str:
    """Blank for a spell."""
    watched, number = ability.watched, ability.number
    if ability.moment == "after_rounds":
        return f"After {number} round{'s' * (number != 1)}"
    if watched is None or watched.sort == "wall":
        said = _MOMENTS[ability.moment] + " for each player" * ability.personal
        if watched:
            walls = say_who(watched, None if watched == FACING_WALL else "a")
            said = said.replace("this wall", walls) if "wall" in said else f"{said} at {walls}"
        elif holder in ("spell", "rule"):
            said = said.replace("this wall", "a wall")
        return said + f" by {number} or more" * bool(number)
    who = "this" if watched.pick == "this" else say_who(watched, "a")
    if ability.moment != "played":
        event = "would fall" if ability.instead else _EVENTS.get(ability.moment, ability.moment)
        how = " by itself" if ability.moment == "moves" else " in battle"
        return f"When {who} {event}{how * ability.in_battle}"
    played = _PLAYED.get(watched.sort, "played")
    if watched.pick == "this":
        return "" if holder == "spell" else f"When {played}"
    return f"When {who} is {played}"


def _one_off(ability: OneOff, holder: Holder) -> str:
    if ability.moment == "to_play" and ability.body.cost:
        return f"To play this: {say_step(ability.body.cost)}"
    moment = say_moment(ability, holder)
    if ability.armed:
        moment = f"{_ARMED[ability.armed].lstrip()}, {moment[0].lower()}{moment[1:]}"
    conditions = say_conditions(ability.conditions)
    may_be_declined = ability.otherwise is not None and not ability.each_player
    return "".join(
        (
            f"{moment}: " if moment else "",
            f"if {conditions}, " if conditions else "",
            "you may " * (ability.moment == "action" and may_be_declined),
            _body(ability.body, ability.each_player, ability.instead),
            f", otherwise {_body(ability.otherwise)}" if ability.otherwise else "",
            _PIERCES * ability.pierces,
            f" ({_LIMITS[ability.limit]})" if ability.limit else "",
        )
    )


def _lasting(lasting: Lasting) -> str:
    against = [each.amount.who for each in lasting.conditions if each.amount.source == "against"]
    others = [each for each in lasting.conditions if each.amount.source != "against"]
    conditions = say_conditions(others)
    if lasting.statement == "play_only_if":
        return f"play only if {conditions}"
    tests = [f" while {conditions}"] * bool(others)
    tests += [f" against {say_who(who, 'a')}" for who in against if who]
    return _statement(lasting) + "".join(tests)


def _statement(lasting: Lasting) -> str:
    who, number = lasting.who, lasting.amount.number if lasting.amount else 0
    subject = "" if who is None or who.pick == "this" else f"{say_who(who)} "
    if who and lasting.statement == "set":
        return f"{say_number_of(who, lasting.stat or '')} is {_setting(lasting.amount)}"
    if who and lasting.statement == "arrives":
        return f"arrives at {say_who(who, 'a' if who.pick == 'each' else None)}"
    if lasting.statement == "no_healing":
        return "morale cannot be gained"
    if lasting.statement in _CASUALTIES:
        return f"the casualty{' here' * (who == THIS_WALL)} is {_CASUALTIES[lasting.statement]}"
    if who and lasting.cards:
        where = "here" if who == THIS_WALL else f"to {say_who(who, 'a')}"
        return f"{say_who(lasting.cards, '', True)} cannot be deployed {where}"
    if lasting.statement == "change_rule":
        least = f", to a minimum of {lasting.least}" * bool(lasting.least)
        return "each player has " * lasting.each_player + _change(lasting) + least
    if lasting.statement == "prevents":
        count, scale = say_amount(lasting.amount)
        return f"{subject}prevents {f'{count} '.lstrip()}damage{scale}"
    words = {
        "change": f"has {_change(lasting)}",
        "double": f"has double {lasting.stat}",
        "capacity": f"holds at most {number} character{'s' * (number != 1)}",
        "survives": f"survives {number}",
        "immune": "immune",
        "immune_to_spells": "immune to spells",
        "own_moves": f"can move { {1: 'once', 2: 'twice'}.get(number, f'{number} times') } a round",
    }
    return (
        subject + (words | _STATEMENTS)[lasting.statement] + " in both rows" * lasting.each_player
    )
