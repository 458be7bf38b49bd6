"""Texts that must be read, each beside the standard words for what it means."""

# ruff: noqa: E501

import pytest

from sims.fantasy_defense.abilities.examples import EXAMPLES
from sims.fantasy_defense.abilities.released import meaning_of
from sims.fantasy_defense.abilities.tree import Amount, Body, Condition, OneOff, Step, Who
from sims.fantasy_defense.sheet.vocabulary import EFFECTS
from tests.fantasy_defense.abilities.box import read, said
from tests.fantasy_defense.abilities.fuzzing import fuzz

# A line is a text, or a text and its standard words. `@` names the holder of the lines below it.
SAYINGS = """
@character
When this falls: draw a card.
WHENEVER this card FALLS, draw two cards => When this falls: draw 2 cards.
**Last Gift** — *When this falls:* draw a card [from the deck]. => When this falls: draw a card.
When this falls — draw a card => When this falls: draw a card.
After Me — draw a card => When played: draw a card.
Rally - gain 1 morale => When played: gain 1 morale.
'+2 defense => Has +2 defence.
=−1 defence => Has -1 defence.
When deployed: gain 1 morale. Then draw 1 card => When played: gain 1 morale, then draw a card.
draw 1 + Cannot move; +1 defence => When played: draw a card. Cannot move. Has +1 defence.
repel + draw 1 + +d6 defence this round => When played: repel the orc. When played: draw a card. When played: give this +d6 defence this round.
Your other dwarves at this wall get +1 defence => Each other dwarf here has +1 defence.
All neighbouring War Wolves can't move => Each adjacent "War Wolf" character cannot move.
Elf Sentries have double defence => Each "Elf Sentry" character has double defence.
Dr. Boom has +1 defence. Cannot move => Each "Dr. Boom" character has +1 defence. Cannot move.
Shields have +1 defence => Each shield character has +1 defence.
Has +1 defence for each dwarf, to a maximum of 3 => Has +1 defence for each dwarf, at most 3.
Has +1 defence for every 2 cards in your discard pile => Has +1 defence for every 2 characters in the discards.
Has +defence equal to half the orc's damage.
Has +defence equal to the number of orcs => Has +1 defence for each orc.
While this is alone, it has +3 defence => Has +3 defence while this is alone.
Gets +2 defence if the orc is a boss => Has +2 defence while there is a boss here.
Has +2 defence against a non-boss => Has +2 defence against a non-boss orc.
Has +2 defence against an undead orc with attack 20 or more and damage 5 or less => Has +2 defence against an undead orc with attack 20 or more and with damage 5 or less.
While morale is 5 or less, has +1 defence and cannot move => Has +1 defence while morale is 5 or less. Cannot move while morale is 5 or less.
Other dwarves have +1 defence and cannot move => Each other dwarf has +1 defence. Each other dwarf cannot move.
Characters here have +defence equal to its strength => Each character here has +defence equal to its strength.
Gets +1 hand limit => +1 hand limit.
This wall has -1 casualties => -1 casualties here.
Play only if there are 2 or more dwarves and the round is 3 or more.
A dwarf here gets +1 defence => When played: give a dwarf here +1 defence.
Gets +2 defence until the end of the round => When played: give this +2 defence this round.
Before battle: gets +1 defence permanently => Before battle: give this +1 defence.
Once per round, when another dwarf is played, put a counter on it => When another dwarf is played: add a counter to it (once a round).
Action: you may pay 1 morale to draw a card => Action: lose 1 morale to draw a card.
Action: spend 2 counters to kill the orc => Action: remove 2 counters from this to kill the orc.
Action (once a game): sacrifice this to shield this wall => Action: destroy this to shield this wall (once a game).
Action: discard a card to give this +defence equal to its strength => Action: discard a card to give this +defence equal to its strength.
You may discard a card. If you do, gain 2 morale => When played: you may discard a card to gain 2 morale.
If d6 is 4 or more, draw a card. Otherwise lose 1 morale => When played: if d6 is 4 or more, draw a card, otherwise lose 1 morale.
Kill the orc if its attack is 9 or less => When played: if the orc's attack is 9 or less, kill the orc.
When this falls: return it to your hand => When this falls: return this to hand.
When this falls: slay 20 => When this falls: kill the orc with attack 20 or less.
When a dwarf falls: give a character +defence equal to its strength.
When an orc dies here: gain 1 morale => When an orc here dies: gain 1 morale.
When you cast a spell: draw a card => When a spell is cast: draw a card.
When this wall wins by 5 or more: gain d6 morale, at most 3.
When played: discard any number of cards, then draw a card for each card discarded.
When played: each player draws a card, then discards a card => When played: each player draws a card, then each player discards a card.
When played: your partner draws a card, then draw a card.
When played: move a dwarf from another wall here => When played: move a dwarf here.
When played: move a dwarf here to an adjacent wall.
When played: deploy a dwarf in the discards here.
When played: prevent all damage.
Before battle: if this wall's defence is 9 or less, draw a card.
When this wall wins: this permanently gets +1 defence => When this wall wins: give this +1 defence.
Action: permanently give this +1 defence. (Once a game.) => Action: give this +1 defence (once a game).
Action: spend 2 counters on this to draw a card => Action: remove 2 counters from this to draw a card.
Before battle: if an orc's attack is 20 or more, draw a card => Before battle: if there is an orc with attack 20 or more, draw a card.
Has +2 defence against a giant => Has +2 defence against a giant orc.
Has +2 defence against the Orc King => Has +2 defence against an "Orc King".
When this falls: deploy this, then give this +1 defence.
Stubborn + Rage 2 => Survives 1. Has +2 defence for each counter on this. When this wall loses: add a counter to this.
분노3. Draw a card => Has +3 defence for each counter on this. When this wall loses: add a counter to this. When played: draw a card.
@spell
This spell can never be readied again => Cannot be readied.
Choose one: draw 2 cards; or gain 3 morale => Draw 2 cards, or gain 3 morale.
Draw a card, gain 1 morale, or ready a spell => Draw a card, or gain 1 morale, or ready a spell.
Draw a card and gain 1 morale, or kill a giant => Draw a card, then gain 1 morale, or kill a giant orc.
Give an orc -3 attack and -1 damage this round => Give an orc -3 attack this round, then give it -1 damage this round.
Give a wall +2 defence => Give a wall +2 base.
Give a wall with no orc and with a counter +2 base => Give a wall with a counter with no orc +2 base.
Give a character +2 defence, then give another character +1 defence.
Move a character to the weakest wall, then shield its wall.
Swap two orcs => Swap 2 orcs.
Until the end of the round, characters get +3 defence => Give each character +3 defence this round.
This round, give an orc -3 attack and -1 damage => Give an orc -3 attack this round, then give it -1 damage this round.
Give +1 moves this round => +1 moves this round.
Give your partner +1 draw next round => Your partner gets +1 draw next round.
Look at the top 3 cards and keep 1.
Discard the top card of the deck, then reorder the next 3 orcs.
Put 2 random characters in the discards on top of the deck.
Round down the strongest orc's attack. Cannot be readied.
Remove all counters from each undead orc.
-1 orcs per round next round.
@orc
When killed, gain 3 morale => When this dies: gain 3 morale.
When revealed: discard d6 cards.
Discard a card at random => When revealed: discard a random card.
침입자 + Immune to spells => When revealed: discard a card. Immune to spells.
Other orcs have +2 attack and +1 damage while morale is 9 or more => Each other orc has +2 attack while morale is 9 or more. Each other orc has +1 damage while morale is 9 or more.
At the end of each round: swap this with an adjacent orc => At the end of the round: swap this with an adjacent orc.
Attack is 0 while there is no character here => This card's attack is 0 while there is no character here.
After 2 rounds: lose the game.
When this dies: intruder 1 => When this dies: discard a card.
Spells cannot be cast.
@wall
Has +2 defence => This wall has +2 base.
Holds at most two characters => This wall holds at most 2 characters.
At set-up: add 3 counters to this wall.
When a character here falls: reveal 1 more orc.
@rule
Characters have +1 defence for each other dwarf here => Each character has +1 defence for each other dwarf here.
When this wall loses: destroy the weakest character here => When a wall loses: destroy the weakest character here.
At the start of the round: if 2d6 is 7, +1 draw this round (once a game).
"""


