//! The MCP proxy, and the client that reaches the real servers behind it.
