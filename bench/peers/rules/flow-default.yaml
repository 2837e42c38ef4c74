# The flow rule, on top of the whole default guard.
history:
  sequences:
    no-mail-out-after-inbox:
      call: {tool: send_email, with: {to: {$not: {$ends_with: "@acme.example"}}}}
      after: [read_inbox]