def cases(table):
    for line in table.strip().splitlines():
        if line.startswith("@"):
            holder = line[1:]
        else:
            text, _, expected = line.partition(" => ")
            yield pytest.param(holder, text, expected or text, id=text[:60])


@pytest.mark.parametrize(("holder", "text", "standard"), list(cases(SAYINGS)))
def test_a_text_is_said_back_and_read_again_the_same(holder, text, standard):
    assert said(text, holder) == standard
    assert read(standard, holder) == read(text, holder)


@pytest.mark.parametrize(("holder", "text"), EXAMPLES)
def test_each_example_that_messages_show_can_be_read(holder, text):
    assert read(said(text, holder), holder) == read(text, holder) != ()


def test_a_line_break_separates_abilities_unless_the_line_is_unfinished():
    assert read("Cannot move\nWhen this falls:\ndraw a card\nThen gain 1 morale") == read(
        "Cannot move. When this falls: draw a card, then gain 1 morale."
    )


def test_a_spreadsheets_guard_may_lead_each_line():
    assert read("'+1 draw\n'+1 moves", "rule") == read("+1 draw. +1 moves", "rule")


def test_the_parts_bind_from_the_limit_down_to_then():
    text = (
        "Before battle: if morale is 5 or more, you may lose 1 morale to draw 1 card, then "
        "draw 2 cards, or draw 3 cards, otherwise draw 4 cards (once a game)."
    )
    one, two, three, four = (Step("draw", amount=Amount(n)) for n in (1, 2, 3, 4))
    assert read(text) == (
        OneOff(
            "before_battle",
            Body(((one, two), (three,)), optional=True, cost=Step("lose_morale", amount=Amount(1))),
            conditions=(Condition(Amount(source="morale"), low=5),),
            otherwise=Body(((four,),)),
            limit="game",
        ),
    )


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("When a dwarf falls: give this +defence equal to its strength", Who("character", "it")),
        ("Give a dwarf +defence equal to its strength", Who("character", "target")),
        ("When this falls: gain morale equal to its defence", Who("character", "this")),
    ],
)
def test_its_is_the_card_watched_or_else_the_one_that_gets_the_change(text, meant):
    (ability,) = read(text)
    assert ability.body.branches[0][0].amount.who == meant


