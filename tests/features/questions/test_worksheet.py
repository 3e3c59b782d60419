import pypdfium2

from tests.exports.lessons import hall_in, new_lesson
from tests.print.reading import text_of
from workshop.features.questions.worksheet import (
    print_answer_key,
    print_worksheet,
    worksheet,
)
from workshop.language import WORDS
from workshop.print.options import Options


def test_the_longest_set_and_its_key_each_fit_one_side_in_each_language(tmp_path):
    with hall_in(tmp_path / "data") as lessons:
        sheet = worksheet(new_lesson(lessons, "<b>7A</b>").lesson)
    pupils, teachers = (
        pypdfium2.PdfDocument(
            job(
                sheet, Options(lang="both", paper="letter"), tmp_path / "out.pdf", lambda done: None
            ).path.read_bytes()
        )
        for job in (print_worksheet, print_answer_key)
    )
    for words, page, key in zip(WORDS.values(), map(text_of, pupils), map(text_of, teachers), strict=True):
        assert "<b>7A</b>" in page
        for item in sheet.items:
            assert words.of(item.prompt).replace(" ", "") in page
            if item.right is not None:
                right, note = (
                    words.of(text).replace(" ", "") for text in (item.choices[item.right], item.note)
                )
                assert f"({'ABCD'[item.right]}){right}{note}" in key and note not in page
    assert "4·Excellent(100)" in key and "5questionsansweredright" in key
