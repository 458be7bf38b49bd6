"""Reads where the pieces of a WHO are."""

from dataclasses import replace

from sims.fantasy_defense.abilities.meaning.pronouns import Role, read_it, read_there, your_matters
from sims.fantasy_defense.abilities.meaning.scope import ON_WALLS, SIDES, THIS_WALL, Scope
from sims.fantasy_defense.abilities.parts import NEAR_HERE, PILES
from sims.fantasy_defense.abilities.phrasing import a
from sims.fantasy_defense.abilities.syntax.parser import Node
from sims.fantasy_defense.abilities.tree import Place, Sort, Who

_NO_PLACES = ("at random", "in your row", "in both rows")
_OFF_THE_TABLE: dict[str, tuple[Sort, Place]] = {
    "spent": ("spell", "discards"),
    "killed": ("orc", "discards"),
    "killed this round": ("orc", "just_killed"),
    "in the orc deck": ("orc", "deck"),
}
_PLACES: dict[str, Place] = {
    "here": "here",
    "from here": "here",
    "adjacent": "adjacent",
    "on an adjacent wall": "adjacent",
    "there": "there",
    "from one wall": "one_wall",
    "in play": "walls",
    "in hand": "hand",
    "in the discards": "discards",
    "in the deck": "deck",
    "adjacent to it": "beside",
    "on the facing wall": "facing",
    "at each wall": "walls",
    "at each adjacent wall": "adjacent",
    "at the wall it left": "origin",
    "anywhere to the left": "far_left",
    "anywhere to the right": "far_right",
    "within": "within",
    **dict.fromkeys(("under this", "under it", "set aside"), "under"),
    **SIDES,
}


def placed(who: Who, node: Node, scope: Scope, role: Role) -> Who:
    who = replace(who, place=_place(node, scope, who.sort, role))
    for each in node.parts("place"):
        if each.says("within"):
            who = replace(who, distance=each["NUMBER"].value)
        elif each.says("under this", "under it"):
            who = replace(who, host=host_of(each, scope))
    return who


def _place(node: Node, scope: Scope, sort: Sort, role: Role) -> Place:
    written = [each for each in node.parts("place") if not each.says(*_NO_PLACES)]
    written += [each for each in node.parts("modifier") if each.says("adjacent", *_OFF_THE_TABLE)]
    if not written:
        return "walls"
    if len(written) > 1:
        raise scope.refusal(node, "this names two places. Keep one.")
    if written[0].says("from another wall"):
        raise scope.refusal(written[0], 'this goes only with "move … here". Take it away.')
    if found := _OFF_THE_TABLE.get(written[0].first.name):
        if found[0] != sort:
            raise scope.refusal(
                written[0], f"this can be said only of {a(found[0])}. Take it away."
            )
        return found[1]
    place = _PLACES[written[0].first.name]
    if sort == "spell" or (sort != "character" and place in (*PILES, "one_wall")):
        raise scope.refusal(written[0], f"{a(sort)} cannot be picked by this place. Take it away.")
    if place in NEAR_HERE and place != "arrow" and role != "destination":
        scope.need_here(written[0])
    if place == "origin":
        check_moved(written[0], scope)
    if place == "arrow" and (role, scope.holder) != ("destination", "orc"):
        raise scope.refusal(
            written[0],
            'this goes only with "move this" on an orc. Write "to the left" or "to the right".',
        )
    if place == "beside" and read_there(written[0], scope) == "here":
        if role == "destination":
            raise scope.refusal(written[0], 'write "an adjacent wall".')
        return "adjacent"
    return read_there(written[0], scope) if place == "there" else place


def check_pile(who: Who, node: Node, scope: Scope, role: Role) -> None:
    if not is_printed(who):
        raise scope.refusal(
            node,
            "this can be said only of a card on a wall. In a pile, pick by race, tag, "
            "name or strength.",
        )
    if who.sort == "spell" and role not in ("counted", "target"):
        raise scope.refusal(
            node,
            'spent spells can only be counted or readied. Write "for each spent '
            'spell" or "ready a spell".',
        )
    is_plain = not (who.filters or who.other or (who.place == "deck" and who.labels))
    if who.sort == "orc" and not (role in ("counted", "revived") and is_plain):
        reason = 'such orcs can only be counted, as in "for each killed orc", or put on their deck.'
        raise scope.refusal(node, reason)


def is_printed(who: Who) -> bool:
    """Whether it asks only what can be asked of a card in a pile."""
    stats = (*(each.stat for each in who.filters), who.by or "strength")
    return all(stat in ("strength", "defence", "counters") for stat in stats)


def top_cards(top: Node, scope: Scope, role: Role) -> Who:
    number = top["NUMBER"].value if top.part("NUMBER") else 1
    place: Place = "deck_top" if top.says("of the deck") else "discards_top"
    if not number or (not top.part("NUMBER") and scope.text(top.children[1]).endswith("s")):
        raise scope.refusal(top, 'say how many, as in "the top 2 cards".')
    if role != "target" and (role, place, number) != ("read", "discards_top", 1):
        raise scope.refusal(
            top,
            "these cards can be taken, and only the top one of the discards can be read. Take one "
            'first, and go on with "then if it …".',
        )
    who = Who("character", number=number, place=place)
    is_yours = "your" in scope.text(top).casefold() and your_matters(
        replace(who, pick="some"), scope, role
    )
    return replace(who, rows="own") if is_yours else who


def host_of(node: Node, scope: Scope) -> Who | None:
    """For `under this` or `under it`. None is the holder."""
    if not node.says("under it"):
        noun = scope.text(node).casefold().split()[-1]
        if noun in ("wall", "orc", "spell") and noun != scope.holder:
            raise scope.refusal(node, f'only {a(noun)} says this of itself. Write "under this".')
        return None
    host = read_it(node, scope, ON_WALLS)
    if host.pick == "this" or (host == THIS_WALL and scope.holder == "wall"):
        return None
    if host.pick not in ("it", "target"):
        raise scope.refusal(
            node, 'this must be a card that was watched or chosen, or "under this".'
        )
    return host


def check_moved(node: Node, scope: Scope) -> None:
    if scope.moment != "moves":
        raise scope.refusal(node, 'nothing has moved. Begin with such as "When this moves:".')
