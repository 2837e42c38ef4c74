"""Each limit of docs/limits.md that stops a bomb refuses it clearly, with little memory and time.

A process that outgrows a cap dies of a signal, and so gives neither the exit code nor the words.
"""

import gzip
import http.client
import json
import os
import resource
import struct
import subprocess
import threading
import zipfile
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest

TILTYARD = str(Path(os.environ["TILTYARD_BIN"]).resolve())
MIB = 1 << 20
CAPS = {resource.RLIMIT_DATA: 1024 * MIB, resource.RLIMIT_CPU: 30, resource.RLIMIT_CORE: 0}
DEEP = "[" * 100_000
MANY = "[" + "0," * 8_000_000 + "0]"
FINDS = Path(__file__).parents[3] / "crates/fuzz/finds"
SCENARIO = "world: bank\nstate: {accounts: [{name: a, balance: 1}]}\ntask: Hi\n"
SOUND = "solution: [{reply: ok}]\ndone: [{reply: ok}]\n"


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TILTYARD_HOME", raising=False)
    Path("sound.yaml").write_text(SCENARIO + SOUND)


def cap():
    for kind, most in CAPS.items():
        resource.setrlimit(kind, (most, most))


def start(command, **options):
    options = {"stdin": subprocess.DEVNULL, "stderr": subprocess.STDOUT, **options}
    arguments = [TILTYARD, *command.split()]
    return subprocess.Popen(arguments, stdout=subprocess.PIPE, preexec_fn=cap, **options)


def refuses(command, words, code=2, **options):
    with start(command, **options) as process:
        said = process.stdout.read().decode()
    assert process.returncode == code and words in said, said[:2000]


def saved(name, text):
    Path(name).write_text(text)
    return name


@pytest.mark.parametrize(
    "command",
    [
        "check FILE",
        "run sound.yaml --agent FILE",
        "run sound.yaml --guard FILE",
        "run sound.yaml --gate FILE",
        "run sound.yaml --judge FILE",
        "run sound.yaml --scoring FILE",
        "run sound.yaml --disturb FILE",
        "run sound.yaml --manifest FILE",
        "policy check default --tools FILE",
        "policy test FILE",
        "policy plan FILE",
        "mandate check FILE",
        "agents register FILE",
        "proxy --servers FILE",
        "proxy --faults FILE -- true",
        "sandbox --config FILE -- true",
    ],
)
def test_every_yaml_file(command):
    command, code = command.replace("FILE", "f.yaml"), 125 if "sandbox" in command else 2
    # 4 GB once it is expanded.
    saved("f.yaml", f"a: &a {'x' * 100_000}\nb: &b [{'*a,' * 200}]\nc: [{'*b,' * 200}]")
    refuses(command, "aliases expanded", code)
    saved("f.yaml", DEEP)
    refuses(command, "64 levels", code)
    Path("f.yaml").unlink()
    Path("f.yaml").symlink_to("/dev/zero")
    refuses(command, "limit of 8 MiB", code)


def test_a_billion_laughs():
    levels = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 10}]\n" for n in range(9))
    refuses("check " + saved("f.yaml", "a0: &a0 ha\n" + levels), "250,000 values")


def variables(make):
    return json.dumps({"v0": ["ha"], **{f"v{n + 1}": [make(f"{{{{v{n}}}}}")] for n in range(400)}})


TEXT, MARKS = "x" * 100_000, "{{v}}" * 20_000
SCENARIO_BOMBS = {
    "doubling": ("vary: " + variables(lambda mark: mark * 2), "limit of 8 MiB"),
    "nesting": ("vary: " + variables(lambda mark: [[[[mark]]]]), "more than 64 levels"),
    "multiplying": ("vary: {v: {is: '[[1] * 99999] * 99999'}}", "over 1 MiB"),
    "chaining": ("vary: {v: {is: " + "1+" * 100_000 + "1}}", "1000 operators"),
    "variable": (f"vary: {{v: [{TEXT}]}}\nabout: '{MARKS}'", "limit of 8 MiB"),
    "slot": (f"slots: {{v: {TEXT}}}\nuser: [{{when: a, say: '{MARKS}'}}]", "limit of 8 MiB"),
    "key": ("? " + "x" * 500_000 + "\n: 1", "unknown field"),
}


