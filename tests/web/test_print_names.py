"""Names that only the take-home pages print."""

from contextlib import closing

from tests.clients import Facilitator, Phone
from workshop.model import questions


def test_a_student_who_only_answered_is_asked_about_too(server):
    with closing(Facilitator(server)) as teacher, Phone(server) as phone:
        code = teacher.create()
        phone.join(code, "王\ue000明")
        teacher.do("questions/ask")
        question = questions.of(server.room(code).lesson)[0]
        assert phone.ask("answer", question=question.id, choice=0).is_success
        assert (
            teacher.ask("exports/handouts", handout="take_home").headers["Workshop-Reason"]
            == "spelling.first"
        )
        assert "Would print as “王□明”" in teacher.get(f"{teacher.page}/exports/spellings").text
        teacher.do("exports/spellings", name="王\ue000明", spelling="王小明")
        assert teacher.ask("exports/handouts", handout="take_home", format="html").status_code == 202
