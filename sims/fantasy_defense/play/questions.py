"""The decision that a game waits for, and each legal answer, in a player's words."""

from collections.abc import Iterator

from sims.fantasy_defense.abilities.parts import PILES
from sims.fantasy_defense.abilities.phrasing import say_who
from sims.fantasy_defense.abilities.saying import say, say_branch, say_granted, say_step
from sims.fantasy_defense.abilities.tree import Body, OneOff, Step
from sims.fantasy_defense.play.board import card_key, field_key, orc_key, wall_key
from sims.fantasy_defense.play.stepping import SteppedGame
from sims.fantasy_defense.play.wording import Wording
from sims.fantasy_defense.rules import acting, records
from sims.fantasy_defense.rules.actions import decode, number_in
from sims.fantasy_defense.rules.build import Built
from sims.fantasy_defense.rules.rows import (
    FIRST_ORC,
    FIRST_TILE,
    HAND_LIMIT_RULE,
    HOUSE,
    MAX_WALLS,
    SLOTS,
)
from sims.stepping import Move, Turn
from sims.wording import capital, counted

_DOING = {
    "discard": "Discard {}",
    "dig": "Keep {}",
    "destroy": "Destroy {}",
    "return": "Take {} into the hand",
    "put_on_top": "Put {} on top of the deck",
    "put_under": "Put {} at the bottom of the deck",
    "ready": "Make {} ready again",
    "spend": "Spend {}",
    "choose": "Choose {}",
    "deploy": "Deploy {}",
    "move": "Move {}",
    "swap": "Swap {}",
    "exchange": "Swap {}",
    "arrange": "Put {} next on the deck",
    "pass": "Pass {} to the other player",
    "tuck": "Put {} under {host}",
    "sink": "Put {} at the bottom of the orc deck",
    "extra_move": "Give an extra move to {}",
    "spend_move": "Spend the move of {}",
    "shuffle_in": "Shuffle {} into the deck",
    "grant": "Choose {}{statement}",
    "repeat": "Repeat {}",
    "banish": "Remove {} from the game",
    "kill": "Kill {}",
    "repel": "Repel {}",
    "halve": "Halve the attack of {}",
    "round_down": "Round down the attack of {}",
    "shield": "Shield {}",
    "prevent": "Prevent damage at {}",
    "give": "Change the {stat} of {}",
    "add_counters": "Add counters to {}",
    "remove_counters": "Remove counters from {}",
}
"""By a step's action: what choosing a piece does. With "which orc" it is also the question."""

_BUTTONS = {
    "end": "End the strategy phase",
    "keep": "Keep this hand",
    "mulligan": "Shuffle it back and draw again",
}


