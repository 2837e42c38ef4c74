//! The MCP proxy, pinned tools and rollback.
