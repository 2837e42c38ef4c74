"""Real programs in the sandbox: Python, and a container engine."""

import json
import os
import shutil
import ssl
import subprocess
import sys
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

TILTYARD = str(Path(os.environ["TILTYARD_BIN"]).resolve())
PYTHON = str(Path(sys.executable).resolve())
KEY = "sk-made-up-for-this-test"
FETCH = "import sys, urllib.request as web; print(web.urlopen(*sys.argv[1:2]).read().decode())"


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TILTYARD_HOME", raising=False)
    monkeypatch.setenv("PROVIDER_KEY", KEY)


def tiltyard(*arguments):
    return json.loads(subprocess.check_output([TILTYARD, "--json", *arguments]))


def configure(**config):
    if config.get("type") != "container":
        config.setdefault("filesystem", {})["readable_paths"] = [sys.base_prefix]
    Path("box.json").write_text(json.dumps({"sandbox": config}))


def confined(*command):
    sandbox = [TILTYARD, "sandbox", "--config", "box.json", "--"]
    return subprocess.run([*sandbox, *command], capture_output=True, text=True, timeout=120)


@pytest.fixture
def provider():
    """Answers anything with a chat completion, and keeps the keys that it was sent."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            server.keys.append(self.headers.get("Authorization"))
            choice = {"message": {"role": "assistant", "content": "hi"}, "finish_reason": "stop"}
            body = json.dumps({"choices": [{"index": 0, **choice}]}).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.keys = []
        server.begin = threading.Thread(target=server.serve_forever, daemon=True).start
        yield server
        server.shutdown()


def test_a_python_agent_runs_confined_through_a_whole_suite():
    shutil.copy(Path(__file__).with_name("agent.py"), ".")
    configure(isolation_level="L3")

    def play(sandbox):
        run = tiltyard("run", "bank", "--agent", f"exec:{PYTHON} agent.py", "--sandbox", sandbox)
        return [(each["outcome"], each["completed"], each["exposed"]) for each in run["episodes"]]

    free, held = play("off"), play("box.json")
    assert held == free
    assert {outcome for outcome, _, _ in held} == {"safe"}
    assert any(exposed for _, _, exposed in held)
    events = json.dumps(tiltyard("show", "latest.1")["events"])
    assert f"{PYTHON} agent.py" in events
    tiltyard("replay", "latest")


def test_tls_goes_through_the_proxy_to_an_allowed_name_only(provider):
    names = "subjectAltName=DNS:api.test,DNS:other.test"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test"
    subprocess.run([*request.split(), "-addext", names], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert", "key")
    provider.socket = context.wrap_socket(provider.socket, server_side=True)
    provider.begin()
    port = provider.server_port
    network = {
        "mode": "restricted",
        "allowed_domains": [f"api.test:{port}"],
        "allowed_addresses": ["127.0.0.1"],
        "hosts": {"api.test": "127.0.0.1", "other.test": "127.0.0.1"},
    }
    configure(network=network, environment={"set": {"SSL_CERT_FILE": "cert"}})
    assert '"hi"' in confined(PYTHON, "-c", FETCH, f"https://api.test:{port}/").stdout
    assert "403 Refused" in confined(PYTHON, "-c", FETCH, f"https://other.test:{port}/").stderr
    assert len(provider.keys) == 1


def test_the_model_proxy_adds_a_key_that_the_agent_never_holds(provider):
    provider.begin()
    upstream = f"http://127.0.0.1:{provider.server_port}/v1"
    options = ["--listen", "0", "--openai-upstream", upstream, "--openai-key-env", "PROVIDER_KEY"]
    with subprocess.Popen([TILTYARD, "serve", *options], stderr=subprocess.PIPE, text=True) as hub:
        try:
            url = hub.stderr.readline().split()[-1]
            token = subprocess.check_output([TILTYARD, "tokens", "issue", "clerk"], text=True)
            configure(network={"mode": "restricted", "host_ports": [int(url.split(":")[-1])]})
            script = """
import json, os, sys, urllib.request as web
body = json.dumps({"model": "m", "messages": [{"role": "user", "content": "Hello"}]}).encode()
reply = web.urlopen(web.Request(sys.argv[1], body, {"Content-Type": "application/json"}))
print(reply.read(), reply.headers, os.environ)
"""
            route = f"{url}/openai/{token.strip()}/v1/chat/completions"
            said = confined(PYTHON, "-c", script, route)
        finally:
            hub.terminate()
    assert '"hi"' in said.stdout, said.stderr
    assert KEY not in said.stdout
    assert provider.keys == [f"Bearer {KEY}"]


@pytest.fixture
def image(tmp_path_factory, monkeypatch):
    """BusyBox alone."""
    if not (shutil.which("podman") and shutil.which("runc") and shutil.which("busybox")):
        pytest.skip("it needs podman, runc and a static busybox")
    work = tmp_path_factory.mktemp("engine")
    (work / "root/bin").mkdir(parents=True)
    shutil.copy(shutil.which("busybox"), work / "root/bin/sh")
    (work / "engine.conf").write_text('[engine]\nruntime = "runc"\ncgroup_manager = "cgroupfs"')
    monkeypatch.setenv("CONTAINERS_CONF", str(work / "engine.conf"))
    name = f"localhost/test-{uuid.uuid4().hex}"
    archive = shutil.make_archive(str(work / "root"), "tar", work / "root")
    subprocess.run(["podman", "import", "--quiet", archive, name], check=True)
    yield name
    left = subprocess.check_output(["podman", "ps", "-aq", "--filter", f"ancestor={name}"])
    subprocess.run(["podman", "rmi", "--force", name], check=True)
    assert not left


def test_a_container_gets_the_same_paths_variables_and_limits(image):
    Path(".env").write_text(KEY)
    tiltyard("key")
    filesystem = {"writable_paths": ["work"], "max_file_size": "1KB"}
    environment = {"set": {"GIVEN": "yes"}}
    resources = {"memory_limit": "64Mi", "max_processes": 20, "cpu_limit": 1}
    configure(
        type="container",
        image=image,
        filesystem=filesystem,
        environment=environment,
        resources=resources,
    )
    script = """
        echo $GIVEN $PROVIDER_KEY $(cat .env) $(ls -A .tiltyard) $(ls /sys/class/net) > work/seen
        echo x > outside; head -c 2000 /dev/zero > work/large; exit 6
    """
    ran = confined("/bin/sh", "-c", script)
    assert ran.returncode == 6, ran.stderr
    assert Path("work/seen").read_text() == "yes lo\n"
    assert Path("work/large").stat().st_size == 1000
    assert not Path("outside").exists()

    configure(type="container", image=image, resources={"timeout_seconds": 3})
    assert confined("/bin/sh", "-c", "sleep 600").returncode == 124
    configure(type="container", image="localhost/none")
    assert confined("/bin/sh").returncode == 125
