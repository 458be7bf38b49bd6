"""Families of words that only come into effect when several cards of a sheet use them.

In a pattern, `{this|that}` is either, and `ore` is one of the sheet's names of counters.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

BURIED = (
    "{a card in hand|a random card in hand|the top card of the deck|the top 2 cards of the deck}"
)
_EARLY = "{At set-up|At the start of the round|After the invasion}"
_IN_BATTLE = "{Before battle|After battle|After battle|When this wall loses|When this wall wins}"
_AWAY = (
    "{to an adjacent wall|to a random wall|to the weakest wall|to the farthest wall|to the left"
    "|to the next free wall to the right|to the wall with the most characters}"
)


@dataclass(frozen=True)
class Motif:
    actions: Sequence[str]
    """The writer's methods for its steps."""
    moments: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By the holder's sort, or for `any`. `watch` stands for `When WHO`."""
    abilities: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By holder, patterns for what chance would seldom write."""
    house_rules: Sequence[str] = ()
    """Patterns that set the scene. Most sheets with the motif get one."""


MOTIFS = {
    "counters": Motif(
        ("add", "add", "remove"),
        house_rules=(
            "When {a character is played|an orc is revealed}: add 2 ore counters to it",
            _EARLY + ": add 1 ore counter to {each wall|each character|2 random characters}",
        ),
    ),
    "supplies": Motif(
        ("stock", "stock", "use_up"),
        moments={"rules": ("Action for each player",)},
        house_rules=(
            _EARLY + ": gain 2 ore counters, then add 2 ore counters to the shared supply",
            _EARLY + ": add 2 counters to your supply, then add 2 counters to the shared supply",
            _EARLY + ": each player {may|must} add 2 ore counters to their supply",
            "When {a wall loses|a character is played}: add 1 ore counter to your supply,"
            " then add 1 ore counter to the shared supply",
        ),
    ),
    "under": Motif(
        ("bury", "bury", "unbury", "unbury", "choose_host"),
        moments={"any": ("watch leaves play",)},
        abilities={
            "character": (
                "When this {falls|leaves play}: {deploy each card under this"
                "|return each card under this to hand|draw 1 card for each card under this}",
                "When this would fall: {|you may }discard a card under this to save it",
                "Has +2 defence for each card under this",
                "When played: put " + BURIED + " under the orc."
                " When an orc {dies|moves}: return a card under it to hand",
            ),
            "orc": (
                "When this {dies|leaves play}: return each card under this to hand",
                "Before battle: put the weakest character here under this",
            ),
        },
        house_rules=(
            "When {a character is played|an orc is revealed}: put " + BURIED + " under it",
            "When a character is played: put the top card of the deck under it."
            " When a character {falls|leaves play|moves}: return a card under it to hand",
        ),
    ),
    "falls": Motif(
        ("destroy", "add", "bury", "protect"),
        moments={
            "character": ("When this falls", "When this leaves play", "When this falls in battle"),
            "any": ("watch leaves play",),
        },
        house_rules=(
            "When a character would fall{| in battle}: {you may|if d6 is 4 or more,} save it",
            "When a character is played: add 1 ore counter to it,"
            " then put the top card of the deck under it",
        ),
    ),
    "silence": Motif(
        ("silence", "silence", "silence", "repeat"),
        moments={
            "character": ("When this falls", "When this leaves play"),
            "orc": ("When this dies", "When this leaves play"),
        },
        abilities={
            "character": ("{The orc here has|Other characters here have} no abilities",),
            "orc": ("Characters here have no {abilities|instant effects}",),
            "wall": ("{The orc here has|Characters here have} no {abilities|instant effects}",),
        },
        house_rules=(
            "{Before battle|Action}: {the orc|each character here|this wall} has no abilities"
            " {this round|next round|permanently}",
            "{Characters|Orcs} have no {abilities|instant effects} while the round is {odd|even}",
        ),
    ),
    "hands": Motif(
        ("swap_hands", "pass_on", "discard", "rule"),
        moments={
            "character": ("When this is given", "When this is discarded from hand") * 2,
            "any": ("watch is given", "watch is discarded from hand"),
        },
        abilities={
            "character": (
                "When this {is given|is discarded from hand}: {|you may }{deploy this"
                "|put this on top of the deck|remove this from the game} (once a round)",
            )
        },
        house_rules=(
            "Action for each player: {pass a card to your partner|discard a card to draw a card}",
            "After the invasion: {discard a random card, then draw a card|swap hands}",
        ),
    ),
    "orcs": Motif(
        ("postpone", "postpone", "move"),
        moments={"orc": ("When this leaves play", "When this moves"), "any": ("watch moves",)},
        abilities={
            "boss": (
                _IN_BATTLE + ": {|you may }move this " + _AWAY,
                "Survives 2. When this survives: move this " + _AWAY,
                "{When revealed|Before the battles|At the end of the round}: move this " + _AWAY,
            ),
            "character": (_IN_BATTLE + ": move the orc " + _AWAY + " (even if immune)",),
        },
        house_rules=(_IN_BATTLE + ": {|you may }move the orc " + _AWAY,),
    ),
    "moves": Motif(
        ("hurry", "hurry", "tire", "free", "root"),
        moments={
            "character": ("When this moves by itself", "When this moves"),
            "any": ("watch moves by itself", "watch moves"),
        },
        abilities={
            "character": (
                "Action: spend this card's move to {swap this with another character|draw a card"
                "|move this to the farthest wall|give another character an extra move}",
            )
        },
    ),
    "recasting": Motif(
        ("ready",),
        house_rules=(
            "{Action|Action for each player}: ready {a spell|up to 2 spells}",
            "When a spell is cast: ready a spell (once a round)",
        ),
    ),
    "top cards": Motif(("take_top", "take_top", "take_top", "arrange")),
    "distance": Motif(("move",)),
    "numbers": Motif(
        ("double", "become", "become", "idle"),
        abilities={
            "character": (
                "{This wall has|Adjacent walls have} +{1|2|4} bonus defence",
                "{Action|Before battle}: {this card's defence|the orc's attack|this wall's base}"
                " becomes {0|4|9}{| this round| next round}",
            ),
            "orc": ("This wall {adds no defence|has double base}",),
        },
    ),
    "battles": Motif(
        ("protect", "idle", "double"),
        moments={"character": ("When this falls in battle",), "any": ("After battle",) * 2},
    ),
    "dice": Motif(("roll",)),
}
