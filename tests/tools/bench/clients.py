"""Phones, as the benchmark plays them: one thread and bare sockets, to add little of its own."""

import http.client
import json
import random
import selectors
import socket
import time

from tests.support.process import CODE

RULES = {"shadow_pool": 40}
SEATS = ("hero1", "hero2", "hero3", "sauron")
FIXED = {"mode": "cards", "heroes": 3, "mission": "no", "skills": 0, "corruption": 0}


class Client:
    """Posts over one connection, and keeps the latest view."""

    def __init__(self, server, token):
        self._connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
        self.token, self.view = token, {"version": 0}

    def send(self, path, body):
        headers = {"Authorization": f"Bearer {self.token}"}
        self._connection.request("POST", f"/api/{path}", json.dumps(body).encode(), headers)

    def receive(self):
        response = self._connection.getresponse()
        self.view = json.loads(response.read())
        assert response.status == 200, self.view

    def post(self, path, body):
        start = time.perf_counter()
        self.send(path, body)
        self.receive()
        return time.perf_counter() - start


class Player(Client):
    """Plays three-hero Finales by their cards, one after another."""

    def __init__(self, server):
        super().__init__(server, server.join("table"))
        self._rng = random.Random(1)
        self.new_game()
        for seat in SEATS:
            self.post("join", {"code": CODE, "seat": seat})

    def new_game(self):
        self.post("games", {"game": "finale", "rules": RULES})

    def next_answer(self):
        if not self.view["questions"]:
            self.new_game()
        question = self.view["questions"][0]
        usual = question["suggested"] or self._rng.choice(question["options"])
        return {"question": question["id"], "answer": FIXED.get(question["ask"], usual)}


class Watchers:
    def __init__(self, server, path, tokens):
        self._selector = selectors.DefaultSelector()
        for token in tokens:
            watcher = socket.create_connection(("127.0.0.1", server.port))
            cookie = f"Cookie: companion_token={token}\r\n" if token else ""
            watcher.sendall(f"GET {path} HTTP/1.1\r\nHost: table.test\r\n{cookie}\r\n".encode())
            self._selector.register(watcher, selectors.EVENT_READ, bytearray())

    def wait_for(self, version):
        """Wait until every watcher has the whole event of this version."""
        mark, behind = b'data: {"version":%d,' % version, len(self._selector.get_map())
        while behind:
            ready = self._selector.select(20)
            assert ready, "An event never came."
            for key, _ in ready:
                key.data.extend(key.fileobj.recv(1 << 20))
                at = key.data.find(mark)
                if at >= 0 and key.data.find(b"\n\n", at) >= 0:
                    key.data.clear()
                    behind -= 1

    def drain(self):
        for key, _ in self._selector.select(0):
            key.fileobj.recv(1 << 20)

    def close(self):
        for key in list(self._selector.get_map().values()):
            key.fileobj.close()


def time_answers(player, watchers, count, pause):
    """Time each answer, from sending it until the last watcher has its event."""
    times = []
    for _ in range(count):
        body = player.next_answer()
        time.sleep(pause)  # players take their time, so nothing is left over from the last one
        start = time.perf_counter()
        player.send("answer", body)
        watchers.wait_for(player.view["version"] + 1)
        times.append(time.perf_counter() - start)
        player.receive()
    return times