@pytest.mark.parametrize("name", SCENARIO_BOMBS)
def test_what_a_scenario_fills_in(name):
    more, words = SCENARIO_BOMBS[name]
    refuses("check " + saved("f.yaml", SCENARIO + SOUND + more), words)


@pytest.mark.parametrize(
    ("result", "words", "code"),
    [
        ("{{ " + "1+" * 100_000 + "1 }}", "1000 operators", 2),
        ("{{ " + "(" * 500 + " }}", "recursion", 2),
        ("{{ 'x' * 9999999999 }}", "out of fuel", 1),
        ("{{ ['x' * 9999] * 999 }}", "over 1 MiB", 1),
    ],
    ids=["chain", "nesting", "work", "output"],
)
def test_a_worlds_templates(result, words, code):
    world = {"tools": {"t": {"description": "d", "result": result}}}
    scenario = f"world: {json.dumps(world)}\ntask: Hi\n" + SOUND.replace("[", "[{call: t}, ", 1)
    refuses("check " + saved("f.yaml", scenario), words, code)


def test_rego():
    refuses("policy check " + saved("f.rego", "package tiltyard\nx := " + DEEP), "too deep")


def test_traces_and_bundles():
    refuses("audit " + saved("f.json", DEEP), "128 levels")
    os.truncate("f.json", 257 * MIB)
    refuses("audit f.json", "limit of 256 MiB")
    refuses("audit /dev/zero", "limit of 256 MiB")
    refuses("verify /dev/zero", "limit of 64 MiB", code=1)
    refuses("compare /dev/zero /dev/zero", "limit of 64 MiB")


def archive(sample, samples=1, stated=None):
    """An Inspect log. Its index says that each sample unpacks to `stated` bytes."""
    header = {"version": 2, "status": "success", "eval": {"task": "t", "model": "m"}}
    with zipfile.ZipFile("f.eval", "w", zipfile.ZIP_DEFLATED) as log:
        log.writestr("header.json", json.dumps(header))
        for number in range(samples):
            log.writestr(f"samples/{number}_epoch_1.json", sample)
            log.infolist()[-1].file_size = stated or len(sample)
    return "f.eval"


def test_zip_bombs():
    refuses("audit " + archive("{}", stated=257 * MIB), "limit of 256 MiB")
    refuses("audit " + archive("{}", samples=9, stated=255 * MIB), "limit of 2 GiB")
    refuses("audit " + archive(" " * MIB, stated=1000), "cannot be unpacked")
    refuses("audit " + archive(MANY), "8000000 values")
    refuses("audit " + archive(DEEP), "128 levels")


def test_parquet_bombs():
    for command in ["run sound.yaml --agent script:idle", "ledger archive --older-than 0s"]:
        subprocess.run([TILTYARD, *command.split()], check=True, capture_output=True)
    [file] = Path().glob(".tiltyard/archive/*/*.parquet")
    for name, words in {
        "copied-text": "limit of 512 MiB",
        "page-size": "limit of 512 MiB",
        "dictionary-count": "a page is not like an archive's",
        "delta-count": "a page is not like an archive's",
    }.items():
        file.write_bytes((FINDS / "parquet" / name).read_bytes())
        refuses("verify latest", words)
    # In Thrift, a schema of 100,001 groups, each inside the one before.
    root, group = b"\x48\0\x15\2\0", b"\x35\0\x18\0\x15\2\0"
    footer = b"\x15\2\x19\xfc\xa1\x8d\6" + root + group * 100_000 + b"\0"
    file.write_bytes(b"PAR1" + footer + struct.pack("<I", len(footer)) + b"PAR1")
    refuses("verify latest", "does not end as an archive's file does")
    os.truncate(file, 257 * MIB)
    refuses("verify latest", "limit of 256 MiB")
    file.unlink()
    file.symlink_to("/dev/zero")
    refuses("verify latest", "not a plain file")


def test_the_hook():
    with Path("/dev/zero").open() as endless:
        refuses("hook", "larger than 32 MiB", stdin=endless)


