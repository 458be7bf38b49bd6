"""The changes that lead from one game to another, in words and not in a study's keys."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from balance.analysis.labels import key_words, value_words
from balance.analysis.results import SheetChange
from balance.analysis.sheet_changes import change_of, edits
from balance.inputs.problems import shortened
from balance.report import claims
from balance.report.focus import Focus
from balance.report.parts import Order
from sims.cards import Card
from sims.story import Played
from sims.wording import capital

_SHORT, _ONE_LINE, _LONGEST = 40, 70, 120
_DOING = {"Add": "adding", "Drop": "dropping", "Change": "changing"}


def rule_words(focus: Focus, cell: Played) -> dict[str, str]:
    """Every house rule's value."""
    rules = {**{key.name: key.default for key in focus.game.rules}, **cell.setup.rules}
    return {name: value_words(value) for name, value in rules.items()}


def card_edits(focus: Focus, old: Sequence[Card], new: Sequence[Card]) -> list[str]:
    """As in "Pirate strength 8 → 9"."""
    changes = map(change_of, edits(focus.game.cards, old, new))
    return [f"{focus.card(change.card)} {described(change)}" for change in changes]


def described(change: SheetChange) -> str:
    """Its description, with no more of a long text than the words that differ."""
    words = change.description
    for _, old, new in change.columns:
        before, after = value_words(old), value_words(new)
        words = words.replace(f"{before} → {after}", _from_to(before, after))
    return words


def _from_to(old: str, new: str) -> str:
    if len(old) + len(new) <= _SHORT:
        return f"{old} → {new}"
    before, after = ([] if text == value_words(None) else text.split() for text in (old, new))
    blocks = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    if not (differing := [block for block in blocks if block[0] != "equal"]):
        return "respaced"
    first, last = differing[0], differing[-1]
    gone, added = " ".join(before[first[1] : last[2]]), " ".join(after[first[3] : last[4]])
    if gone and added:
        return f"“{gone}” → “{added}”"
    return f"“{added}” added" if added else f"“{gone}” removed"


def rule_edits(old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    """A rule for one mode only, such as co-op, is absent where it was not set."""
    found = []
    for name in _differing(old, new):
        if name not in new:
            how = "back to its usual value"
        else:
            how = _from_to(old[name], new[name]) if name in old else f"set to {new[name]}"
        found.append(f"{rule_name(f'rules.{name}')} {how}")
    return found


def rule_name(key: str) -> str:
    """As `key_words`, but the rule that holds written house rules is called that."""
    is_text = key.startswith("rules.") and key.endswith(".text")
    return key_words(key.removesuffix("text") + "house_rule" if is_text else key)


def between(focus: Focus, old: Played, new: Played) -> list[str]:
    rules = rule_edits(rule_words(focus, old), rule_words(focus, new))
    return brief([*rules, *card_edits(focus, old.setup.cards, new.setup.cards)])


def order(focus: Focus, old: Played, new: Played) -> Order | None:
    """As in "Add the rule “Ties win”". None unless the games differ in exactly one way."""
    before, after = rule_words(focus, old), rule_words(focus, new)
    rules, cards = (
        _differing(before, after),
        edits(focus.game.cards, old.setup.cards, new.setup.cards),
    )
    if len(rules) + len(cards) != 1:
        return None
    key = next((key for key in focus.game.rules if [key.name] == rules), None)
    [edit] = between(focus, old, new)
    if key is None:
        if not (cards and (change := change_of(cards[0])).columns):
            return None
        how = shortened(described(change), _LONGEST)
        return Order("Change", f"{focus.card(change.card)} ({how})")
    was, now, meaning = before[key.name], after[key.name], key.meaning.rstrip(".").replace("`", "")
    if key.is_prose:
        added = now.removeprefix(was).strip() if now.startswith(was) else ""
        added = now if was == value_words(None) else added
        return (
            Order("Add", f"the rule “{added.rstrip('.')}”") if 0 < len(added) <= _LONGEST else None
        )
    if not 0 < len(meaning) <= _ONE_LINE or meaning == f"The {key_words(key.name)}":
        return Order("Change", edit)
    if key.kind == "flag":
        verb = "Add" if new.setup.rules.get(key.name, key.default) else "Drop"
        return Order(verb, f"the rule “{meaning}”")
    return Order("Change", f"“{meaning}” from {was} to {now}")


def called(focus: Focus, names: Sequence[str]) -> str:
    """Variants by what they change, as in "adding the rule “Ties win”", or else by their names."""
    cells = focus.results.cells
    orders = [
        order(focus, cells[each.a], cells[each.b])
        for name in names[:3]
        for each in focus.effects[name][:1]
    ]
    if len(names) > 2 or not all(orders):
        return claims.quoted(names)
    return " or ".join(f"{_DOING[each.verb]} {each.what}" for each in orders if each)


def brief(lines: Sequence[str]) -> list[str]:
    return [shortened(line, _LONGEST) for line in lines]


def meanings(focus: Focus, old: Played, new: Played) -> list[str]:
    """What each changed rule is, for a reader who has never seen a study."""
    changed = _differing(rule_words(focus, old), rule_words(focus, new))
    names = {name.rpartition(".")[2] for name in changed}
    return [
        f"{capital(key_words(key.name))}: {key.meaning[0].lower()}{key.meaning[1:]}".replace(
            "`", ""
        )
        for key in focus.game.rules
        if key.name in names and key.meaning and key.kind != "text"
    ]


def _differing(old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    return [name for name in {**old, **new} if old.get(name) != new.get(name)]
