"""What is known at one point of a sentence: whose it is, and what its short words refer to."""

from dataclasses import dataclass, field

from sims.fantasy_defense.abilities.phrasing import a
from sims.fantasy_defense.abilities.syntax.mistakes import Fault
from sims.fantasy_defense.abilities.syntax.parser import Node
from sims.fantasy_defense.abilities.tree import Holder, Place, Sort, Stat, Step, Until, Who

THIS_WALL = Who("wall", place="here")
THE_ORC = Who("orc", "the_orc")

ON_WALLS: tuple[Sort, ...] = ("character", "orc", "wall")
CHOSEN = ("some", "up_to", "any_number", "random")
RANKED = ("strongest", "weakest")
SHORT = ("this", "it", "target", "the_orc")
SIDES: dict[str, Place] = {
    "to the left": "left",
    "to the right": "right",
    "in the direction of its arrow": "arrow",
}
EACH_ROUND = '"At the start of the round: …"', '"At the end of the round: …"'
"""The two readings of an action that happens `each round`."""
UNTILS: dict[str, Until] = {
    "permanently": "play",
    "this round": "round",
    "next round": "next_round",
    "until the end of next round": "two_rounds",
    "the round after next": "round_after_next",
    "in this battle": "battle",
}

SORTS_WITH: dict[Stat, tuple[Sort, ...]] = {
    "strength": ON_WALLS,
    "counters": ON_WALLS,
    "defence": ("character", "wall"),
    "attack": ("orc",),
    "current attack": ("orc",),
    "moves left": ("character",),
    "damage": ("orc",),
    "base": ("wall",),
    "characters": ("orc", "wall"),
    "faces orc": ("character",),
    **dict.fromkeys(("won", "lost", "bonus defence"), ("wall",)),
    **dict.fromkeys(("new", "moved", "fought"), ("character", "orc")),
    **dict.fromkeys(("end", "left end", "right end", "centre"), ON_WALLS),
}
"""Which pieces have each number to be read. A wall's defence is its total, characters included."""


@dataclass
class Scope:
    sentence: str
    holder: Holder
    is_boss: bool = False
    own_name: str = ""
    lasting: bool = False
    has_here: bool = True
    it: Who | None = None
    """The piece that is watched, or else the one last chosen."""
    watching: bool = False
    mentioned: tuple[Who, ...] = ()
    """The short forms so far, the last of which `it` means where nothing is watched or chosen."""
    it_may_be_this: bool = False
    has_left: bool = False
    """The moment finds `it` off the walls, and that may be this card."""
    it_is_away: bool = False
    """An earlier action has put `it` in a pile."""
    it_is_out: bool = False
    """That pile is out of the game, or under another piece."""
    it_is_facing: bool = False
    the_orc_is_it: bool = False
    """The moment happens to the orc here."""
    target: Who | None = None
    """What a `give` or a lasting statement is about, while its amount or condition is read."""
    done: frozenset[str] = field(default_factory=frozenset)
    """The actions so far."""
    moment: str = ""
    in_battle: bool = False
    is_personal: bool = False
    is_falling: bool = False
    """The moment is a `would fall`, and nothing has been done in its place yet."""
    is_in_a_row: bool = False
    """The moment is one player's: a battle, or something that happens to a card."""
    leader: str = ""
    """`your partner` or `each player`, while what they do is read."""
    lacks_a_wall: bool = False
    """Nothing so far has said where `here` is, so the player would be asked."""
    picked: Sort | None = None
    """The sort of the last piece that was chosen from all the walls."""
    turned_up: Step | None = None
    """The step before, if it drew, discarded or revealed cards that `it` does not mean."""
    is_later: bool = False
    """This is a spell's ability for another moment than its casting."""

    @property
    def speaks_to_both(self) -> bool:
        return self.holder == "rule" or self.is_boss

    def text(self, node: Node) -> str:
        return self.sentence[node.start : node.end]

    def refusal(self, node: Node, reason: str) -> Fault:
        return Fault(self.sentence, node.start, node.end, reason)

    def two_readings(self, node: Node, first: str, second: str) -> Fault:
        return self.refusal(node, f"this could mean two things: {first}; or {second}.")

    def is_gone(self, who: Who | None) -> bool:
        has_left = self.has_left and not self.done & {"deploy", "save"}
        return (has_left or self.it_is_away) and self.names_it(who)

    def names_it(self, who: Who | None) -> bool:
        if who is None or self.it is None:
            return False
        return who.pick == self.it.pick or (who.pick == "the_orc" and self.the_orc_is_it)

    def this(self, node: Node) -> Who:
        if self.holder == "rule":
            raise self.refusal(node, "a house rule is on no card, so say whom this is about.")
        return THIS_WALL if self.holder == "wall" else Who(self.holder, "this")

    def need_here(self, node: Node) -> None:
        if not self.has_here:
            raise self.refusal(
                node,
                f"this needs a wall, and {a(self.holder)} has none here. Say which, as in "
                '"each wall" or "an orc".',
            )
