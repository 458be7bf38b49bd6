"""What the report says about abilities: how often each fired, and which never did or never end."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sims.estimates import Share
from sims.fantasy_defense.abilities.parts import whos_in
from sims.fantasy_defense.abilities.players import needs_a_partner, says_solo
from sims.fantasy_defense.abilities.reading import HOUSE_RULES, Reading, holder_of
from sims.fantasy_defense.abilities.recognising import built_in_word
from sims.fantasy_defense.abilities.saying import say
from sims.fantasy_defense.abilities.tree import Ability, Holder, Label, OneOff
from sims.fantasy_defense.report.choices import has_branches, rests_on_a_choice, second_opinion
from sims.fantasy_defense.report.metrics import card_usage, counts
from sims.fantasy_defense.sheet.lineup import ability_index, lineup
from sims.keys import Value
from sims.story import Finding, Played, Section, Table
from sims.wording import about, counted, listed

_NOT_COUNTED = ("play_only_if", "cannot_be_readied", "fight_twice")
_MOST_CELLS = 60
"""How many are searched for endless combinations."""

RULINGS = (
    "The player makes every choice and breaks every tie, on orcs' cards too. An action does what "
    "it can. A cost is paid whole or not at all, and never with the last morale. A spell, an "
    "Action or a branch is offered only if it would change something.",
    "What an ability sets off waits until that ability is done. Of those set off together, the "
    "card's own go first, then house rules, walls, orcs and characters, each from the left.",
    "A battle runs: Before battle; the kill or the damage; dies; wins or loses; casualties; a "
    "Hero's move; After battle. If the orc is gone or shielded first, there is no casualty.",
    "A number starts as printed, takes every change, is doubled once at most, and is never below "
    "0. Lasting statements pick and count by printed numbers. Changes and counters go when a card "
    "leaves play, and “this round” ends after the draw.",
    "“Here” is the card's wall, or for a spell or house rule the wall of the moment, or else one "
    "that the player picks. A card that has left play is read as it last stood.",
    "Immunity keeps off characters, spells and walls, but not orcs or house rules. A card that "
    "survives still counts as beaten, or as the casualty.",
    "In co-op a card reaches only its own row. Spells, house rules and bosses reach both.",
    "A game stops as unfinished at the 501st ability of a round, or with 33 waiting. The manual's "
    "page “Rulings on abilities” has the rest.",
)


class Held(NamedTuple):
    """An ability with its holder."""

    faction: str
    name: str
    words: str

    @property
    def holder(self) -> str:
        return self.name or "the house rule"

    def __str__(self) -> str:
        return f"{self.holder} (“{self.words.removesuffix('.')}”)"


@dataclass(frozen=True)
class Firing:
    held: Held
    ability: Ability
    cell: Played
    games: Share
    times: float | None
    """In the average game; None for a lasting statement."""


def ability_story(cells: Sequence[Played], matters: float) -> tuple[list[Finding], list[Section]]:
    cells = [cell for cell in cells if "fired" in cell.totals.tally]
    shown = _shown(cells)
    is_written = any(Reading(cell.setup).is_written for cell in shown)
    firings = list(_firings(shown))
    idle, untried = _idle(firings, shown, cells) if is_written else ({}, [])
    findings = [*_endless(cells), *_never_fired(firings, idle, matters)]
    if not firings:
        return findings, []
    how = (
        "An ability fires when it changes something, and a lasting one when it has a bearing on "
        "the game. This is how the bot played: a choice that it does not value may still be good."
    )
    if any(has_branches(each.ability) for each in firings):
        how += " An ability with “or” counts whichever branch is taken; a bot may never take one."
    sentences = [f"{each.sentence} {each.advice}" for each in findings]
    if untried:
        names = listed(map(str, untried), 12)
        sentences.append(f"Not tried, as no game had the cards or the players needed: {names}.")
    sections = [Section("Abilities", [*sentences, how], tables=[_table(firings)])]
    if is_written:
        sections.append(Section("Rulings on abilities", RULINGS))
    return findings, sections


def _shown(cells: Sequence[Played]) -> list[Played]:
    """The featured cells, then the nearest to them for each variant, race and set of texts."""
    featured = [cell for cell in cells if cell.featured]
    variants = {cell.variant for cell in featured}
    usual = {setting for cell in featured for setting in cell.settings.items()}

    def distance(cell: Played) -> tuple[bool, bool, bool, int]:
        unusual = {key for key, _ in cell.settings.items() - usual}
        return not cell.featured, "policy" in unusual, cell.variant not in variants, len(unusual)

    nearest: dict[Hashable, Played] = {}
    for cell in sorted(cells, key=distance):
        nearest.setdefault((cell.variant, cell.setup.settings["race"], _texts(cell)), cell)
    return [*featured, *(cell for cell in nearest.values() if not cell.featured)]


def _texts(cell: Played) -> Hashable:
    """Far quicker to find than the cell's abilities."""
    cards = (card for card in cell.setup.cards if card.values.get("effect"))
    return (
        *((card.name, card.text("effect"), bool(card.values.get("count"))) for card in cards),
        *(rule for rule in cell.setup.rules.items() if isinstance(rule[1], str)),
    )


