"""Says an ability in standard words. Reading them gives the same ability."""

from dataclasses import replace

from sims.fantasy_defense.abilities.syntax.names import plural
from sims.fantasy_defense.abilities.tree import (
    Ability,
    Amount,
    Body,
    Condition,
    Filter,
    Holder,
    Label,
    Lasting,
    OneOff,
    Step,
    Who,
)
from sims.fantasy_defense.sheet.vocabulary import MAX_VALUE
from sims.wording import capital

_THIS_WALL = Who("wall", place="here")
_SHORT = {"this": "this", "it": "it", "target": "it"}
_PLACES = {
    "here": "here",
    "there": "at its wall",
    "one_wall": "from one wall",
    "hand": "in hand",
    "discards": "in the discards",
    "deck": "in the deck",
    "beside": "adjacent to it",
    "left": "to the left",
    "right": "to the right",
    "arrow": "in the direction of its arrow",
}
_YOUR_PILES = {"hand": "in your hand", "discards": "in your discards", "deck": "in your deck"}
_SIDES = ("left", "right", "arrow")
_LIMITS = {"round": "once a round", "game": "once a game", "unlimited": "any number of times"}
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
}
_PLAYED = {"orc": "revealed", "spell": "cast"}
_ACTIONS = {
    "draw": "draw{s} {cards}{scale}",
    "mill": "discard{s} the top {top_cards} of the deck{scale}",
    "dig": "look{s} at the top {counted_cards}{scale} and keep{s} {keep}",
    "destroy": "destroy{s} {who}",
    "return": "return{s} {who} to hand",
    "put_on_top": "put{s} {who} on top of the deck",
    "put_under": "put{s} {who} at the bottom of the deck",
    "deploy": "deploy{s} {who}{to}",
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
    "reorder": "reorder the next {orcs}{scale}",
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
    "immune": "immune",
    "immune_to_spells": "immune to spells",
    "cannot_be_readied": "cannot be readied",
    "no_spells": "spells cannot be cast",
}


def say(ability: Ability, holder: Holder) -> str:
    """One sentence. Names are in quotes, and a tag or name is followed by its sort."""
    if isinstance(ability, OneOff):
        return capital(_one_off(ability, holder)) + "."
    if ability.statement == "fight_twice":
        return "fight_twice."
    return capital(_lasting(ability)) + "."


def a(noun: str) -> str:
    """With its article. The holder `rule` is a house rule."""
    article = "an" if noun.lstrip('"').casefold().startswith(tuple("aeiou")) else "a"
    return f"{article} {'house rule' if noun == 'rule' else noun}"


def say_who(who: Who, quantity: str | None = None, many: bool = False) -> str:
    """`quantity` replaces the WHO's own word for how many, and `many` then asks for a plural."""
    if who.pick in _SHORT:
        return _SHORT[who.pick]
    if quantity is None:
        if who == _THIS_WALL:
            return "this wall"
        if who == Who("wall", place="there"):
            return "its wall"
        quantity, many = _quantity(who)
    words = [
        "other" * who.other,
        "random" * (who.pick == "random"),
        "adjacent" * (who.place == "adjacent"),
        _kind(who, many),
        _where(who),
        " and ".join(f"with {_filter(each)}" for each in who.filters),
    ]
    if who.holding:
        words.append(f"with {say_who(who.holding, 'no' if who.empty else 'a')}")
    said = " ".join(filter(None, words))
    if quantity == "a" and who.other:
        return f"an{said}"
    return a(said) if quantity == "a" else f"{quantity} {said}".lstrip()


def _where(who: Who) -> str:
    if who.rows == "own" and who.place in _YOUR_PILES:
        return _YOUR_PILES[who.place]
    own = "of yours" if who.sort == "spell" else "in your row"
    rows = {"own": own, "both": "in both rows"}.get(who.rows, "")
    return f"{rows} {_PLACES.get(who.place, '')}".strip()


def _quantity(who: Who) -> tuple[str, bool]:
    if who.pick in ("some", "random"):
        return ("a", False) if who.number == 1 else (str(who.number), True)
    if who.pick == "up_to":
        return f"up to {who.number}", who.number != 1
    words = {"each": "each", "any_number": "any number of", "the_orc": "the"}
    return words.get(who.pick, f"the {who.pick}"), who.pick == "any_number"


