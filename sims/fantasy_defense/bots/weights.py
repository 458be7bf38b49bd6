"""The numbers behind the bots' judgement. Worth is counted in points of strength.

A study names a nested weight with both its names: `worth_slay`.
"""

from typing import TypedDict


class Worth(TypedDict):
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


class Weights(TypedDict):
    worth: Worth

    # Which orc to deal with first, for each point of these.
    target_damage: float
    target_attack: float
    target_shortfall: float
    target_need: float
    """The part of the shortfall that must come from the hand."""

    slay_share: float
    """A slayer goes for an orc with at least this share of the attack that it could kill."""
    finish: float
    """What it counts for a card that it completes the kill."""
    second_fight: float
    """And that it could fight again next door."""
    thrift: float
    """How much a card's worth counts against using it in a kill."""
    overkill: float
    """How much defence beyond the orc's attack counts against it."""

    spell_damage: float
    spell_attack: float
    spell_lateness: float
    """What a spell's kill gains: for each point of damage and attack, and as the orcs run out."""
    spell_restorer: float
    """And while a card that restores spells is still to be played."""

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
