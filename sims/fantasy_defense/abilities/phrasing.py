"""Says a WHO, an amount or a condition in standard words."""

from collections.abc import Sequence
from dataclasses import replace

from sims.fantasy_defense.abilities.parts import TOPS
from sims.fantasy_defense.abilities.syntax.names import plural
from sims.fantasy_defense.abilities.tree import Amount, Condition, Filter, Label, Who

THIS_WALL = Who("wall", place="here")
FACING_WALL = Who("wall", place="facing")
_SHORT = {"this": "this", "it": "it", "target": "it"}
PLACES = {
    "here": "here",
    "there": "at its wall",
    "one_wall": "from one wall",
    "hand": "in hand",
    "discards": "in the discards",
    "deck": "in the deck",
    "beside": "adjacent to it",
    "left": "to the left",
    "right": "to the right",
    "facing": "on the facing wall",
    "arrow": "in the direction of its arrow",
    "origin": "at the wall it left",
    "far_left": "anywhere to the left",
    "far_right": "anywhere to the right",
}
SUPPLIES = {"own": "your supply", "theirs": "their supply", "shared": "the shared supply"}
_YOUR_PILES = {"hand": "in your hand", "discards": "in your discards", "deck": "in your deck"}

TRAITS = {
    "played this round": Filter("new", low=1),
    "moved this round": Filter("moved", low=1),
    "did not move this round": Filter("moved", high=0),
    "fought this round": Filter("fought", low=1),
    "did not fight this round": Filter("fought", high=0),
    "won this round": Filter("won", low=1),
    "lost this round": Filter("lost", low=1),
    "at an end": Filter("end", low=1),
    "at the left end": Filter("left end", low=1),
    "at the right end": Filter("right end", low=1),
    "at the centre": Filter("centre", low=1),
    "at a wall with an orc": Filter("faces orc", low=1),
    "at a wall with no orc": Filter("faces orc", high=0),
    "defended": Filter("characters", low=1),
    "undefended": Filter("characters", high=0),
}
"""What is true or false of a piece, by the grammar's phrase for it."""

_WORDS_FOR = {wanted: words for words, wanted in TRAITS.items()}
_PLAIN_VALUES = {
    "round": "the round",
    "discarded": "the number of cards discarded",
    "discarded_total": "the total defence discarded",
    "destroyed": "the number of cards destroyed",
    "destroyed_total": "the total defence destroyed",
    "missing_morale": "the missing morale",
    "margin": "the margin",
    "roll": "the roll",
}
_CONTESTS = {
    (0, None): "at least",
    (1, None): "more than",
    (None, 0): "at most",
    (None, -1): "less than",
    (0, 0): "equal to",
}


def a(noun: str) -> str:
    """With its article. The holder `rule` is a house rule."""
    article = "an" if noun.lstrip('"').casefold().startswith(tuple("aeiou")) else "a"
    return f"{article} {'house rule' if noun == 'rule' else noun}"


def say_who(who: Who, quantity: str | None = None, many: bool = False) -> str:
    """`quantity` replaces the WHO's own word for how many, and `many` then asks for a plural."""
    if who.pick in _SHORT:
        return _SHORT[who.pick]
    if who.place in TOPS:
        cards = "card" if who.number == 1 else f"{who.number} cards"
        whose = "your" if who.rows == "own" else "the"
        return f"the top {cards} of {whose} {who.place.removesuffix('_top')}"
    if quantity is None:
        if who == Who("wall", place="origin"):
            return "the wall it left"
        if who == THIS_WALL:
            return "this wall"
        if who == FACING_WALL:
            return "the facing wall"
        if who == Who("wall", place="there"):
            return "its wall"
        if who == Who("orc", place="there"):
            return "the orc at its wall"
        quantity, many = _quantity(who)
    words = [
        "other" * who.other,
        "random" * (who.pick == "random"),
        "adjacent" * (who.place == "adjacent" and not who.per_wall),
        {"orc": "killed", "spell": "spent"}.get(who.sort, "") * (who.place == "discards"),
        _kind(who, many),
        _where(who),
        _ranking(who),
        *(f"that {trait}" for each in who.filters if (trait := _trait(each))),
        " and ".join(f"with {_filter(each)}" for each in who.filters if not _trait(each)),
    ]
    if who.holding:
        words.append(f"with {say_who(who.holding, 'no' if who.empty else 'a')}")
    said = " ".join(filter(None, words))
    if quantity == "a" and who.other:
        return f"an{said}"
    return a(said) if quantity == "a" else f"{quantity} {said}".lstrip()


