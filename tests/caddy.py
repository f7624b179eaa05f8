"""deploy/Caddyfile, run for real. Only its ports and its issuer differ: Caddy's own, in place of a public one."""

import contextlib
import socket
import ssl
from http.client import HTTPSConnection

from tests.http_player import HttpPlayer
from tests.programs import need
from tests.servers import ROOT, Process, free_port

HOST = "solitaire.example"


class Caddy(Process):
    SITE_SETTINGS = {"SOLITAIRE_URL": f"https://{HOST}"}

    def __init__(self, site_port, folder, patience="15s", caddyfile=ROOT / "deploy/Caddyfile"):
        self.plain, self.secure, self.folder = free_port(), free_port(), folder
        local = f"http_port {self.plain}\nhttps_port {self.secure}\ndefault_bind 127.0.0.1\n"
        local += "local_certs\nskip_install_trust\nadmin off\n"
        text = caddyfile.read_text().replace("\n{\n", "\n{\n" + local, 1).replace("15s", patience)
        (folder / "Caddyfile").write_text(text)
        env = {"HOME": str(folder), "SOLITAIRE_UPSTREAM": f"127.0.0.1:{site_port}"} | self.SITE_SETTINGS
        super().__init__([need("Caddy", "caddy"), "run"], env, folder / "caddy.log", cwd=folder)

    def connection(self):
        """It checks the certificate and its name, as a browser does."""
        (root,) = self.folder.glob("**/authorities/local/root.crt")
        connection = HTTPSConnection(HOST, context=ssl.create_default_context(cafile=root), timeout=60)
        connection._create_connection = lambda _, *more: socket.create_connection(("127.0.0.1", self.secure), *more)
        return connection

    def is_ready(self):
        with contextlib.suppress(OSError, ValueError), contextlib.closing(self.connection()) as connection:
            connection.connect()
            return True

    def player(self):
        player = HttpPlayer(self.secure)
        player.connection, player.headers = self.connection(), {"Origin": f"https://{HOST}"}
        return player
