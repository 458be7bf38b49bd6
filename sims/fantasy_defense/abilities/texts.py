"""Reads a whole text: its sentences, built-in words and keywords."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from sims.fantasy_defense.abilities.meaning.sentence import (
    Sentence,
    parses,
    read_sentence,
    without_name,
)
from sims.fantasy_defense.abilities.released import standing_alone
from sims.fantasy_defense.abilities.syntax.advice import advice_for
from sims.fantasy_defense.abilities.syntax.mistakes import (
    Fault,
    NotUnderstood,
    Unreadable,
    nearest_example,
)
from sims.fantasy_defense.abilities.syntax.names import Entry, Names, spelling_of
from sims.fantasy_defense.abilities.syntax.sentences import (
    IS_A_MODE,
    NUMBER_WORDS,
    is_title,
    sentences_in,
    words_in,
)
from sims.fantasy_defense.abilities.syntax.slips import meant
from sims.fantasy_defense.abilities.syntax.typed import Excerpt, plain, tidied
from sims.fantasy_defense.abilities.tree import MAX_ABILITIES, Ability, Holder, Lasting, OneOff
from sims.fantasy_defense.sheet.effect_text import BY_NAME, SPELLINGS, built_in_word
from sims.fantasy_defense.sheet.vocabulary import MAX_VALUE
from sims.keys import Refusal, fold

MAX_NESTING = 10
"""Of keywords within keywords."""

_N = re.compile(r"(?<![A-Za-z])N(?![A-Za-ce-z]|d(?!\d))|\bn\b")
_HOLDERS: tuple[Holder, ...] = ("character", "orc", "wall", "spell", "rule")
_TYPES = ("boss", "spell", "character", "starter")
_MOST_KEPT = 20_000
_NEVER_INSIDE = ("pack", "per_orc", "fight_twice", "martyr")
"""The built-in words that cannot be part of a longer sentence."""
_AFTER_A_MODE = (
    'this could mean two things: that it too is for one game, so begin it with "Co-op:" or '
    '"Solo:"; or that it is for both, so put it first.'
)


class Keyword(NamedTuple):
    name: str
    text: str


class _Card(NamedTuple):
    holder: Holder
    is_boss: bool
    name: str


def _key(name: str) -> str:
    """What a keyword's name shares with every use of it."""
    return fold(re.sub(r"[:()]", "", name))


def _name_key(name: str) -> str:
    return _key(_N.sub("#", plain(name)))


