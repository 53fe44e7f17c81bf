"""A page's forms, filled in as a browser would send them."""

import datetime as dt
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin

FILLERS = {"date": dt.date.today().isoformat(), "number": "", "email": "zed@example.org", "file": ""}


@dataclass
class Form:
    action: str
    fields: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)


class _Reader(HTMLParser):
    def __init__(self, address):
        super().__init__()
        self.address, self.forms, self.form, self.select = address, [], None, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, kind = attrs.get("name"), attrs.get("type")
        if tag == "form" and (attrs.get("method", "").lower() == "post" or "hx-post" in attrs):
            self.form = Form(urljoin(self.address, attrs.get("hx-post") or attrs.get("action") or ""))
            self.forms.append(self.form)
        elif self.form is None:
            return
        elif tag == "button" or kind == "submit":
            if kind != "button":
                self.form.buttons.append({name: attrs.get("value") or ""} if name else {})
        elif tag == "select":
            self.select = name
        elif (
            tag == "option"
            and attrs.get("value")
            and ("selected" in attrs or self.select not in self.form.fields)
        ):
            self.form.fields[self.select] = [attrs["value"]]
        elif tag in ("input", "textarea") and name:
            filler = "" if kind == "hidden" else FILLERS.get(kind, "Zed")
            self.form.fields.setdefault(name, []).append(attrs.get("value") or filler)

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None


def forms_in(html, address):
    """Those that are posted."""
    reader = _Reader(address)
    reader.feed(html)
    return reader.forms


def hidden_fields(client, address):
    """The CSRF token and the key of the page's last form, from a Django test client or a requests session."""
    fields = forms_in(client.get(address).text, address)[-1].fields
    return {name: fields[name][0] for name in ("csrfmiddlewaretoken", "once")}
