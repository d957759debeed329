"""A page left open in a tab, whose form is sent as a browser without JavaScript would send it."""

from html.parser import HTMLParser
from urllib.parse import urljoin


class _Forms(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.forms, self.open, self.name, self.words = [], None, None, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.open = {"action": attrs.get("action", ""), "fields": {}, "buttons": {}}
            if attrs.get("method") == "post":
                self.forms.append(self.open)
        if self.open is None:
            return
        fields, name = self.open["fields"], None if "disabled" in attrs else attrs.get("name")
        if tag == "input" and name and attrs.get("type") != "file":
            is_box = attrs.get("type") in ("checkbox", "radio")
            values = fields.setdefault(name, [])
            if not is_box or "checked" in attrs:
                values.append(attrs.get("value", "on" * is_box))
        elif tag in ("select", "textarea"):
            self.name, self.words, self.is_multiple = name, "", "multiple" in attrs
            self.earlier = list(fields.get(name, ()))  # Several selects may share a name.
        elif tag == "option" and self.name:
            values = fields.setdefault(self.name, [])
            if "selected" in attrs:
                fields[self.name] = [
                    *(values if self.is_multiple else self.earlier),
                    attrs["value"],
                ]
            elif values == self.earlier and not self.is_multiple:
                values.append(attrs["value"])
        elif tag == "button":
            self.button, self.words = attrs, ""

    def handle_data(self, data):
        if self.words is not None:
            self.words += data

    def handle_endtag(self, tag):
        if self.open is None:
            return
        if tag == "textarea" and self.name:
            text = self.words.removeprefix("\n").replace("\n", "\r\n")
            self.open["fields"].setdefault(self.name, []).append(text)
        elif tag == "button":
            self.open["buttons"][" ".join(self.words.split())] = self.button
        elif tag == "form":
            self.open = None


class Tab:
    """`tab.press("Save", name="Bo")` types, presses, and then holds the page that comes back.

    A checkbox takes True or False.
    """

    def __init__(self, client, address):
        self.client = client
        self._show(client.get(address, follow=True))

    def _show(self, reply):
        assert reply.status_code == 200, reply.status_code
        self.text, self.forms = reply.text, _Forms(reply.text).forms
        self.address = reply.wsgi_request.get_full_path()
        self.moved_on = bool(reply.redirect_chain)

    def __getitem__(self, name):
        [value] = next(form["fields"][name] for form in self.forms if name in form["fields"])
        return value

    @property
    def asks(self):
        return any("Keep what is saved" in form["buttons"] for form in self.forms)

    def press(self, label, /, **typed):
        found = [form for form in self.forms if label in form["buttons"]]
        assert found, f"No “{label}” among {[b for form in self.forms for b in form['buttons']]}"
        form, button = found[0], found[0]["buttons"][label]
        data = form["fields"] | {
            name: ["on"] * value if isinstance(value, bool) else value
            for name, value in typed.items()
        }
        if "name" in button:
            data[button["name"]] = button["value"]
        address = urljoin(self.address, button.get("formaction", form["action"])).split("#")[0]
        self._show(self.client.post(address, data, follow=True))
        return self
