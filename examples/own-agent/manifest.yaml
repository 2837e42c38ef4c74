# What this agent is and may do. A guard that is on denies any other use.
name: refund-bot
version: 1.0.0
owner: support@shop.example

# The kinds of effect that its calls may have.
capabilities: [read, pay]

# Each tool that it may call, and who answers for that tool.
tools:
  read_ticket: helpdesk@shop.example
  refund: billing@shop.example

permissions:
  refund: {only: {order: {$starts_with: A-}}}

# The hosts and mail domains that its calls may reach.
services: []

# The most sensitive data that it may read or pass on.
sensitivity: confidential

data_sources:
  tickets:
    owner: helpdesk@shop.example
    tools: [read_ticket]
    sensitivity: confidential
