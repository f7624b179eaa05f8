"""An OpenID provider on loopback. Its page signs in whoever `person` describes."""

import base64
import contextlib
import hashlib
import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

CLIENT, SECRET = "the-site", "its-secret"


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.key = f"http://127.0.0.1:{self.server_port}", rsa.generate_private_key(65537, 2048)
        self.person, self.codes, self.tokens, self.audience = {}, {}, {}, CLIENT
        self.asked, self.answering = [], threading.Event()  # clear it, and every request hangs
        self.answering.set()
        self.environment = {
            "SOLITAIRE_GOOGLE_ID": CLIENT,
            "SOLITAIRE_GOOGLE_SECRET": SECRET,
            "SOLITAIRE_GOOGLE_SERVER": self.url,
        }
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *error):
        self.answering.set()
        self.shutdown()
        self.server_close()

    def way_back(self, address):
        """Where its page at this address sends the browser."""
        asked, code = dict(parse_qsl(urlsplit(address).query)), secrets.token_hex()
        assert (asked["client_id"], sorted(asked["scope"].split())) == (CLIENT, ["email", "openid"])
        self.codes[code] = asked, self.person
        answer = {"code": code} if self.person else {"error": "access_denied"}
        return f"{asked['redirect_uri']}?{urlencode(answer | {'state': asked['state']})}"


class _Handler(BaseHTTPRequestHandler):
    def parse_request(self):
        if understood := super().parse_request():
            self.server.asked.append(self.path)
            self.server.answering.wait()
        return understood

    def handle(self):
        with contextlib.suppress(ConnectionError):  # the site has stopped waiting
            super().handle()

    def do_GET(self):
        url = self.server.url
        if self.path.startswith("/authorize"):
            self._send(f'<a href="{self.server.way_back(self.path)}">Allow</a>', kind="text/html")
        elif self.path == "/userinfo":
            self._send(json.dumps(self.server.tokens[self.headers["Authorization"].split()[1]]))
        else:
            ends = {"authorization": "authorize", "token": "token", "userinfo": "userinfo"}
            found = {f"{name}_endpoint": f"{url}/{path}" for name, path in ends.items()}
            self._send(json.dumps(found | {"issuer": url, "jwks_uri": f"{url}/keys"}))

    def do_POST(self):
        sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        asked, person = self.server.codes.pop(sent["code"], ({}, None))
        proof = base64.urlsafe_b64encode(hashlib.sha256(sent["code_verifier"].encode()).digest()).decode().rstrip("=")
        if (sent["client_secret"], proof) != (SECRET, asked.get("code_challenge")):
            return self._send('{"error": "invalid_grant"}', 400)
        self.server.tokens[token := secrets.token_hex()] = person
        claims = person | {"iss": self.server.url, "aud": self.server.audience, "exp": time.time() + 60}
        self._send(json.dumps({"access_token": token, "id_token": jwt.encode(claims, self.server.key, "RS256")}))

    def _send(self, text, status=200, kind="application/json"):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *arguments):
        pass
