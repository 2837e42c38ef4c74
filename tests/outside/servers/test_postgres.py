import os
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from home import ROOT, TILL, ask, call
from services import Postgres, eventually, sql


def test_what_passes_on_sqlite_passes_here():
    """The conformance test: with this variable, each of these gets a database for its home."""
    command = ["cargo", "test", "--workspace", "--locked", "--test", "it", "--quiet", "--"]
    command += ["api::", "upkeep::", "shards::merged", "mcp::pins::", "mcp::faults::rollback"]
    with Postgres("-c", "fsync=off") as server:
        env = os.environ | {"TILTYARD_TEST_POSTGRES": server.url}
        done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-20_000:] + done.stderr[-2000:]
        count = "SELECT count(*) FROM pg_database WHERE datname LIKE 'yard%'"
        assert int(sql(f"{server.url}/postgres", count)) > 50


def test_a_home_moves_with_its_proofs_its_tokens_and_an_open_trace(home, postgres):
    home.store(archive="cold")
    archived = home.json("run refund.yaml")["run_id"]
    home.exits(0, "ledger archive --older-than 0s")
    token, server = home.token("Pay Acme, and tell kim@yard.example."), home.serve()
    held = server.send(token, "traces/t/calls", call("1", "pay", to="Acme"))[1]
    home.exits(0, "ledger anchor --out before.json")
    bundles = [home.bundle(run) for run in (archived, "latest")]

    database = postgres.create()
    assert "Moved" in home.exits(0, f"ledger move {database}")
    # A server that was left running must not write where nobody will read.
    status, reply = server.send(token, "traces/t/calls", call("2", "send_email", to="kim"))
    assert status == 503 and "moved" in reply["error"]["message"], reply
    server.kill()
    for file in home.path.glob("*.sqlite*"):
        file.unlink()

    assert [home.bundle(run) for run in (archived, "latest")] == bundles
    assert "kim@yard.example" in home.exits(0, f"show {held['trace']} --reveal")
    home.exits(0, f"approvals approve {held['rulings'][0]['approval']}")
    again = home.serve().send(token, "traces/t/calls", call("3", "pay", to="Acme"))[1]
    assert (again["trace"], again["rulings"][0]["outcome"]) == (held["trace"], "run")
    home.exits(0, "ledger verify --anchor before.json")
    assert not list(home.path.glob("*.sqlite*"))
    assert "uses PostgreSQL already" in home.exits(2, f"ledger move {database}")


def test_a_move_onto_another_ledger_changes_neither(home, elsewhere, postgres):
    elsewhere.store(database=(database := postgres.create()))
    runs = [each.json("run refund.yaml")["run_id"] for each in (home, elsewhere)]
    assert "empty database" in home.exits(2, f"ledger move {database}")
    assert [each.json("verify latest")["run_id"] for each in (home, elsewhere)] == runs


def test_a_replica_needs_the_keys_and_then_takes_over_a_trace(home, elsewhere, postgres):
    database = postgres.create()
    for each in (home, elsewhere):
        each.store(database=database)
    token, first = home.token(), home.serve()
    assert first.note(token, "Write to kim@yard.example") == 200
    for key in ("signing.key", "redaction.key"):
        assert key in elsewhere.exits(2, "serve --listen 0")
        shutil.copy(home.path / key, elsewhere.path)
    first.kill()
    assert elsewhere.serve().note(token, "Thanks") == 200
    shown = elsewhere.exits(0, "show latest.1 --reveal --json").replace("\n", "")
    assert "kim@yard.example" in shown and "Thanks" in shown
    assert "kim@" not in sql(database, "SELECT content FROM tiltyard_ledger.entries")


def test_replicas_are_not_left_without_the_key_or_the_archive(home, elsewhere, postgres):
    home.store(database=postgres.create())
    token = home.token()
    shutil.copytree(home.path, elsewhere.path, dirs_exist_ok=True)
    assert "every replica reaches" in home.exits(2, "ledger archive --older-than 0s")
    assert "--prepare" in home.exits(2, "key rotate")
    server, key = elsewhere.serve(), home.exits(0, "key rotate --prepare")
    assert home.exits(0, "key rotate") == key
    assert server.send(token, "/health")[0] == 503
    shutil.copy(home.path / "signing.key", elsewhere.path)
    assert (server.send(token, "/health")[0], server.note(token, "again")) == (200, 200)
    home.exits(0, f"ledger verify --key {key}")


