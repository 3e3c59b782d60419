"""Who did what, as a test notes it while it works the devices, and what each export must then say.

It knows the rules' facts and results, and nothing of a lesson's history or of how credit is given.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from tests.web.in_class import name_of
from workshop.rules.expedition import facts as expedition
from workshop.rules.village import facts as village

FEATS = {
    "village": ("helper", "finisher", "best", "starter", "lifter", "founder", "builder"),
    "expedition": ("tasks", "commander", "signals", "volunteer", "tricks"),
    "scoreboard": (),
}
HELP = "Steps for others' projects or tokens"
OWN = ("Turns taken", "Projects started", "Projects joined", HELP, "Signals given")
TESTS = {"before": "Pre-test", "after": "Post-test"}
MADE_UP = "work made up, but no level for taking part"
POINTS = (0, 40, 60, 80, 100)  # by level
MEASURES = {
    "village": ("Turns taken", "Turns timed out", "Projects started", "Projects joined", HELP),
    "expedition": ("Turns taken", "Turns timed out", "Signals given", "Missions played", "Missions won"),
    "scoreboard": (),
}


@dataclass(eq=False)
class Child:
    """A real person, whatever number she typed. With no `number`, a bot."""

    number: int | None
    name: str = ""
    device: object = None
    id: int = 0  # of the player that her device is on
    attendance: str = "Absent"
    stood_in: bool = False
    answers: dict = field(default_factory=dict)  # by round and question
    level: int | None = None  # the teacher's mark for her written answer, on a device or on paper
    on_paper: int | None = None  # right in the post-test
    seen: int | None = None  # the teacher's own level for taking part

    def __post_init__(self):
        self.name = self.name or name_of(self.number)


class Step(NamedTuple):
    mover: int | None  # the seat
    in_person: list[list[Child]]  # by seat
    seated: list[list[Child]]
    facts: tuple


@dataclass
class Game:
    table: int
    name: str
    mode: str
    seats: list[list[Child]]
    level: int = 0
    crew: str | None = None
    steps: list[Step] = field(default_factory=list)
    result: object = None
    abandoned: bool = False

    def note(self, mover, facts, result):
        in_person = [[each for each in seat if each.number and not each.stood_in] for seat in self.seats]
        self.steps.append(Step(mover, in_person, [list(seat) for seat in self.seats], facts))
        self.result = result

    def take_back(self, seat, result):
        self.steps.pop(max(index for index, step in enumerate(self.steps) if step.mover == seat))
        self.result = result

    @property
    def facts(self):
        return [(step, fact) for step in self.steps for fact in step.facts]

    def moves(self, seat):
        """Who was in the seat in person at each of its moves."""
        return [step.in_person[seat] for step in self.steps if step.mover == seat]

    def owners(self, seat):
        movers = dict.fromkeys(child for people in self.moves(seat) for child in people)
        last = next(step.seated[seat] for step in reversed(self.steps) if step.seated[seat])
        for children in (movers, self.seats[seat] or last):
            if named := [child for child in children if child.attendance == "Present" or not child.number]:
                return named
        return []

    def everyone(self):
        return [(seat, child) for seat in range(len(self.seats)) for child in self.owners(seat)]

    def has_bot(self, seat):
        return not all(self.moves(seat)) or any(not child.number for child in self.owners(seat))

    def made_half(self, seat, child):
        return child.number and 2 * sum(child in people for people in self.moves(seat)) >= len(
            self.moves(seat)
        )


def _village_deeds(game):
    """Each is a step, a seat and what was done: a feat, or a column of the gradebook."""
    started_by, last_work, first_work, joined = {}, {}, {}, set()
    for step, fact in game.facts:
        match fact:
            case village.TurnEnded(seat=seat):
                yield step, seat, "Turns timed out" if village.TimedOut(seat) in step.facts else "Turns taken"
            case village.Started(seat=seat, project=project):
                started_by[project], last_work[project] = seat, (step, seat)
                yield from ((step, seat, "starter"), (step, seat, "Projects started"))
            case (
                village.Recruited(seat=seat, project=project)
                | village.TokenMoved(seat=seat, project=project, by=1)
            ):
                last_work[project], anothers = (step, seat), started_by[project] != seat
                if anothers:
                    first_work.setdefault((seat, project, *step.in_person[seat]), step)
                if isinstance(fact, village.TokenMoved):
                    yield from [(step, seat, "lifter")] * (fact.owner != seat)
                    yield from [(step, seat, HELP)] * (fact.owner != seat or anothers)
                elif anothers and (seat, project) not in joined:
                    joined.add((seat, project))
                    yield step, seat, "Projects joined"
            case village.ProjectClosed(project=project, initiator=initiator):
                yield step, initiator, "founder"
                if last_work[project][1] != initiator:
                    yield *last_work[project], "finisher"
                for seat, share in enumerate(fact.shares):
                    yield from [(step, seat, "best")] * (share.best > 0)
                    yield from [(step, seat, "builder")] * share.positions
    yield from ((step, key[0], "helper") for key, step in first_work.items())


def _expedition_deeds(game):
    simple = {
        expedition.TaskDone: ["tasks"],
        expedition.TaskPicked: ["volunteer"],
        expedition.TrickWon: ["tricks"],
        expedition.Signalled: ["signals", "Signals given"],
        expedition.CommanderFound: ["commander"] if game.result.winners else [],
    }
    for step, fact in game.facts:
        yield from ((step, fact.seat, deed) for deed in simple.get(type(fact), ()))
        if isinstance(fact, expedition.CardPlayed):
            timed_out = expedition.TimedOut(fact.seat) in step.facts
            yield step, fact.seat, "Turns timed out" if timed_out else "Turns taken"
        elif isinstance(fact, expedition.MissionWon | expedition.MissionLost):
            for seat in range(len(game.seats)):
                yield step, seat, "Missions played"
                yield from [(step, seat, "Missions won")] * isinstance(fact, expedition.MissionWon)


def deeds(game):
    return {"village": _village_deeds, "expedition": _expedition_deeds}.get(game.name, lambda _: ())(game)


class Tally:
    """One lesson."""

    def __init__(self, name, numbers):
        self.name, self.games = name, []
        self.children = {number: Child(number) for number in numbers}

    def by_table(self):
        tables = defaultdict(list)
        for game in sorted(self.games, key=lambda game: game.table):
            tables[game.table].append(game)
        return tables

    def _rank(self, games):
        finished = [game for game in games if not game.abandoned]
        if games[0].crew:
            won = {game.level for game in finished if game.result.winners}
            return len(won), max(won, default=0), -len(finished)
        return max(game.result.scores[0] for game in finished) if games[0].result.team else None

    def _rivals(self, games):
        return [self._rank(each) for each in self.by_table().values() if each[0].name == games[0].name]

    def place(self, games):
        rank = self._rank(games)
        return None if rank is None else 1 + sum(other > rank for other in self._rivals(games))

    def winners(self, game):
        if game.abandoned or not any(game.result.scores):
            return ()
        if game.result.team and game.result.scores[0] < max(self._rivals([game])):
            return ()
        return game.result.winners

    def rows(self, code, day):
        """Those of results.csv."""
        for table, games in self.by_table().items():
            for number, game in enumerate(games, 1):
                record = f"{code}-table-{table:02}-{game.name}-{number:02}.json"
                for seat in range(len(game.seats)):
                    won = seat in self.winners(game)
                    for child in game.owners(seat) or [Child(None, f"Player {seat + 1}")]:
                        yield {
                            "table": table,
                            "game": game.name,
                            "mode": game.mode,
                            "player": child.name,
                            "score": game.result.scores[seat],
                            "outcome": "abandoned" if game.abandoned else "won" if won else "lost",
                            "game_number": number,
                            "seat": seat,
                            "bot": int(game.has_bot(seat)),
                            "crew": game.crew,
                            "mission": game.level or None,
                            "cause": game.result.cause,
                            "record": record if game.mode == "phones" else None,
                            "class": "801",
                            "date": day,
                            "number": child.number,
                            "place": self.place(games),
                        }

    def members(self, games):
        return list(dict.fromkeys(child for game in games for _, child in game.everyone()))

    def champions(self, games):
        """Each win, as its game, seat and child."""
        return [(g, seat, child) for g in games for seat, child in g.everyone() if seat in self.winners(g)]

    def honours(self, games):
        """By child: the feat, how often, and whether nobody else did it as often."""
        finished, feats = [game for game in games if not game.abandoned], FEATS[games[0].name]
        own, anyones, seat_of = defaultdict(Counter), defaultdict(Counter), {}
        for game in finished:
            named = {child: seat for seat, child in game.everyone()}
            seat_of = named | seat_of
            for step, seat, deed in deeds(game):
                own[deed].update(child for child in step.in_person[seat] if child in named)
                anyones[deed].update(step.in_person[seat] or step.seated[seat] or [seat])
        winners = {child for game, _, child in self.champions(finished) if not game.crew}
        claims = [
            (child, feat, n, max(anyones[feat].values())) for feat in feats for child, n in own[feat].items()
        ]
        claims.sort(key=lambda c: (c[0] in winners, -c[2] / c[3], feats.index(c[1]), seat_of[c[0]]))
        given = {}
        for child, feat, n, best in claims:
            if child not in given and feat not in [each[0] for each in given.values()] and len(given) < 6:
                given[child] = feat, n, n == best and list(anyones[feat].values()).count(best) == 1
        return given

    def certificates(self):
        """Each is a table, a name, and then a crew's members, or a best winning score and an honour."""
        for table, games in self.by_table().items():
            scores, honours = {}, self.honours(games)
            if games[0].crew:
                yield table, games[0].crew, [child.name for child in self.members(games)]
            for game, seat, child in self.champions(games):
                if not game.crew and game.made_half(seat, child):
                    scores[child] = max(game.result.scores[seat], scores.get(child, 0))
            for child in scores | honours:
                yield table, child.name, scores.get(child), honours.get(child)

    def marks(self, number, questions):
        """A student's cells in the gradebook, without the blank ones."""
        if (child := self.children.get(number)) is None:
            return {"Attendance": "Not in the class yet"}
        checks = sum(each.checks for each in questions)
        typed = {} if child.on_paper is None else {f"Post-test on paper (of {checks})": child.on_paper}
        if child.attendance == "Absent":
            return {"Attendance": "Absent", **typed}
        counts = Counter()
        for game in self.games:
            if any(child in seat for step in game.steps for seat in step.seated):
                counts.update(dict.fromkeys(MEASURES[game.name], 0))
            counts.update(
                d for step, seat, d in deeds(game) if d[0].isupper() and child in step.in_person[seat]
            )
        return {"Attendance": child.attendance, **counts, **self._answers(child, questions), **typed}

    def _answers(self, child, questions):
        cells, came = {}, [each for each in self.children.values() if each.attendance != "Absent"]
        for round in ("before", "after"):
            checks = [(round, each.id) for each in questions if each.checks]
            asked = [key for key in checks if any(key in each.answers for each in came)]
            if own := [key for key in asked if key in child.answers]:
                right = sum(child.answers[key] == questions[key[1] - 1].right for key in own)
                cells[f"{TESTS[round]} (of {len(asked)})"] = right
                if any(0 < sum(key in each.answers for key in asked) < len(asked) for each in came):
                    cells[f"{TESTS[round]} answered"] = len(own)
        for question in (each for each in questions if not each.checks):
            if (answer := child.answers.get(("after", question.id))) is not None:
                cells[question.prompt.en] = answer + 1 if question.kind == "scale" else answer
        return cells


