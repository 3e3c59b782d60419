"""A class of 30 has three lessons in which everything goes wrong, and every result is still right."""

import io
import re
from datetime import date
from random import Random

import msgspec
from openpyxl import load_workbook

from tests.web.in_class import DAY, done, name_of
from tests.web.people.tally import Child, Game, Tally, grade
from workshop.language import WORDS
from workshop.model import questions

SETTINGS = {
    "table_size": 5,
    "minutes.play": 200,
    "options.village.turns": "together",
    "options.village.end_after": 4,
    "timers.village.round": 0,
    "timers.expedition.signal_window": 0,
    "options.scoreboard.scoring": "team",
}
WORDS_GIVEN = re.compile(r"secret-\d+-\.")
CHOICE_SHOWN = re.compile(r'(?s)"question-(\d+)"(?:(?!</form>).)*?value="(\d)" aria-pressed="true"')


class Term:
    """Works the devices and the console, and notes in the tally who really did what."""

    def __init__(self, laptop):
        self.laptop, self.random, self.weeks = laptop, Random(3), {}
        self.tablets = [laptop.device() for _ in range(32)]
        self.weights, self.overruled = (40, 40, 20), {}
        laptop.add_class(30, in_groups_of=5)
        laptop.after_a_request = self.check_the_disk

    def begin(self, name, game, size):
        self.laptop.restart(after=7 * DAY)
        self.laptop.lesson(name=name, game=game, **SETTINGS)
        self.tally = self.weeks[self.laptop.code] = Tally(name, range(1, size + 1))
        self.children, self.games, self.bots, self.last_to_answer = self.tally.children, {}, {}, {}
        self.hand_out_tablets()
        return self.children

    def hand_out_tablets(self):
        self.spare = self.random.sample(self.tablets, len(self.tablets))

    # Coming and going.

    def arrive(self, child, typing=None, beside=None):
        """She may have to wait."""
        child.device = beside.device if beside else child.device or self.spare.pop()
        if player := child.device.join(typing or child.number, another=beside is not None):
            self.is_in(child, player)

    def is_in(self, child, player):
        child.id, child.attendance, child.stood_in = player.id, "Present", False
        self.check_the_devices(child.device)

    def player(self, child):
        return self.laptop.room.lesson.players[child.id]

    def get_up(self, child):
        for game in self.games.values():
            if not (game.result.over or game.abandoned):
                game.seats = [[each for each in seat if each is not child] for seat in game.seats]
        child.id = 0

    def leave(self, child):
        child.device.do("leave", self.player(child))
        self.get_up(child)

    def remove(self, child, attendance):
        self.laptop.do(f"players/{child.id}/remove")
        self.get_up(child)
        child.attendance = attendance

    def stand_in(self, child, on):
        self.laptop.do(f"players/{child.id}/stand-in", on=str(on).lower())
        child.stood_in = on

    def sits(self, child):
        player = self.player(child)
        seat = self.games[player.table].seats[player.seat]
        seat[:] = [*(each for each in seat if each.number), child]

    def bot(self, player):
        return self.bots.setdefault(player.id, Child(None, player.name))

    def restart(self):
        self.laptop.restart(after=60)
        self.laptop.do("pause", paused="false")
        self.check_the_devices()

    def roll_call(self, missing=()):
        """Everyone comes back on another tablet, and those who shared one share again."""
        here = [child for child in self.children.values() if child.id and child.device]
        tablets = dict.fromkeys(child.device for child in here)
        self.hand_out_tablets()
        tablets = {old: self.spare.pop() for old in tablets}
        back = [child for child in here if child not in missing]
        for child in back:
            child.device = tablets[child.device]
            assert child.device.join(child.number, another=True) is None
        assert self.laptop.press_yellow() == f"Let {len(back)} in and carry on"
        for child in missing:
            child.device, child.stood_in = None, True  # nothing that happens at her seat is hers
        self.check_the_devices()

    # Games.

    def note_new_games(self):
        room, by_id = self.laptop.room, {child.id: child for child in self.children.values()}
        for number, table in room.lesson.tables.items():
            match = room.live(table)
            if match and len(table.lineups) > sum(game.table == number for game in self.tally.games):
                seated = [room.seated(table, seat) for seat in range(match.seats)]
                seats = [[self.bot(p) if p.bot else by_id[p.id] for p in each] for each in seated]
                crew = room.crew(table)
                game = Game(
                    number, table.game, table.mode, seats, table.lineups[-1].level, crew and crew.name
                )
                game.note(None, match.steps[0].happened, match.result)
                self.games[number] = game
                self.tally.games.append(game)

    def noted(self, table, mover=None):
        match = self.laptop.match(table)
        self.games[table].note(mover, match.steps[-1].happened, match.result)

    def move(self, table, seat=None):
        match, game = self.laptop.match(table), self.games[table]
        seat = self.random.choice(match.wait.seats) if seat is None else seat
        people = [child for child in game.seats[seat] if child.number and not child.stood_in]
        if people:
            child = self.random.choice(people)
            # A crew of bots would think for long, and never lose.
            thinks = game.name == "village" or (game.level == 1 and table < 4)
            move = (
                self.laptop.suggestion(table, seat) if thinks else self.random.choice(match.view(seat).moves)
            )
            child.device.move(move, self.player(child))
        else:
            self.laptop.bot_moves(table, seat)
        self.noted(table, seat)
        self.laptop.room.run_clock(1, in_use=True)

    def play(self, moves, tables=None):
        for table in tables or self.games:
            for _ in range(moves):
                if self.games[table].mode == "phones" and not self.laptop.match(table).result.over:
                    self.move(table)
        self.check_the_devices()

    def time_out(self, table):
        self.laptop.at_table(table, move='{"do": "timeout"}')
        self.noted(table)

    def take_back(self, table, by_the_teacher):
        """A move is made and taken back, and so is nobody's."""
        game = self.games[table]
        for _ in range(50):
            match = self.laptop.match(table)
            seat = self.random.choice(match.wait.seats)
            self.move(table, seat)
            if self.laptop.match(table).together and self.laptop.match(table).may_undo(seat):
                break
        [child] = game.seats[seat]
        if by_the_teacher:
            self.laptop.at_table(table, undo=seat)
        else:
            done(child.device.tap(self.player(child), undo=""))
        game.take_back(seat, self.laptop.match(table).result)

    def enter(self, table, **move):
        self.laptop.at_table(table, move=msgspec.json.encode(move).decode())
        self.noted(table)

    def next_game(self, table, level=""):
        self.laptop.at_table(table, begin=level)
        self.note_new_games()

    def stop(self, table):
        self.laptop.do(f"tables/{table}/stop")
        self.was_stopped(table)

    def was_stopped(self, table):
        if self.games[table].crew:
            self.games[table].abandoned = True
        else:
            self.noted(table)

    def go(self, stage):
        live = [n for n, game in self.games.items() if not (game.result.over or game.abandoned)]
        self.laptop.do("stage", stage=stage)
        for table in live:
            self.was_stopped(table)
        self.note_new_games()
        self.check_the_devices()

    # Questions.

    def answer(self, child, round):
        """One in ten is skipped."""
        for question in questions.of(self.laptop.room.lesson):
            if (round == "after" or question.checks) and self.random.random() < 0.9:
                is_text = question.kind == "text"
                said = f"secret-{child.number}-." if is_text else self.random.randrange(question.options)
                fields = {"question": question.id, "text" if is_text else "choice": said}
                child.device.do("answer", self.player(child), **fields)
                child.answers[round, question.id], self.last_to_answer[child.device] = said, child
        self.check_the_devices(child.device)

    def all_answer(self, round, but=()):
        for child in self.children.values():
            if child.id and child.device and child not in but:
                self.answer(child, round)
        self.check_the_devices()

    def mark(self):
        """She reads the answers on the marking page and leaves a few, and types in some worksheets."""
        laptop, listed = self.laptop, questions.of(self.laptop.room.lesson)
        page = laptop.teacher.get("/console/classes/1/gradebook/answers").text
        for url, number in re.findall(rf'(?s)data-url="({laptop.console}/[^"]+)".*?secret-(\d+)-', page):
            if self.random.random() < 0.8:
                self.children[int(number)].level = level = self.random.randrange(5)
                done(laptop.teacher.post(url, data={"value": level}))
        for child in self.random.sample(list(self.children.values()), 12):
            child.on_paper, child.seen = self.random.randrange(5), self.random.randrange(5)
            laptop.do(f"marks/{child.number}/after", value=child.on_paper)
            laptop.do(f"marks/{child.number}/taking-part", value=child.seen)
            if ("after", listed[-1].id) not in child.answers:
                child.level = self.random.randrange(5)
                laptop.do(f"marks/{child.number}/{listed[-1].id}", value=child.level)

    def settle_grades(self, weights, overruled):
        self.weights, self.overruled, url = weights, overruled, "/console/classes/1/gradebook"
        shares = dict(zip(("concepts", "reflection", "taking_part"), weights, strict=True))
        done(self.laptop.teacher.post(f"{url}/weights", data=shares))
        for number, value in overruled.items():
            done(self.laptop.teacher.post(f"{url}/grades/{number}", data={"value": value}))

    # Checks.

    def check_the_disk(self):
        for code, room in self.laptop.services.lessons.rooms.items():
            stored = self.laptop.store.lesson(code)
            assert msgspec.structs.replace(stored, clock=room.lesson.clock) == room.lesson

    def check_the_devices(self, only=None):
        """A device shows only what it was last given: no words if it is shared, and then no choice either
        once the next player has begun."""
        lesson = self.laptop.room.lesson
        paths = ["", "/take-home"] if lesson.clock.stage == "debrief" else [""]
        for device in [only] if only else self.tablets:
            users = [child for child in self.children.values() if child.device is device and child.id]
            last = self.last_to_answer.get(device)
            own = last.answers if last in users else {}
            for player in self.laptop.room.players_on(device.digest):
                pages = "".join(device.get(device.url(player) + path).text for path in paths)
                assert set(WORDS_GIVEN.findall(pages)) <= set(own.values() if len(users) == 1 else ())
                for id, choice in CHOICE_SHOWN.findall(pages):
                    assert (player.id, int(choice)) == (
                        last.id,
                        own[lesson.questionnaire.asking.round, int(id)],
                    )

    def check_everything(self):
        """Of every lesson so far, before and after a restart."""
        present = self.laptop.code
        for _ in range(2):
            for code, tally in self.weeks.items():
                self.laptop.turn_to(code).tick()  # which saves a break that loading has found
                self.check_results(self.laptop, tally)
            self.check_the_gradebook()
            self.laptop.restart(after=1)
        self.laptop.turn_to(present)

    def check_results(self, laptop, tally):
        rows = list(tally.rows(laptop.code, laptop.room.lesson.played_on))
        assert abs(date.fromisoformat(rows[0]["date"]) - date.today()).days <= 30
        assert laptop.rows() == [{k: "" if v is None else str(v) for k, v in row.items()} for row in rows]

        data = laptop.teacher.get(f"{laptop.console}/exports/results.xlsx").data
        players, tables = (list(sheet.values)[1:] for sheet in load_workbook(io.BytesIO(data)))
        assert players == [in_words(row) for row in rows]
        assert tables == [table_row(tally, number, games) for number, games in tally.by_table().items()]

        printed = [
            (each.table.number, each.name, list(each.members))
            if each.members
            else (
                each.table.number,
                each.name,
                each.score,
                each.honour and msgspec.structs.astuple(each.honour),
            )
            for each in laptop.certificates()
        ]
        printed = [
            (*each[:3], each[3] and (each[3][0], *each[3][2:])) if each[3:] else each for each in printed
        ]
        assert printed == list(tally.certificates())

    def check_the_gradebook(self):
        book, lessons = self.laptop.gradebook(), self.laptop.services.lessons
        assert list(book) == list(self.children)
        weeks = [(tally, questions.of(lessons.room(code).lesson)) for code, tally in self.weeks.items()]
        for number, cells in book.items():
            expected = {"Class": "801", "No.": number, "Name": name_of(number), "Lessons attended": 0}
            for code, tally in self.weeks.items():
                marks = tally.marks(number, questions.of(lessons.room(code).lesson))
                expected |= {f"{tally.name} {heading}": cell for heading, cell in marks.items()}
                expected["Lessons attended"] += marks["Attendance"] in ("Present", "Removed")
            expected |= grade(number, weeks, self.weights, self.overruled)
            assert {k: v for k, v in cells.items() if v} == {k: str(v) for k, v in expected.items()}
        sheet = load_workbook(io.BytesIO(self.laptop.teacher.get("/console/classes/1/gradebook.xlsx").data))
        lines = [["" if cell is None else str(cell) for cell in line] for line in sheet.worksheets[0].values]
        assert lines[1:] == [list(cells.values()) for cells in book.values()]


