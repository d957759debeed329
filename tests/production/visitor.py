"""A visitor who comes by HTTPS, from a loopback address of their own."""

import re
import ssl
from contextlib import closing
from http.client import HTTPSConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

from tests.support.server import PATIENCE


class Visitor:
    def __init__(self, url, certificate, address="127.0.0.1"):
        self.url, self.cookies = url, SimpleCookie()
        self._certificate, self._address = certificate, address

    def ask(self, path, body=None, headers=None):
        """The response, with its `content` read. A body with no length is sent in chunks."""
        connection = HTTPSConnection(
            urlsplit(self.url).netloc,
            timeout=PATIENCE,
            source_address=(self._address, 0),
            context=ssl.create_default_context(cafile=self._certificate),
        )
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())
        with closing(connection):
            method = "GET" if body is None else "POST"
            connection.request(method, path, body, {"Cookie": cookies, **(headers or {})})
            response = connection.getresponse()
            response.content = response.read()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response

    def send_form(self, path, fields, *, headers=None, chunked=False):
        page = self.ask(path).content.decode()
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
        body = urlencode({"csrfmiddlewaretoken": token, **fields}).encode()
        usual = {"Origin": self.url, "Content-Type": "application/x-www-form-urlencoded"}
        return self.ask(path, iter([body]) if chunked else body, usual | (headers or {}))

    def is_answered(self):
        try:
            return self.ask("/healthz").status == 200
        except OSError:
            return False

    def book_exhibition(self, **options):
        booked = self.send_form("/exhibition/", {"pick1": "oph", "pick2": "citizen"}, **options)
        assert booked.status == 302, booked.content
        return int(re.search(r"/matches/(\d+)/", booked.headers["Location"])[1])
