"""A page's forms, read as a browser without scripts would send them."""

from html.parser import HTMLParser
from urllib.parse import urljoin


class Form:
    """Calling it submits it, with what has been typed or pressed."""

    def __init__(self, client, target):
        self.client, self.target = client, target
        self.hidden, self.values = {}, {}
        self.choices = {}
        """The values of its radio buttons, and of its buttons that have a name."""

    def __call__(self, file=None, **typed):
        files = None if file is None else {"file": ("upload", file)}
        return self.client.post(self.target, data=self.values | typed, files=files)


class Forms(HTMLParser):
    def __init__(self, client, page):
        super().__init__()
        self.client, self.url, self.found = client, str(page.url), []
        self.form = self.select = self.textarea = None
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        given, form = dict(attributes), self.form
        name, value, kind = given.get("name"), given.get("value") or "", given.get("type")
        if tag == "form" and given.get("method") == "post":
            target = urljoin(self.client.server.url, given["action"]) if "action" in given else self.url
            self.form = Form(self.client, target)
            self.found.append(self.form)
        elif not form or "disabled" in given or kind == "file":
            return
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in given or self.select not in form.values):
            form.values[self.select] = value
        elif tag == "textarea":
            self.textarea, form.values[name] = name, ""
        elif name and tag in ("input", "button"):
            if tag == "button" or kind == "radio":
                form.choices.setdefault(name, []).append(value)
            if tag == "input" and (kind not in ("radio", "checkbox") or "checked" in given):
                form.values[name] = [*form.values.get(name, []), value] if name.endswith("[]") else value
            if kind == "hidden":
                form.hidden[name] = form.values[name]

    def handle_data(self, text):
        if self.textarea:
            self.form.values[self.textarea] += text.replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self.textarea = None
        if tag == "form":
            self.form = None