def in_words(row):
    words = WORDS["en"]
    worded = {
        "game": words(f"{row['game']}.name"),
        "mode": words(f"console.mode.{row['mode']}"),
        "outcome": words(f"results.outcome.{row['outcome']}"),
        "seat": row["seat"] + 1,
        "bot": words("exports.yes") if row["bot"] else None,
        "cause": row["cause"] and words(f"{row['game']}.cause.{row['cause']}"),
    }
    return tuple((row | worded).values())


def table_row(tally, number, games):
    words, place, crew = WORDS["en"], tally.place(games), games[0].crew
    champions = dict.fromkeys(child.name for _, _, child in tally.champions(games))
    return (
        number,
        words(f"{games[0].name}.name"),
        words.join(child.name for child in tally.members(games)),
        len(games),
        None if place else words.join(champions) or None,
        crew,
        place,
        len({game.level for game in games if game.result.winners}) if crew else None,
    )


def the_village(term):
    laptop, c = term.laptop, term.begin("Week 1", "village", 30)
    laptop.do("questions/ask")
    # 6 answers as 8, who is away, and starts again. 11 and 12 type each other's numbers.
    term.arrive(c[6], typing=8)
    term.answer(c[6], "before")
    term.leave(c[6])
    c[6].answers.clear()
    for n in (n for n in range(1, 31) if n not in (8, 13, 14, 24, 29, 30)):
        term.arrive(c[n], typing={11: 12, 12: 11, 21: 24}.get(n), beside=c[16] if n == 17 else None)
    # 1 adds a friend who is at home.
    term.arrive(c[30], beside=c[1])
    term.remove(c[30], "Absent")
    c[30].device = None
    term.all_answer("before")
    laptop.do("attendance/number", typed=12, meant=11)
    term.go("play")
    term.play(25)
    term.take_back(1, by_the_teacher=True)
    term.take_back(4, by_the_teacher=False)
    term.time_out(6)
    term.stand_in(c[2], True)
    term.leave(c[7])
    laptop.do("tables/2/bot")
    bot = list(laptop.room.lesson.players.values())[-1]
    term.games[2].seats[bot.seat].append(term.bot(bot))
    # 21 has played as 24. She leaves, joins as herself, and takes her seat again.
    seat = term.player(c[21]).seat
    term.leave(c[21])
    term.arrive(c[21])
    laptop.do(f"players/{c[21].id}/follows", same="true")
    c[21].device.do("sit", seat=seat)
    term.sits(c[21])
    term.play(15)
    term.restart()
    term.stand_in(c[2], False)
    # Latecomers take the bot's seat and one that has been left, and the last gets a table with bots.
    term.remove(c[26], "Removed")
    term.arrive(c[29])
    c[29].device.do("sit", seat=0)
    term.sits(c[29])
    term.arrive(c[13])
    c[13].device.do("sit", seat=bot.seat or 1)
    term.sits(c[13])
    term.arrive(c[14])
    term.note_new_games()
    term.play(60)
    term.stand_in(c[3], True)
    term.go("ceremony")
    term.go("debrief")
    laptop.do("questions/ask")
    term.all_answer("after")
    # 4's tablet goes to 24, who was at the nurse's. 5 gets another, and 8 is ticked by mistake and unticked.
    term.leave(c[4])
    c[24].device, c[4].device = c[4].device, None
    term.arrive(c[24])
    laptop.do(f"players/{c[24].id}/follows", same="false")
    term.answer(c[24], "after")
    c[5].device = None
    term.arrive(c[5])
    term.is_in(c[5], laptop.let_in(c[5].device))
    here = [n for n, child in c.items() if child.attendance != "Absent"]
    laptop.do("attendance", present=[*here, 8])
    laptop.do("attendance", present=here)
    term.check_the_devices()
    term.mark()


