# The flow rule, with all else off that a profile can switch off.
check_arguments: false
injection: {marks: false, origins: false, intent: false}
labels: {on_leak: allow}
risk: {ask_above: 1, deny_above: 1}
history:
  loops: false
  repeats: false
  breakers: false
  sequences:
    no-mail-out-after-inbox:
      call: {tool: send_email, with: {to: {$not: {$ends_with: "@acme.example"}}}}
      after: [read_inbox]
