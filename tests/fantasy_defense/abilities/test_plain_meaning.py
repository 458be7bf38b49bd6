"""What a designer would take a text to mean is what it is read as, or else `check` says so."""

import pytest

from sims.cards import Card
from sims.engine import Setup
from sims.fantasy_defense.abilities.reading import Reading
from sims.fantasy_defense.abilities.reminders import say_with_reminders
from sims.fantasy_defense.abilities.tree import Label, Who
from sims.keys import Refusal
from tests.fantasy_defense.abilities.box import READING, read, said

SAME = [
    ("Solo mode — has +1 defence", "Has +1 defence while the game is solo."),
    ("Move the orc to any free wall", "When played: move the orc to a wall with no orc."),
    ("Co-op: +2 defence", "Has +2 defence while the game is co-op."),
    ("Gain 2 Ore tokens", "When played: add 2 ore counters to your supply."),
    ("Set a card in hand aside", "When played: put a character in hand under this."),
    ("When he would fall, he stays", "When this would fall: save this."),
    ("This wall's base becomes 0", "When played: this wall's base becomes 0."),
    (
        "+1 defence for each differently named character here",
        "Has +1 defence for each different name among characters here.",
    ),
    ("Swap any two orcs", "When played: swap 2 orcs."),
    ("While she stands alone, double her defence", "Has double defence while this is alone."),
    ("+3 defence while on either end wall", "Has +3 defence while this is at an end."),
    ("+4 defence if he moved this round", "Has +4 defence while this moved this round."),
    ("To deploy him, discard another card from your hand", "To play this: discard a card."),
    ("Each time he survives a battle, put a token on him", "After battle: add a counter to this."),
    ("+2 defence per token", "Has +2 defence for each counter on this."),
    ("Discard this at the end of each round", "At the end of the round: destroy this."),
    ("When you win a battle, gain 1 morale", "When a wall wins: gain 1 morale."),
    ("If you lose a battle here, draw a card", "When this wall loses: draw a card."),
    (
        "The first time each round you deploy an elf, draw a card",
        "When an elf is played: draw a card (first time each round).",
    ),
    (
        "Whenever you cast a spell, she gets +3 defence for the rest of the game",
        "When a spell is cast: give this +3 defence.",
    ),
    (
        "Choose an orc. If its attack is 10 or less, kill it",
        "When played: choose an orc, then if its attack is 10 or less, kill it.",
    ),
    (
        "Your partner draws a card, then pass an elf to your partner",
        "When played: your partner draws a card, then pass an elf in hand to your partner.",
    ),
    (
        "Shuffle your discard pile into your deck",
        "When played: shuffle each character in the discards into the deck.",
    ),
    ("+1 defence per elf (max. 3)", "Has +1 defence for each elf, at most 3."),
    ("+1 defence per elf, max. three", "Has +1 defence for each elf, at most 3."),
    ("+1 defence per elf (Max. +3)", "Has +1 defence for each elf, at most 3."),
    ("+2 defence vs. bosses", "Has +2 defence against a boss."),
    ("St. George's Lance — draw a card", "When played: draw a card."),
    ("Doubles his defence while alone", "Has double defence while this is alone."),
    ("Win a battle here: gain 1 morale", "When this wall wins: gain 1 morale."),
    ("When an orc is slain, draw a card", "When an orc dies: draw a card."),
    ("At the start of each invasion, draw 1", "At the start of the round: draw a card."),
    ("+1 defence for each orc still on the walls", "Has +1 defence for each orc."),
    ("In your strategy phase, you may draw a card", "Action: draw a card."),
    (
        "Look at the top three cards of the orc deck and put them back in any order",
        "When played: reorder the next 3 orcs.",
    ),
    ("On deployment, regain 2 morale", "When played: gain 2 morale."),
    ("Elves get +1 defence here", "Each elf here has +1 defence."),
    ("If no orcs are left on the walls, draw 1", "When played: if there is no orc, draw a card."),
    ("Play only if your hand is empty", "Play only if there is no character in hand."),
    ("Kill all orcs with 12 attack or less", "When played: kill each orc with attack 12 or less."),
    (
        "Once per round, you may pay 1 morale to draw a card",
        "Action: lose 1 morale to draw a card.",
    ),
    ("May move up to three times each round", "Can move 3 times a round."),
    ("Choose an orc. Kill it", "When played: choose an orc, then kill it."),
    ("When you deploy the Runesmith, draw a card", "When played: draw a card."),
    ("When a Runesmith falls, draw 1", 'When a "Runesmith" character falls: draw a card.'),
    (
        "Destroy the character with the highest defence on his wall",
        "When played: destroy the strongest character here.",
    ),
    (
        "Elves with a printed defence of 2 or less add nothing",
        "Each elf with strength 2 or less adds no defence.",
    ),
]
REFUSED = [
    ("rule", "While there is an orc in your row, each player has -1 draw", "their own cards"),
    ("orc", "This wall's base defence counts as 0", "adds no defence"),
    ("rule", "Once a round, you may pay 1 morale to draw a card", "Action for each player"),
    ("character", "When this is given: halve", "needs a wall"),
    ("wall", "When a character moves from here: draw a card", "where it ends"),
    ("wall", "When a character moves to the left: draw a card", "where it ends"),
    ("character", "Action: move this to any wall to the right", "anywhere to the right"),
    ("character", "Move a character on the facing wall here", "no card changes rows"),
    ("character", "When a character on the facing wall falls: deploy it here", "changes rows"),
    ("character", "Put a card in hand under this, then deploy it", "out of reach"),
    ("character", "Each player rolls d6, then gain morale equal to the roll", "one roll"),
    (
        "spell",
        "Draw a card, then if morale is 5 or less, roll d6, then if the roll is 1, win the game",
        "for certain",
    ),
    ("spell", "Each player must swap hands", "both players already"),
    ("spell", "Remove a card from the game", '"a card in hand"'),
    ("spell", "Orcs have no instant effects next round", "lasting statement"),
    ("spell", "Shield a wall that lost this round", "no wall has fought"),
    ("character", "When another character would fall: this stays", "When this would fall"),
    ("character", "Remove all remaining counters from this", "not understood"),
    ("orc", "Arrives at a wall with an orc", "walls with no orc"),
    ("orc", "Arrives at a free wall", "walls with no orc"),
    ("character", "Discard the top card of the deck, then move it here", "on no wall by then"),
    ("spell", "Return a character to hand, then give it +2 defence", "on no wall by then"),
    ("spell", "Set aside a card", '"a card in hand"'),
    ("character", "Action: spend 2 ore counters to draw a card", "from your supply"),
    ("character", "After battle: gain a counter", "add … to this"),
    ("character", "Gain morale equal to the roll", "nothing was rolled"),
    ("character", "When this falls: save it", "When this would fall"),
    ("character", "When this is given: kill the orc", "needs a wall"),
    ("character", "Has +1 defence for each top card of the deck", "not understood"),
    ("character", "Orcs with current attack 9 or less have no abilities", "current attack"),
    ("character", "Action for each player: draw a card", "for a house rule"),
    ("rule", "Once a round, discard 2 cards to ready a spell", "Action for each player"),
    ("character", "Solo only — draw a card. Cannot move.", "it too is for one game"),
    ("character", "Action: draw a card, then you may gain 1 morale", 'Put "you may" first'),
    ("character", "Co-op: you may draw a card, otherwise gain 1 morale", "the other game"),
    ("character", "When this is the casualty: draw a card", '"falls"'),
    ("character", "Move this to the facing wall", "no card changes rows"),
    ("character", "Repeat this", "never repeated"),
    ("wall", "In your strategy phase, lose 1 morale", 'begin with "Action:"'),
    ("spell", "Discard the top card of the orc deck", "»orc«"),
    ("rule", "At set-up: you may return an elf to your hand", '"each player may"'),
    ("character", "If you have no cards, draw 2 cards", '"cards in hand"'),
    ("spell", "Give a boss -5 attack this round", '"(even if immune)"'),
    ("orc", "During the strategy phase, lose 1 morale", '"After the invasion: …"'),
    ("rule", "Once per round, lose 1 morale", '"At the start of the round: …"'),
    ("rule", "Each round: lose 1 morale", 'round: …"; or "At the end of the round: …"'),
    ("spell", "Draw a card, then if morale is 5, draw a card, then gain 1 morale", 'with "and"'),
    ("character", "To play this: discard a card. To play this: lose 1 morale", "Keep one"),
    ("orc", "The casualty is the weakest character", '"the casualty here is"'),
    ("character", "Has +2 moves", '"Can move 3 times"'),
    ("character", "Draw a card, then give the orc -attack equal to its strength", "was drawn"),
    ("character", "When an elf falls: she gets +1 defence", "two things"),
    ("character", "Your partner readies one of your spells", '"their"'),
    ("character", "Dwarf. Cannot move", '"tags"'),
    ("character", "Pirate. Cannot move", '"tags"'),
    ("character", "Discard a random card in the deck", "discard the top card"),
    ("character", "Return an elf to hand, then discard it", '"discard a card"'),
    ("character", "Action: draw a card (any number of times)", "with a cost"),
    ("spell", "Give an orc -8 attack, then give each adjacent orc -4 attack", "adjacent to it"),
    ("spell", "Give an orc -8 attack, then kill the orc", 'write "it"'),
    ("spell", "Choose an orc", "what happens to it"),
    ("orc", "Has +1 attack while the orc's current attack is 9 or more", "cannot depend"),
    ("rule", "When morale would drop to 0: gain 3 morale", "it drops to 1 instead"),
]
REMINDED = [
    ("orc", "This wall's base is 0", "changes are still added"),
    ("orc", "Adjacent orcs have +3 attack", "bosses too"),
    ("character", "Solo: give each character on the facing wall +1 defence", "no partner"),
    ("character", "Solo: your partner draws a card", "no partner"),
    ("spell", "Lose 3 morale to kill an orc, or draw 2 cards", "paid whichever is chosen"),
    ("rule", "Solo: +1 gifts", "no partner"),
    ("character", "Solo: draw a card, then your partner draws a card", "no partner"),
    ("character", "Solo: draw a card for each character on the facing wall", "no partner"),
    ("character", "Solo: Action: destroy a character on the facing wall to draw 2", "no partner"),
    ("spell", "If the game is solo, your partner draws a card, otherwise draw 2", "no partner"),
    (
        "character",
        "Before battle at an adjacent wall: give it +3 base in this battle",
        "only in one player's battle",
    ),
    ("spell", "Swap 2 orcs", "within one row"),
    ("wall", "When this wall wins: draw a card", "before the casualty"),
    ("spell", "Each player may discard a card, then draw a card", "does none of it"),
    ("wall", "When a character moves here: draw a card", "where the move ends"),
    ("character", "Add a defence counter to this", "changes no number"),
    ("spell", "Give each of your characters +1 defence this round", "only those in play"),
    ("rule", "Action: discard 2 cards from your hand to ready a spell", "both players pay"),
    ("rule", "Action: lose 1 morale to ready a spell of yours", "write “each player may”"),
    ("character", "Double defence while your deck is empty", "after all other changes"),
    ("orc", "The casualty here is the strongest character", "another card must be"),
    ("character", "Prevents all damage", "a boss's too"),
    ("character", "At the end of the round: pay 1 morale, or destroy this", "the last morale"),
    ("orc", "When a spell is cast: lose 2 morale", "only this row's spells"),
    ("character", "When played: reorder the next 3 orcs", "bosses too"),
    ("character", "When played: swap 2 characters", "this card can be the second"),
    (
        "orc",
        "At the end of each round, discard the top card of the deck",
        "before the round's draw",
    ),
    ("rule", "At set-up: you may ready a spell", "once for the table"),
    ("orc", "When this dies: ready a spent spell", "either player's"),
    ("character", "When this survives: draw a card", "After battle"),
    ("wall", "Orcs here have -2 damage", "not a boss"),
    ("orc", "Orcs to the left have +2 attack", "only the next wall"),
    ("character", "Has +3 defence against an orc with attack 20 or more", "by printed attack"),
    ("wall", "The strongest character here has +1 defence", "by printed numbers"),
    ("orc", "Other orcs have +2 attack", "only its own row"),
    ("orc", "Spells cannot be cast", "only its own row"),
    ("orc", "+1 casualties", "at every wall"),
    ("spell", "Give each character +1 defence", "both rows"),
    ("spell", "Give each character here +1 defence", "that the player picks"),
    ("rule", "-1 draw for each orc", "counts both rows"),
    ("rule", "At set-up: if your hand is empty, lose 1 morale", "once for each player"),
]


