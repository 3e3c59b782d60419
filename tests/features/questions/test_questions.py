import pytest
from msgspec.structs import replace

from tests.lesson.rooms import first, lesson, refused, restarted
from workshop.catalog import BOXES
from workshop.features.questions import asking, polls, question_editor
from workshop.features.questions.question_editor import TypedQuestion
from workshop.language import WORDS
from workshop.lesson import answers, stages
from workshop.lesson.players import joining, people
from workshop.model import questionnaire, questions
from workshop.rules.text import Text

CHECK, SCALE, WRITTEN = 1, 6, 7  # among the Village's
EN = WORDS["en"]


def debrief(room):
    for stage in ("play", "debrief"):
        stages.go(room, stage)
    asking.put(room)
    return room.members(first(room))


def write(room, player, text):
    asking.answer(room, player, WRITTEN, None, text)
    return questions.answer_to(room.lesson, player.id, WRITTEN, "after").id


def draft_of(question, words=EN, **changes):
    note = words.of(question.note) if question.note else ""
    draft = TypedQuestion(words.of(question.prompt), [*map(words.of, question.choices)], question.right, note)
    return replace(draft, **changes)


@pytest.mark.parametrize("game", BOXES)
def test_each_games_set_passes_the_editor_unchanged_in_both_languages(lessons, game):
    room, standard = lesson(lessons, game=game), questions.standard(game)
    assert {each.kind for each in standard} == {"choice", "scale", "text"}
    assert len({each.right for each in standard if each.checks}) > 1
    for question in standard:
        for words in WORDS.values():
            question_editor.change(room, question.id, draft_of(question, words), words)
    assert room.lesson.questionnaire.questions == list(standard)
    repr(standard).encode("cp950")  # Big5 has no simplified characters


def test_a_game_may_have_no_questions():
    assert questions.standard("chess") == ()


def test_the_check_is_asked_before_and_after_and_its_answer_is_secret_until_shown(lessons):
    room = lesson(lessons, 3)
    ann, bo, cy = room.members(first(room))
    asking.put(room)
    assert room.lesson.questionnaire.asking.questions == (1, 2, 3, 4, 5)
    with refused("questions.refused.not_now", room):
        asking.put(room, WRITTEN)
    asking.answer(room, ann, CHECK, 0, "")
    asking.show(room, CHECK)
    assert polls.poll(room).question.right is None
    stages.go(room, "play")
    with refused("questions.refused.closed", room):
        asking.answer(room, bo, 2, 0, "")

    debrief(room)
    for player, choice in ((ann, 2), (ann, 1), (bo, 3)):
        asking.answer(room, player, CHECK, choice, "")
    assert all(
        item.question.right is item.question.note is None for item in polls.answer_form(room, ann).items
    )
    asking.turn(room, 1)
    assert room.lesson.questionnaire.asking.shown is None
    asking.show(room, 2)
    for _ in range(2):
        asking.turn(room, -1)
    poll = polls.poll(restarted(room))
    assert (poll.question.right, poll.before, poll.counts) == (1, (1, 0, 0, 0), (0, 1, 0, 1))
    assert [(a.round, a.choice) for _, a in questions.answers_of(room.lesson, ann.id)] == [
        ("before", 0),
        ("after", 1),
    ]
    with refused("questions.refused.closed", room):
        asking.answer(room, cy, CHECK, 1, "")
    asking.put(room)  # for whoever was too slow
    asking.answer(room, cy, CHECK, 1, "")
    with refused("questions.refused.final", room):
        asking.answer(room, bo, CHECK, 1, "")