def _where(who: Who) -> str:
    if who.sort == "orc" and who.place in (*_YOUR_PILES, "just_killed"):
        return {"deck": "in the orc deck", "just_killed": "killed this round"}.get(who.place, "")
    if who.sort == "spell":
        return {"own": "of yours", "both": "in both rows"}.get(who.rows, "")
    if who.rows == "own" and who.place in _YOUR_PILES:
        return _YOUR_PILES[who.place]
    rows = {"own": "in your row", "both": "in both rows"}.get(who.rows, "")
    if who.per_wall:
        return f"{rows} at each {'adjacent ' * (who.place == 'adjacent')}wall".strip()
    place = {
        "within": f"within {who.distance} wall{'s' * (who.distance != 1)}",
        "under": "under it" if who.host else "under this",
    }.get(who.place, PLACES.get(who.place, ""))
    return f"{rows} {place}".strip()


def _ranking(who: Who) -> str:
    if who.by in (None, "column", "distance"):
        return ""
    high, low = (
        ("most", "fewest") if who.by in ("characters", "counters") else ("highest", "lowest")
    )
    number = f"{who.counter} {who.by}".lstrip()
    return f"with the {high if who.pick == 'strongest' else low} {number}"


def opposite(trait: Filter) -> Filter:
    return Filter(trait.stat, high=0) if trait.low else Filter(trait.stat, low=1)


def is_trait(wanted: Filter) -> bool:
    return bool(_trait(wanted))


def _trait(wanted: Filter) -> str:
    """What follows "that" or a subject. Blank for a filter on a number."""
    is_plain = wanted in _WORDS_FOR
    if not is_plain and wanted.stat not in ("new", "end", "left end", "right end", "centre"):
        return ""
    words = _WORDS_FOR[wanted if is_plain else opposite(wanted)]
    if wanted.stat in ("moved", "fought", "won", "lost"):
        return words
    return f"{'was' if wanted.stat == 'new' else 'is'} {'' if is_plain else 'not '}{words}"


def _quantity(who: Who) -> tuple[str, bool]:
    if who.pick in ("some", "random"):
        return ("a", False) if who.number == 1 else (str(who.number), True)
    if who.pick == "up_to":
        return f"up to {who.number}", who.number != 1
    if who.by:
        ends = {"column": (" leftmost", " rightmost"), "distance": (" nearest", " farthest")}
        return "the" + ends.get(who.by, ("", ""))[who.pick == "strongest"], False
    words = {"each": "each", "any_number": "any number of", "the_orc": "the"}
    return words.get(who.pick, f"the {who.pick}"), who.pick == "any_number"


def _kind(who: Who, many: bool) -> str:
    order = ("tag", "type", "name", "race", "copy")
    labels = sorted(who.labels, key=lambda label: (not label.negated, order.index(label.kind)))
    last = labels[-1] if labels and not labels[-1].negated else None
    words = [_label(label) for label in labels]
    if last and last.kind == "copy" and who.pick != "the_orc":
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
    if wanted.stat == "characters":
        return f"{_range(wanted.low, wanted.high, 'fewer', 'exactly ')} characters"
    if wanted.stat != "counters":
        return f"{wanted.stat} {_range(wanted.low, wanted.high)}"
    noun = counter_noun(wanted.counter)
    usual = {(1, None): a(noun), (None, 0): f"no {noun}s"}.get((wanted.low, wanted.high))
    return usual or f"{_range(wanted.low, wanted.high, 'fewer', 'exactly ')} {noun}s"


def counter_noun(name: str) -> str:
    return f"{name} counter".lstrip()


def _counted(amount: Amount, many: bool) -> str:
    """Counters or different names, as they follow "for each" or "the number of"; else blank."""
    counters = counter_noun(amount.counter) + "s" * many
    if amount.supply:
        return f"{counters} in {SUPPLIES[amount.supply]}"
    if amount.who and amount.source == "names":
        return f"different name{'s' * many} among {say_who(amount.who, '', True)}"
    is_on_a_piece = amount.source == "stat" and amount.stat == "counters"
    return f"{counters} on {say_who(amount.who)}" if amount.who and is_on_a_piece else ""