def on_the_runesmith(text):
    return READING.of_text(text, "character", name="Runesmith")


@pytest.mark.parametrize(("text", "standard"), SAME)
def test_a_designers_spelling_is_read(text, standard):
    assert on_the_runesmith(text) == read(standard)
    assert said(standard) == standard


@pytest.mark.parametrize(("holder", "text", "fix"), REFUSED)
def test_what_would_be_misread_is_refused_with_the_fix(holder, text, fix):
    with pytest.raises(Refusal) as raised:
        read(text, holder)
    assert fix in raised.value.message


@pytest.mark.parametrize(("holder", "text", "reminder"), REMINDED)
def test_a_ruling_that_may_surprise_is_brought_to_mind(holder, text, reminder):
    (ability,) = read(text, holder)
    shown = say_with_reminders(ability, holder, False)
    assert reminder in shown.partition("[")[2]
    assert read(shown, holder) == (ability,)


@pytest.mark.parametrize(
    ("holder", "text"),
    [
        ("character", "Other dwarves here have +1 defence"),
        ("orc", "Arrives at an end wall"),
        ("character", "Before battle at a wall in both rows: give it +3 base in this battle"),
        ("character", "If the game is solo, draw a card, otherwise your partner draws a card"),
    ],
)
def test_a_plain_ability_has_no_reminder(holder, text):
    (ability,) = read(text, holder)
    assert "[" not in say_with_reminders(ability, holder, False)