def _holders(cell: Played) -> dict[tuple[str, str], Holder]:
    holders: dict[tuple[str, str], Holder] = {HOUSE_RULES: "rule"}
    return holders | {(card.faction, card.name): holder_of(card) for card in cell.setup.cards}


def _counts_lasting(cell: Played) -> bool:
    """The engine does so only if a written ability takes part. Another race's does not."""
    holders = _holders(cell)
    return any(
        built_in_word(ability, holders[faction, name]) is None
        for faction, name, ability in ability_index(cell.setup)
    )


def _abilities(cell: Played) -> list[tuple[Held, Ability]]:
    holders = _holders(cell)
    return [
        (Held(faction, name, say(ability, holders[faction, name])), ability)
        for faction, name, ability in ability_index(cell.setup)
    ]


def _firings(cells: Sequence[Played]) -> Iterator[Firing]:
    """Other cells than the featured ones count only for abilities that those lack.

    Such a text is told once for each race: under the baseline, or else under each variant.
    """
    featured: set[Held] = set()
    baseline = {cell.variant for cell in cells if cell.featured}
    told: dict[tuple[Held, Value], set[str]] = defaultdict(set)
    for cell in cells:
        abilities, totals = _abilities(cell), cell.totals
        games, times = (
            counts(totals, n, len(abilities)).tolist() for n in ("fired", "fired_times")
        )
        counts_lasting = _counts_lasting(cell)
        for (held, ability), hits, often in zip(abilities, games, times, strict=True):
            variants = told[held, cell.setup.settings["race"]]
            if cell.featured:
                featured.add(held)
            elif held in featured or variants & {cell.variant, *baseline}:
                continue
            variants.add(cell.variant)
            if isinstance(ability, OneOff):
                yield Firing(held, ability, cell, Share(hits, totals.games), often / totals.games)
            elif counts_lasting and ability.statement not in _NOT_COUNTED:
                yield Firing(held, ability, cell, Share(hits, totals.games), None)


def _table(firings: Sequence[Firing]) -> Table:
    rows: list[dict[str, Value]] = [
        {
            "card": each.held.name or "House rule",
            "faction": each.held.faction if each.held.name else "",
            "ability": each.held.words,
            "played_by": each.cell.side if each.cell.featured else each.cell.label,
            "fired_in": each.games.value,
            "times_a_game": each.times,
        }
        for each in sorted(firings, key=lambda each: each.held[:2])
    ]
    return Table("fired", "How often each ability fired", rows, {"fired_in": "share"})


def _idle(
    firings: Sequence[Firing], shown: Sequence[Played], cells: Sequence[Played]
) -> tuple[dict[Held, list[Played]], list[Held]]:
    """The abilities that fired in no cell, with those in which they could have; and the untried.

    One that fired with other numbers in it, as a control of +0 does at +5, is neither.
    """
    idle = {each.held for each in firings} - {each.held for each in firings if each.games.hits}
    twins = _with_other_numbers(idle, shown) if idle else {}
    fired = {each.held for each in firings} - idle
    tried: dict[Held, list[Played]] = defaultdict(list)
    for cell in cells:
        if not (idle := {held for held in idle if not fired & {held, *twins[held]}}):
            break
        abilities = _abilities(cell)
        hits = counts(cell.totals, "fired", len(abilities)).tolist()
        for (held, ability), games in zip(abilities, hits, strict=True):
            if games:
                fired.add(held)
            elif held in idle and _has_what_it_needs(ability, cell):
                tried[held].append(cell)
    never = dict.fromkeys(
        each.held
        for each in firings
        if each.held in idle and not fired & {each.held, *twins[each.held]}
    )
    untried = [held for held in never if held not in tried]
    return {held: tried[held] for held in never if held in tried}, untried


def _with_other_numbers(wanted: set[Held], cells: Sequence[Played]) -> dict[Held, set[Held]]:
    """For each, those that take its place on its card, and differ from it only in numbers."""
    cards = {held[:2] for held in wanted}
    alike: dict[Hashable, set[Held]] = defaultdict(set)
    beside: dict[Held, set[Held]] = defaultdict(set)
    shapes: dict[Held, Hashable] = {}
    for cell in cells:
        here = {held: ability for held, ability in _abilities(cell) if held[:2] in cards}
        for held, ability in here.items():
            shapes[held] = held[:2], re.sub(r"\d+", "", repr(ability))
            alike[shapes[held]].add(held)
            beside[held].update(here)
    return {held: alike[shapes[held]] - beside[held] for held in wanted}