def _kind(who: Who, many: bool) -> str:
    order = ("tag", "type", "name", "race", "copy")
    labels = sorted(who.labels, key=lambda label: (not label.negated, order.index(label.kind)))
    last = labels[-1] if labels and not labels[-1].negated else None
    words = [_label(label) for label in labels]
    if last and last.kind == "copy":
        return " ".join([*words[:-1], "copies of this" if many else "copy of this"])
    says_its_sort = last and last.kind == "name" and who.sort in last.word.casefold().split()
    if says_its_sort and not many and who.pick != "the_orc":
        return " ".join(words)
    is_race = last and last.kind == "race" and who.sort == "character"
    is_boss = last == Label("type", "boss") and who.pick != "the_orc"
    if not (is_race and last and last.word.isascii() and last.word.isalpha()) and not is_boss:
        words.append(who.sort)
    return " ".join([*words[:-1], plural(words[-1]) if many else words[-1]])


def _label(label: Label) -> str:
    name = '"' + label.word.replace('"', " ") + '"'
    return "non-" * label.negated + {"name": name, "copy": "copy of this"}.get(
        label.kind, label.word
    )


def _range(low: int | None, high: int | None, less: str = "less", exactly: str = "") -> str:
    if high is None:
        return f"{low} or more"
    return f"{high} or {less}" if low is None else f"{exactly}{low}"


def _filter(wanted: Filter) -> str:
    if wanted.stat == "moves left":
        return "no moves left"
    if wanted.stat != "counters":
        return f"{wanted.stat} {_range(wanted.low, wanted.high)}"
    usual = {(1, None): "a counter", (None, 0): "no counters"}.get((wanted.low, wanted.high))
    return usual or f"{_range(wanted.low, wanted.high, 'fewer', 'exactly ')} counters"


def _number_of(who: Who, stat: str) -> str:
    if who.pick in ("it", "target"):
        return f"its {stat}"
    if who.filters or who.holding or (_where(who) and who != _THIS_WALL):
        return f"the {stat} of {say_who(who)}"
    return f"{'this card' if who.pick == 'this' else say_who(who)}'s {stat}"


def _value(amount: Amount) -> str:
    if amount.source == "dice":
        return f"{amount.number if amount.number > 1 else ''}d{amount.sides}"
    if amount.who and amount.stat:
        return _number_of(amount.who, amount.stat)
    words = {"round": "the round", "discarded": "the number of cards discarded"}
    return words.get(amount.source, amount.source)


def _amount(amount: Amount | None) -> tuple[str, str]:
    """What goes before the noun, and what goes after it."""
    if amount is None:
        return "all", ""
    cap = "" if amount.most is None else f", at most {amount.most}"
    if amount.source in ("fixed", "dice"):
        return (str(amount.number) if amount.source == "fixed" else _value(amount)), cap
    many = amount.per > 1
    each = f"every {amount.per}" if many else "each"
    if amount.source == "discarded":
        counted = f"{each} card{'s' * many} discarded"
    elif amount.who and amount.source == "count":
        counted = say_who(amount.who, each, many)
    elif amount.who and amount.stat == "counters":
        counted = f"{each} counter{'s' * many} on {say_who(amount.who)}"
    else:
        times = {1: "", 2: "twice "}.get(amount.number, f"{amount.number} times ")
        share = times + "half " * many
        return "", f" equal to {share}{_value(amount)}{cap}"
    return str(amount.number), f" for {counted}{cap}"


def _condition(condition: Condition) -> str:
    amount, limits = condition.amount, (condition.low, condition.high)
    if amount.who and amount.source == "count":
        if limits in ((1, None), (None, 0)):
            return f"there is {say_who(amount.who, 'a' if condition.low else 'no')}"
        return f"there are {say_who(amount.who, _range(*limits, 'fewer', 'exactly '), True)}"
    if amount.who and amount.source == "company":
        return f"{say_who(amount.who)} is {'not ' if condition.low else ''}alone"
    if amount.who and amount.stat == "counters":
        return f"{say_who(amount.who)} has {_filter(Filter('counters', *limits))}"
    return f"{_value(amount)} is {_range(*limits)}"


def _change(change: Step | Lasting, until: str = "") -> str:
    number, scale = _amount(change.amount)
    name = (change.rule or change.stat or "").replace("_", " ")
    sign = "+" if change.sign > 0 else "-"
    is_all = (sign, change.amount) == ("-", Amount(MAX_VALUE)) and not getattr(change, "least", 0)
    if is_all and name.startswith("casualties"):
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
    until = {"round": " this round", "next_round": " next round"}.get(step.until, "")
    if step.players == "own":
        return (
            f"your {'characters' if step.rule == 'moves' else 'walls'} get {_change(step, until)}"
        )
    if step.action == "change_rule":
        return f"{leader}{'gets ' * bool(leader)}{_change(step, until)}"
    who, (number, scale) = step.who or _THIS_WALL, _amount(step.amount)
    if step.action == "give":
        return f"{leader}give{s} {say_who(who)} {_change(step, until)}"
    if step.action == "swap" and who == step.to == Who("orc", "some"):
        return f"{leader}swap{s} 2 orcs"
    if step.action == "discard":
        return f"{leader}discard{s} {_discarded(who, step.amount, bool(leader))}"

    def counted(noun: str, one: str = "1 ") -> str:
        return f"{one}{noun}" if number == "1" else f"{number} {noun}s".lstrip()

    return leader + _ACTIONS[step.action].format(
        s=s,
        ies="ies" if leader else "y",
        who=say_who(who),
        other=step.to and say_who(step.to),
        to=_destination(step),
        at="" if who == _THIS_WALL and not scale else f" at {say_who(who)}",
        attack=_number_of(who, "attack"),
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
        counters=counted("counter", "a "),
    )


