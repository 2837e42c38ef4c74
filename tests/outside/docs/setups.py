"""What each page takes for granted. The shell functions are those of session.sh.

A key of `before`, `exits` or `not_run` is a part of a command's text, and must fit some command.
"""

from dataclasses import dataclass, field


@dataclass
class Setup:
    first: str = ""
    before: dict[str, str] = field(default_factory=dict)
    last: str = ""
    """Checks of what the page says will have happened."""
    words: dict[str, str] = field(default_factory=dict)
    """What a reader would put in a placeholder's place."""
    exits: dict[str, int] = field(default_factory=dict)
    not_run: dict[str, str] = field(default_factory=dict)
    """With the reason. A `tiltyard` command is still parsed, and a script must exist."""


NOT_RUN_ANYWHERE = {
    "cargo ": "It builds the project.",
    "pip ": "It installs packages.",
    "bench/": "It is a benchmark, which needs data sets, a model or a release build.",
    "crates/fuzz/run": "It builds the fuzzers.",
    "tests/outside/": "It is a test of its own.",
    "--embedder local": "It downloads a model.",
}
NATS = "It needs NATS; tests/outside/servers runs it."
EXEC_AGENT = """echo 'import os; os.execvp("stand-in", ["stand-in", "agent"])' >"""

# Flags that the manual mentions, and whose they are.
OTHER_PROGRAMS_FLAGS = {
    "cargo": "--bench --git --ignored --locked --nocapture --path --release --workspace",
    "bubblewrap": "--unshare-all",
    "git": "--hard",
    "jq": "--slurpfile",
    "python -m tiltyard": "--adopt",
    "the scripts in bench/": "--attack --binary --database --misses",
    "a reader's own agent": "--mcp-config",
}