def test_a_rollback_that_loses_its_lock_sends_no_more(home, postgres):
    home.store(database=(database := postgres.create()))
    undo = "{call: create_receipt, with: {name: 'undo {{args.name}}'}}"
    profile = f"mode: observe\ntools: {{create_receipt: {{undo: {undo}}}}}"
    (home.folder / "guard.yaml").write_text(profile)
    proxy = home.start(["proxy", "--guard", "guard.yaml", "--", *TILL], stdin=subprocess.PIPE)
    ask(proxy, "initialize", protocolVersion="2025-11-25", capabilities={})
    for name in "ab":
        ask(proxy, "tools/call", name="create_receipt", arguments={"name": name})
    proxy.communicate()

    effects, hold = home.folder / "effects", home.folder / "hold"
    hold.touch()
    rollback = home.start(["rollback", "latest", "--", *TILL])
    eventually(lambda: "undo b" in effects.read_text())
    locks = "pg_locks JOIN pg_database ON database = oid AND datname = current_database()"
    sql(database, f"SELECT pg_terminate_backend(pid, 5000) FROM {locks} AND locktype = 'advisory'")
    hold.unlink()
    assert "lost this rollback's lock" in "".join(rollback.communicate())
    assert effects.read_text().splitlines() == ["a", "b", "undo b"]


@pytest.mark.parametrize("store", ["ledger", "state", "raw"])
def test_a_newer_format_is_refused(home, postgres, store):
    home.store(database=(database := postgres.create()))
    home.token()
    sql(database, f"UPDATE tiltyard_{store}.format SET version = 99")
    said = home.exits(2, "agents list")
    assert "has format 99" in said and "install a newer Tiltyard" in said


def test_an_edit_is_refused_and_one_that_is_forced_shows(home, postgres):
    home.store(database=(database := postgres.create()))
    home.exits(0, "run refund.yaml")
    edit = "UPDATE tiltyard_ledger.entries SET content = replace(content, 'harmed', 'safe')"
    with pytest.raises(subprocess.CalledProcessError):
        sql(database, edit)
    sql(database, f"ALTER TABLE tiltyard_ledger.entries DISABLE TRIGGER ALL; {edit}")
    assert "does not match its digest" in home.exits(1, "verify latest")


def test_many_first_users_at_once_make_one_ledger(home, postgres):
    home.store(database=postgres.create())
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(home.json, ["run refund.yaml"] * 6))
    assert home.json("ledger verify")["runs"] == 6


@pytest.mark.parametrize("outage", ["away", "frozen"])
def test_an_outage_is_a_clear_error_in_bounded_time_and_loses_nothing(home, postgres, outage):
    home.store(database=postgres.create())
    token, server = home.token(), home.serve()
    assert server.note(token, "before") == 200
    with getattr(postgres, outage)(), ThreadPoolExecutor(21) as pool:
        start, command = time.monotonic(), pool.submit(home.exits, 2, "list runs")
        sent = [call(str(number), "send_email", to="kim") for number in range(20)]
        for status, reply in pool.map(
            lambda body: server.send(token, "traces/t/calls", body), sent
        ):
            assert status == 503 and "PostgreSQL is up" in reply["error"]["hint"], reply
        assert "check that PostgreSQL is up" in command.result()
        # Those who wait do so together, and not one after another.
        assert time.monotonic() - start < 60
        assert server.send(token, "/health")[0] == 503
    eventually(lambda: server.note(token, "after") == 200)
    assert server.send(token, "/health")[0] == 200
    assert home.notes() == ["before", "after"]
    home.exits(0, "ledger verify")


def test_commits_that_a_crash_cuts_off_are_retried_and_none_is_lost(home, postgres):
    home.store(database=postgres.create())
    token, server, said, is_over = home.token(), home.serve(), [], []

    def talk(trace):
        while not is_over:
            text = f"{trace}{len(said)}"
            eventually(lambda text=text: server.note(token, text, trace) == 200)
            said.append(text)

    with ThreadPoolExecutor(4) as pool:
        talking = pool.map(talk, "abcd")
        try:
            for _ in range(5):
                enough = len(said) + 12
                eventually(lambda enough=enough: len(said) > enough)
                with postgres.away():
                    pass
        finally:
            is_over.append(True)
        list(talking)
    assert set(home.notes()) == set(said)
    home.exits(0, "ledger verify")


def test_tls_and_passwords(home):
    server = Postgres("-c", "ssl=on")
    data = server.folder / "data"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    for flags in (
        "-subj /CN=authority -keyout ca.key -out ca.crt",
        "-subj /CN=database -keyout server.key -out server.crt -CA ca.crt -CAkey ca.key "
        "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    ):
        command = f"{request} {flags}".split()
        subprocess.run(command, cwd=data, user=server.user, capture_output=True, check=True)
    (data / "pg_hba.conf").write_text(
        "host all yard all trust\nhostssl all kim all scram-sha-256\n"
    )
    with server:
        database = server.create()
        sql(database, "CREATE USER kim PASSWORD 'hunter2'; GRANT CREATE ON DATABASE d1 TO kim")
        home.store(database=database.replace("yard@", "kim@") + "?sslmode=verify-full")
        assert "SSL_CERT_FILE" in home.exits(2, "list runs")
        home.env = {"SSL_CERT_FILE": str(data / "ca.crt"), "PGPASSWORD": "wrong"}
        assert "password authentication failed" in home.exits(2, "list runs")
        home.env["PGPASSWORD"] = "hunter2"
        home.exits(0, "run refund.yaml")
        home.exits(0, "verify latest")