def _mean(numbers, weights=None):
    weights = weights or [1] * len(numbers)
    total = sum(number * weight for number, weight in zip(numbers, weights, strict=True))
    return int(Fraction(total, sum(weights)) + Fraction(1, 2)) if numbers else None


def _taking_part(child, cells):
    if child.seen is not None or child.attendance != "Present":
        return child.seen
    if not any(cells.get(heading) for heading in OWN):
        return None
    taken, missed = cells.get("Turns taken", 0), cells.get("Turns timed out", 0)
    share = Fraction(taken, taken + missed) if missed else 1
    level = 1 + sum(share >= Fraction(least, 100) for least in (50, 75, 90))
    return 3 if level == 4 and cells.get("Projects joined") == cells.get(HELP) == 0 else level


def grade(number, weeks, weights, overruled):
    """A student's last cells in the gradebook. `weeks` are tallies, each with its questions."""

    def was_answered(tally, questions):
        came = (each for each in tally.children.values() if each.attendance != "Absent")
        return any(("after", question.id) in each.answers for each in came for question in questions)

    tested = [tally for tally, listed in weeks if was_answered(tally, [q for q in listed if q.checks])][-1]
    points, flags = ([], [], []), ([], [], [])
    for tally, listed in weeks:
        if (child := tally.children.get(number)) is None:
            continue
        cells, written = tally.marks(number, listed), [each for each in listed if each.kind == "text"]
        made_up = child.attendance == "Absent" and (child.on_paper, child.level) != (None, None)
        away = child.attendance != "Present" and not made_up and child.attendance.lower()
        if tally is tested:
            asked = [q for q in listed if q.checks and was_answered(tally, [q])]
            right = cells.get(f"Post-test (of {len(asked)})")
            if child.on_paper is not None:
                points[0].append(_mean([Fraction(100 * child.on_paper, sum(q.checks for q in listed))]))
            elif right is None:
                flags[0].append(f"{tally.name}: {away or 'no post-test'}")
            else:
                points[0].append(_mean([Fraction(100 * right, len(asked))]))
                if cells.get("Post-test answered", len(asked)) < len(asked):
                    flags[0].append(f"{tally.name}: blanks in the post-test count as wrong")
        if child.level is not None:
            points[1].append(POINTS[child.level])
        elif was_answered(tally, written):
            why = "not marked yet" if written[0].prompt.en in cells else away or "no written answer"
            flags[1].append(f"{tally.name}: {why}")
        if (level := _taking_part(child, cells)) is None:
            why = MADE_UP if made_up else away or "no moves on record, so type a level for taking part"
            flags[2].append(f"{tally.name}: {why}")
        else:
            points[2].append(POINTS[level])
    names, parts = ("Concepts", "Reflection", "Taking part"), [_mean(each) for each in points]
    known = [n for n in range(3) if points[n]]
    said = list(dict.fromkeys(flag for each in flags for flag in each if not (points[2] and MADE_UP in flag)))
    said += [f"{names[n]}: nothing since joining the class" for n in range(3) if not points[n] + flags[n]]
    cells = {
        "Grade": overruled.get(number, _mean([parts[n] for n in known], [weights[n] for n in known])),
        **{f"{names[n]} {weights[n]}%": parts[n] for n in known},
        "To check": "Overruled by the teacher" if number in overruled else ", ".join(said) or None,
    }
    return {heading: cell for heading, cell in cells.items() if cell is not None}
