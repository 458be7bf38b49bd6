"""The changes that lead from one game to another, in words and not in a study's keys."""

from collections.abc import Mapping, Sequence

from balance.analysis.labels import key_words, value_words
from balance.analysis.sheet_changes import change_of, edits
from balance.inputs.problems import shortened
from balance.report.focus import Focus
from sims.cards import Card
from sims.story import Played
from sims.wording import capital

_LONGEST = 90


def rule_words(focus: Focus, cell: Played) -> dict[str, str]:
    """Every house rule's value."""
    rules = {**{key.name: key.default for key in focus.game.rules}, **cell.setup.rules}
    return {name: value_words(value) for name, value in rules.items()}


def card_edits(focus: Focus, old: Sequence[Card], new: Sequence[Card]) -> list[str]:
    """As in "Pirate strength 8 → 9"."""
    changes = map(change_of, edits(focus.game.cards, old, new))
    return [f"{focus.card(change.card)} {change.description}" for change in changes]


def rule_edits(old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    """A rule for one mode only, such as co-op, is absent where it was not set."""
    found = []
    for name in _differing(old, new):
        if name not in new:
            how = "back to its usual value"
        else:
            how = f"{old[name]} → {new[name]}" if name in old else f"set to {new[name]}"
        found.append(f"{key_words(f'rules.{name}')} {how}")
    return found


def between(focus: Focus, old: Played, new: Played) -> list[str]:
    rules = rule_edits(rule_words(focus, old), rule_words(focus, new))
    return brief([*rules, *card_edits(focus, old.setup.cards, new.setup.cards)])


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