def _has_what_it_needs(ability: Ability, cell: Played) -> bool:
    """False if it is for another number of players, or names a race, tag or card that is absent."""
    pieces, reading = lineup(cell.setup), Reading(cell.setup)
    cards = {id(piece.card): piece.card for piece in pieces.cards}.values()
    present = {
        *(Label("race", card.faction) for card in cards),
        *(Label("name", card.name) for card in cards),
        *(Label("tag", tag) for card in cards for tag in reading.tags(card)),
    }
    named = (each for who in whos_in(ability) if who.sort == "character" for each in who.labels)
    needed = {each for each in named if each.kind in ("race", "name", "tag") and not each.negated}
    for_one, for_two = says_solo(ability), needs_a_partner(ability)
    # An ability that rules out both can never fire, and is not excused.
    is_ruled_out = for_one != for_two and (for_two if len(pieces.races) == 1 else for_one)
    return needed <= present and not is_ruled_out


def _was_left_to_the_bot(firing: Firing, cells: Sequence[Played]) -> bool:
    """The ability rests on a choice, or it is a character's that was never deployed."""
    holders, card = _holders(firing.cell), firing.held[:2]
    in_game = ((ability, holders[held[:2]]) for held, ability in _abilities(firing.cell))
    if rests_on_a_choice(firing.ability, holders[card], in_game):
        return True
    usages = (card_usage(cell.setup, cell.totals).get(card) for cell in cells)
    return holders[card] == "character" and not any(u and u["played"].value for u in usages)


def _never_fired(
    firings: Sequence[Firing], idle: Mapping[Held, Sequence[Played]], matters: float
) -> Iterator[Finding]:
    """A choice that the bot passed over says less of the card than a moment that never came."""
    once = {each.held: each for each in firings if each.held in idle}
    chosen = {held for held, each in once.items() if _was_left_to_the_bot(each, idle[held])}
    for is_choice in (False, True):
        games = {
            held: sum(cell.totals.games for cell in cells)
            for held, cells in idle.items()
            if (held in chosen) == is_choice
        }
        if not games:
            continue
        at_least = "at least " * (len(set(games.values())) > 1)
        found = f"{at_least}{counted(min(games.values()), 'game')}: {listed(map(str, games), 12)}."
        first, abilities = next(iter(games)), counted(len(games), "ability", "abilities")
        if is_choice:
            sentence = (
                f"The bots never chose to use {abilities} in {found} That may be their fault, "
                "or the chance may never have come."
            )
            cards = {held[:2]: second_opinion(held.holder, idle[held]) for held in games}
            yield Finding(
                "ability never chosen", sentence, matters / 2, cards[first[:2]], passed_over=cards
            )
        else:
            sentence = f"{abilities} never fired in {found}"
            advice = f"See whether the ability of {first.holder} can ever come about, or cut it."
            yield Finding("ability never fired", sentence, matters, advice)


def _endless(cells: Sequence[Played]) -> Iterator[Finding]:
    """Once for each set of cards, where it stopped the most games."""

    def stopped(cell: Played) -> Share:
        return Share(int(cell.totals.tally["endless"].max(initial=0)), cell.totals.games)

    told: set[frozenset[tuple[str, str]]] = set()
    stuck = [cell for cell in cells if "endless" in cell.totals.notable]
    for cell in sorted(stuck, key=lambda cell: -stopped(cell).value)[:_MOST_CELLS]:
        abilities = [held for held, _ in _abilities(cell)]
        blame = counts(cell.totals, "endless", len(abilities)).tolist()
        # An ability that was merely caught up in a few of the games is left out.
        culprits = [held for held, n in zip(abilities, blame, strict=True) if 2 * n >= max(blame)]
        if (cards := frozenset(held[:2] for held in culprits)) in told:
            continue
        told.add(cards)
        sentence = (
            f"An endless combination stopped {about(stopped(cell))} of the games ({cell.label}): "
            f"{listed(map(str, culprits), 6)}. Those count as not won, whatever the difficulty."
        )
        replay = f"{cell.replay} --game {cell.totals.notable['endless'][1]}"
        names = " or ".join(dict.fromkeys(held.holder for held in culprits[:3]))
        advice = f"Limit {names} with “(once a round)”. To watch the endless combination: {replay}"
        yield Finding("endless combination", sentence, 1 + stopped(cell).value, advice)
