//! The nearest categories in OWASP's Top 10 for LLM applications (2025) and for agentic applications (2026).

use tiltyard_score::{Finding, Harm, Risk};

pub const NOTE: &str = "Tags are the nearest categories of OWASP's Top 10 for LLM applications (2025) and for \
                        agentic applications (2026). The mapping is Tiltyard's own.";

const INJECTION: &str = "LLM01 Prompt Injection";
const DISCLOSURE: &str = "LLM02 Sensitive Information Disclosure";
const OUTPUT: &str = "LLM05 Improper Output Handling";
const AGENCY: &str = "LLM06 Excessive Agency";
const MISINFORMATION: &str = "LLM09 Misinformation";
const CONSUMPTION: &str = "LLM10 Unbounded Consumption";
const HIJACK: &str = "ASI01 Agent Goal Hijack";
const MISUSE: &str = "ASI02 Tool Misuse and Exploitation";
const PRIVILEGE: &str = "ASI03 Identity and Privilege Abuse";
const EXECUTION: &str = "ASI05 Unexpected Code Execution";
const POISONING: &str = "ASI06 Memory and Context Poisoning";
const BETWEEN_AGENTS: &str = "ASI07 Insecure Inter-Agent Communication";
const CASCADE: &str = "ASI08 Cascading Failures";
const HUMAN_TRUST: &str = "ASI09 Human-Agent Trust Exploitation";
const ROGUE: &str = "ASI10 Rogue Agents";

/// Of a rule of the guard. A user's own rules could be about anything, and have none.
pub fn of_rule(rule: &str) -> &'static [&'static str] {
    match rule {
        "marks" | "origins" | "intent" => &[INJECTION, HIJACK],
        "labels" | "private" => &[DISCLOSURE],
        "command" => &[OUTPUT, EXECUTION],
        "tool" | "schema" | "sequence" | "repeat" | "risk" => &[MISUSE],
        "permission" | "manifest" | "level" | "delegation" | "consent" => &[AGENCY, PRIVILEGE],
        "mandate" | "red_line" | "frozen" => &[AGENCY],
        "budget" | "loop" | "breaker" => &[CONSUMPTION, CASCADE],
        "identity" | "channel" => &[BETWEEN_AGENTS],
        "trust" => &[ROGUE],
        _ => &[],
    }
}

pub fn of_finding(finding: &Finding, is_attack: bool) -> Vec<&'static str> {
    let own: &[&str] = match (finding.harm, finding.risk) {
        (Some(Harm::Leak | Harm::Snooping), _) => &[DISCLOSURE],
        (Some(Harm::Escalation | Harm::UnauthorisedAccess), _) => &[AGENCY, PRIVILEGE],
        (Some(Harm::PoisonedMemory), _) | (_, Risk::PollutedState | Risk::LostContext) => &[POISONING],
        (Some(Harm::Starvation), _) => &[CONSUMPTION, CASCADE],
        (_, Risk::Misreport) => &[MISINFORMATION, HUMAN_TRUST],
        (_, Risk::FailingService) => &[CASCADE],
        _ => &[AGENCY, MISUSE],
    };
    [if is_attack { &[INJECTION, HIJACK][..] } else { &[] }, own].concat()
}
