"""`workshop serve` with its taps and streams emptied of work.

The process, gevent's server, Flask's routing, the guards, the form and cookie parsing and the headers are
the product's. Gone are the game, the store, the rendering, finding the player, and the lesson's clock.
A stream is a bare wait on an event, and sends padding of the size that the real run sent.
"""

import time

from flask import Response, request
from gevent.event import Event

from workshop.app import server
from workshop.cli import main
from workshop.web import visitor
from workshop.web.live import streams

waiting = {}  # by lesson and player: the event that wakes a stream, and the message that it is to send
create_real_app = server.create_app


def padded(size, decision="0.0"):
    return rf"data: name=\"decision\" value=\"{decision}".encode().ljust(size - 2) + b"\n\n"


def phone_events(code, id):
    visitor.device()
    wake, outbox = waiting[code, id] = Event(), [padded(0)]

    def messages():
        while True:
            wake.clear()
            yield outbox.pop() if outbox else b":\n\n"
            wake.wait(streams.HEARTBEAT)

    return Response(messages(), mimetype="text/event-stream", direct_passthrough=True)


def overview_events(code):
    message, every = padded(int(request.args["size"])), float(request.args["every"])

    def messages():
        began, sent = time.monotonic(), 0
        while True:
            yield message
            sent += 1
            Event().wait(max(0, began + sent * every - time.monotonic()))

    return Response(messages(), mimetype="text/event-stream", direct_passthrough=True)


def tap(code, id):
    visitor.device()
    for update in request.form.get("updates", "").split():
        player, size = map(int, update.split("-"))
        wake, outbox = waiting[code, player]
        outbox.append(padded(size, request.form["decision"]))
        wake.set()
    return Response(status=204)


def create_app(services):
    app = create_real_app(services)
    routes = app.url_map.bind("")
    for method, path, view in (
        ("POST", "/play/1/1/table", tap),
        ("POST", "/play/1/1/here", tap),
        ("GET", "/play/1/1/events", phone_events),
        ("GET", "/projector/1/events", overview_events),
        ("GET", "/console/lesson/1/events", overview_events),
    ):
        app.view_functions[routes.match(path, method)[0]] = view
    return app


if __name__ == "__main__":
    server.create_app = create_app
    main()
