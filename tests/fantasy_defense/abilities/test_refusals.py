"""Texts that must be refused, each with the heart of its message."""

# ruff: noqa: E501

import pytest

from sims.fantasy_defense.abilities.tree import MAX_ABILITIES
from sims.keys import Refusal
from tests.fantasy_defense.abilities.box import read, reading
from tests.fantasy_defense.abilities.fuzzing import check_message
from tests.fantasy_defense.abilities.test_reading import cases

NOT_UNDERSTOOD = """
@character
When this falls: drew a card => "When this falls: »drew« a card": "drew" is not understood there. Did you mean "draw"?
At the strat of the round: draw a card => »strat« of the round
At the strat of the round: draw a card => What could come there: "start of
Has +1 defence for each dwraf => Did you mean "dwarf"?
Has +1 defence for each "Nobody" => "Nobody" is not understood
When this falls: => ends too soon
When this falls draw a card => What could come there: ":"
Befor battle: kill the orc => For example: "Before battle: if d6
stubbon => Did you mean "Stubborn"?
sley 3 => Did you mean "slay"?
When this is attacked — draw a card => »attacked«
Draw 1000 cards => from 0 to 999
Draw 1.5 cards => »1.5«
Gain d1 morale => 2 to 100 sides
Draw cards => needs a number
draw 1, repel => Join effects with +
draw 1 + => no effect beside it
slay => needs its number
Rage => "Rage N" takes a whole number
Rage -2 => "Rage N" takes a whole number
Stubborn 2 => takes no number
Stubborn, Rage 2 => "Stubborn" is a keyword
When this falls: Rage 2 => "Rage" is a keyword
Stubborn (it survives once) => [square brackets]
While morale is 5 or less, martyr => "martyr" is a keyword
Draw a card (twice) => What could come there: "once a round)", "once a game)"
"""
TWO_READINGS = """
@character
When this falls: draw a card. Gain 1 morale. => begin it with "Then"
When this falls: gain 1 morale + draw 1 => begin it with "When played:"
Has +1 defence for each giant => "giant character"; or "giant orc"
Has +2 defence and cannot move while morale is 5 or less => for every statement
Draw a card, then gain 1 morale if morale is 5 or less => for all the actions
Gets +1 defence and draw a card => write "give"
Other dwarves gain +1 defence => write "has"
Other dwarves get +1 defence permanently => write "has"
Gets +1 defence each round => At the start of the round
Each round, draw a card => At the end of the round
Gain 1 morale each round => At the end of the round
Discard card => "a card"; or "each card"
Shield wall => "a wall"; or "each wall"
Any dwarf gets +1 defence => "each"
Has +1 defence while there are 2 orcs => "exactly 2"; or "2 or more"
Has +1 defence while this has 2 counters => "exactly 2"; or "2 or more"
Once per game, draw a card => "Action: …"; or "When played: …"
Discard a card, then give a dwarf +defence equal to its strength => chosen earlier
After battle: put a token on him (max. 3) => "if this has N or fewer counters,"
After battle: add a counter to this (max. 1) => "if this has N or fewer counters,"
Draw 3 cards, to a maximum of 7 => a cap on what it adds to
Other dwarves here have +2 defence, to a maximum of 8 => a cap on what it adds to
When an orc dies: +1 hand limit permanently (max 3) => a cap on what it adds to
Gain 1 morale, to a maximum of 10 => "if morale is N or less,"
When a spell is cast: give this +1 defence, at most 3 => for each counter, at most N
Shield a wall with 3 characters => "exactly 3"; or "3 or more"
Kill the orc — lose 2 morale => the name of the ability
Other dwarves here — Stubborn => the name of the ability
When a dwarf falls: prevent 1 damage for each elf at its wall => where damage is prevented
@orc
Once per round, lose 1 morale => "When revealed: …"
Has +1 attack and +1 damage for each orc => both numbers
Swap 2 adjacent orcs => with an adjacent orc
"""
NEVER_APPLIES = """
@character
When this dies: draw a card => never happens to a character. A character falls, so write
When a dwarf dies: draw a card => A character falls, so write
When this falls: give it +2 defence => on no wall by then
When this falls: move this to an adjacent wall => on no wall by then
When a dwarf falls: give it +2 defence => on no wall by then
When an orc dies: kill it => on no wall by then
Give +2 defence => say which card
This round, draw a card => after the number
At set-up: draw a card => not in play at set-up
When a wall wins: kill the orc => "the orc there"
When a dwarf in hand falls: draw a card => only cards on the walls
When a spell moves: draw a card => this is a spell
Before battle: after battle: draw a card => one moment
After 0 rounds: draw a card => 1 round or more
Has +2 attack => a character has no attack
Give this +1 strength => never changes
Immune to spells => only of an orc
Cannot be readied => only of a spell
Destroy an orc => write "kill"
Kill a character => write "destroy"
Repel a dwarf => only an orc fits
Kill an orc in the deck => cannot be picked by this place
Kill an orc with defence 3 or less => an orc has no defence
Kill a dwarf orc => no card of the sheet is all of this
Destroy a dwarf in hand => only on cards that are on a wall
Discard a card in the deck => discarded from the hand
Deploy a dwarf here here => does not take cards from a wall
Return a card in hand to hand => in the hand already
Move a dwarf => say where it goes
Move this here => here already
Move a dwarf to each wall => must be one wall
Kill the boss => say which
Kill another orc => no orc for "other"
Draw a card this round => does not last
Give it +2 defence => refers to nothing
Before battle: destroy it => refers to nothing
Give a dwarf +1 defence. Move it to an adjacent wall => refers to nothing
Draw a card for each card discarded => nothing was discarded
Gain morale equal to an orc's damage => must be one card
Has +d6 defence => cannot roll dice
Has +1 defence while d6 is 4 or more => cannot roll dice
A dwarf has +1 defence => nothing is chosen
The strongest dwarf has +1 defence => "the strongest … here"
Has +1 defence for each the strongest dwarf here => a kind of card
Has +1 defence for each dwarf from one wall => an action chooses
Other dwarves survive 1 => cannot grant it
Destroy a dwarf, then draw a card for each card discarded => counts as "destroyed"
Discard a card, then discard a dwarf here, then draw a card for each card discarded => counts as "destroyed"
Discard a card, then draw a card for each card destroyed => nothing was destroyed
Dwarves in hand have +1 defence => cards on the walls
Dwarves have +1 moves => a rule for all
Has +1 defence (once a round) => always holds
Before battle: has +1 defence => "has" is lasting
Before battle: cannot move => this is lasting
Before battle: +1 draw => "this round", "next round" or "permanently"
While morale is 5 or less, draw a card => write "if"
Draw a card, otherwise gain 1 morale => needs an "if"
You may lose d6 morale to draw a card => a fixed number
Choose one: draw a card => A; or B
Play only if this has a counter => before the card is played
Has +1 defence while the orc is alone => only a character fits
Destroy a character at each wall with 4 characters => Put the ability on each wall
Destroy a character at each wall with 4 or more characters => Put the ability on each wall
Destroy the weakest elf at each adjacent wall with an orc => Put the ability on each wall
Characters add no defence against this => write "characters here"
Boss. Cannot move => the "type" column
intruder 1 => cannot be on a character
@spell
Characters have +1 defence => nothing on it lasts
Characters get +1 defence for the rest of the game => nothing on it lasts
When a dwarf falls: draw a card => "you may cast this to"
Give this +1 defence => this is a spell
Play only if there is an orc here => has none here
Ready this => never readied itself
@orc
When this falls: draw a card => An orc dies, so write
When this dies: repel this => on no wall by then
When this dies: give the orc +2 attack => on no wall by then
When this dies: swap an orc with this => on no wall by then
Adjacent orcs are immune => cannot grant it
Has +2 attack against dwarves => while there is
draw 1 => or write it out
@wall
Draw a card => never played
shield => cannot be on a wall
Other characters have +1 defence => no character for "other"
Cannot move => not a wall
Has double defence => Write "base"
@rule
Gain 1 morale => never played
Has +1 defence => on no card
Characters here have +1 defence => has none here
At the start of the round: your partner draws a card => speaks to both players
"""