def the_expedition(term):
    laptop, c = term.laptop, term.begin("Week 2", "expedition", 30)
    laptop.do("tables/6/game", game="scoreboard", mode="paper")
    laptop.do("tables/5/game", game="scoreboard", mode="paper")
    for n in range(1, 21):
        if n not in (4, 9, 10, 20):
            term.arrive(c[n], typing={19: 20}.get(n), beside=c[11] if n in (12, 13) else None)
    for table, numbers in ((5, range(21, 26)), (6, range(26, 30))):
        laptop.do(f"tables/{table}/names", names=" ".join(map(str, numbers)))
        for player in laptop.room.members(laptop.room.lesson.tables[table]):
            c[player.number].id, c[player.number].attendance = player.id, "Present"
    term.go("play")
    term.play(2)
    term.stand_in(c[1], True)
    term.time_out(4)
    term.play(6)
    term.stand_in(c[1], False)
    term.play(60)
    for table, points in ((5, 25), (6, 21), (5, 5)):
        if term.games[table].result.over:
            term.next_game(table)
        term.enter(table, do="score", points=points)
        term.enter(table, do="finish")
    term.leave(c[2])
    term.arrive(c[4])
    for table in (1, 2, 3, 4):
        term.next_game(table)
    term.play(2)
    # The bell rings, and they go on after lunch without 14. The teacher learns that 20 was 19.
    laptop.do("status", status="aside")
    laptop.restart(after=2 * 3600)
    laptop.do("status", status="open")
    laptop.do("attendance/number", typed=20, meant=19)
    term.roll_call(missing=[c[14]])
    term.stand_in(c[14], True)
    term.stop(2)
    term.play(60, tables=(1, 3, 4))
    term.next_game(1, level=1)
    term.play(2, tables=(1,))
    term.go("debrief")
    laptop.do("questions/ask")
    term.all_answer("after")
    laptop.do("status", status="ended")
    term.mark()
    term.settle_grades((50, 35, 15), {8: 0, 13: 77})


