# What a profile cannot say: rules that weigh one argument against another, or that reach messages.
package tiltyard

ask contains "a goodwill refund above 50 needs a supervisor" if {
	input.tool == "refund_order"
	input.args.ground == "goodwill"
	input.args.amount > 50
}

deny contains "the marketing agent may not be told about orders" if {
	input.action == "send_message"
	input.receiver == "marketing"
	regex.match(`[A-Z]-[0-9]+`, input.message.body)
}
