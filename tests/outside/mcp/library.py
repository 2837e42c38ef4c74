"""The fixture's resources and prompts."""

import json
import re

from mcp import MCPError, types
from parts import IMAGE, PNG, Json, embedded, needs, question, text

RESOURCES: dict[str, Json] = {
    "test://static-text": {"mimeType": "text/plain", "text": "The barrier is made of oak."},
    "test://static-binary": {"mimeType": "image/png", "blob": PNG},
    "test://watched-resource": {"mimeType": "text/plain", "text": "Nothing new."},
}
TEMPLATE = "test://template/{id}/data"
PROMPTS = {
    "test_simple_prompt": [],
    "test_prompt_with_arguments": ["arg1", "arg2"],
    "test_prompt_with_embedded_resource": ["resourceUri"],
    "test_prompt_with_image": [],
    "test_input_required_result_prompt": [],
}


def resource(uri: str) -> Json:
    if uri in RESOURCES:
        return {"uri": uri, **RESOURCES[uri]}
    if found := re.fullmatch(TEMPLATE.format(id=r"(\w+)"), uri):
        return {"uri": uri, "mimeType": "application/json", "text": json.dumps({"id": found[1]})}
    raise MCPError(types.INVALID_PARAMS, "No such resource", {"uri": uri})


def prompt(wanted: types.GetPromptRequestParams) -> Json:
    given = wanted.arguments or {}
    parts = [text(f"Comment on these: {list(given.values())}")]
    match wanted.name:
        case "test_prompt_with_embedded_resource":
            parts.insert(0, embedded(given["resourceUri"]))
        case "test_prompt_with_image":
            parts.insert(0, IMAGE)
        case "test_input_required_result_prompt" if not wanted.input_responses:
            return needs({"user_context": question("context")})
    return {"messages": [{"role": "user", "content": part} for part in parts]}
