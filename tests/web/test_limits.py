"""Wrong codes, forwarded addresses, and one teacher's share of the workers."""

from contextlib import closing
from ipaddress import ip_network
from types import SimpleNamespace

import gevent
import pytest
from gevent.event import Event

from tests.clients import LESSON
from workshop.app.application import create_app
from workshop.catalog import BOXES
from workshop.rules.refusal import Refused
from workshop.storage.store import Store
from workshop.web import limits, visitor
from workshop.web.addresses import Network
from workshop.web.server_resources import ServerResources, TeachersWorkers
from workshop.web.services import Services


@pytest.fixture
def laptop(tmp_path):
    with closing(Store(tmp_path)) as store:
        resources = ServerResources(BOXES)
        services = Services(store, BOXES, Network("127.0.0.1", 1, None), resources)
        app = create_app(services)
        teacher = app.test_client()
        teacher.get(f"/console/key/{services.console_key}")
        code = teacher.post("/console/new", data=LESSON).location.rpartition("/")[2]
        yield SimpleNamespace(app=app, resources=resources, teacher=teacher, code=code)


def the_class_gets_in(laptop):
    phone = laptop.app.test_client()
    assert phone.get(f"/join/{laptop.code}").status_code == 200
    assert phone.post(f"/join/{laptop.code}", data={"name": "Amy"}).status_code == 303
    assert laptop.app.test_client().get(f"/projector/{laptop.code}").status_code == 200


def test_one_students_wrong_codes_lock_out_that_device_alone(laptop):
    student, most = laptop.app.test_client(), limits.A_MINUTE["guesses"]
    statuses = [student.get(f"/projector/{n}").status_code for n in range(400)]
    assert statuses == [404] * most + [429] * (400 - most)
    the_class_gets_in(laptop)


def test_guesses_without_a_cookie_wait_in_line_with_the_class_and_a_flood_is_refused(laptop, monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_WAIT", 0.5)
    script = laptop.app.test_client(use_cookies=False)
    assert {script.get(f"/projector/{n}").status_code for n in range(limits.AN_ADDRESS["guesses"] + 1)} == {
        404
    }
    the_class_gets_in(laptop)

    flood = [gevent.spawn(script.get, f"/projector/{n}") for n in range(50)]
    teacher = gevent.spawn(laptop.teacher.get, f"/projector/{laptop.code}")
    elsewhere = gevent.spawn(script.get, f"/join/{laptop.code}", environ_base={"REMOTE_ADDR": "192.0.2.7"})
    assert {each.get().status_code for each in flood} == {404, 429}
    assert teacher.get().status_code == elsewhere.get().status_code == 200


@pytest.mark.parametrize(
    ("trusted", "peer", "forwarded", "believed"),
    [
        ([], "10.0.0.2", "192.0.2.7", "10.0.0.2"),
        (["10.0.0.0/8"], "10.0.0.2", "192.0.2.7", "192.0.2.7"),
        (["10.0.0.0/8"], "::ffff:10.0.0.2", "2001:db8::1", "2001:db8::1"),
        (["10.0.0.0/8"], "10.0.0.2", "192.0.2.99, 192.0.2.7", "192.0.2.7"),
        (["10.0.0.0/8"], "192.0.2.1", "192.0.2.7", "192.0.2.1"),
        (["10.0.0.0/8"], "10.0.0.2", "nonsense", "10.0.0.2"),
    ],
)
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(laptop, trusted, peer, forwarded, believed):
    laptop.resources.proxies = [ip_network(each) for each in trusted]
    request = {"environ_base": {"REMOTE_ADDR": peer}, "headers": {"X-Forwarded-For": forwarded}}
    with laptop.app.test_request_context(**request):
        assert visitor.address() == believed


def test_a_teachers_jobs_take_one_place_in_the_pool_and_too_many_are_refused():
    begun, go = [], Event()

    def job(name):
        begun.append(name)
        go.wait()
        return name

    pool = SimpleNamespace(run=lambda function, *arguments, seconds: function(*arguments))
    busy, other = TeachersWorkers(pool, 1, 3), TeachersWorkers(pool, 1, 3)
    jobs = [gevent.spawn(busy.once, str(n), job, f"busy {n}", seconds=1) for n in range(3)]
    jobs.append(gevent.spawn(other.once, "0", job, "other", seconds=1))
    gevent.idle()
    assert begun == ["busy 0", "other"]
    with pytest.raises(Refused, match=r"limit\.jobs"):
        busy.run(job, "one more", seconds=1)
    go.set()
    assert [each.get() for each in jobs] == ["busy 0", "busy 1", "busy 2", "other"]
