"""A server whose schemas are generated, with references and unions, for `init --from` to read."""

from typing import Literal

from mcp.server import MCPServer
from pydantic import BaseModel

server = MCPServer("depot")


class Parcel(BaseModel):
    weight: float
    speed: Literal["slow", "fast"]


@server.tool()
def list_parcels(town: str | None = None, limit: int = 10) -> str:
    """List the parcels that wait."""
    raise AssertionError("drafting calls no tool")


@server.tool()
def send_parcels(parcels: list[Parcel], address: str) -> str:
    """Send parcels to an address."""
    raise AssertionError("drafting calls no tool")


server.run()