class Questions:
    def __init__(self, built: Built, game: SteppedGame) -> None:
        self.built, self.game, self.view = built, game, game.view
        self.words, self.now = Wording(built, game), game.view["now"]

    def turn(self) -> Turn:
        actions = self.game.legal_actions()
        if self.now["task"] == acting.IDLE:
            moves = [move for action in actions for move in self._moves(action)]
            return Turn(0, self._question(), moves, self._reason(moves))
        holder = int(self.now["scope"]["holder"])
        text = say(self._ability(), self.built.holdings[holder].sort)
        answers = [move for action in actions for move in self._answers(action)]
        reason = f"{capital(self.words.name(holder))} — {text}"
        return Turn(0, self._ability_question(), answers, reason)

    # What the rules ask

    def _question(self) -> str:
        whose = f"Player {self.view['seat'] + 1}: " * self.words.is_coop
        return {
            records.STRATEGY: "Deploy and move characters, and cast spells.",
            records.BATTLE: "Which battle is fought next?",
            records.CASUALTY: "Who is the casualty?",
            records.HERO: "Does anyone move on after this battle?",
            records.MULLIGAN: whose + "Keep this hand?",
            records.DISCARDING: whose + "Discard which card?",
        }[int(self.view["phase"])]

    def _reason(self, moves: list[Move]) -> str:
        phase = self.view["phase"]
        if phase == records.DISCARDING:
            return "The hand is over its limit, and nothing in it can be deployed."
        if phase in (records.CASUALTY, records.HERO):
            result = "won" if self.view["battle_won"] else "lost"
            return f"The battle at {self.words.wall(int(self.view['wall']))} is {result}."
        if phase != records.STRATEGY or moves[0].words == _BUTTONS["end"]:
            return ""
        limits = self.view["rule_numbers"][HAND_LIMIT_RULE:][: len(self.built.pieces.races)]
        excess = sum(
            max(len(self.game.pile(records.HAND + seat)) - int(limit), 0)
            for seat, limit in enumerate(limits)
        )
        return f"To end the phase, play {counted(excess, 'more card')} from the hand."

    def _moves(self, action: int) -> Iterator[Move]:
        verb, card, wall = decode(action)
        if verb == "use":
            yield self._use(action)
        elif card is not None and wall is not None:
            words = f"{capital(verb)} {self._card(card)} to {self.words.wall(wall)}"
            yield Move(action, words, (card_key(card), wall_key(wall)))
        elif wall is not None:
            yield from self._at_wall(action, f"Fight {self._orc(wall)}", wall)
        elif card is not None:
            words = {
                "cast": "Cast {}",
                "give": "Give {} to the other player",
                "casualty": "Lose {}",
                "discard": "Discard {}",
            }[verb]
            yield Move(action, words.format(self._card(card)), (card_key(card),))
        else:
            yield Move(action, _BUTTONS.get(verb, "Nobody moves"))

    def _use(self, action: int) -> Move:
        piece, slot = divmod(number_in(action), SLOTS)
        holding = self.built.holdings[piece]
        text = say(holding.abilities[slot], holding.sort).partition(": ")[2].rstrip(".")
        if piece == HOUSE:
            return Move(action, f"{self.words.user(slot)}Use the house rule: {text}")
        if piece < FIRST_ORC:
            return Move(action, f"Use {self._card(piece)}: {text}", (card_key(piece),))
        wall = int(self.view["marks"][piece]["wall"])
        key = wall_key(wall) if piece >= FIRST_TILE else field_key(wall)
        name = f"{self.words.name(piece)} at {self.words.wall(wall)}"
        return Move(action, f"Use {name}: {text}", (key,))

    # What an ability asks

    def _ability(self) -> OneOff:
        ability = self.built.holdings[int(self.now["scope"]["holder"])].abilities[self.now["slot"]]
        assert isinstance(ability, OneOff)
        return ability

    def _body(self) -> Body:
        ability = self._ability()
        return (ability.otherwise if self.now["in_otherwise"] else None) or ability.body

    def _step(self) -> Step:
        step = self.built.steps[self.now["scope"]["step"]]
        assert step
        return step

    def _doing(self, what: str) -> str:
        step = self._step()
        if step.action == "tuck" and self.now["task"] == acting.ASKED_BY_STEP:
            return f"Put {self.words.name(int(self.now['mover']))} under {what}"
        host = say_who(step.to) if step.to else self.words.name(int(self.now["scope"]["holder"]))
        is_said = step.statement not in ("", "set")
        statement = f" (it {say_granted(step, 0)})" if is_said else ""
        return _DOING[step.action].format(what, stat=step.stat, host=host, statement=statement)

    def _ability_question(self) -> str:
        task, phase = self.now["task"], self.view["phase"]
        if task == acting.ASKED_FOR_HERE:
            return "At which wall?"
        if task == acting.ASKED_FOR_BRANCH:
            return "Which do you choose?" if len(self._body().branches) > 1 else "Do you want to?"
        if task == acting.ASKED_FOR_DESTINATION:
            return (
                self._sending("which orc" if self._step().action == "swap" else "which wall") + "?"
            )
        if phase == records.ORDERING:
            return "Which orc comes first?" if self.now["picked"] == 0 else "Which orc comes next?"
        who = self._step().who
        noun = who.sort if who and who.place not in PILES else "card"
        price = "To pay for it: " if self.now["scope"]["paying"] else ""
        return f"{price}{self._doing(f'which {noun}')}?"

    def _sending(self, where: str) -> str:
        step, mover = self._step(), int(self.now["mover"])
        what = self._orc(mover) if step.who and step.who.sort == "orc" else self._card(mover)
        return f"{self._doing(what)} {'with' if step.action == 'swap' else 'to'} {where}"

    def _answers(self, action: int) -> Iterator[Move]:
        verb, card, wall = decode(action)
        if verb == "stop":
            yield Move(action, self._declining())
        elif verb == "option":
            body = self._body()
            cost = f"{say_step(body.cost)} to " if body.cost else ""
            yield Move(action, capital(cost + say_branch(body.branches[number_in(action)])))
        elif verb == "next":
            orc = number_in(action)
            yield Move(action, f"Put {self._coming(orc)} next", (orc_key(orc),))
        elif card is not None:
            yield Move(action, self._doing(self._card(card)), (card_key(card),))
        else:
            assert wall is not None
            yield from self._at_wall(action, self._aiming(wall), wall)

    def _declining(self) -> str:
        if self.now["task"] != acting.ASKED_FOR_BRANCH:
            return "No more" if self.now["picked"] else "None"
        ability = self._ability()
        has_other = ability.otherwise and not ability.conditions and not self.now["in_otherwise"]
        return "No: go on to “otherwise”" if has_other else "No"

    def _aiming(self, wall: int) -> str:
        task, place = self.now["task"], self.words.wall(wall)
        if task == acting.ASKED_FOR_HERE:
            orc = self.game.orc(wall)
            facing = "" if orc is None else f", facing {self.words.name(FIRST_ORC + orc)}"
            return f"At {place}{facing}"
        step = self._step()
        if task == acting.ASKED_FOR_DESTINATION:
            return self._sending(self._orc(wall) if step.action == "swap" else place)
        return self._doing(self._orc(wall) if step.who and step.who.sort == "orc" else place)

    # Pieces

    def _at_wall(self, action: int, words: str, wall: int) -> Iterator[Move]:
        """A wall is chosen by a click on it, or on its orc."""
        yield Move(action, words, (wall_key(wall),))
        if self.game.orc(wall) is not None:
            yield Move(action, words, (field_key(wall),))

    def _card(self, card: int) -> str:
        place, name = int(self.view["place"][card]), self.words.name(card)
        if place < MAX_WALLS:
            return f"{name} at {self.words.wall(place)}"
        seat = self.built.pieces.cards[card].seat if place == records.SPENT else place % 2
        return f"player {seat + 1}'s {name}" if self.words.is_coop else name

    def _orc(self, wall: int) -> str:
        name = self.words.name(FIRST_ORC + int(self.view["orc"][wall]))
        return f"{name} at {self.words.wall(wall)}"

    def _coming(self, orc: int) -> str:
        card = self.built.pieces.orcs[orc].card
        return f"{card.name} (to the {card.text('side')})"
