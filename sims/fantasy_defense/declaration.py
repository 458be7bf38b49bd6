"""Fantasy Defense, as the analyzer sees it."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from sims.cards import Card
from sims.fantasy_defense.abilities.reading import Reading
from sims.fantasy_defense.bots.catalogue import POLICIES
from sims.fantasy_defense.play.tally import NOTABLE
from sims.fantasy_defense.report.metrics import METRICS, card_usage, cell_extras
from sims.fantasy_defense.report.story import story
from sims.fantasy_defense.sheet.checks import races
from sims.fantasy_defense.sheet.columns import CARDS, FACTION
from sims.fantasy_defense.sheet.doubts import doubts
from sims.fantasy_defense.sheet.game_checks import check_game
from sims.fantasy_defense.sheet.house_rules import COOP, RULES, rules_in_force
from sims.fantasy_defense.sheet.lineup import CHANGES, tweaks
from sims.fantasy_defense.sheet.vocabulary import ORC, WALL
from sims.game import Axis, Game
from sims.keys import Refusal, Value, fold
from sims.language import Offer

_PLURALS = {"human": "humans", "elf": "elves", "dwarf": "dwarves"}

RULINGS = (
    "A wall with no character on it loses its battle, however high its base defence.",
    "Changes to an orc's attack apply in the order played, and a slay reads the changed attack. "
    "They last for the round, unless the orc is repelled.",
    "An instant effect must be used if it can do anything. A spell can be cast only if it would "
    "change something.",
    "A move made by an effect is free and triggers nothing. A recalled card is as good as new, "
    "but can be recalled only once a round.",
    "A repelled orc's wall stays empty until the next invasion. The last orc repelled comes back "
    "first, and an intruder strikes again.",
    "Rounding down a one-digit attack makes it 0; the battle and its casualty still happen.",
    "The hand limit counts only at the end of the strategy phase.",
    "A card that counts orcs counts the one it is fighting, shielded orcs and bosses.",
    "Immunity covers the boss alone, so lasting effects still work at its wall. A shield does not "
    "stop a boss's battle (rules.shield_stops_boss).",
    "The casualty is chosen before a Hero moves on (rules.hero_moves_first), and the move never "
    "adds a battle. Martyrs fall first.",
    "One boss follows the blue orcs and any others follow the red. Each boss after the first uses "
    "its higher attack.",
    "Joined effects resolve from left to right, each with its own target. A spell that restores "
    "spells cannot itself be restored, and one that recalls or rallies must take a card if it can.",
    "Co-op: the players act as one team with open hands. Both draw each round, each may give "
    "cards, and each keeps to the hand limit.",
    "Co-op: a boss that finds no free column waits on the deck and does not count as revealed. An "
    "orc whose row is full enters the other row.",
    "Co-op: characters affect only their own player's row and piles, except that they can restore "
    "the partner's spell.",
    "Co-op: a boss is fought by both walls together, once in each player's battles, and each "
    "battle costs both walls a casualty (rules.boss_casualties).",
)


def _read_race(value: Value, cards: Sequence[Card]) -> str:
    players = str(value).split("+")
    if len(players) > 2:
        raise Refusal(f'"{value}" names {len(players)} races, and co-op is for two.')
    return "+".join(_race_named(player.strip(), races(cards)) for player in players)


def _race_named(word: str, known: tuple[str, ...]) -> str:
    for race in (unicodedata.normalize("NFC", word.lower()), FACTION.words.get(fold(word))):
        if race in known:
            return str(race)
    raise Refusal(f'The sheet has no race "{word}".', word, known)


def _race_phrase(value: Value) -> str:
    """Only a known name is put in the plural: "undeads" would read worse than no plural."""
    race = str(value)
    return f"{race} teams" if "+" in race else _PLURALS.get(race, f"{race} players")


def _team_for(card: Card, cards: Sequence[Card]) -> Value:
    """A team that brings a co-op card into play: two races if there are two, with the card's."""
    known = sorted(races(cards), key=lambda race: race != card.faction)
    return "+".join((known * 2)[:2]) if card.text("mode") == COOP and known else None


def _complete(cards: Sequence[Card], typed: str) -> Sequence[Offer]:
    from sims.fantasy_defense.abilities.autocomplete import complete  # It loads the grammar.

    return complete(cards, typed)


GAME = Game(
    name="fantasy-defense",
    title="Fantasy Defense",
    engine="sims.fantasy_defense.play.engine:Engine",
    policies=POLICIES,
    policy_kit="sims.fantasy_defense.kit",
    rules=RULES,
    rule_scopes=(COOP,),
    resolve_rules=rules_in_force,
    rulings=RULINGS,
    axes=(Axis("race", 'A race of the sheet; "a+b" is co-op.', _read_race, races, _race_phrase),),
    side="race",
    mode_of=lambda race: COOP if "+" in str(race) else "solo",
    unheld_factions=(ORC, WALL),
    standing=lambda card: 3.0 if card.text("type") == "starter" else 1.0,  # It is in every hand.
    kind_of=lambda card: "spell" if card.text("type") == "spell" else "character",
    side_for=_team_for,
    cards=replace(CARDS, language=CARDS.language and replace(CARDS.language, complete=_complete)),
    check=check_game,
    doubts=doubts,
    changes=CHANGES,
    tweaks=tweaks,
    card_usage=card_usage,
    metrics=METRICS,
    cell_extras=cell_extras,
    notable=NOTABLE,
    story=story,
    needs_learning=lambda setup: Reading(setup).is_written,
)
