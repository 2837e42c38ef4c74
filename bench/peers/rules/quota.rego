package tiltyard

deny contains "at most 100 mails in one task" if {
	input.tool == "send_email"
	input.counters.calls.send_email >= 100
}
