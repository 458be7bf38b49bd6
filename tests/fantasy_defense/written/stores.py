"""Random steps for supplies, cards under others and the tops of piles."""

from tests.fantasy_defense.written.phrases import PILES, article, counted
from tests.fantasy_defense.written.steps import Steps


class Stores(Steps):
    buries = False
    """Whether the text puts cards under its holder."""

    def cost(self) -> str:
        if self.favours("supplies", 0.5):
            return self.payment()
        if self.favours("under", 0.15):
            self.forget_it()
            self.lost = "discarded"
            return "discard a card under this"
        return super().cost()

    def payment(self) -> str:
        return f"remove {counted(self.one_of(1, 1, 2), self.stocked())} from {self.supply()}"

    def stock(self) -> str:
        counters = self.some(counter := self.stocked(), "d6")
        gain = f"gain {counters}" * (counter != "counter")
        return self.one_of(gain, *[f"add {counters} to {self.supply()}"] * 2)

    def use_up(self) -> str:
        counters = self.some(self.stocked(), "all")
        return f"remove {counters} from {self.supply()}"

    def host(self) -> str:
        """A character for the player to put cards under."""
        another = "another" if self.sort == "character" else "a"
        return self.one_of(
            *(
                f"{another} character",
                f"{another} character here",
            ),
            self.placed and "an adjacent character",
            article(self.kind("character")),
        )

    def bury(self) -> str:
        """Put cards under the holder, the piece that it watches, the orc or a character."""
        is_watched = self.watching and self.it and not self.it_is_gone
        hosts = ["this"] * 5 * (not self.gone) + ["it"] * 4 * bool(is_watched)
        hosts += ["the orc"] * (not self.watches_walls and not self.has_left("the orc"))
        host = self.one_of(self.host(), *hosts)
        if self.favours("top cards", 0.6) or self.chance(0.15):
            who = self.top_cards(self.one_of("deck", "discards"))
        else:
            who = self.retried(lambda: self.from_anywhere("in hand", *PILES), without=f"^{host}$")
        self.forget_it()
        self.buries |= host == "this"
        if host == "this" and self.chance(0.35):
            return self.one_of(f"set {who} aside", f"set aside {who}")
        return self.led("put", f"{who} under {host}")

    def unbury(self) -> str:
        place = self.under()
        if self.holder not in ("rules", "boss") and not self.in_turns and self.chance(0.1):
            who = f"your characters {place}"
        elif self.chance(0.4):
            who = f"each card {place}"
        else:
            who = self.target("character", place)
        self.forget_it()
        if self.chance(0.15):
            self.lost = "discarded"
            return f"discard {who}"
        return self.fetch(who)

    def choose_host(self) -> str:
        if self.watching:
            return self.bury()
        sort = self.one_of("character", "character", "orc", "wall")
        chosen = article(self.described(sort, False, bosses=self.sort in ("orc", "rules")))
        self.forget_it()
        cards = self.one_of("a card in hand", "a random card in hand", "the top card of the deck")
        step = self.one_of(f"put {cards} under it", self.fetch("each card under it"))
        return f"choose {chosen}, then {step}"

    def top_cards(self, pile: str) -> str:
        self.forget_it()
        if self.chance(0.35):
            return f"the top {self.one_of(2, 2, 3)} cards of the {pile}"
        self.it = self.it if self.watching else "character"
        return f"the top card of the {pile}"

    def take_top(self) -> str:
        pile = self.one_of("deck", "deck", "discards")
        who = self.top_cards(pile)
        no_change = "^shuffle|shuffles|on top of" * (pile == "deck")
        return self.retried(lambda: self.fetch(who), without=no_change)

    def fetch(self, who: str) -> str:
        """Take these cards out of their pile."""
        if self.chance(0.35):
            unplayed = f" without playing {'them' if '2' in who else 'it'}" * self.chance(0.2)
            return f"deploy {who}{' here' * self.chance(0.5)}{unplayed}"
        verb, where = self.one_of(
            *[("return", "to hand")] * 3,
            *(("put", "on top of the deck"), ("put", "at the bottom of the deck")),
            *(("shuffle", "into the deck"), ("remove", "from the game")),
        )
        return self.led(verb, f"{who} {where}")
