//! Finding where a value stands in YAML text.

use serde_saphyr::granit_parser::{Event, Marker, Parser};

/// Of the entry at this path, or of the nearest thing around it that the text holds. Both count from 1.
pub(crate) fn line_and_column(text: &str, path: &[String]) -> (usize, usize) {
    let mut events = Parser::new_from_str(text)
        .map_while(Result::ok)
        .filter(|(event, _)| event.is_node() || is_end(event))
        .map(|(event, span)| (event, span.start));
    locate(&mut events, path).map_or((1, 1), |at| (at.line(), at.col() + 1))
}

fn is_end(event: &Event) -> bool {
    matches!(event, Event::MappingEnd { .. } | Event::SequenceEnd { .. })
}

type Events<'a, 'text> = &'a mut dyn Iterator<Item = (Event<'text>, Marker)>;

fn locate(events: Events, path: &[String]) -> Option<Marker> {
    let (mut node, mut nearest) = events.next()?;
    for wanted in path {
        match enter(events, &node, wanted) {
            Some(found) => (node, nearest) = found,
            None => break,
        }
    }
    Some(nearest)
}

/// Moves to one member of the map or list that has just opened: its first event, and where its entry starts.
fn enter<'text>(events: Events<'_, 'text>, node: &Event, wanted: &str) -> Option<(Event<'text>, Marker)> {
    let is_map = matches!(node, Event::MappingStart { .. });
    if !is_map && !matches!(node, Event::SequenceStart { .. }) {
        return None;
    }
    for position in 0_usize.. {
        let (first, start) = events.next().filter(|(event, _)| !is_end(event))?;
        let (is_wanted, member) = if is_map {
            skip(events, &first);
            (first.scalar().is_some_and(|(key, _)| key == wanted), events.next()?.0)
        } else {
            (wanted.parse() == Ok(position), first)
        };
        if is_wanted {
            return Some((member, start));
        }
        skip(events, &member);
    }
    None
}

/// Passes over the rest of the value that `first` opened.
fn skip(events: Events, first: &Event) {
    let opens = |event: &Event| matches!(event, Event::MappingStart { .. } | Event::SequenceStart { .. });
    let mut depth = usize::from(opens(first));
    while depth > 0 {
        let Some((event, _)) = events.next() else { return };
        depth = depth + usize::from(opens(&event)) - usize::from(is_end(&event));
    }
}
