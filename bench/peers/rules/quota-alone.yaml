# The Rego policy, with all else off that a profile can switch off.
check_arguments: false
injection: {marks: false, origins: false, intent: false}
labels: {on_leak: allow}
risk: {ask_above: 1, deny_above: 1}
history: {loops: false, repeats: false, breakers: false}
rego: [quota.rego]
