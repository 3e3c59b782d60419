"""What a phone fetches, with an empty cache, from scanning the code to sitting in a game."""

import gzip
import re
from urllib.parse import urljoin

LINKS = re.compile(
    r"""(?:<(?:link|image|use)\b[^>]*\bhref=|<(?:script|img)\b[^>]*\bsrc=|@import\s|\bfrom\s|\bimport\s)"([^"#]+)"""
    r"""|url\(["']?(/[^"')]+)"""
)


async def first_load(table):
    """Bytes as sent, headers included. It counts every picture that a stylesheet names, used or not."""
    phone = table.phones[0]
    wanted, total = [f"/join/{table.lesson.code}?another=1", phone.page], 0
    if table.game == "village":  # its script fetches the cards in hand
        view = table.match.view(0)
        wanted += {f"{phone.page}/card/{card}" for card in (*view.projects, *view.resources)}
    for path in wanted:
        answer = await phone.browser.ask(path)
        total += len(answer.body) + sum(len(name) + len(value) + 4 for name, value in answer.headers.items())
        body = gzip.decompress(answer.body) if "content-encoding" in answer.headers else answer.body
        for groups in LINKS.findall(body.decode(errors="replace")):
            link = urljoin(path, "".join(groups))
            if link.startswith("/") and link not in wanted:
                wanted.append(link)
    return total + phone.sizes[0]
