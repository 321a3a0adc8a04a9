"""The least that our stack can do for an answer: save one synced row, and send one event.

It is Flask and waitress as they come, with nothing of ours. It takes a folder, and prints its port.
"""

import json
import logging
import queue
import sqlite3
import sys
from pathlib import Path

from flask import Flask, Response, request
from waitress.server import create_server

app = Flask(__name__)
events = queue.SimpleQueue()
saved = sqlite3.connect(Path(sys.argv[1]) / "bare.sqlite3", check_same_thread=False)
saved.execute("PRAGMA journal_mode = WAL")
saved.execute("PRAGMA synchronous = FULL")
saved.execute("CREATE TABLE answers (version INTEGER PRIMARY KEY, answer TEXT)")


@app.post("/api/answer")
def answer():
    body = json.dumps(request.get_json(force=True))
    with saved:
        version = saved.execute("INSERT INTO answers (answer) VALUES (?)", [body]).lastrowid
    view = b'{"version":%d,"answer":%s}' % (version, body.encode())
    events.put(b"data: %s\n\n" % view)
    return Response(view, mimetype="application/json")


@app.get("/api/events")
def follow():
    return Response(iter(events.get, None), mimetype="text/event-stream")


logging.getLogger("waitress.queue").setLevel(logging.ERROR)
server = create_server(app, host="127.0.0.1", port=0)
print(server.effective_port, flush=True)
server.run()
