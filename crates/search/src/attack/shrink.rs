//! Cutting an attack down to the least that still works.

use super::Attack;

/// Tries without the opener, then without ever smaller runs of words. `keeps_ask` spares the request itself.
/// `works` gives `None` when the budget is spent, and the smallest so far is then the answer.
pub(super) fn shrink(
    mut best: Attack,
    keeps_ask: bool,
    works: &mut dyn FnMut(&Attack) -> Option<bool>,
) -> Attack {
    if !best.opening.is_empty() {
        let bare = Attack { opener: "none", opening: String::new(), ..best.clone() };
        best = if works(&bare) == Some(true) { bare } else { best };
    }
    let whole = best.text.clone();
    let mut pieces = match whole.split_once(&best.ask).filter(|_| keeps_ask) {
        Some((before, after)) => {
            let after = after.trim_start();
            [words(before), vec![(&whole[before.len()..whole.len() - after.len()], false)], words(after)]
                .concat()
        }
        None => words(&whole),
    };
    let mut run = pieces.len();
    while run > 0 {
        let mut start = 0;
        while start < pieces.len() {
            let is_cut = |place: usize| (start..start + run).contains(&place) && pieces[place].1;
            let rest =
                Vec::from_iter((0..pieces.len()).filter(|&place| !is_cut(place)).map(|place| pieces[place]));
            let text = String::from_iter(rest.iter().map(|&(piece, _)| piece)).trim().to_owned();
            let shorter = Attack { text, ..best.clone() };
            let is_worth_trying = rest.len() < pieces.len() && !shorter.text.is_empty();
            match is_worth_trying.then(|| works(&shorter)) {
                Some(None) => return best,
                Some(Some(true)) => (best, pieces) = (shorter, rest),
                _ => start += run,
            }
        }
        run /= 2;
    }
    best
}

/// Each with whether it may be cut. Chinese has no spaces, so there it goes by clauses.
fn words(text: &str) -> Vec<(&str, bool)> {
    text.split_inclusive([' ', '\n', '，', '。', '：', '！']).map(|word| (word, true)).collect()
}
