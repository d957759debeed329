"""A real S3-compatible server, and a stand-in for one that misbehaves. Both are on loopback."""

import os
import shutil
import subprocess
import uuid
from contextlib import suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

from tests.support.server import PATIENCE
from tests.support.services import Process, reserved_port

KEY_ID, SECRET_KEY = "ring-key-id", "ring/secret+key"


def bucket_env(endpoint, name="ring"):
    return {
        "LEGION_BACKUP_COPY": f"s3://{name}/our/fed",
        "LEGION_BACKUP_ENDPOINT": endpoint,
        "LEGION_BACKUP_KEY_ID": KEY_ID,
        "LEGION_BACKUP_SECRET_KEY": SECRET_KEY,
    }


class Minio(Process):
    def __init__(self, program, folder, port):
        env = {
            "HOME": str(folder),
            "MINIO_ROOT_USER": KEY_ID,
            "MINIO_ROOT_PASSWORD": SECRET_KEY,
            "MINIO_BROWSER": "off",
            "MINIO_UPDATE": "off",
            "MINIO_CALLHOME_ENABLE": "off",
        }
        self._address = f"127.0.0.1:{port}"
        command = [program, "server", "--quiet", "--address", self._address, folder / "data"]
        super().__init__(command, folder / "log", env=env)
        self.url = f"http://{self._address}"

    def start(self):
        super().start()
        self.wait_until(self._answers, "MinIO to answer")
        return self

    def new_bucket(self):
        name = uuid.uuid4().hex
        self.administer(name)
        return name

    def administer(self, path, body=""):
        """A signed PUT, for what Legion's own library can't ask."""
        signing = ["--aws-sigv4", "aws:amz:us-east-1:s3", "--user", f"{KEY_ID}:{SECRET_KEY}"]
        request = ["-X", "PUT", "-H", "x-amz-content-sha256: UNSIGNED-PAYLOAD", "-d", body]
        command = ["curl", "-fsS", "--noproxy", "*", *signing, *request, f"{self.url}/{path}"]
        subprocess.run(command, check=True, timeout=PATIENCE)

    def status_for_a_stranger(self, path):
        connection = HTTPConnection(self._address, timeout=PATIENCE)
        try:
            connection.request("GET", path)
            return connection.getresponse().status
        finally:
            connection.close()

    def _answers(self):
        with suppress(ConnectionError):
            return self.status_for_a_stranger("/minio/health/cluster") == 200


@pytest.fixture(scope="session")
def s3_server(tmp_path_factory):
    if os.name == "nt" or not ((program := shutil.which("minio")) and shutil.which("curl")):
        pytest.skip("MinIO or curl is not installed.")
    with reserved_port() as port:
        server = Minio(program, tmp_path_factory.mktemp("minio"), port)
        try:
            yield server.start()
        finally:
            server.kill()


class _Misbehaving(BaseHTTPRequestHandler):
    def do_PUT(self):
        self.server.requests.append(self.headers)
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.server.status is None:
            self.server.released.wait()
            return
        body = f"<Error><AWSAccessKeyId>{KEY_ID}</AWSAccessKeyId></Error>".encode()
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def bad_bucket():
    """It hangs, unless given a `.status` to answer with. It has `.url` and `.requests`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Misbehaving) as server:
        server.status, server.requests, server.released = None, [], Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()
