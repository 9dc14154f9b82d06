"""Provides servers, guests and bad connections. Everything is on loopback, and ends by itself."""

import json
import os
import queue
import re
import socket
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager, suppress

import pytest
from websockets.sync.client import connect

from cribbage.net import hosting, listening
from cribbage.net.server import ServerSettings
from cribbage.store.tickets import Identity, Ticket
from cribbage.table import codes
from cribbage.table.limits import Limits
from cribbage.ui.page.presenter import Presenter
from tests.support.commands import CRIBBAGE, usual_answer

KEY = "a key for tests"
PATIENCE = 60
LOCAL = ("--listen", "127.0.0.1", "--port", "0")


@contextmanager
def running_server(
    path, port=0, key=KEY, trust_proxy=False, public_url=None, log_error=print, **limits
):
    """Run a server in this process, and yield its URL and itself. It slows no guest unless told."""
    limits = Limits(**{"messages_a_second": 10_000} | limits)
    with listening.listen("127.0.0.1", port) as listener:
        url = listening.url_of(listener, for_others=False)
        settings = ServerSettings(key, public_url, trust_proxy, limits)
        service = hosting.Service(path, [listener], settings, Presenter, log_error)
        with hosting.in_background(service) as server:
            yield url, server


@contextmanager
def served(path, **how):
    """Yield the URL of a `running_server`."""
    with running_server(path, **how) as (url, _server):
        yield url


def new_ticket(code="", url="", token=None, role="guest"):
    """Return the ticket of someone who has yet to sit down."""
    return Ticket(role=role, code=code, url=url, identity=Identity(token or codes.new_token()))


def first_offer(view):
    """Return a move for a JSON view: the first cards, the lowest card, or a claim of 4."""
    if view["ask"] == "show":
        return {"claim": 4}
    if view["ask"] == "discard":
        return {"cards": view["hand"][: len(view["hand"]) - 4]}
    return {"cards": [min(view["hand"], key=lambda card: "A23456789TJQK".index(card[0]))]}


def is_asked(update):
    """Return whether an update in JSON asks its seat for a move."""
    view = update["view"]
    counting = update["terms"]["counting"]
    return view["seat"] in view["waiting"] and (
        view["ask"] != "show" or counting in ("self", "muggins")
    )


class Client:
    """Speaks the protocol from docs/protocol.md, with none of the product's own client."""

    def __init__(self, url, token=None, **how):
        self.url = url
        self.token = token or codes.new_token()
        self.heard = []
        self.lobby = self.update = None
        self._stack = ExitStack()
        address = url.replace("http", "ws", 1)
        self.socket = self._stack.enter_context(
            connect(address, proxy=None, max_queue=None, close_timeout=1, **how)
        )

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))
        return self

    def open(self, seats="person,open", seed=None, key=KEY, **terms):
        fields = {
            "seats": seats.split(","),
            "seed": seed,
            "key": key,
            "terms": {"target": 61} | terms,
        }
        return self.send("open", version=1, token=self.token, name="Ann", **fields)

    def hello(self, code, name="Bob", **more):
        return self.send(
            "hello", **{"version": 1, "code": code, "token": self.token, "name": name} | more
        )

    def next(self, kind=None):
        """Return the next report, or read on to the next of that type."""
        while True:
            self.heard.append(self.socket.recv(PATIENCE))
            report = json.loads(self.heard[-1])
            if report["type"] in ("lobby", "update"):
                setattr(self, report["type"], report)
            if kind in (None, report["type"]):
                return report

    def sync(self):
        """Read all that the server has to say so far, and return the reasons of any errors."""
        seen = len(self.heard)
        self.send("ping").next("ping")
        return [r["reason"] for r in map(json.loads, self.heard[seen:]) if r["type"] == "error"]

    def move(self, update=None):
        update = update or self.update
        return self.send(
            "move", game=update["game"], turn=update["turn"], offer=first_offer(update["view"])
        )

    def close(self):
        self._stack.close()


def play_together(clients, until=lambda update: update["view"]["ask"] == "over"):
    """Make the clients' moves until each one's last update passes the test in `until`."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        for client in clients:
            assert client.sync() == []
            if all(other.update and until(other.update) for other in clients):
                return
            if is_asked(client.update) and not until(client.update):
                client.move().sync()
    pytest.fail("The game did not get there.")


class Player:
    """Runs the program on pipes, with a data folder of its own, and answers every prompt."""

    def __init__(self, folder, *args, answer=usual_answer, **variables):
        self.out = ""
        self._answer = answer
        self.process = subprocess.Popen(
            [*CRIBBAGE, *map(str, args)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
            env=os.environ | {"CRIBBAGE_DATA": str(folder), "PYTHONUTF8": "1"} | variables,
        )
        self._has_ended = False
        self._printed = threading.Condition()
        self._reader = threading.Thread(target=self._converse, daemon=True)
        self._reader.start()

    def _converse(self):
        with suppress(OSError), self.process.stdin as keys, self.process.stdout as screen:
            while more := screen.read(1 << 16):
                with self._printed:
                    self.out += more.decode(errors="replace").replace("\r", "")
                    self._printed.notify_all()
                if self.out.endswith("> "):
                    line = self._answer(self.out)
                    if line is None:
                        keys.close()
                    else:
                        keys.write(f"{line}\n".encode())
        with self._printed:
            self._has_ended = True
            self._printed.notify_all()

    @property
    def words(self):
        return " ".join(self.out.split())

    def wait_for(self, pattern):
        """Wait until the program has printed this pattern, and return the text that matches."""
        with self._printed:
            self._printed.wait_for(
                lambda: self._has_ended or re.search(pattern, self.words), PATIENCE
            )
        found = re.search(pattern, self.words)
        assert found, self.out
        return found[0]

    @property
    def link(self):
        return self.wait_for(r"https?://\S+#\w{4}-\w{4}")

    def exit_code(self):
        self._reader.join(3 * PATIENCE)
        assert not self._reader.is_alive(), self.out
        return self.process.wait()

    def kill(self):
        self.process.kill()
        self.process.wait()


class Relay:
    """Stands between guests and a server, to delay their connections or cut them."""

    def __init__(self, url, delay=0):
        self._port = int(url.split(":")[2].split("/")[0])
        self._delay = delay
        self._sockets = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}/"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                try:
                    far = socket.create_connection(("127.0.0.1", self._port))
                except OSError:
                    near.close()
                    continue
                self._sockets += [near, far]
                for source, sink in ((near, far), (far, near)):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    held = queue.SimpleQueue()
                    threading.Thread(target=self._take, args=(source, held), daemon=True).start()
                    threading.Thread(target=self._give, args=(held, sink), daemon=True).start()

    def _take(self, source, held):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                held.put((time.monotonic() + self._delay, data))
        held.put(None)

    def _give(self, held, sink):
        with suppress(OSError), sink:
            while item := held.get():
                time.sleep(max(item[0] - time.monotonic(), 0))
                sink.sendall(item[1])
            sink.shutdown(socket.SHUT_RDWR)

    def cut(self):
        sockets = self._sockets
        self._sockets = []
        for each in sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def close(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.cut()
