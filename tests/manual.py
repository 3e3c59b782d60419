"""The pages of the manual, and the commands on them."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
PAGES = sorted([*ROOT.glob("README*.md"), ROOT / "CHANGELOG.md", *(ROOT / "docs").rglob("*.md")])
GUIDE = ROOT / "docs" / "teachers"
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"(workshop|uv|pipx?|python3?|sh) [^=]")


def block_commands(page):
    """Every line of a block that is marked as a shell's, or that begins as a command does."""
    return [
        line
        for kind, block in BLOCK.findall(page.read_text(encoding="utf-8"))
        if kind in ("sh", "bash", "shell", "console") or (not kind and COMMAND.match(block))
        for line in block.splitlines()
        if line
    ]


def inline_commands(page):
    """Some are whole, and some only name a command or an option."""
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    return [" ".join(code.split()) for code in re.findall(r"`([^`]+)`", prose) if COMMAND.match(code)]
