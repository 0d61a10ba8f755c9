"""A mail server and a webhook on loopback, which keep what they are sent."""

import json
import threading
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler
from itertools import takewhile
from socketserver import StreamRequestHandler, TCPServer

SECRET = "hunter2-s3cret"


class _Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not self.server.refuses:
            self.server.received.append(body)
        self.send_response(500 if self.server.refuses else 200)
        self.end_headers()
        self.wfile.write(json.dumps({"path": self.path}).encode())

    def log_message(self, *_):
        pass


class _Mail(StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 localhost\r\n")
        while (verb := self.rfile.readline()[:4].upper()) not in (b"", b"QUIT"):
            if verb == b"DATA":
                self.wfile.write(b"354 Go on\r\n")
                text = b"".join(takewhile(b".\r\n".__ne__, self.rfile))
                self.server.received.append(message_from_bytes(text, policy=policy.default))
            login = b"535 No\r\n" if self.server.refuses else b"235 Yes\r\n"
            answers = {b"EHLO": b"250-localhost\r\n250 AUTH PLAIN\r\n", b"AUTH": login}
            self.wfile.write(answers.get(verb, b"250 OK\r\n"))
        self.wfile.write(b"221 Bye\r\n")


class _Receiver(TCPServer):
    refuses = False

    def take(self):
        taken, self.received = self.received, []
        return taken


@contextmanager
def _serving(handler, address):
    with _Receiver(("127.0.0.1", 0), handler) as server:
        server.received, server.place = [], f"127.0.0.1:{server.server_address[1]}"
        server.address = address.format(server.place)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def webhook():
    return _serving(_Webhook, f"json://{{}}/{SECRET}")


def mail_server():
    return _serving(_Mail, f"mailto://me:{SECRET}@{{}}?from=me@example.com&to=desk@example.com")
