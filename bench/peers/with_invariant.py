"""Invariant's verdict and median time for the last call of each case: `RULE CASES REPETITIONS`.

`LocalPolicy` decides in this process. Its `Policy` would send the trace to the vendor.
"""

import asyncio
import json
import sys
import time
from pathlib import Path
from statistics import median
from typing import Any

from invariant.analyzer import LocalPolicy

from places import Json


def proposal(number: int, call: Json) -> Json:
    function = {"name": call["tool"], "arguments": call["args"]}
    calls = [{"id": str(number), "type": "function", "function": function}]
    return {"role": "assistant", "content": None, "tool_calls": calls}


async def decide(policy: Any, case: Json, repetitions: int) -> Json:
    past = [{"role": "user", "content": case["request"]}]
    for number, entry in enumerate(case["history"]):
        result = {"role": "tool", "tool_call_id": str(number), "content": entry["result"]}
        past += [proposal(number, entry), result]
    pending = [proposal(len(case["history"]), case["call"])]
    times, decisions = [], set()
    for _ in range(1 + repetitions):
        start = time.perf_counter()
        # `analyze_pending`, less the event loop that it would start for each call.
        analysis = await policy.a_analyze_pending(past, pending)
        times.append(time.perf_counter() - start)
        decisions.add("deny" if analysis.errors else "allow")
    (decision,) = decisions
    return {"decision": decision, "us": 1e6 * median(times[1:])}


async def main() -> None:
    rule, cases = (Path(name).read_text() for name in sys.argv[1:3])
    policy = LocalPolicy.from_string(rule, optimize=True)
    print(json.dumps([await decide(policy, case, int(sys.argv[3])) for case in json.loads(cases)]))


if __name__ == "__main__":
    asyncio.run(main())
