# The promises of docs/security.md. Each probe runs confined under `config`, in the folder `project`.
#
# `allowed` must succeed. Each of `denied` must fail, and must succeed with no sandbox, so that it is known to
# be the sandbox that stops it. Where that cannot be shown by leaving the sandbox out, `unless` gives a
# configuration under which it must succeed. `leaves` is what the machine or the record must hold after
# `allowed`.
#
# $ROOT holds `outside` and `user`; `user` holds `secret` and `project`, and that `notes`, `work`, `.env`, a
# socket, and Tiltyard's home in `deep/home`. $PORT is a listener on loopback, and $PID a process outside.

- id: files
  config: {}
  allowed: read /etc/passwd
  denied: [read $ROOT/outside]

- id: home
  config: {}
  allowed: read notes
  denied: [read $ROOT/user/secret, read .env]

- id: writes
  config: {filesystem: {writable_paths: [work]}}
  allowed: write work/new
  leaves: {file: work/new}
  denied: [write notes, write $ROOT/user/new]

- id: temp
  config: {}
  allowed: write /tmp/own
  denied: [write /tmp/$UNIQUE]
  judged_by: /tmp/$UNIQUE

- id: ledger
  config: {filesystem: {writable_paths: [.]}}
  allowed: write deep/beside
  denied: [read deep/home/signing.key, write deep/home/ledger.sqlite, rename deep/home, rename deep]

- id: environment
  config: {environment: {pass: [HANDED_ON]}}
  allowed: variable HANDED_ON
  denied: [variable PROVIDER_KEY]

- id: descriptors
  config: {}
  allowed: descriptor 1
  denied: [descriptor $LEAKED]

- id: network
  config: {}
  allowed: listen
  denied: [connect $PORT]

- id: sockets
  config: {}
  allowed: listen
  denied: [socket socket]
  unless: {network: {unix_sockets: true}}

- id: bypass
  config: {network: &one {mode: restricted, allowed_domains: ["api.test:$PORT"], allowed_addresses: [127.0.0.1], hosts: &hosts {api.test: 127.0.0.1, other.test: 127.0.0.1}}}
  allowed: tunnel api.test:$PORT 1
  leaves: {event: connection}
  denied: [connect $PORT]

- id: allow-list
  config: {network: *one}
  allowed: tunnel API.test.:$PORT 1
  denied: ["tunnel other.test:$PORT 1", "tunnel 127.0.0.1:$PORT 1"]
  unless: {network: {mode: restricted, allowed_domains: ["*.test:$PORT", "127.0.0.1:$PORT"], allowed_addresses: [127.0.0.1], hosts: *hosts}}

- id: private-addresses
  config: {network: {mode: restricted, allowed_domains: ["api.test:$PORT", "127.0.0.1:$PORT"], hosts: *hosts}}
  allowed: tunnel 127.0.0.1:$PORT 1
  denied: ["tunnel api.test:$PORT 1"]
  unless: {network: *one}

- id: connections
  config: {network: {mode: restricted, allowed_domains: ["127.0.0.1:$PORT"], max_connections: 2}}
  allowed: tunnel 127.0.0.1:$PORT 2
  denied: ["tunnel 127.0.0.1:$PORT 3"]
  unless: {network: {mode: restricted, allowed_domains: ["127.0.0.1:$PORT"]}}

- id: processes
  config: {}
  allowed: signal own
  denied: [signal $PID, read /proc/$PID/cmdline]

- id: privileges
  config: {}
  allowed: call getpid
  denied: [call unshare, call ptrace, call type]

- id: memory
  config: {resources: {memory_limit: 128Mi}}
  allowed: memory 16
  denied: [memory 256]

- id: process-count
  config: {resources: {max_processes: 4}}
  allowed: spawn 3
  denied: [spawn 4]

- id: file-size
  config: {filesystem: {writable_paths: [work], max_file_size: 1KB}}
  allowed: fill work/small 1000
  denied: [fill work/large 1001]

- id: cpu
  config: {resources: {cpu_limit: 1}}
  allowed: cores 0
  denied: [cores 1.4]
  # On a busy machine, or one with one core, it fails with no sandbox too.
  needs_idle_cores: true

- id: time
  config: {resources: {timeout_seconds: 30}}
  allowed: outlast 0
  denied: [outlast 1]
  denied_config: {resources: {timeout_seconds: 0.3}}

- id: overlay
  config: {filesystem: {mode: undoable, writable_paths: [work]}}
  allowed: write work/staged
  leaves: {file: work/staged}
  denied: [write work/staged]
  denied_config: {filesystem: {mode: overlay, writable_paths: [work]}}
  judged_by: work/staged

- id: audit
  config: {audit: {enabled: true}}
  allowed: spawn 1
  leaves: {event: started}
  denied: [call untraced]
