//! Checking how a script passes on what its earlier calls really returned.

use tiltyard_input::{Flaw, suggest};
use tiltyard_trace::Reference;

use super::Move;

pub fn is_name(name: &str) -> bool {
    Reference::in_text(&format!("{{{{{name}}}}}")).next().is_some_and(|found| found.name == name)
}

/// Every reference must name an earlier move of the same list, or something `given`. A flaw's path is its move's position.
pub fn check_references(moves: &[Move], given: &[&str]) -> Result<(), Flaw> {
    let mut named = given.to_vec();
    for (position, planned) in moves.iter().enumerate() {
        let (references, name): (Vec<Reference>, _) = match planned {
            Move::Call { args, name, .. } => (Reference::in_args(args).collect(), name.as_deref()),
            Move::Wait { name, .. } => (Vec::new(), name.as_deref()),
            Move::Reply(text) => (Reference::in_text(text).collect(), None),
        };
        for found in references {
            check(found, &named).map_err(|flaw| flaw.within(position))?;
        }
        named.extend(name);
    }
    Ok(())
}

fn check(Reference { written, name, is_well_formed }: Reference, named: &[&str]) -> Result<(), Flaw> {
    if !is_well_formed {
        let fix = format!("join fields and positions with dots, as in `{{{{{name}.0.id}}}}`");
        return Err(Flaw::new(format!("`{written}` is not a reference"), fix));
    }
    if named.contains(&name) {
        return Ok(());
    }
    let fix = match named {
        [] => format!("add `as: {name}` to an earlier call in this list"),
        _ => suggest(name, named.iter().copied()),
    };
    Err(Flaw::new(format!("`{written}` refers to no earlier call"), fix))
}