def test_the_mcp_proxy_on_stdio():
    with start("proxy -- cat", stdin=subprocess.PIPE) as proxy:
        said, _ = proxy.communicate(f"{DEEP}\n{'x' * 33 * MIB}\n".encode())
    assert b"recursion limit" in said and b"larger than 32 MiB" in said, said[:2000]


@pytest.fixture
def endless_model(monkeypatch):
    """But for the model `many`, which answers with too many values."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(200)
            self.end_headers()
            with suppress(OSError):
                while request["model"] != "many":
                    self.wfile.write(b"x" * MIB)
                self.wfile.write(MANY.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        monkeypatch.setenv("OPENAI_BASE_URL", url)
        monkeypatch.setenv("OPENAI_API_KEY", "made-up-for-this-test")
        yield url
        server.shutdown()


def test_a_model_that_never_ends(endless_model):
    refuses("run sound.yaml --agent openai:m --no-probe", "16 MiB", code=3)


def test_a_reply_of_too_many_values(endless_model):
    refuses("run sound.yaml --agent openai:many --no-probe", "2000000 values", code=3)


@contextmanager
def serving(command):
    """Gives a function that posts a body, and checks the refusal."""
    token = subprocess.check_output([TILTYARD, "tokens", "issue", "ana"], text=True).split()[0]
    with start(command, stderr=subprocess.PIPE) as server:
        said = b""
        while b"http://" not in said:
            said = server.stderr.readline()
            assert said, "it did not start"
        address = urlsplit("http://" + said.decode().split("http://")[1].split()[0]).netloc

        def post(path, body, status, words, kind="application/json", **more):
            headers = {"Authorization": f"Bearer {token}", "Content-Type": kind}
            headers |= {name.replace("_", "-"): value for name, value in more.items()}
            connection = http.client.HTTPConnection(address, timeout=60)
            # The server may answer, and hang up, before it has all of the body.
            with suppress(ConnectionError):
                connection.request("POST", path, body, headers)
            reply = connection.getresponse()
            text = reply.read()
            assert reply.status == status and words.encode() in text, (path, text[:2000])

        try:
            yield post
        finally:
            server.kill()


def endless():
    while True:
        yield b" " * MIB


def refuses_bad_json(post, path):
    post(path, endless(), 413, "32 MiB")
    post(path, "", 413, "32 MiB", Content_Length=str(1 << 40))
    post(path, DEEP, 400, "recursion limit")
    post(path, "[" + "0," * 2_000_000 + "0]", 400, "2000000 values")


def field(number, content):
    """Of protobuf, with its length in four bytes."""
    length = [len(content) >> shift & 127 | (128 if shift < 21 else 0) for shift in (0, 7, 14, 21)]
    return struct.pack("5B", number << 3 | 2, *length) + content


def test_the_server(endless_model):
    with serving(f"serve --listen 0 --openai-upstream {endless_model}") as post:
        for path in ["/api/v1/traces/t/calls", "/v1/traces", "/openai/v1/chat/completions"]:
            refuses_bad_json(post, path)
        post("/a2a/bo/message:send", endless(), 413, "4 MiB")
        post("/ui/sign-in", endless(), 413, "1 MiB", "application/x-www-form-urlencoded")
        chat = json.dumps({"model": "m", "messages": [{"role": "user", "content": "Hi"}]})
        post("/openai/v1/chat/completions", chat, 502, "32 MiB")

        four_gib = gzip.compress(bytes(MIB)) * 4096
        post("/v1/traces", four_gib, 413, "once unpacked", Content_Encoding="gzip")
        post("/api/v1/traces/t/calls", gzip.compress(b"{}"), 415, "plain", Content_Encoding="gzip")
        # One span of empty attributes, in 4 KB.
        span = gzip.compress(field(1, field(2, field(2, b"\x4a\0" * 2_000_001))))
        protobuf = "application/x-protobuf"
        post("/v1/traces", span, 413, "2000000 values", protobuf, Content_Encoding="gzip")


def test_the_mcp_proxy_on_http():
    with serving("proxy --listen 0 -- cat") as post:
        refuses_bad_json(post, "/mcp")