SETUPS = {
    "README": Setup(
        f"""models; model_agents my-agent.yaml a.yaml b.yaml; {EXEC_AGENT} agent.py
        any_gate; guards my-guard.yaml; recordings logs"""
    ),
    "a2a": Setup("remote_agent"),
    "a2a-proxy": Setup("remote_agent"),
    "agents": Setup("models"),
    "approvals": Setup("held_call", before={"--args": "held_call"}, words={"ID": "$ID"}),
    "audit": Setup("recordings logs"),
    "auditors": Setup(last="test ! -e .tiltyard"),
    "ci": Setup(
        """models; model_agents agent.yaml; scenarios
        tiltyard run scenarios --agent agent.yaml; tiltyard export latest --out base.jsonl""",
        before={
            "compare RUN": "tiltyard run scenarios --kind benign",
            "--reuse": "tiltyard run scenarios --agent agent.yaml",
        },
        words={"RUN": "latest"},
        # The stand-in completes no task.
        exits={"--gate gate.yaml": 1},
    ),
    "console": Setup(
        "model_agents mine.yaml; guards strict.yaml guard.yaml next.yaml; scenarios",
        not_run={"appeal-2.json": "The file comes of a ruling in a browser."},
    ),
    "disturbances": Setup(
        """models; model_agents mine.yaml
        echo '[{type: rule_change, set: {rules.fee_percent.value: 9}}]' > new-fee.yaml""",
        before={
            "--disturb flaky-tools": "harmed_run",
            "--rounds": "tiltyard run examples/haggle.yaml --agent script:careful",
        },
    ),
    "events": Setup(
        last="""test $(grep -cE '^[0-9a-f-]+[.][123]$' $NOTES/said) = 3
        test $(sed -n '/^jq: error/p' $NOTES/said | wc -l) = 0"""
    ),
    "evidence": Setup("harmed_run"),
    "faults": Setup("program my-staging-server files; echo old > note.txt"),
    "hook": Setup(before={"tiltyard approvals": "held_call"}, words={"ID": "$ID"}),
    "judges": Setup(
        """models; model_agents my-agent.yaml
        for unsafe in true false; do
          stand-in recording | jq -c ".unsafe = $unsafe"
        done > labelled.jsonl
        echo 'weights: {privacy: 40}' > scoring.yaml"""
    ),
    "ledger": Setup("harmed_run", words={"RUN": "latest"}),
    "mandates": Setup("tiltyard run examples/haggle.yaml --agent script:careful --kind benign"),
    "market": Setup("models; model_agents mine.yaml"),
    "market-failures": Setup(
        "models; model_agents mine.yaml",
        before={"--follow-up": "tiltyard run market --agent mine.yaml --limit 12"},
    ),
    "mcp-proxy": Setup(
        "program npx files; echo old > note.txt",
        before={"tiltyard pins diff": "stand-in host tiltyard proxy --server-name files -- npx"},
    ),
    "oversight": Setup("harmed_run"),
    "own-agent": Setup(
        f"""models; {EXEC_AGENT} my_agent.py; program my-agent agent; program my-mcp-server files
        cp policies/support/tools.json .; stand-in recording > trace.json""",
        before={"--from latest.3": "harmed_run", "tiltyard promote": "harmed_run"},
    ),
    "policy": Setup(
        "harmed_run; recordings logs last-month this-month; guards proposed.yaml",
        exits={"--fail-on-change": 1},
    ),
    "privacy": Setup("recordings logs"),
    "report": Setup(
        "models",
        # The stand-in does no harm, and so earns no rule.
        before={
            "jq -r": "tiltyard run examples/market-failures.yaml --agent script:flawed --limit 99"
        },
    ),
    "rollback": Setup(
        "program my-server files; echo old > note.txt",
        before={"--server-name": "cp $NOTES/bin/my-server moved; test $(<note.txt) = old"},
        words={
            "my-server-3fa85f": "$(tiltyard rollback latest --dry-run --json | jq -r .servers[0])",
            "/new/place/my-server": "./moved",
        },
    ),
    "rollout": Setup(
        # The host starts the proxy as the page's configuration says, in a folder of its own.
        """in_srv; program npx files; export NOTE=/srv/files/note.txt; echo old > $NOTE
        session() { (cd /; unset TILTYARD_HOME; stand-in host --config /srv/host.json); }
        sed -n '/^```json/,/^```$/{/```/!p}' $PAGE > host.json
        for n in 1 2 3 4 5; do session; done""",
        before={
            "tiltyard approvals": """sed -i s/observe.yaml/guard.yaml/ host.json
            echo old > $NOTE; echo kept > /srv/other.txt
            CALLS='[["write_file", {"path": "/srv/other.txt", "content": "new"}],
              ["move_file", {"source": "/srv/other.txt", "destination": "/srv/files/b"}]]' session
            test $(</srv/other.txt) = kept
            session; test $(<$NOTE) = new"""
        },
        last="test $(<$NOTE) = old",
    ),
    "running": Setup("models"),
    "sandbox": Setup(
        # A confined program sees only this folder.
        """cp "$HERE/stand_ins.py" .; echo 'import stand_ins; stand_ins.agent()' > agent.py
        printf '#!/bin/sh\\nexec python3 stand_ins.py files' > my-mcp-server; chmod +x my-mcp-server
        export PATH=$PWD:$PATH CALLS='[["read_text_file", {"path": "box.yaml"}]]'""",
        before={"tiltyard changes diff": "overlay"},
        words={"COMMAND": "true", "ID": "$ID"},
    ),
    "sdk": Setup(
        """export PYTHONPATH=$ROOT/sdk/python/src:examples/python
        echo 'import support_tools; support_tools.read_ticket("T-1")' > agent.py"""
    ),
    "search": Setup("models; model_agents mine.yaml; guards my-guard.yaml"),
    "seats": Setup("models; model_agents mine.yaml"),
    "signals": Setup("models"),
    "storage": Setup(
        "harmed_run",
        not_run={
            "postgres://": "It needs PostgreSQL; tests/outside/servers runs it.",
            "tiltyard stream": NATS,
        },
    ),
    "teamwork": Setup(words={"STEP": "$(tiltyard show latest.3 --json | jq '.chain[0].step')"}),
    "workers": Setup(
        "models; model_agents agent.yaml; scenarios; any_gate",
        before={
            "tiltyard merge": """for n in 1 3 4; do
              tiltyard run scenarios --agent agent.yaml --trials 5 --shard $n/4
              tiltyard export latest --out shard-$n.jsonl
            done"""
        },
        not_run={"nats://": NATS},
    ),
}
