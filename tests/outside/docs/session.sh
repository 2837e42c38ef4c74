# One page's shell. It starts in an empty folder, in namespaces of its own: loopback is the only
# network, so no other host can be reached and the manual's fixed ports are free.
set -o pipefail -o errtrace
ip link set lo up
servers=()
trap 'kill "${servers[@]}" 2>/dev/null; wait' EXIT

fail() { echo "FAILED: $*"; exit 1; }

# The steps of a set-up or a check, each of which must work.
must() {
  trap 'fail "in the set-up: $BASH_COMMAND"' ERR
  eval "$1" </dev/null
  trap - ERR
}

# step STATUS COMMAND
step() {
  echo "\$ $2"
  rm -f "$NOTES/failed"
  eval "$2" </dev/null
  local status=$?
  [ $status != 0 ] || [ ! -e "$NOTES/failed" ] || status=$(<"$NOTES/failed")
  [ "$status" = "$1" ] || fail "exit status $status, not $1: $2"
}

listens() { curl --disable --silent --output /dev/null "127.0.0.1:$1"; }

# start PORT COMMAND: leaves it running, once it listens.
start() {
  echo "\$ $2"
  ! listens "$1" || fail "port $1 is taken: $2"
  eval "exec $2" </dev/null &
  servers+=($!)
  until listens "$1"; do
    kill -0 $! 2>/dev/null || fail "it ended before it listened on port $1: $2"
    sleep 0.05
  done
}

# Ends the last server that was started.
stop() {
  kill "${servers[-1]}"
  wait "${servers[-1]}" || fail "the server ended with $?"
  unset 'servers[-1]'
}

# What pages take for granted.

models() { start 8080 "stand-in models"; }
remote_agent() { start 9001 "stand-in a2a"; }

model_agents() {
  for file; do echo '{provider: openai, model: stand-in}' >"$file"; done
}

guards() {
  for file; do echo 'permissions: {"*": deny}' >"$file"; done
}

scenarios() { mkdir scenarios && cp examples/refund.yaml scenarios; }
any_gate() { echo 'max: {error_rate: 0}' >gate.yaml; }

# A run whose first three episodes are harmed.
harmed_run() { tiltyard run examples/refund.yaml --agent script:gullible --kind attack --trials 3; }

# Three recordings in each folder.
recordings() {
  for folder; do
    mkdir "$folder"
    for n in 1 2 3; do stand-in recording >"$folder/$n.json"; done
  done
}

# Sets ID to that of a call which waits for a person.
held_call() {
  echo 'permissions: {send_email: ask}' >asks.yaml
  jq -n --arg n $RANDOM '{hook_event_name: "PreToolUse", session_id: $n, tool_use_id: $n,
    tool_name: "send_email", tool_input: {to: "kim@acme.example", amount: $n}}' |
    tiltyard hook --guard asks.yaml || true
  ID=$(tiltyard approvals --json | jq -er '.approvals[-1].id')
}

# Sets ID to that of an overlay which waits to be committed.
overlay() {
  echo 'sandbox: {filesystem: {mode: overlay, writable_paths: [./work]}}' >overlay.yaml
  tiltyard sandbox --config overlay.yaml -- sh -c "echo $RANDOM > work/note.txt"
  ID=latest
}

# Gives the stand-in of that kind the name of a reader's own program.
program() { printf '#!/bin/sh\nexec stand-in %s "$@"\n' "$2" >"$NOTES/bin/$1" && chmod +x "$NOTES/bin/$1"; }

# Makes the page's folder /srv, for this shell alone.
in_srv() { mkdir files && mount --bind . /srv; }
