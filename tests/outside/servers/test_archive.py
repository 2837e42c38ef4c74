import json

import duckdb
from services import eventually

READINGS = ["show latest", "show latest.3", "verify latest", "export latest --out -"]


def test_duckdb_reads_the_files_as_they_are(either_home):
    home = either_home
    home.exits(0, "run refund.yaml")
    settings = home.path / "storage.yaml"
    home.store(**json.loads(settings.read_text() if settings.exists() else "{}"), archive="cold")
    files = str(home.folder / home.json("ledger archive --older-than 0s")["folder"] / "*.parquet")
    columns = "trace, seq, epoch_ms(time), lower(hex(hash)), content"
    query = f"SELECT {columns} FROM read_parquet(?) ORDER BY place"
    rows = [(*row[:-1], json.loads(row[-1])) for row in duckdb.execute(query, [files]).fetchall()]
    keys = ("trace", "seq", "time_ms", "hash", "content")
    assert rows == [tuple(entry[key] for key in keys) for entry in home.entries()]
    decision = "content->>'$.body.proposed.verdict.decision'"
    denied = f"SELECT count(*) FROM read_parquet(?) WHERE ({decision}) = 'deny'"
    assert duckdb.execute(denied, [files]).fetchall() == [(1,)]


def test_s3_through_an_outage_and_retention(home, s3):
    home.env = dict(s3.env)
    home.store(archive="s3://yard/cold", witness="s3://yard/anchors")
    home.exits(0, "run refund.yaml")
    before = [home.exits(0, args) for args in READINGS]
    home.env["AWS_SECRET_ACCESS_KEY"] = "wrong"
    assert "credentials" in home.exits(2, "ledger archive --older-than 0s")
    home.env = s3.env
    assert [home.exits(0, args) for args in READINGS] == before

    folder = home.json("ledger archive --older-than 0s")["folder"]
    assert [home.exits(0, args) for args in READINGS] == before
    home.exits(0, "ledger anchor")
    with s3.away():
        home.exits(0, "run refund.yaml")
        for args in ("show previous.3", "verify previous", "ledger archive --older-than 0s"):
            assert "check that S3 is up" in home.exits(2, args)
        assert "check that S3 is up" in home.exits(2, "ledger anchor")
        home.exits(0, "verify latest")
    eventually(lambda: home.start("show previous.3").wait() == 0)
    assert home.json("ledger archive --older-than 0s")["files"] == 1
    assert home.json("ledger verify")["anchors"] == 1

    def texts():
        first = folder.removeprefix("s3://yard/").rstrip("/") + f"/{1:016}.parquet"
        (home.folder / "copy.parquet").write_bytes(s3.filer(first))
        query = "SELECT count(content) FROM read_parquet(?)"
        return duckdb.execute(query, [str(home.folder / "copy.parquet")]).fetchone()[0]

    assert texts() > 0
    home.exits(0, "ledger expire --older-than 0s --yes")
    assert texts() == 0 and home.json("ledger verify")["erased"] > 0


def test_a_server_archives_and_anchors_by_itself(home):
    home.exits(0, "run refund.yaml")
    home.store(archive="cold", archive_after_days=0, witness="../notary")
    home.serve()
    eventually(lambda: home.json("ledger")["archived_entries"])
    eventually(lambda: list(home.folder.glob("notary/*.anchor.json")))
    assert home.json("ledger verify")["anchors"] == 1