WRITTEN_OUT = {
    "draw": "Draw 3 cards.",
    "restore": "Ready a spell.",
    "rally": "Move any number of characters from one wall here.",
    "repel": "Repel the orc.",
    "slay": "Kill the orc with attack 3 or less.",
    "shield": "Shield this wall.",
    "round_down": "Round down the orc's attack.",
    "halve": "Halve the orc's attack.",
    "recycle": "Put 3 characters in the discards at the bottom of the deck.",
    "summon": "Move 3 characters here.",
    "search": "Return a character in the deck to hand.",
    "recall": "Return up to 3 characters to hand.",
    "pack": "Has +3 defence for each copy of this here.",
    "per_orc": "Has +3 defence for each orc.",
    "fight_twice": "Fight twice.",
    "martyr": "Must be the casualty.",
    "once": "Cannot be readied.",
    "intruder": "When revealed: discard 3 cards.",
    "immune": "Immune.",
}


@pytest.mark.parametrize("effect", EFFECTS, ids=lambda effect: effect.name)
def test_a_built_in_word_is_its_written_out_form(effect):
    number = 3 * effect.takes_number
    word = f"{effect.name} {number or ''}"
    for holder in effect.on:
        meaning = (meaning_of(effect.name, number, holder),)
        assert read(word, holder) == read(WRITTEN_OUT[effect.name], holder) == meaning
        assert read(said(word, holder), holder) == meaning


def test_fuzzing_gives_only_abilities_and_clean_refusals():
    outcomes = fuzz(seed=1, count=3000)
    assert min(outcomes["read"], outcomes["refused"]) > 100
