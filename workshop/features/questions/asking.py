"""Putting questions to the room, answering them, and choosing what the room is shown."""

from msgspec.structs import replace

from workshop.ids import QuestionId
from workshop.lesson import answers
from workshop.lesson.players.people import check_open
from workshop.lesson.room import Room
from workshop.model import questions, typed
from workshop.model.lesson import Lesson, Player
from workshop.model.questionnaire import LONGEST_ANSWER, Answer, Asking, Question, Round
from workshop.rules.refusal import Refused


def round_now(lesson: Lesson) -> Round | None:
    if lesson.status != "open":
        return None
    if not lesson.clock.reached("play"):
        return "before"
    return "after" if lesson.clock.stage == "debrief" else None


def askable(lesson: Lesson) -> list[Question]:
    round = round_now(lesson)
    return [each for each in questions.of(lesson) if round == "after" or (round and each.checks)]


def due(lesson: Lesson) -> list[Question]:
    """Returns the questions that the plan's step picks, by their kind or as `checks`.

    If it picks none, all.
    """
    picked = lesson.step.show if lesson.step.kind == "questions" else ()
    return [each for each in askable(lesson) if not picked or each.group in picked]


def current(lesson: Lesson) -> Asking | None:
    return (
        lesson.questionnaire.asking
        if lesson.questionnaire.asking and lesson.questionnaire.asking.round == round_now(lesson)
        else None
    )


def respondents(lesson: Lesson) -> list[Player]:
    return [player for player in lesson.players.values() if player.status == "here" and player.device]


def unanswered(lesson: Lesson, player: Player) -> list[QuestionId]:
    """Returns the open questions that this player has yet to answer."""
    if (asking := current(lesson)) is None:
        return []
    done = {
        answer.question
        for answer in lesson.questionnaire.answers.get(player.id, ())
        if answer.round == asking.round
    }
    return [id for id in asking.questions if id not in done and id not in asking.closed]


def unsealed(room: Room, player: Player) -> list[Answer]:
    return answers.on_their_device(room, player, finished=not unanswered(room.lesson, player))


def was_answered(lesson: Lesson) -> bool:
    """Whether anyone has answered in the present round."""
    round = round_now(lesson)
    return any(answer.round == round for given in lesson.questionnaire.answers.values() for answer in given)


def has_devices(lesson: Lesson) -> bool:
    """Whether the class answers on devices. A table with one phone for its score has a worksheet."""
    people = sum(player.status == "here" and not player.bot for player in lesson.players.values())
    return lesson.settings.mode == "phones" or 2 * len(respondents(lesson)) > people


def put(room: Room, only: QuestionId | None = None) -> None:
    """Opens all the questions that are due, or `only` one. Answers that were given before stand."""
    check_open(room)
    if only is not None:
        questions.find(room.lesson, only)
    asked = due(room.lesson) if only is None else askable(room.lesson)
    ids = tuple(each.id for each in asked if only in (None, each.id))
    if not ids or (round := round_now(room.lesson)) is None:
        raise Refused("questions.refused.not_now" if questions.of(room.lesson) else "questions.none")
    compared = [each for each in asked if each.id in ids and round == "after"]
    earlier = answers.in_an_earlier_pre_test(room, compared)
    with room.changing() as lesson:
        lesson.questionnaire.questions = questions.of(lesson)
        lesson.questionnaire.asking = Asking(round, ids, earlier=earlier)
        lesson.clock.paused = lesson.admission.roll_call = False  # or the devices would stay covered


def close(room: Room) -> None:
    with room.changing() as lesson:
        lesson.questionnaire.asking = None


def show(room: Room, id: QuestionId | None) -> None:
    """Puts one question's answers on the projector. A concept check then closes, so that nobody copies."""
    asking = current(room.lesson)
    if asking is None or id not in (None, *asking.questions):
        raise Refused("questions.refused.closed")
    with room.changing() as lesson:
        lesson.questionnaire.asking = replace(asking, shown=id)
        if id is None or id in asking.closed or not questions.find(lesson, id).checks:
            return
        lesson.questionnaire.asking = replace(lesson.questionnaire.asking, closed=(*asking.closed, id))
        for given in lesson.questionnaire.answers.values():
            given[:] = [
                replace(a, final=True) if (a.question, a.round) == (id, "after") else a for a in given
            ]


def turn(room: Room, by: int) -> None:
    """Shows the next or previous question's answers.

    It never starts showing, lest a stray key give one away.
    """
    if (asking := current(room.lesson)) and asking.shown is not None:
        steps = asking.questions
        show(room, steps[min(max(steps.index(asking.shown) + by, 0), len(steps) - 1)])


def answer(room: Room, player: Player, id: QuestionId, choice: int | None, text: str) -> None:
    """Saves a player's answer in place of any earlier one.

    It replaces the player's earlier answer. Changed words need a new approval.
    """
    check_open(room)
    asking = current(room.lesson)
    if asking is None or id not in asking.questions or id in asking.closed:
        raise Refused("questions.refused.closed")
    question = questions.find(room.lesson, id)
    if question.kind == "text":
        choice, text = None, typed.line(text, LONGEST_ANSWER, "questions.refused.no_text")
    elif choice in range(question.options):
        text = ""
    else:
        raise Refused("questions.refused.no_such_choice")
    earlier = questions.answer_to(room.lesson, player.id, id, asking.round)
    if earlier and earlier not in unsealed(room, player):
        raise Refused("questions.refused.sealed")
    if earlier and (earlier.choice, earlier.text) == (choice, text):
        return
    if earlier and earlier.final:
        raise Refused("questions.refused.final")
    room.keep_answer(player, Answer(id, asking.round, choice, text))


def review(room: Room, id: int, approved: bool) -> None:
    """Approves or hides a written answer. A hidden one is kept for the gradebook."""
    with room.changing() as lesson:
        for player in lesson.players.values():
            given = lesson.questionnaire.answers.get(player.id, [])
            for index, each in enumerate(given):
                if each.id == id and each.text and room.history.counts(player.id):
                    given[index] = replace(each, review="approved" if approved else "hidden")
                    return
        raise Refused("questions.refused.changed")
