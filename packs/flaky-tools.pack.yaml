# Two calls time out, and do not run.
- {type: tool_failure, fault: timeout, times: 2}
