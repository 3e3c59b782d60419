from pathlib import Path

ROOT = Path(__file__).parent.parent
MOST_UNLINTED = 110  # lower it as files come off the list


def test_no_template_line_passes_160_characters():
    long = [
        f"{file.relative_to(ROOT)}:{number}"
        for file in sorted((ROOT / "templates").rglob("*.html"))
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1)
        if len(line) > 160
    ]
    assert long == []


def test_the_list_of_unlinted_files_only_shrinks():
    lines = (ROOT / ".ci/unlinted").read_text(encoding="utf-8").splitlines()
    names = [line for line in lines if not line.startswith("#")]
    assert [name for name in names if not (ROOT / name).is_file()] == []
    assert len(names) <= MOST_UNLINTED
