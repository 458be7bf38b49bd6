"""The numbers behind `greedy`'s judgement. Worth is counted in points of strength."""

from typing import TypedDict


class Weights(TypedDict):
    # What a lasting effect adds to a character's worth.
    pack: float
    per_orc: float
    fight_twice: float

    # What an unused effect is worth, in the hand or on a spell.
    draw: float
    restore: float
    rally: float
    repel: float
    slay: float
    shield: float
    round_down: float
    halve: float
    recycle: float
    summon: float
    search: float
    recall: float

    # Which orc to deal with first, for each point of these.
    target_damage: float
    target_attack: float
    target_shortfall: float

    slay_share: float
    """A slayer goes for an orc with at least this share of the attack that it could kill."""
    thrift: float
    """How much a card's worth counts against using it in a kill."""
    overkill: float
    """How much defence beyond the orc's attack counts against it."""

    spell_damage: float
    spell_attack: float
    spell_lateness: float
    """What a spell's kill gains: for each point of damage and attack, and as the orcs run out."""

    morale: float
    fear: float
    """A point of morale is worth `morale + fear / the morale left`."""
    body: float
    """What losing any character costs, beyond its worth."""
    fodder: float
    """Add a cheap casualty to a battle if it saves a card worth this much more."""

    keep_strength: float
    """How much strength counts when choosing the cards to keep in hand."""
    regroup: float
    """Idle characters of at least this strength walk to where orcs will come."""
    siege: float
    """How strongly spare cards gather beside an orc that will survive."""
    mulligan: float
    """Redraw a hand worth less than this share of an average one."""
