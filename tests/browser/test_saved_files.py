import os

from playwright.sync_api import expect

from tests.clients import Facilitator
from workshop.storage.paths import FILE_NAME


def choose(console, file):
    with console.expect_file_chooser() as chooser:
        console.get_by_role("button", name="Open a saved file").click()
    chooser.value.set_files(file)


def test_she_saves_everything_opens_it_again_and_goes_back(classroom, server, tmp_path):
    classroom.create(name="Last week").facilitator.do("status", status="aside")
    classroom.code = None
    console = classroom.console()
    console.get_by_role("link", name="save everything to one file").click()
    with console.expect_download(timeout=60_000) as download:
        console.get_by_role("button", name="Save everything to one file").click()
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    Facilitator(server).create(name="Today")

    (wrong := tmp_path / "homework.workshop").write_text("homework")
    choose(console, wrong)
    expect(console.locator(".problem")).to_contain_text("Workshop did not save that file")
    choose(console, saved)
    expect(console.locator(".verdict")).to_have_text("Opened. The file had 0 classes and 1 lesson.")
    expect(console.locator("main")).to_contain_text("Today")
    console.get_by_role("button", name="Go back to this").click()
    expect(console.locator(".verdict")).to_have_text("Opened. The file had 0 classes and 2 lessons.")
    expect(console.locator("main")).not_to_contain_text("What you had before")


def test_a_console_that_was_left_open_shows_the_damage_that_a_restart_finds(classroom, server):
    console = classroom.create().console()
    server.kill()
    with server.stored():  # its log goes into the file
        pass
    os.truncate(file := server.data / FILE_NAME, file.stat().st_size - 4096)
    server.start()
    expect(console.locator("h1")).to_have_text("Your saved lessons are damaged")