class TextReader:
    """For one sheet's names and keywords. It keeps what it has read."""

    def __init__(self, names: Names, keywords: tuple[tuple[str, str], ...]) -> None:
        self.names = names
        self._all = [Keyword(*each) for each in keywords]
        self._keywords = {_name_key(each.name): each for each in self._all}
        self._read: dict[tuple[str, _Card], tuple[Ability, ...]] = {}

    def read(
        self, text: str, holder: Holder, on_boss: bool = False, name: str = ""
    ) -> tuple[Ability, ...]:
        """`name` is that of the card which has the text. Raises `Refusal`."""
        key = text, _Card(holder, on_boss, name.casefold())
        if (found := self._read.get(key)) is None:
            found = self._bounded(self._abilities(tidied(text), key[1], ()))
            if len(self._read) < _MOST_KEPT:
                self._read[key] = found
        return found

    def check_keyword(self, name: str, text: str) -> None:
        """Raises `Refusal` unless it has a name of its own and makes sense on some holder."""
        key, use = _name_key(name), _N.sub("2", plain(name))
        if key.count("#") > 1 or len(sentences_in(tidied(use))) != 1:
            raise Refusal(
                "Give the keyword a name with one N at most, and no full stop, semicolon or +."
            )
        if key.strip("#") in SPELLINGS or self._is_language(use):
            raise Refusal(f'"{name}" already has a meaning. Give the keyword another name.')
        if self._keywords[key].text != text:
            raise Refusal(f'The keyword "{name}" is defined twice. Keep one of the two.')
        refusals: list[Refusal] = []
        for holder in _HOLDERS:
            try:
                self.read(use, holder)
                return
            except Refusal as refusal:
                refusals.append(refusal)
        messages = [each.message for each in refusals]
        raise max(refusals, key=lambda each: messages.count(each.message))

    def _is_language(self, sentence: str) -> bool:
        for holder in _HOLDERS:
            with suppress(Fault):
                return bool(read_sentence(sentence, self.names, holder, False))
        return False

    def _bounded(self, abilities: Iterator[Ability]) -> tuple[Ability, ...]:
        found: list[Ability] = []
        for ability in abilities:
            found.append(ability)
            twice = sum(isinstance(each, OneOff) and each.personal for each in found)
            if len(found) + twice > MAX_ABILITIES:
                limit = f"at most {MAX_ABILITIES} abilities, with keywords written out"
                raise Refusal(f"A card, or the house rules, can have {limit}. Take some away.")
        if sum(isinstance(each, OneOff) and each.moment == "to_play" for each in found) > 1:
            raise Refusal('A character can have one "To play this". Keep one of them.')
        if sum(isinstance(each, Lasting) and each.statement == "arrives" for each in found) > 1:
            raise Refusal('An orc can have one "arrives at". Keep one of them.')
        return tuple(found)

    def _abilities(
        self, text: Excerpt, card: _Card, inside: tuple[Keyword, ...]
    ) -> Iterator[Ability]:
        with_moment: Excerpt | None = None
        has_mode = False
        for excerpt in sentences_in(text, self.names.with_separators):
            sentence = excerpt.text
            if card.is_boss and sentence.casefold() == "boss":
                continue
            try:
                if use := self._use(sentence) or self._use(without_name(sentence, self.names)[0]):
                    yield from self._written_out(*use, card, inside)
                    with_moment = None
                    continue
                read = self._sentence(sentence, card)
                if read.is_bare and with_moment:
                    raise _after_a_moment(sentence, with_moment)
                if has_mode and not read.has_mode and card.holder != "rule":
                    raise Fault(sentence, 0, len(sentence), _AFTER_A_MODE)
            except Fault as fault:
                raise self._refusal(fault, excerpt, card) from None
            with_moment, has_mode = excerpt if read.has_moment else None, read.has_mode
            yield from read.abilities

    def _sentence(self, sentence: str, card: _Card) -> Sentence:
        if word := built_in_word(sentence):
            is_bare = BY_NAME[word[0]].when == "played"
            return Sentence((standing_alone(*word, card.holder),), is_bare=is_bare)
        return read_sentence(sentence, self.names, *card)

    def _refusal(self, fault: Fault, excerpt: Excerpt, card: _Card) -> Unreadable:
        if reason := self._as_a_whole(excerpt.text):
            return Fault(excerpt.text, 0, len(excerpt.text), reason).told(excerpt)
        if not isinstance(fault, NotUnderstood):
            return fault.told(excerpt)
        hint = self._hint(fault, card)
        example = nearest_example(fault.sentence, fault.start, card.holder)
        if not hint and (advice := advice_for(fault.sentence, fault.start, fault.end)):
            hint, example = advice.words, advice.example or example
        if not hint and fault.start == 0 and excerpt.text.isalpha():
            hint = 'If it says what kind of card this is, put it in the "tags" column.'
        return fault.explained(excerpt, hint, example)

    def _as_a_whole(self, sentence: str) -> str:
        """What is wrong with a sentence that is only a keyword, a race, a tag or a type."""
        bare = _key(re.sub(r"[-\d.,]+", "", sentence))
        for key, keyword in self._keywords.items():
            if bare == key.replace("#", "") and "#" in key:
                number = f"a whole number from 0 to {MAX_VALUE}"
                return f'the keyword "{keyword.name}" takes {number}. Write one for its N.'
            if bare == key:
                return f'the keyword "{keyword.name}" takes no number. Write just its name.'
        named = self.names.unquoted.get(spelling_of(sentence[:200]))
        if named and named.label.kind in ("race", "tag"):
            return (
                'this is no ability. What kind of card this is goes in the "tags" column, and its '
                'race in "faction". Take the word out of the text.'
            )
        if sentence.casefold() in _TYPES:
            return 'this is no ability. Say it in the "type" column, and take it out of the text.'
        return ""

    def _hint(self, fault: NotUnderstood, card: _Card) -> str:
        """What the sheet's keywords and names, or a slip of the fingers, have to do with it."""
        own = [_N.sub("", each.name).strip() for each in self._all]
        rest = spelling_of(fault.sentence[fault.start :][:200])
        for each in (*own, *_NEVER_INSIDE):
            if (words := spelling_of(each)) and rest[: len(words)] == words:
                return (
                    f'"{each}" is a keyword, which must be a sentence by itself. Join effects '
                    "with + or a full stop, and put a reminder in [square brackets]."
                )
        near = fault.meant
        if fault.start == 0:
            near = near or meant(re.sub(r"[\d\s]+$", "", fault.sentence), [*BY_NAME, *own])
        if near:
            return f'Did you mean "{near}"?'
        is_capital = fault.sentence[fault.start : fault.end].istitle()
        if rest and is_capital and len(rest[0]) > 3 and rest[0] in spelling_of(card.name):
            return 'For this card itself, write "this".'
        name, colon, text = fault.sentence.partition(":")
        may_be_a_name = is_title(name) and not IS_A_MODE.fullmatch(name.strip())
        if colon and fault.start < len(name) and may_be_a_name and parses(text, self.names):
            return "If this is the ability's name, put a dash after it in place of the colon."
        return ""

    def _use(self, sentence: str) -> tuple[Keyword, str] | None:
        """The keyword that a sentence is, with its number."""
        if not self._keywords or "#" in sentence:
            return None
        if keyword := self._keywords.get(_key(sentence)):
            return keyword, ""
        for word in [word for word in words_in(sentence) if word.is_number][:3]:
            before, after = sentence[: word.start], sentence[word.end :]
            keyword = self._keywords.get(_key(f"{before}#{after}"))
            number = str(NUMBER_WORDS.get(word.text, word.text))
            if (
                keyword
                and not before.endswith(" -")
                and len(number) < 9
                and int(number) <= MAX_VALUE
            ):
                return keyword, number
        return None

    def _written_out(
        self,
        keyword: Keyword,
        number: str,
        card: _Card,
        inside: tuple[Keyword, ...],
    ) -> Iterator[Ability]:
        if keyword in inside:
            circle = " → ".join(each.name for each in (*inside[inside.index(keyword) :], keyword))
            raise Refusal(f"A keyword cannot use itself, as in {circle}. Write one of them out.")
        if len(inside) == MAX_NESTING:
            raise Refusal(f"Keywords can be nested at most {MAX_NESTING} deep. Write one out.")
        text = tidied(keyword.text).sub(_N, number) if number else tidied(keyword.text)
        try:
            if not sentences_in(text):
                raise Refusal("It has no text. Say what it does.")
            yield from self._abilities(text, card, (*inside, keyword))
        except Refusal as refusal:
            if not refusal.message.startswith(("The keyword", "A keyword", "Keywords")):
                lacks_number = not number and _N.search(keyword.text)
                fix = f'Its text has an N, so call it "{keyword.name} N".'
                why = fix if lacks_number else refusal.message
                told = Unreadable(f'The keyword "{keyword.name}" cannot be read. {why}')
                told.could_be_name = isinstance(refusal, Unreadable) and refusal.could_be_name
                raise told from None
            raise


def _after_a_moment(sentence: str, earlier: Excerpt) -> Fault:
    quoted = "".join(earlier.as_typed(0, 0))[:100]
    return Fault(
        sentence,
        0,
        len(sentence),
        f'this could mean two things: that it goes on from "{quoted}", so begin it with "Then"; '
        'or that it happens as the card is played, so begin it with "When played:".',
    )


@lru_cache(maxsize=64)
def _names(entries: frozenset[Entry]) -> Names:
    return Names(entries)


@lru_cache(maxsize=64)
def text_reader(entries: frozenset[Entry], keywords: tuple[tuple[str, str], ...]) -> TextReader:
    return TextReader(_names(entries), keywords)
