"""A real SMTP server on loopback, which accepts, refuses or hangs."""

import asyncio
import email.policy
import re

from aiosmtpd.controller import Controller

from tests.servers import free_port


class MailServer:
    def __init__(self):
        self.port, self.mode, self.tries, self.mails = free_port(), "accept", 0, []
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.controller = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="localhost")

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.tries += 1
        while self.mode == "hang":
            await asyncio.sleep(0.02)
        if self.mode == "refuse":
            return f"451 <{address}> must try later"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    @property
    def links(self):
        return [re.search(r"https?://\S+", mail.get_content())[0] for mail in self.mails]

    def __enter__(self):
        self.controller.start()
        return self

    def __exit__(self, *error):
        self.controller.stop()
