"""Words the message for a text that cannot be read."""

from collections.abc import Sequence
from difflib import SequenceMatcher, get_close_matches

from sims.fantasy_defense.abilities.examples import EXAMPLES
from sims.fantasy_defense.abilities.syntax.sentences import Word, words_in
from sims.keys import Refusal

_NEAR = 0.75
"""As alike as "sley" and "slay"."""
_CONTEXT = 70
_MOST_EXPECTED = 16
_OPENINGS = (
    'a moment, such as "When this falls:" or "Action:"',
    'an action, such as "Draw a card"',
    'a lasting statement, such as "Has +1 defence"',
    "a keyword that the sheet or the study's [keywords] defines",
)
_EXAMPLE_WORDS = {text: [word.text for word in words_in(text)] for _, text in EXAMPLES}


class Unreadable(Refusal):
    could_be_name = False
    """Another sheet might have a race, tag or name for the word that was not understood."""
    opening = False
    """Not even the sentence's first word was understood."""
    rest = ""
    """The sentence from the word that was not understood."""


def marked(sentence: str, start: int, end: int) -> str:
    """The sentence in quotes, with a part of it between » and «."""
    before, part, after = sentence[:start], sentence[start:end], sentence[end:]
    before = before if len(before) <= _CONTEXT else f"…{before[-_CONTEXT:]}"
    part, after = (
        each if len(each) <= _CONTEXT else f"{each[:_CONTEXT]}…" for each in (part, after)
    )
    return f'In "{before}»{part}«{after}"'


def suggestion(word: str, spellings: Sequence[str]) -> str:
    """Only a spelling that is really near."""
    known = {each.casefold(): each for each in spellings}
    word = word.casefold().strip('"')[:100]
    as_long = [each for each in known if abs(len(each) - len(word)) <= 1 + len(word) // 8]
    near = get_close_matches(word, as_long, n=1, cutoff=_NEAR) if word not in known else ()
    return f' Did you mean "{known[near[0]]}"?' if near else ""


def not_understood(
    sentence: str,
    word: Word | None,
    expected: Sequence[str],
    spellings: Sequence[str],
    could_be_name: bool,
) -> Unreadable:
    """With no `word`, the sentence ends too soon."""
    opening = word is not None and word.start == 0
    if word:
        shown = sentence[word.start : word.end].strip('"')[:_CONTEXT]
        fault = f'{marked(sentence, word.start, word.end)}: "{shown}" is not understood there.'
        fault += suggestion(word.text, spellings)
    else:
        fault = (
            f"{marked(f'{sentence} …', len(sentence) + 1, len(sentence) + 2)}: it ends too soon."
        )
    choices = "; ".join(_OPENINGS) if opening else ", ".join(expected[:_MOST_EXPECTED])
    more = " and more" if len(expected) > _MOST_EXPECTED and not opening else ""
    example = nearest_example(sentence)
    error = Unreadable(f'{fault} What could come there: {choices}{more}. For example: "{example}"')
    error.could_be_name, error.opening = could_be_name and word is not None, opening
    error.rest = sentence[word.start :] if word else ""
    return error


def nearest_example(sentence: str) -> str:
    words = [word.text for word in words_in(sentence[:300])]
    shared = set(words)
    likely = sorted(
        _EXAMPLE_WORDS, key=lambda text: -len(shared.intersection(_EXAMPLE_WORDS[text]))
    )
    return max(
        likely[:8], key=lambda text: SequenceMatcher(None, words, _EXAMPLE_WORDS[text]).ratio()
    )
