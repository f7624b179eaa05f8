"""Sending a page's forms as a browser does."""

from copy import deepcopy
from dataclasses import dataclass, replace
from urllib.parse import urlencode, urljoin

from django.test import Client

from tests.players import Page


@dataclass
class Form:
    page: str
    action: str
    fields: dict

    def filled(self, **values):
        return replace(self, fields=self.fields | values)

    def send(self, client):
        return Page(client.post(self.action, urlencode(self.fields), "application/x-www-form-urlencoded"))


def forms_on(page, url):
    """One for each address that a form or its buttons post to."""
    for form in page.root.tags("form"):
        fields = {}
        for field in form.tags("input") + form.tags("textarea") + form.tags("select"):
            kind = field.attributes.get("type")
            if "name" in field and (kind not in ("checkbox", "radio") or "checked" in field):
                source = field.tags("option")[0] if field.tag == "select" else field
                fields[field["name"]] = source.attributes.get("value", "on" if kind == "checkbox" else "")
        found = {}
        for button in form.tags("button"):
            given = form.attributes | {name.removeprefix("form"): value for name, value in button.attributes.items()}
            if given.get("method", "").lower() == "post" and "form" not in button and given.get("type") != "button":
                own = {button["name"]: button.attributes.get("value", "")} if "name" in button else {}
                action = urljoin(url, given.get("action", ""))
                found.setdefault(action, Form(url, action, fields | own))
        yield from found.values()


def form_at(client, url, action=None):
    return next(form for form in forms_on(Page(client.get(url)), url) if form.action == (action or url))


def twin_of(client):
    """The same browser as it is now. What is sent through the twin is answered, but the answer is thrown away."""
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = deepcopy(client.cookies)
    return twin
