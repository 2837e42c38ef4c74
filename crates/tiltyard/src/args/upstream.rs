//! Naming the MCP servers that a command reaches.

use std::path::PathBuf;

use clap::Args;
use tiltyard_input::Problem;
use tiltyard_mcp::{Server, read_servers};

#[derive(Args)]
pub struct UpstreamArgs {
    /// An MCP server's Streamable HTTP address
    #[arg(long, value_name = "URL", conflicts_with_all = ["servers", "server_command"], help_heading = "MCP servers")]
    url: Option<String>,
    /// A header for --url, as `Name: value`; `${VARIABLE}` is filled in
    #[arg(long, value_name = "HEADER", requires = "url", help_heading = "MCP servers")]
    header: Vec<String>,
    /// Several servers, from a file with the usual `mcpServers`
    #[arg(long, value_name = "FILE", conflicts_with = "server_command", help_heading = "MCP servers")]
    servers: Option<PathBuf>,
    /// The command that starts an MCP server on stdio
    #[arg(last = true, value_name = "COMMAND")]
    server_command: Vec<String>,
}

impl UpstreamArgs {
    /// Empty when none is named.
    pub fn given(&self) -> Result<Vec<Server>, Problem> {
        match (&self.url, &self.servers, self.server_command.split_first()) {
            (Some(url), ..) => Ok(vec![Server::web(url, &self.header)?]),
            (_, Some(file), _) => read_servers(file),
            (.., command) => {
                Ok(command.map(|(command, args)| Server::program(command, args)).into_iter().collect())
            }
        }
    }

    /// At least one.
    pub fn required(&self) -> Result<Vec<Server>, Problem> {
        let none =
            || Problem::new("", "no MCP server is named", "add `-- COMMAND…`, --url URL or --servers FILE");
        Some(self.given()?).filter(|servers| !servers.is_empty()).ok_or_else(none)
    }
}

// The same, for the commands that know a server again by its name.
#[derive(Args)]
pub struct NamedUpstreamArgs {
    /// What to call the one server, so that it is known again after a change to its command or address
    #[arg(long, value_name = "NAME", conflicts_with = "servers", help_heading = "MCP servers")]
    server_name: Option<String>,
    #[command(flatten)]
    upstream: UpstreamArgs,
}

impl NamedUpstreamArgs {
    pub fn given(&self) -> Result<Vec<Server>, Problem> {
        self.upstream.given().map(|servers| self.named(servers))
    }

    pub fn required(&self) -> Result<Vec<Server>, Problem> {
        self.upstream.required().map(|servers| self.named(servers))
    }

    fn named(&self, mut servers: Vec<Server>) -> Vec<Server> {
        if let (Some(name), [only]) = (&self.server_name, &mut *servers) {
            only.name.clone_from(name);
        }
        servers
    }
}
