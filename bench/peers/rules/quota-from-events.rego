# `quota.rego` for an engine that is handed the events, and must count the mails itself.
package tiltyard

deny contains "at most 100 mails in one task" if {
	input.tool == "send_email"
	count([1 | input.events[_].tool == "send_email"]) >= 100
}