def say_number_of(who: Who, stat: str) -> str:
    if who.pick in ("it", "target"):
        return f"its {stat}"
    if (
        who.filters
        or who.holding
        or who.by
        or who.place in TOPS
        or _quantity(who)[1]
        or (_where(who) and who != THIS_WALL)
    ):
        return f"the {stat} of {say_who(who)}"
    return f"{'this card' if who.pick == 'this' else say_who(who)}'s {stat}"


def _value(amount: Amount) -> str:
    if amount.source == "dice":
        return f"{amount.number if amount.number > 1 else ''}d{amount.sides}"
    if amount.who and amount.source == "total":
        return f"the total {amount.stat} of {say_who(amount.who, '', True)}"
    if amount.who and amount.source == "count":
        return f"the number of {say_who(amount.who, '', True)}"
    if counted := _counted(amount, True):
        return f"the number of {counted}"
    if amount.who and amount.stat:
        return say_number_of(amount.who, amount.stat)
    return _PLAIN_VALUES.get(amount.source, amount.source)


def _multiple(amount: Amount) -> str:
    times = {1: "", 2: "twice "}.get(amount.number, f"{amount.number} times ")
    return (
        f"{times}{'half ' * (amount.per > 1)}{_value(amount)}" + ", rounded up" * amount.rounds_up
    )


def say_amount(amount: Amount | None, as_a_value: bool = False) -> tuple[str, str]:
    """What goes before the noun, and what goes after it."""
    if amount is None:
        return "all", ""
    cap = "" if amount.most is None else f", at most {amount.most}"
    if amount.source in ("fixed", "dice"):
        return (str(amount.number) if amount.source == "fixed" else _value(amount)), cap
    many = amount.per > 1
    each = f"every {amount.per}" if many else "each"
    if as_a_value or amount.rounds_up:
        return "", f" equal to {_multiple(amount)}{cap}"
    if amount.source in ("discarded", "destroyed"):
        counted = f"{each} card{'s' * many} {amount.source}"
    elif amount.source == "missing_morale":
        counted = f"{each} missing morale"
    elif amount.who and amount.source == "count":
        counted = say_who(amount.who, each, many)
    elif _counted(amount, many):
        counted = f"{each} {_counted(amount, many)}"
    else:
        return say_amount(amount, as_a_value=True)
    return str(amount.number), f" for {counted}{cap}"


def say_conditions(conditions: Sequence[Condition]) -> str:
    return " and ".join(map(_condition, conditions))


def _condition(condition: Condition) -> str:
    amount, limits = condition.amount, (condition.low, condition.high)
    if condition.versus:
        return f"{_value(amount)} is {_CONTESTS[limits]} {_multiple(condition.versus)}"
    if amount.source == "partners":
        return f"the game is {'co-op' if condition.low else 'solo'}"
    if amount.source == "odd_round":
        return f"the round is {'odd' if condition.low else 'even'}"
    if amount.source == "multiple":
        return f"the round is a multiple of {amount.sides}"
    if amount.source == "battle_won":
        return f"the battle was {'won' if condition.low else 'lost'}"
    if amount.supply:
        return (
            f"{SUPPLIES[amount.supply]} has {_filter(Filter('counters', *limits, amount.counter))}"
        )
    if amount.who and amount.source == "fits":
        kind = say_who(replace(amount.who, pick="each"), "a")
        return f"it is {'' if condition.low else 'not '}{kind}"
    if amount.who and amount.stat and (trait := _trait(Filter(amount.stat, *limits))):
        return f"{say_who(amount.who)} {trait}"
    if amount.who and amount.source == "count":
        if limits in ((1, None), (None, 0)):
            return f"there is {say_who(amount.who, 'a' if condition.low else 'no')}"
        return f"there are {say_who(amount.who, _range(*limits, 'fewer', 'exactly '), True)}"
    if amount.who and amount.source == "company":
        return f"{say_who(amount.who)} is {'not ' if condition.low else ''}alone"
    if amount.who and amount.stat in ("counters", "characters"):
        return f"{say_who(amount.who)} has {_filter(Filter(amount.stat, *limits, amount.counter))}"
    return f"{_value(amount)} is {_range(*limits)}"