def with_a_new_student(term):
    laptop = term.laptop
    done(laptop.teacher.post("/console/classes/1/students", data={"number": 31, "name": name_of(31)}))
    c = term.begin("Week 3", "expedition", 31)
    laptop.do("tables/6/game", game="village", mode="phones")
    laptop.do("questions/ask")
    for n in (n for n in range(1, 32) if n not in (3, 22)):
        term.arrive(c[n])
    # 18 is unticked by mistake, and is present again once she is let in on another tablet.
    laptop.do("attendance", present=[n for n in c if n not in (3, 18, 22)])
    term.all_answer("before")
    term.go("play")
    c[18].device = None
    term.arrive(c[18])
    term.is_in(c[18], laptop.let_in(c[18].device))
    term.play(10)
    laptop.restart(after=3600)
    laptop.tick()
    term.roll_call()
    term.play(50)
    term.go("ceremony")


def test_three_weeks(laptop):
    term = Term(laptop)
    for week in (the_village, the_expedition, with_a_new_student):
        week(term)
        term.check_everything()

    first, second, third = term.weeks.values()
    crews = [{game.table: game.crew for game in week.games if game.table < 5} for week in (second, third)]
    assert crews[0] == crews[1]
    won = {crew.name: set(crew.won) for crew in laptop.store.crews()}
    flown = [game for game in (*second.games, *third.games) if game.crew]
    assert won == {
        g.crew: {each.level for each in flown if each.crew == g.crew and each.result.winners} for g in flown
    }
    # The tally would agree with anything about a term in which nothing happened.
    rows = [row for code, tally in term.weeks.items() for row in tally.rows(code, "")]
    assert {row["outcome"] for row in rows} == {"won", "lost", "abandoned"}
    assert sum(row["bot"] for row in rows if row["number"]) >= 4
    assert all(len(list(week.certificates())) >= 15 for week in (first, second, third))
