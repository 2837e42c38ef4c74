# Each call takes a minute of the world's time.
- {type: tool_delay, seconds: 60}
