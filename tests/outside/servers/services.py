"""Real servers on loopback, which a test can kill, freeze and start again."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import urllib.request
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

HOST = "127.0.0.1"


def free_ports(count):
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server((HOST, 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


def eventually(look, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


class Service:
    user = None
    ending = signal.SIGKILL

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp())
        (self.port,) = free_ports(1)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        log = self.folder / "log"
        with log.open("a") as out:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=out, stderr=out, user=self.user
            )
        eventually(lambda: self.process.poll() is not None or self.is_up())
        assert self.process.poll() is None, log.read_text()

    def is_up(self):
        with suppress(OSError), socket.create_connection((HOST, self.port)):
            return True
        return False

    def kill(self):
        self.process.send_signal(self.ending)
        self.process.wait()

    @contextmanager
    def away(self):
        self.kill()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def frozen(self):
        """Its connections stay open and nothing answers, as when a cable is pulled."""
        first = self.process.pid
        os.kill(first, signal.SIGSTOP)
        listed = subprocess.run(["pgrep", "-P", str(first)], capture_output=True, check=False)
        children = [int(child) for child in listed.stdout.split()]
        try:
            for child in children:
                os.kill(child, signal.SIGSTOP)
            yield
        finally:
            for each in [*children, first]:
                os.kill(each, signal.SIGCONT)


class Postgres(Service):
    # It refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    # Its way to stop as if it had crashed: the next start recovers from the log.
    ending = signal.SIGQUIT

    def __init__(self, *settings):
        super().__init__()
        self.url, self.databases, self.settings = f"postgres://yard@{HOST}:{self.port}", 0, settings
        if self.user:
            shutil.chown(self.folder, self.user)
        create = ["initdb", "--no-sync", "-A", "trust", "-U", "yard", "-E", "UTF8", "data"]
        subprocess.run(create, cwd=self.folder, user=self.user, capture_output=True, check=True)

    def command(self):
        return [
            "postgres",
            "-D",
            "data",
            "-h",
            HOST,
            "-p",
            str(self.port),
            "-k",
            "",
            *self.settings,
        ]

    def is_up(self):
        return subprocess.call(["pg_isready", "-q", "-h", HOST, "-p", str(self.port)]) == 0

    def create(self):
        """Gives the address of an empty database."""
        self.databases += 1
        sql(f"{self.url}/postgres", f"CREATE DATABASE d{self.databases}")
        return f"{self.url}/d{self.databases}"


def sql(database, statement):
    return subprocess.check_output(["psql", "-qXAt", database, "-c", statement], text=True).strip()


class Nats(Service):
    @property
    def url(self):
        return f"nats://yard:hunter2@{HOST}:{self.port}"

    def command(self):
        login = ["--user", "yard", "--pass", "hunter2"]
        return ["nats-server", "-js", "-sd", "data", "-a", HOST, "-p", str(self.port), *login]


class S3(Service):
    """SeaweedFS, which checks each request's signature."""

    def __init__(self):
        super().__init__()
        self.env = {
            "AWS_ENDPOINT": f"http://{HOST}:{self.port}",
            "AWS_ACCESS_KEY_ID": "yard",
            "AWS_SECRET_ACCESS_KEY": "hunter2",
        }
        parts = ["s3.port.grpc", "master.port", "master.port.grpc", "volume.port"]
        parts += ["volume.port.grpc", "filer.port", "filer.port.grpc"]
        self.ports = dict(zip(parts, free_ports(len(parts)), strict=True))

    def command(self):
        return [
            *["env", "AWS_ACCESS_KEY_ID=yard", "AWS_SECRET_ACCESS_KEY=hunter2"],
            *["weed", "server", "-s3", "-dir=.", f"-ip={HOST}", "-master.telemetry=false"],
            *[f"-s3.port={self.port}", "-s3.port.iceberg=0", "-master.electionTimeout=500ms"],
            *["-volume.max=50", "-master.volumeSizeLimitMB=64"],
            *[f"-{part}={port}" for part, port in self.ports.items()],
        ]

    def is_up(self):
        """Once it can store a file. The first also makes the bucket `yard`."""
        with suppress(OSError):
            self.filer("ready", b"." * 5000)
            return super().is_up()
        return False

    def filer(self, name, content=None):
        """Reads or writes a file of the bucket, behind the back of S3."""
        url = f"http://{HOST}:{self.ports['filer.port']}/buckets/yard/{name}"
        request = urllib.request.Request(url, content, method="PUT" if content else "GET")
        with urllib.request.urlopen(request, timeout=5) as reply:
            return reply.read()
