"""All of one teacher's private rooms: making them, keeping them going, and giving their memory back."""

from contextlib import suppress

import gevent

from workshop.features.tutorial.practice import Kind, Learner, Practice, Surroundings
from workshop.lesson.players import learning
from workshop.lesson.players.player_list import MOST_PLAYERS
from workshop.lesson.room import Change, Room
from workshop.model.lesson import Player
from workshop.rules.refusal import Refused
from workshop.storage.scratch import ScratchStore
from workshop.web.services import Chore, FeatureState, Services

TICK = 0.25  # seconds
MOST_PRACTICES = MOST_PLAYERS
LONGEST_UNWATCHED = 15 * 60  # seconds: longer than a round of questions


class Practices(FeatureState):
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store: ScratchStore | None = None
        self.open: dict[str, Practice] = {}  # by the learner's key

    def chores(self) -> list[Chore]:
        return [(TICK, self.tick)]

    def of(self, learner: Learner, has_finished: bool = False) -> Practice:
        """Returns the learner's practice that is under way, or else a new one."""
        practice = self.open.get(learner.key)
        if practice and practice.learner.game == learner.game:
            return practice
        return self.begin(learner, "practice" if has_finished else "tutorial", has_finished)

    def begin(self, learner: Learner, kind: Kind, has_finished: bool) -> Practice:
        """Starts a practice in place of the learner's last one, whose page follows."""
        services = self._services
        if learner.key in self.open:
            self._discard(learner.key)
        elif len(self.open) >= MOST_PRACTICES:
            oldest = max(self.open, key=lambda key: self.open[key].unwatched)
            if services.live.watched(oldest):
                raise Refused("tutorial.too_many", n=MOST_PRACTICES)
            self._close(oldest)
        self._store = self._store or ScratchStore()
        around = Surroundings(self._store, services.boxes, services.lessons.listener)
        practice = self.open[learner.key] = Practice(around, learner, kind, has_finished)
        practice.room.tell()
        return practice

    def _discard(self, key: str) -> None:
        assert self._store
        self.open.pop(key).is_closed = True
        self._store.discard(key)

    def _close(self, key: str) -> None:
        self._discard(key)
        self._services.scenes.forget(Change(key))
        self._services.live.forget(key)
        if self._store and not self.open:
            self._store.close()
            self._store = None

    def close(self) -> None:
        for key in list(self.open):
            self._close(key)

    def _in_lesson(self, learner: Learner) -> tuple[Room, Player] | None:
        """Returns the learner's real room and player, for as long as she may come back to her practice."""
        room = self._services.lessons.rooms.get(learner.lesson or "")
        player = room.lesson.find_player(learner.player) if room else None
        if not (room and player) or room.lesson.clock.reached("play"):
            return None
        wanted = learning.game_to_learn(room, player) == learner.game
        return (room, player) if wanted and learning.is_learning(player, learner.game) else None

    def tick(self, seconds: float = TICK) -> None:
        for key, practice in list(self.open.items()):
            if practice.is_closed:
                continue
            learner, watched = practice.learner, self._services.live.watched(key)
            practice.unwatched = 0 if watched else practice.unwatched + seconds
            real = self._in_lesson(learner)
            if (learner.lesson and not real) or practice.unwatched > LONGEST_UNWATCHED:
                self._close(key)
                continue
            if real and practice.has_finished and real[1].tutorials.get(learner.game) != "finished":
                with suppress(Refused):  # on a full disk, the next tick tries again
                    learning.finish(*real, learner.game)
            if watched:
                self._go_on(practice, seconds)

    def _go_on(self, practice: Practice, seconds: float) -> None:
        before = practice.match
        if asked := practice.pass_time(seconds):
            practice.is_thinking = True
            gevent.spawn(practice.think, self._services.practice_workers, asked)
        if practice.match is not before:
            gevent.sleep(0.001)  # so that real tables are heard between two learners' updates
