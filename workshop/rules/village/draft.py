"""A move under way: the state so far, and what has happened."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from workshop.rules.game import Fact, Outcome
from workshop.rules.shuffle import shuffled
from workshop.rules.village.cards import Pack
from workshop.rules.village.state import Pile, Player, Site, State, Trade, Turn, less, put
from workshop.rules.village.terms import Terms

Deck = Literal["projects", "resources"]  # names both a pile and the hand that is drawn from it


class Draft:
    def __init__(self, pack: Pack, state: State) -> None:
        self.pack = pack
        self.state = state
        self.happened: list[Fact] = []
        self.revealed = False

    def outcome(self) -> Outcome[State]:
        return Outcome(self.state, tuple(self.happened), self.revealed)

    @property
    def terms(self) -> Terms:
        return self.state.tally.terms(self.pack)

    @property
    def seats(self) -> range:
        return range(len(self.state.players))

    @property
    def player(self) -> Player:
        """Returns the player whose turn it is, where turns go in order."""
        return self.state.players[self.state.turn]

    def turn(self, seat: int) -> Turn:
        """Returns the turn of a seat that has one under way."""
        turn = self.state.turn_of(seat)
        assert turn
        return turn

    def set_turn(self, seat: int, **changes: object) -> None:
        self.state = self.state.with_turn(seat, replace(self.turn(seat), **changes))

    def tell(self, *facts: Fact) -> None:
        self.happened += facts

    def set(self, **changes: object) -> None:
        self.state = replace(self.state, **changes)

    def set_player(self, seat: int, **changes: object) -> None:
        players = self.state.players
        self.set(players=put(players, seat, replace(players[seat], **changes)))

    def site(self, project: str) -> Site:
        return next(site for site in self.state.board if site.id == project)

    def set_site(self, site: Site) -> None:
        self.set(board=tuple(site if old.id == site.id else old for old in self.state.board))

    def hand(self, seat: int, deck: Deck) -> tuple[str, ...]:
        player = self.state.players[seat]
        return player.projects if deck == "projects" else player.resources

    def take(self, seat: int, deck: Deck, card: str) -> None:
        self.set_player(seat, **{deck: less(self.hand(seat, deck), card)})

    def deal(self, seat: int, deck: Deck, cards: tuple[str, ...]) -> None:
        """Adds cards to a hand. Its owner sees them, so there is no going back."""
        if cards:
            self.set_player(seat, **{deck: tuple(sorted(self.hand(seat, deck) + cards))})
            self.revealed = True

    def note(self, seat: int, trade: Trade) -> None:
        """Records a trade that only this seat may know of."""
        self.set_player(seat, trades=(*self.state.players[seat].trades, trade))

    def discard(self, deck: Deck, *cards: str) -> None:
        pile: Pile = getattr(self.state, deck)
        self.set(**{deck: Pile(pile.cards, pile.discards + cards)})

    def shuffle(self, cards: Iterable[str]) -> tuple[str, ...]:
        order = shuffled(cards, self.state.seed, self.state.shuffles)
        if order:
            self.set(shuffles=self.state.shuffles + 1)
        return order

    def draw(self, seat: int, deck: Deck, count: int) -> int:
        """Draws cards into a hand, and returns how many there were to draw."""
        if count <= 0:
            return 0
        pile: Pile = getattr(self.state, deck)
        if len(pile.cards) < count:
            pile = Pile(pile.cards + self.shuffle(pile.discards))
        drawn = pile.cards[:count]
        self.set(**{deck: Pile(pile.cards[count:], pile.discards)})
        self.deal(seat, deck, drawn)
        return len(drawn)