def _discarded(who: Who, amount: Amount | None, theirs: bool) -> str:
    if who == Who("character", place="hand"):
        return "their hand" if theirs else "your hand"
    number, scale = _amount(amount) if amount else (None, "")
    said = say_who(replace(who, place="walls"), number, number != "1") + scale
    return said if who.labels else said.replace("character", "card", 1)


def _destination(step: Step) -> str:
    if step.to is None or (step.action, step.to) == ("deploy", Who("wall", "some")):
        return ""
    if step.to == Who("wall", place=step.to.place) and step.to.place in _SIDES:
        return f" {_PLACES[step.to.place]}"
    is_plain = step.who and not (step.who.filters or step.who.place in ("here", "there"))
    return " here" if step.to == _THIS_WALL and is_plain else f" to {say_who(step.to)}"


def say_branch(branch: tuple[Step, ...]) -> str:
    return ", then ".join(map(say_step, branch))


def _body(body: Body, each_player: bool = False, instead: bool = False) -> str:
    branches = ", or ".join(map(say_branch, body.branches))
    if instead:
        first = say_step(body.branches[0][0])
        branches = branches.replace(first, f"{first} instead", 1)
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
    if watched is None:
        return _MOMENTS[ability.moment] + f" by {number} or more" * bool(number)
    who = "this" if watched.pick == "this" else say_who(watched, "a")
    if ability.moment != "played":
        event = "would fall" if ability.instead else ability.moment
        return f"When {who} {event}{' in battle' * ability.in_battle}"
    played = _PLAYED.get(watched.sort, "played")
    if watched.pick == "this":
        return "" if holder == "spell" else f"When {played}"
    return f"When {who} is {played}"


def _one_off(ability: OneOff, holder: Holder) -> str:
    moment = say_moment(ability, holder)
    conditions = " and ".join(map(_condition, ability.conditions))
    may_be_declined = ability.otherwise is not None and not ability.each_player
    return "".join(
        (
            f"{moment}: " if moment else "",
            f"if {conditions}, " if conditions else "",
            "you may " * (ability.moment == "action" and may_be_declined),
            _body(ability.body, ability.each_player, ability.instead),
            f", otherwise {_body(ability.otherwise)}" if ability.otherwise else "",
            f" ({_LIMITS[ability.limit]})" if ability.limit else "",
        )
    )


def _lasting(lasting: Lasting) -> str:
    against = [each.amount.who for each in lasting.conditions if each.amount.source == "against"]
    others = [each for each in lasting.conditions if each.amount.source != "against"]
    conditions = " and ".join(map(_condition, others))
    if lasting.statement == "play_only_if":
        return f"play only if {conditions}"
    tests = [f" while {conditions}"] * bool(others)
    tests += [f" against {say_who(who, 'a')}" for who in against if who]
    return _statement(lasting) + "".join(tests)


def _statement(lasting: Lasting) -> str:
    who, number = lasting.who, lasting.amount.number if lasting.amount else 0
    subject = "" if who is None or who.pick == "this" else f"{say_who(who)} "
    if who and lasting.statement == "set":
        return f"{_number_of(who, lasting.stat or '')} is {number}"
    if lasting.statement == "change_rule":
        least = f", to a minimum of {lasting.least}" * bool(lasting.least)
        return "each player has " * lasting.each_player + _change(lasting) + least
    if lasting.statement == "prevents":
        count, scale = _amount(lasting.amount)
        return f"{subject}prevents {f'{count} '.lstrip()}damage{scale}"
    words = {
        "change": f"has {_change(lasting)}",
        "double": f"has double {lasting.stat}",
        "capacity": f"holds at most {number} character{'s' * (number != 1)}",
        "survives": f"survives {number}",
        "own_moves": f"can move { {1: 'once', 2: 'twice'}.get(number, f'{number} times') } a round",
    }
    return (
        subject + (words | _STATEMENTS)[lasting.statement] + " in both rows" * lasting.each_player
    )
