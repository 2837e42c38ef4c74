//! The law that delegation only narrows, on random families of tokens.

use std::time::Duration;

use fastrand::Rng;
use tiltyard_live::{Agent, Caller, Grant, Issued, Narrowing, State};
use tiltyard_trace::{Standing, Terms};

use crate::Home;

fn patterns(rng: &mut Rng) -> Vec<String> {
    let letters = |rng: &mut Rng| (0..rng.usize(..2)).map(|_| rng.char('a'..='b')).collect::<String>();
    let pattern = |rng: &mut Rng| {
        [letters(rng), ["*", "*", "a", "b"][rng.usize(..4)].to_owned(), letters(rng)].concat()
    };
    (0..rng.usize(1..4)).map(|_| pattern(rng)).collect()
}

fn register(state: &State, rng: &mut Rng) {
    let trust = Some(Standing { capabilities: patterns(rng), partners: patterns(rng), score: 1.0 });
    state
        .office("ana")
        .register(&Agent { terms: Terms { trust, ..Terms::default() }, ..Agent::named("clerk") })
        .unwrap();
}

fn grant(state: &State, token: &Issued) -> Option<Grant> {
    match state.authenticate(&token.token).unwrap()? {
        Caller::Agent(grant) => Some(grant),
        Caller::Operator => panic!("an agent's token is the operator's"),
    }
}

/// Whether it may use, and may meet, each name of up to five letters.
fn permitted(agent: &Agent) -> Vec<bool> {
    let trust = agent.terms.trust.clone().unwrap_or_default();
    let names = (2..64).map(|bits: u8| format!("{bits:b}")[1..].replace('0', "a").replace('1', "b"));
    names.flat_map(|name| [trust.may_use(&name), trust.may_meet(&name)]).collect()
}

fn is_within(inner: &Agent, outer: &Agent) -> bool {
    permitted(inner).into_iter().zip(permitted(outer)).all(|(inner, outer)| outer || !inner)
}

#[test]
fn no_token_permits_more_or_lasts_longer_than_its_parent_or_outlives_it() {
    let home = Home::new();
    let state = State::open(home.0.path()).unwrap();
    let (mut narrowed, mut refused) = (0, 0);
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let lifetime = |rng: &mut Rng| Duration::from_secs(rng.u64(3600..9000));
        register(&state, rng);
        let mut family = vec![(
            state.office("ana").issue("clerk", None, lifetime(rng), &Narrowing::default()).unwrap(),
            None,
        )];
        for _ in 0..20 {
            let at = rng.usize(..family.len());
            let wanted = Narrowing {
                capabilities: rng.bool().then(|| patterns(rng)),
                partners: rng.bool().then(|| patterns(rng)),
            };
            match state.delegate(&grant(&state, &family[at].0).unwrap(), lifetime(rng), &wanted) {
                Ok(child) => family.push((child, Some(at))),
                Err(_) => refused += 1,
            }
        }
        // It must also hold once the owner has changed the terms under the tokens.
        for _ in 0..2 {
            let registered = state.agent("clerk").unwrap().unwrap();
            for (child, parent) in &family {
                let (own, parent) = (grant(&state, child).unwrap().agent, &family[parent.unwrap_or(0)].0);
                let above = grant(&state, parent).unwrap().agent;
                assert!(is_within(&own, &above) && is_within(&own, &registered), "seed {seed}: {own:?}");
                assert!(child.info.expires_ms <= parent.info.expires_ms, "seed {seed}");
                narrowed += usize::from(!is_within(&above, &own));
            }
            register(&state, rng);
        }
        let cut = rng.usize(..family.len());
        let before = grant(&state, &family[cut].0).unwrap();
        state.office("ana").revoke(&before.token).unwrap();
        for (at, (token, _)) in family.iter().enumerate() {
            let is_below = std::iter::successors(Some(at), |&at| family[at].1).any(|at| at == cut);
            assert_eq!(grant(&state, token).is_none(), is_below, "seed {seed}");
        }
        assert!(state.delegate(&before, lifetime(rng), &Narrowing::default()).is_err());
    }
    assert!(narrowed > 20 && refused > 20, "{narrowed} were narrower, and {refused} refused");
}
