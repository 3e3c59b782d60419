"""Writes gradebook.xlsx. Only a worker imports this, since openpyxl is large."""

from openpyxl import Workbook

from workshop.exports.spreadsheet import fill, saved
from workshop.features.gradebook import gradebook_rows
from workshop.features.gradebook.gradebook import Gradebook
from workshop.language import Words


def write_gradebook(book: Gradebook, words: Words) -> bytes:
    workbook = Workbook()
    workbook.properties.creator = words("common.product")
    marks = workbook.worksheets[0]
    marks.title = words("gradebook.title")
    fill(marks, gradebook_rows.by_student(book, words, "\n"), tall_heading=True)
    marks.freeze_panes = "D2"  # the class, the number and the name
    fill(workbook.create_sheet(words("gradebook.answers")), gradebook_rows.by_answer(book, words))
    grades = workbook.create_sheet(words("grades.tab.grades"))
    fill(grades, gradebook_rows.only_grades(book, words))
    marks.sheet_view.tabSelected, workbook.active = False, grades
    return saved(workbook)