def test_the_wall_has_only_the_very_words_that_were_approved(lessons):
    room = lesson(lessons, 3)
    ann, bo, _ = debrief(room)
    asking.show(room, WRITTEN)
    kind, bos = write(room, ann, "Kind"), write(room, bo, "Bo's")
    assert polls.poll(room).wall == []
    for id in (kind, bos):
        asking.review(room, id, True)
    assert write(room, ann, " Kind\n") == kind  # sent twice
    assert polls.poll(room).wall == ["Kind", "Bo's"]
    write(room, ann, "Rude")
    with refused("questions.refused.changed", room):
        asking.review(room, kind, True)
    assert polls.poll(room).wall == ["Bo's"]
    asking.review(room, bos, False)
    assert polls.poll(room).wall == []

    asking.review(room, bos, True)
    asking.answer(room, bo, SCALE, 4, "")
    people.remove(room, bo)
    assert polls.poll(room).wall == []
    assert not any(answers.counts(room, questions.find(room.lesson, SCALE), "after"))
    with refused("questions.refused.changed", room):
        asking.review(room, bos, True)
    joining.admit(room, bo)
    assert polls.poll(room).wall == []


def test_every_approved_answer_has_a_place_on_some_wall():
    texts = ["短"] * 7 + ["長" * 300, "中" * 100, "W" * 150, "a", "b"]
    pages = list(polls.walls(texts))
    assert [text for _, page in pages for text in page] == texts
    assert [size for size, _ in pages] == [6, 2, 4]


@pytest.mark.parametrize(
    ("question", "choice", "text", "reason"),
    [
        (CHECK, 4, "", "questions.refused.no_such_choice"),
        (SCALE, -1, "", "questions.refused.no_such_choice"),
        (SCALE, None, "3", "questions.refused.no_such_choice"),
        (WRITTEN, 1, " \u3164", "questions.refused.no_text"),
        (WRITTEN, None, "字" * 301, "typed.too_long"),
        (99, 0, "", "questions.refused.closed"),
    ],
)
def test_a_bad_answer_changes_nothing(lessons, question, choice, text, reason):
    room = lesson(lessons, 3)
    ann, *_ = debrief(room)
    with refused(reason, room):
        asking.answer(room, ann, question, choice, text)


def test_editing_never_changes_what_an_answer_meant(lessons):
    room = lesson(lessons, 3)
    ann, *_ = debrief(room)
    asking.answer(room, ann, CHECK, 1, "")
    old = questions.find(room.lesson, CHECK)
    a, b, c, d = draft_of(old).choices
    for choices in ([b, a, c, d], ["", b, c, d], [a, c, d, "New"]):
        with refused("questions.refused.answered", room):
            question_editor.change(room, CHECK, draft_of(old, choices=choices), EN)
    question_editor.change(room, CHECK, draft_of(old, choices=["Mine", b, c, d, "More"]), EN)
    assert questions.find(room.lesson, CHECK).choices[:2] == (Text("Mine", "Mine"), old.choices[1])
    asking.show(room, CHECK)
    question_editor.delete(room, CHECK)
    assert (room.lesson.questionnaire.answers[ann.id], polls.poll(room).question) == ([], None)


def test_own_questions_are_checked_and_limited(lessons):
    room = lesson(lessons)
    for kind, draft, reason in [
        ("text", TypedQuestion(" "), "no_prompt"),
        ("choice", TypedQuestion("Q", ["a", ""]), "choices"),
        ("choice", TypedQuestion("Q", list("abcdef")), "choices"),
        ("choice", TypedQuestion("Q", ["a", "", "c"], 1), "right"),
        ("scale", TypedQuestion("Q", ["low", ""]), "ends"),
    ]:
        with refused(f"questions.refused.{reason}", room):
            question_editor.add(room, kind, draft, EN)
    question_editor.add(room, "choice", TypedQuestion("Q", ["a", "", "c"], 2), EN)
    question_editor.move_up(room, 8)
    assert (room.lesson.questionnaire.questions[6].id, room.lesson.questionnaire.questions[6].right) == (8, 1)
    for game in ("expedition", "expedition", "scoreboard"):
        question_editor.add_standard(room, game)
    for _ in range(2):
        question_editor.add(room, "text", TypedQuestion("Q"), EN)
    assert (
        len({question.id for question in room.lesson.questionnaire.questions}) == questionnaire.MOST_QUESTIONS
    )
    with refused("questions.refused.too_many", room):
        question_editor.add(room, "text", TypedQuestion("Q"), EN)
