"""The connection check, the note for the IT staff, and the Wi-Fi's QR code."""

import pypdfium2
import pytest
from msgspec.structs import replace

from tests.features.network.test_firewall import ALLOW, CANCELLED, PROGRAM, found
from tests.print.handouts.test_handouts import INVITATION, shows_qr_code
from tests.print.reading import picture, squeezed, text_of
from tests.web.laptop import CABLE, RENEWED, WIFI, laptop_at
from workshop.exports.snapshot import snapshot
from workshop.features.network import windows_firewall
from workshop.features.network.it_note import Laptop, print_it_note
from workshop.print.handouts.signs import Wifi, print_poster
from workshop.print.options import Options
from workshop.templating import qr
from workshop.web.addresses import Address

SIGN = {"name": "八年一班;<b>", "password": 'pass:word\\,"1'}
TO_SCAN = r"WIFI:T:WPA;S:八年一班\;<b>;P:pass\:word\\\,\"1;;"


@pytest.fixture
def laptop(tmp_path):
    with laptop_at(tmp_path, WIFI, CABLE) as laptop:
        yield laptop


def test_the_check_offers_every_address_and_keeps_the_one_that_a_device_reached(tmp_path):
    with laptop_at(tmp_path, WIFI, CABLE) as laptop:
        laptop.device(CABLE).post("/check")
        assert laptop.network.ip == WIFI.ip  # nobody is checking
        page = laptop.teacher.get("/console/check").text
        assert all(qr(f"http://{one.ip}:8420/check?openExternalBrowser=1") in page for one in (WIFI, CABLE))
        with laptop.watching(laptop.teacher, "/console/check"):
            itself = laptop.device(CABLE)
            itself.environ_base["REMOTE_ADDR"] = CABLE.ip
            itself.post("/check")
            assert laptop.network.ip == WIFI.ip
            laptop.device(CABLE).post("/check")
        assert laptop.network.ip == CABLE.ip
        laptop.lesson()
    for addresses in ((WIFI, CABLE), (WIFI, Address("10.9.9.10", CABLE.interface)), (RENEWED,)):
        with laptop_at(tmp_path, *addresses) as again:
            assert f"{addresses[-1].ip}:8420" in again.device().read(f"/projector/{laptop.room.code}")


def test_the_check_tells_a_firewall_from_the_wifi(laptop, monkeypatch):
    monkeypatch.setattr(windows_firewall, "_read", lambda port: found([CANCELLED]))
    page = laptop.teacher.read("/console/check")
    assert "firewall is blocking Workshop" in page and PROGRAM in page and "keeps devices apart" not in page
    monkeypatch.setattr(windows_firewall, "_read", lambda port: found([ALLOW]))
    page = laptop.teacher.read("/console/check")
    assert "firewall lets Workshop through" in page and "keeps devices apart" in page


def test_a_server_gets_no_advice_for_a_laptop(tmp_path, monkeypatch):
    monkeypatch.delattr(windows_firewall, "look")
    with laptop_at(tmp_path, WIFI, CABLE, public_url="https://workshop.example") as laptop:
        page = laptop.teacher.read("/console/check")
        assert "https://workshop.example/check" in page
        assert [word for word in ("firewall", "hotspot", "cable", WIFI.ip, CABLE.ip) if word in page] == []
        assert laptop.teacher.post("/console/check/note").status_code == 400


def printed(tmp_path, job, content, **options):
    path = job(content, Options(**options), tmp_path / "out.pdf", lambda done: None).path
    return pypdfium2.PdfDocument(path.read_bytes())


def test_the_note_is_one_page_in_each_language(tmp_path):
    adapters = tuple((one.ip, one.interface, "3C-22-FB-01-02-03") for one in (WIFI, CABLE, RENEWED))
    firewall = tuple((name, said, name == "public") for name, said in found([CANCELLED]).verdicts.items())
    laptop = Laptop("NB-801", PROGRAM, 8420, "http://10.1.2.3:8420", adapters, True, firewall)
    pages = printed(tmp_path, print_it_note, laptop, lang="both", paper="letter")
    chinese, english = (text for text in map(text_of, pages) if text)
    assert "有本機規則封鎖（使用中）" in chinese and "Alocalruleblocksit(inuse)" in english
    for text in (chinese, english):
        assert squeezed(f'localport=8420 program="{PROGRAM}"') in text and "3C-22-FB-01-02-03" in text


def test_the_poster_has_both_codes(tmp_path):
    invitation = replace(INVITATION, wifi=Wifi(**SIGN))
    (page,) = printed(tmp_path, print_poster, invitation, lang="both")
    assert all(text in text_of(page) for text in SIGN.values())
    assert shows_qr_code(picture(page), (14, 147, 86, 218), TO_SCAN)
    assert shows_qr_code(picture(page), (124, 147, 196, 218), invitation.scan_url)
    (page,) = printed(tmp_path, print_poster, replace(INVITATION, wifi=Wifi("W" * 32, "W" * 63)), lang="both")
    assert "W" * 63 in text_of(page)


def test_a_hosted_class_is_asked_for_a_number_and_no_wifi(tmp_path):
    (page,) = printed(tmp_path, print_poster, replace(INVITATION, by_number=True, hosted=True), lang="both")
    assert "輸入你的座號" in text_of(page) and "Wi-Fi" not in text_of(page)


def test_only_the_console_is_told_the_password(laptop):
    laptop.lesson()
    assert laptop.teacher.post("/console/wifi", data=SIGN).status_code == 204
    assert laptop.teacher.get("/console/wifi").json == SIGN | {"qr": qr(TO_SCAN)}
    student = laptop.device()
    assert student.get("/console/wifi").status_code == 403
    seen = [student.read(url) for url in (laptop.door, f"/projector/{laptop.room.code}")]
    for text in (*seen, repr(snapshot(laptop.room)), repr(laptop.room.lesson)):
        assert "八年一班" not in text and "pass:word" not in text and qr(TO_SCAN) not in text
    laptop.teacher.post("/console/wifi/forget")
    assert laptop.teacher.get("/console/wifi").json is None


def test_a_wifi_that_could_not_exist_is_refused_and_the_old_one_kept(laptop):
    laptop.teacher.post("/console/wifi", data={"name": "801"})
    for name, password, reason in (
        (" ", "12345678", "no_name"),
        ("班" * 11, "", "bad_name"),
        ("a\nb", "", "bad_name"),
        ("801", "1234567", "bad_password"),
        ("801", "１２３４５６７８", "bad_password"),
    ):
        answer = laptop.teacher.post("/console/wifi", data={"name": name, "password": password})
        assert answer.headers["Workshop-Reason"] == f"wifi.{reason}"
    assert laptop.teacher.get("/console/wifi").json["qr"] == qr("WIFI:T:nopass;S:801;;")