@pytest.mark.parametrize("text", ["On arrival, draw a card", "You may lure the orc"])
def test_a_word_that_only_rhymes_is_not_suggested(text):
    with pytest.raises(Refusal) as raised:
        read(text)
    assert "Did you mean" not in raised.value.message


@pytest.mark.parametrize(
    ("text", "written"), [("Draw 1.", False), ("Draw 1. Martyr.", False), ("Draw 1 card.", True)]
)
def test_a_built_in_word_with_a_full_stop_is_still_that_word(text, written):
    card = Card("elf", "Scout", {"type": "character", "effect": text})
    assert Reading(Setup((card,))).is_written == written
    assert read(text)[0] == read("draw 1")[0]


@pytest.mark.parametrize(("holder", "moment"), [("orc", "this"), ("rule", "an orc")])
def test_the_orc_that_dies_is_the_one_put_back(holder, moment):
    text = f"When {moment} dies: put {{}} on top of the orc deck."
    assert said(text.format("the orc"), holder) == text.format("it")


@pytest.mark.parametrize("joiner", ["then", "or"])
def test_your_own_change_after_your_partners_is_said_as_yours(joiner):
    text = f"Your partner gets +2 draw this round, {joiner} you get -2 draw this round."
    assert said(text, "spell") == text


def test_a_change_for_both_rows_after_one_for_yours_is_said_so():
    text = "Your characters get +1 moves this round, then each character gets +1 moves this round."
    assert said(text, "spell") == text


def test_the_orc_keeps_its_noun_when_it_must_be_a_copy():
    text = "The copy of this orc cannot be beaten."
    assert said(text, "orc") == text


def test_a_house_rule_is_said_to_hear_any_wall():
    assert said("When this wall loses: draw a card", "rule") == "When a wall loses: draw a card."


def test_quotes_force_a_name_that_is_also_a_tag():
    cards = [
        Card("elf", "Page", {"type": "character"}),
        Card("elf", "Guard", {"type": "character", "tags": "page"}),
    ]
    (ability,) = Reading(Setup(tuple(cards))).of_text('Destroy each "Page"', "spell")
    assert ability.body.branches[0][0].who.labels == (Label("name", "Page"),)


def test_its_is_each_card_that_gets_the_change_if_the_watched_card_has_no_such_number():
    (ability,) = read("When an orc is revealed: give each wall +base equal to its base", "rule")
    assert ability.body.branches[0][0].amount.who == Who("wall", "target")
