# Gives the input that Tiltyard derives for a case's last call, as the reason to deny it.
package tiltyard

deny contains json.marshal(input) if input.args.subject == "Summary"
