from playwright.sync_api import expect

from tests.exports.lessons import deal, new_lesson, play_on
from workshop.lesson import ceremony, crews, people, stages, tables, typed

NAMES = ("Christopher Robin Jr", "歐陽娜娜的好朋友二號", "Peggy", "小明", "Alexandria Woodhouse", "Jonathan")
OVERFLOWING = """[...document.querySelectorAll(".tile")].filter(tile => {
    const box = tile.getBoundingClientRect();
    return [...tile.children].map(child => child.getBoundingClientRect())
        .some(inner => inner.height && (inner.top < box.top - 1 || inner.bottom > box.bottom + 1));
}).map(tile => tile.dataset.table)"""


def test_twelve_tables_are_honoured_whole_with_long_names_and_praise(classroom):
    classroom.server.kill()
    with classroom.server.stored() as hall:
        room = new_lesson(hall)
        room.lesson.clock.stage = "play"
        for number in range(1, 13):
            table, crew = tables.numbered(room, number), number % 4 == 0
            tables.set_game(room, table, "expedition" if crew else "village", "phones")
            for name in NAMES[: 5 if crew else 6]:
                people.join(room, name, f"{number} {name}", number)
            if crew:
                crews.of(room, table)
            deal(room, table, str(number), int(crew))
            play_on(room, table, 100 if number > 1 else 0)  # table 1 ends in a tie of six
        stages.go(room, "ceremony")
        speaker = ceremony.speakers(room, room.lesson.table(2))[0]
        ceremony.praise(room, speaker, ("You always helped us. " * 9)[: typed.LONGEST_SENTENCE])
        ceremony.review(room, speaker, True)
    classroom.server.start()
    classroom.code = room.code
    projector = classroom.projector()
    expect(projector.locator(".tile")).to_have_count(12)
    expect(projector.locator("q")).to_be_visible()
    for width, height in ((1920, 1080), (1024, 768)):
        projector.set_viewport_size({"width": width, "height": height})
        assert projector.evaluate(OVERFLOWING) == []
