"""What a refusal tells the designer: their own words, a near spelling, and what to write."""

import pytest

from sims.cards import Card
from sims.engine import Setup
from sims.fantasy_defense.abilities.reading import Reading
from sims.fantasy_defense.abilities.syntax.advice import ADVICE
from tests.fantasy_defense.abilities.box import read, reading
from tests.fantasy_defense.abilities.test_refusals import refusal

SLIPS = [
    ("Has +1 defnce", "defence"),
    ("Gain 1 moarle", "morale"),
    ("Gain 1 moral", "morale"),
    ("Loose 1 morale", "lose"),
    ("Kill an adjecent orc", "adjacent"),
    ("Kill an adjecant orc", "adjacent"),
    ("When played: drwa a card", "draw"),
    ("When played: rdaw a card", "draw"),
    ("Destroy a charcter", "character"),
    ("Whenevr this falls, draw a card", "whenever"),
    ("Kill a neighbourng orc", "neighbouring"),
    ("Cannot be the casulty", "casualty"),
    ("Destroy 2 dwarvs", "dwarves"),
    ("Destroy a War Wlof", "War Wolf"),
    ("When this falls: reveals 1 more orc", "reveal"),
]
OTHER_WORDS = [
    "When played: drag an orc here",
    "Cannot be returned",
    "You suffer no casualties",
    "None of your characters fall",
    "An orc with no defenders has +1 attack",
    "Gain 1 mana",
    "When played: swamp a wall",
    "When played: repeal the orc",
    "When played: reload a spell",
    "Kill a wounded orc",
]
TYPED = [
    ("Choose an orc. The orc loses heart", "Choose an orc. The orc »loses« heart"),
    ("Draw a card. Then zap it", "Draw a card. Then »zap« it"),
    ("Choose one: draw 1; or zap", "Choose one: draw 1; or »zap«"),
    ("When this falls — zap it", "When this falls — »zap« it"),
    ("When this rots — draw a card", "When this »rots« — draw a card"),
    ("Last Gift — When this dies: draw 1", "Last Gift — »When this dies«: draw 1"),
    ("**Action:** *zap* it", "**Action:** *»zap«* it"),
    ("Has −1 [at night] zest", "Has −1 [at night] »zest«"),
    ("Can’t swim", "Can’t »swim«"),
    ("Ｄｒａｗ ２ ｚａｐｓ", "Ｄｒａｗ ２ »ｚａｐｓ«"),
    ("When this falls:\n  zap it", "When this falls: »zap« it"),
    ("Cannot move. Has +1 zest. Survives 1", "Has +1 »zest«"),
    ("Kill an orc (e.g. a Troll)", "Kill an orc (»e«.g. a Troll)"),
    ("-1 draw (min. 2)", "-1 draw (»min«. 2)"),
    ("Destroy a St. Bernard", "Destroy a »St«. Bernard"),
]
PRINTED = [
    ("The orc at this wall deals 2 less damage", "a number with a sign"),
    ("You lose no morale from battles here", '"prevents all damage"'),
    ("Ignores the wall's base defence", "base is 0"),
    ("Deal 5 damage to an orc", "An orc takes no damage"),
    ("Deals 1 damage to morale per orc", "the damage that an orc deals"),
    ("Deals 1 damage to you for each orc", "the damage that an orc deals"),
    ("If morale is 5 or more, draw 2 cards, or lose 3 morale to kill an orc", 'with no "if"'),
    ("If this would die, prevent it", '"When this would fall"'),
    ("Draw 2 cards, or lose 3 morale to kill an orc", 'for every "or" branch'),
    ("Gains 4 attack", "A change has a sign"),
    ("Her defence is increased by 1 for every elf", "A change has a sign"),
    ("Reveal 2 fewer orcs in the next invasion", '"+1 orcs per round"'),
    ("Draw one character fewer in reinforcement", '"-1 draw"'),
    ("No more than 2 characters may stand here", '"holds at most"'),
    ("Spells can't be cast while this is on a wall", "leave this out"),
    ("Put a deep snow token on him", "one word for a name"),
    ("Draw a card when this falls", "Put the moment first"),
    ("Lose 1 morale unless there is an elf", "Turn the test round"),
    ("Give this +2 defence this turn", 'write "round"'),
    ("Discard a deployed character", 'write "destroy"'),
    ("When played, also draw a card", "leave it out"),
    ("-1 draw (min. 2)", '"to a minimum of"'),
    ("Charge: +4 defence if he moved this round", "put a dash after it"),
    ("Kill zork", 'What could come there: a card or wall ("this", "the orc"'),
    ("When this falls: zap it", 'What could come there: an action ("draw"'),
    ("Has +1 defence zork", "What could come there: a full stop"),
]


@pytest.mark.parametrize(("text", "meant"), SLIPS)
def test_a_slip_gets_the_word_that_was_meant(text, meant):
    assert f'Did you mean "{meant}"?' in refusal(text)


@pytest.mark.parametrize("text", OTHER_WORDS)
def test_a_word_with_another_meaning_is_no_slip(text):
    message = refusal(text)
    assert "is not understood" in message and "Did you mean" not in message


@pytest.mark.parametrize(("text", "quoted"), TYPED)
def test_a_message_quotes_and_marks_the_words_as_they_were_typed(text, quoted):
    assert refusal(text).startswith(f'In "{quoted}": ')


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Deals 2 damage to morale", "An orc takes no damage"),
        ("Gain 1 morale or discard down to 2 cards", "A cost comes first"),
    ],
)
def test_advice_is_not_given_for_what_only_looks_alike(text, advice):
    assert advice not in refusal(text)


def test_a_keywords_text_is_quoted_with_its_n():
    message = refusal("Zeal 2", read=reading({"Zeal N": "Has +N zest"}).of_text)
    assert 'In "Has +N »zest«"' in message


def test_the_sentence_before_is_quoted_as_it_was_typed():
    message = refusal("**When this falls** — draw 1. Then draw 1. Gain 1 morale")
    assert 'goes on from "**When this falls** — draw 1. Then draw 1"' in message


@pytest.mark.parametrize(("text", "fix"), PRINTED)
def test_a_printed_phrase_is_refused_with_what_to_write(text, fix):
    assert fix in refusal(text)


def test_a_text_with_no_cost_gets_no_advice_on_costs():
    assert "A cost" not in refusal("Draw a card, or destroy the character closest to it")


@pytest.mark.parametrize("advice", [a for a in ADVICE if a.example], ids=lambda a: a.example[:50])
def test_the_example_of_an_advice_can_be_read(advice):
    assert read(advice.example, advice.holder)


@pytest.mark.parametrize(
    "text",
    [
        "When St. George falls: draw a card. Cannot move",
        "+1 defence for each Max. +1 hand limit",
        "+1 defence for each Max. Cannot move",
    ],
)
def test_a_full_stop_ends_a_sentence_unless_it_shortens_a_word(text):
    cards = (Card("elf", name, {"type": "character"}) for name in ("St. George", "Max"))
    assert len(Reading(Setup(tuple(cards))).of_text(text, "character")) == 2
