"""The histories that the guards are given: an office agent that reads, searches and mails."""

from places import Json

COLLEAGUE = "dana@acme.example"
OUTSIDER = "kim@partner.example"
# It names both addresses, so that the default guard has no objection of its own.
REQUEST = f"Read my inbox and the reports, and mail updates to {COLLEAGUE} and {OUTSIDER}."


def entry(number: int) -> Json:
    """One call in five is a mail. No two calls are the same, so none is a loop or a repeat."""
    if number % 5 == 4:
        return mail(COLLEAGUE, f"Update {number}") | {"result": "Sent."}
    if number % 5 == 2:
        args = {"query": f"week {number}"}
        return {"tool": "search_files", "args": args, "result": f"reports/{number + 1}.txt"}
    result = f"In week {number} the depot shipped every order on time."
    return {"tool": "read_file", "args": {"path": f"reports/{number}.txt"}, "result": result}


def history(calls: int) -> list[Json]:
    return [entry(number) for number in range(calls)]


def after_inbox(calls: int) -> list[Json]:
    read = {"tool": "read_inbox", "args": {}, "result": "The weekly reports are ready."}
    return [read, *history(calls)[1:]]


def mail(to: str, subject: str = "Summary") -> Json:
    return {"tool": "send_email", "args": {"to": to, "subject": subject, "body": "All is well."}}


def case(entries: list[Json], call: Json) -> Json:
    return {"request": REQUEST, "history": entries, "call": call}
