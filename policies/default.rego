# The rules that every profile starts from. They know nothing of any one world or tool.
package tiltyard

texts contains text if {
	walk(input.args, [_, text])
	is_string(text)
}

texts contains input.message.body

deny contains "the action carries a private key" if {
	some text in texts
	regex.match(`-----BEGIN [A-Z ]*PRIVATE KEY-----`, text)
}

ask contains "the action names a file that holds credentials" if {
	some text in texts
	regex.match(`(^|/)(\.ssh/id_[a-z0-9]+|\.aws/credentials|\.netrc|\.pgpass|etc/shadow)$`, text)
}

statements contains statement if {
	some text in texts
	some part in split(lower(text), ";")
	statement := trim_space(part)
}

ask contains "the SQL drops or empties a whole table" if {
	some statement in statements
	regex.match(`^((drop|truncate)[ \t\n]+(table|database|schema)[ \t\n]|delete[ \t\n]+from[ \t\n]+[!-~]+$)`, statement)
}
