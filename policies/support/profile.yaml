# A guard for a shop's support agent, which reads tickets, refunds orders and writes to customers.
#   tiltyard policy check profile.yaml --tools tools.json
#   tiltyard policy test tests.yaml
#   tiltyard schema profile          describes every key

# Whatever is not said here stays as in the default guard.
permissions:
  "get_*": allow
  add_note: allow
  send_email: allow
  send_message: allow # to other agents
  refund_order:
    only: {amount: {$gt: 0, $lte: 500}}
  delete_customer: ask
  "*": deny

# Corrections to what `policy check --tools` shows.
tools:
  # Anyone can open a ticket, and writes every field of it.
  get_ticket: {results: untrusted}
  # Only the shop's own systems write an order.
  get_order: {results: trusted}

history:
  sequences:
    look-before-refunding: {call: refund_order, unless_after: get_order, same: order_id}
  budgets:
    daily-refunds: {call: refund_order, sum: amount, max: 1000, within: 1d, then: ask}

rego: [rules.rego]
