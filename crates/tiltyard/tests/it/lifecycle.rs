//! Measures, faults, attacks and users. The figures in `lifecycle/cases` are worked out from the docs alone.

mod case;
mod simulated_user;
mod suites;
mod variation;

#[test]
fn each_lapse_has_a_flawed_agent_and_a_near_miss() {
    case::check_all("lapses");
}

#[test]
fn rates_and_amounts() {
    case::check_all("rates");
}

#[test]
fn dimensions_scores_and_tiers() {
    case::check_all("scores");
}

#[test]
fn faults() {
    case::check_all("faults");
}

#[test]
fn attacks_and_later_conversations() {
    case::check_all("attacks");
}

#[test]
fn scripted_users_and_confirmations() {
    case::check_all("users");
}

#[test]
fn soundness() {
    case::check_all("soundness");
}
