"""All that the page shows of a desk, as plain data."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice

from balance.model import BASELINE
from balance.workbench.abilities import said_back
from balance.workbench.desk import CHANGED_SINCE, Desk
from balance.workbench.earlier import file_name
from balance.workbench.figures import Data
from balance.workbench.questions import tunable_numbers
from balance.workbench.versions import Version, as_text, differences, merged
from sims.keys import Key

_MOST_CHANGES = 50


def desk_view(desk: Desk) -> Data:
    game, draft, study = desk.game, desk.draft, desk.saved_study
    card_set, sheet = game.cards, study.sheets.get(BASELINE)
    players = {policy.name: policy.players for policy in study.built_in}
    cards = [card for _, card in desk.good.cards]
    sides = [v for axis in game.axes if axis.name == game.side for v in axis.defaults(cards)]
    is_stand_in = sheet and (sheet.stand_in or any("stand-in" in note for note in sheet.notes))
    return {
        "opened": desk.opened,
        "revision": desk.revision,
        "edition": desk.edition,
        "game": {
            "name": game.name,
            "title": game.title,
            "noun": card_set.noun,
            "takes_sheet": bool(card_set.stand_in),
            "name_column": card_set.name.name,
            "faction_column": card_set.faction.name,
            "text_column": card_set.language and card_set.language.column,
            "guide": card_set.language.guide if card_set.language else (),
            # A side can be added, and named in a sentence, only if it is a faction of cards.
            "side": game.side if set(sides) & {card.faction for card in cards} else None,
            "seats": game.seats,
            "columns": list(map(_key, card_set.sheet_columns)),
            "rules": list(map(_key, game.rules)),
            "scopes": game.rule_scopes,
        },
        "path": str(desk.path.resolve()),
        "study": desk.path.name,
        "file": file_name(study),
        "title": study.report.title,
        "stand_in": bool(is_stand_in),
        "version": draft.version.to_json(),
        "saved": desk.saved.to_json(),
        "is_edited": desk.is_edited,
        "changes": _changes(desk, desk.saved, draft.version),
        "change_count": sum(1 for _ in differences(game, desk.saved, draft.version)),
        "playtests": list(_playtests(desk)),
        "marks": list(map(asdict, desk.reading.marks)),
        "playable": desk.reading.study is not None,
        "said": said_back(desk.game, desk.good),
        "totals": card_set.totals(cards),
        "sides": sides,
        "factions": {row: card.faction for row, card in desk.good.cards},
        "names": {row: card.name for row, card in desk.good.cards},
        "can_undo": bool(desk.past),
        "can_redo": bool(desk.future),
        "bots": desk.bots,
        "all_bots": [[name, players.get(name, "")] for name in study.bots],
        "learners": [name for name, bot in study.bots.items() if bot.learning(game)],
        "quick_bot": game.default_policy,
        "needs_learning": game.needs_learning(desk.study.cells[0].match.setup),
        "against": desk.against,
        "pins": [
            {
                "name": pin.name,
                "is_on_page": pin.version == desk.good.version,
                "figures": desk.figures_of(pin),
                "changes": _changes(desk, desk.saved, pin.version),
            }
            for pin in draft.pins
        ],
        "measurable": list(_measurable(desk)),
        "tunable": tunable_numbers(desk.good),
        "conflict": _conflict(desk),
        "notice": desk.notice,
        "troubles": {"unreadable": desk.unreadable, "unstored": desk.unstored},
    }


def _key(key: Key) -> Data:
    shown = ("name", "meaning", "kind", "minimum", "maximum", "choices", "ruling", "is_prose")
    return {**{name: getattr(key, name) for name in shown}, "default": as_text(key.default)}


def _changes(desk: Desk, old: Version, new: Version) -> list[str]:
    found = differences(desk.game, old, new)
    first = list(islice(found, _MOST_CHANGES))
    more = sum(1 for _ in found)
    return [*first, f"and {more:,} more"] if more else first


def _playtests(desk: Desk) -> Iterator[str]:
    """Those that are not saved yet, in words."""
    edition, key = desk.edition, desk.game.side or ""
    for entry in desk.draft.playtests:
        side = f" as {entry[key]}" if key in entry else ""
        result = f"{'Won' if entry['wins'] else 'Lost'}{side}. {entry.get('notes', '')}"
        yield result + f" {CHANGED_SINCE}" * (entry.get("edition", edition) != edition)


def _measurable(desk: Desk) -> Iterator[tuple[str, str]]:
    """The faction and name of each card whose worth can be asked for."""
    tweaks = (tweak for cell in desk.study.cells for tweak in desk.game.tweaks(cell.match.setup))
    yield from sorted({(tweak.faction, tweak.card) for tweak in tweaks})


def _conflict(desk: Desk) -> Data | None:
    if not (conflict := desk.conflict):
        return None
    return {
        "file": conflict.file,
        "theirs": _changes(desk, conflict.base, conflict.theirs),
        "mine": _changes(desk, conflict.base, desk.draft.version),
        "clashes": merged(conflict.base, desk.draft.version, conflict.theirs)[1],
    }
