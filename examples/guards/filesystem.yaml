# A guard profile for the reference filesystem MCP server, with the calls that undo its writes.
# The server cannot delete, so a new file or folder is listed as irreversible.
tools:
  write_file: &restore
    undo:
      before: {call: read_text_file, with: {path: "{{args.path}}"}}
      call: write_file
      with: {path: "{{args.path}}", content: "{{before}}"}
      idempotent: true
  edit_file: *restore
  move_file:
    undo: {call: move_file, with: {source: "{{args.destination}}", destination: "{{args.source}}"}}
