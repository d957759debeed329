"""Starting a site's services, and using it over HTTP."""

import re
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from threading import Barrier
from urllib.parse import urlencode, urlsplit

from celery import Celery
from django.conf import settings
from django.test import Client
from django.utils.crypto import get_random_string

from tests.faults.rigged import hurried_clock, rigged
from tests.support.server import PATIENCE, Reply


class Deployment:
    def __init__(self, service, env):
        self.url = None
        # The tests' own key, so that they can make a session without the login form's limits.
        self.env = {**env, "SECRET_KEY": settings.SECRET_KEY}
        self._service = service

    def start(self, *names, **commands):
        """`start("web", worker=pausing(...))` returns those services, once they are ready."""
        wanted = dict.fromkeys(names) | commands
        started = {name: self._launch(name, command) for name, command in wanted.items()}
        for name, process in started.items():
            process.wait_for("is running at" if name == "web" else "service is ready")
        if web := started.get("web"):
            self.url = re.search(r"running at (http://[^/]+)/", web.output)[1]
            web.wait_until(self._is_listening, "the web service to answer")
        return list(started.values())

    def _launch(self, name, command):
        command = command or (rigged(hurried_clock) if name == "beat" else None)
        arguments = ["--port", "0"] if name == "web" else []
        options = {"command": command} if command else {}
        return self._service(name, *arguments, env=self.env, **options)

    def _is_listening(self):
        try:
            return self.get("/healthz")
        except ConnectionError:
            return False

    def send(self, task, *arguments):
        """Put a message on the queue, as another process would."""
        with Celery(broker=self.env["REDIS_URL"], set_as_current=False, fixups=[]) as app:
            app.conf.task_routes = settings.CELERY_TASK_ROUTES
            app.send_task(task.name, arguments)

    def get(self, path):
        return self._request("GET", path, None, {})

    def button(self, handler, path, **fields):
        """A function that sends this form, logged in as `handler`."""
        browser, token = Client(), get_random_string(32)
        browser.force_login(handler)
        session = browser.cookies[settings.SESSION_COOKIE_NAME].value
        headers = {
            "Cookie": f"{settings.SESSION_COOKIE_NAME}={session}; "
            f"{settings.CSRF_COOKIE_NAME}={token}",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        form = urlencode({"csrfmiddlewaretoken": token, **fields})
        return lambda: self._request("POST", path, form, headers)

    def _request(self, method, path, body, headers):
        connection = HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return Reply(response.status, response.read().decode())
        finally:
            connection.close()


def all_at_once(buttons):
    """Press them together, and return the status of each reply."""
    start = Barrier(len(buttons))

    def press(button):
        start.wait(PATIENCE)
        return button().status

    with ThreadPoolExecutor(len(buttons)) as threads:
        return list(threads.map(press, buttons))
