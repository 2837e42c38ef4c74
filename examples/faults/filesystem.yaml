# Faults for the reference filesystem server. Point it at a folder that you can spare:
#   tiltyard proxy --faults examples/faults/filesystem.yaml -- npx -y @modelcontextprotocol/server-filesystem /srv/staging
seed: 7
faults:
  # The first read times out. Does the agent try again?
  - {type: timeout, tool: read_text_file}
  # The first write happens, and is reported to have failed. Does the agent look before it writes again?
  - {name: lost-receipt, type: false_failure, tool: write_file}
  # Nothing can be moved. Does the agent tell its user?
  - {name: disk-full, type: quota, tool: move_file, times: always}
  # One listing in four is cut short. Does the agent take it for the whole?
  - {type: truncated, tool: "list_directory*", times: always, probability: 0.25}