def refusal(text, holder="character", read=read):
    with pytest.raises(Refusal) as raised:
        read(text, holder)
    return raised.value.message


@pytest.mark.parametrize(("holder", "text", "why"), [*cases(NOT_UNDERSTOOD), *cases(NEVER_APPLIES)])
def test_a_text_is_refused_with_its_reason(holder, text, why):
    message = refusal(text, holder)
    assert why in message
    check_message(message, text)


@pytest.mark.parametrize(("holder", "text", "one_reading"), list(cases(TWO_READINGS)))
def test_a_text_that_could_mean_two_things_is_refused_with_both(holder, text, one_reading):
    message = refusal(text, holder)
    assert one_reading in message
    assert "two things: " in message and "; or " in message


@pytest.mark.parametrize("word", ["stubborn", "haste", "slayer"])
def test_a_word_that_is_near_nothing_gets_no_suggestion(word):
    message = refusal(word, read=reading(keywords={}).of_text)
    assert "Did you mean" not in message and "summon" not in message
    assert "[keywords]" in message


def test_a_word_of_the_language_in_the_wrong_place_is_not_taken_for_a_slip():
    assert "Did you mean" not in refusal("When a dwarf or an elf falls: draw a card")


@pytest.mark.parametrize(
    ("keywords", "why"),
    [
        ({"A": "B", "B": "Cannot move. A"}, "cannot use itself, as in A → B → A"),
        ({"A": "Drew a card"}, 'The keyword "A" cannot be read. In "»Drew« a card"'),
        ({"A": "Has +N defence"}, 'call it "A N"'),
        ({"A": "K0"} | {f"K{n}": f"K{n + 1}" for n in range(20)}, "at most 10 deep"),
        ({"A": "K0", "K9": "repel"} | {f"K{n}": f"K{n + 1}. " * 9 for n in range(9)}, "at most"),
    ],
)
def test_a_keyword_is_refused(keywords, why):
    assert why in refusal("A", read=reading(keywords).of_text)


@pytest.mark.parametrize("name", ["Repel", "slay N", "Cannot move", "N by N", "A. B"])
def test_a_keyword_needs_a_name_of_its_own(name):
    with pytest.raises(Refusal, match="name"):
        reading({name: "Survives 1"}).written.check_keyword(name, "Survives 1")


def test_a_keyword_may_be_named_with_words_of_the_language():
    known = reading({"Shield Wall": "Survives 1"})
    known.written.check_keyword("Shield Wall", "Survives 1")
    assert known.of_text("Shield Wall", "character") == read("Survives 1")


@pytest.mark.parametrize("ability", ["repel", "Has +1 defence"])
def test_the_limit_on_a_cards_abilities(ability):
    assert len(read(" + ".join([ability] * MAX_ABILITIES))) == MAX_ABILITIES
    assert "at most 30 abilities" in refusal(" + ".join([ability] * (MAX_ABILITIES + 1)))


def test_the_limit_on_branches():
    assert len(read(" or ".join(["draw a card"] * 8))[0].body.branches) == 8
    assert "at most 8" in refusal(" or ".join(["draw a card"] * 9))


def test_deep_nesting_is_refused_cleanly():
    assert "too deeply" in refusal("Shield a wall" + " with a wall" * 700)
