//! `not` as OPA has it.
//!
//! OPA works out the operands of a negated expression first, so `not f(input.missing)` is undefined, and its
//! rule does not apply. The engine takes it as true. So a check that the operands are defined is written in.

use regorus::Source;
use regorus::unstable::{BoolOp, Expr, Literal, Parser, Span, Token, TokenKind};

/// With this, OPA's `not` is the engine's.
const IMPORT: [&str; 6] = ["import", "future", ".", "keywords", ".", "not"];

/// The same rules on the same lines, or `None` when nothing is to change.
pub fn as_in_opa(text: &str) -> Option<String> {
    let source = Source::from_contents(String::new(), text.to_owned()).ok()?;
    let tokens = super::tokens(&source);
    if tokens.windows(IMPORT.len()).any(|run| run.iter().map(|token| token.1.text()).eq(IMPORT)) {
        return None;
    }

    let mut parser = Parser::new(&source).ok()?;
    parser.set_future_keyword("every", &None).ok()?;
    let (mut insertions, mut follows_a_dot) = (Vec::new(), false);
    for _ in &tokens {
        if parser.token_text() == "not"
            && !follows_a_dot
            && let Ok(Literal::NotExpr { span, expr }) =
                parser.clone().parse_literal_stmt().map(|it| it.literal)
        {
            let operands: Vec<&str> = operands(&expr).into_iter().flat_map(may_be_undefined).collect();
            if !operands.is_empty() {
                // One expression, so that it fits wherever the `not` did. Both sides are 1 when it holds.
                insertions.push((span.start, format!("count([[{}]]) == count([1 | ", operands.join(", "))));
                insertions.push((end_of(&span, &tokens), "])".to_owned()));
            }
        }
        follows_a_dot = parser.token_text() == ".";
        parser.next_token().ok()?;
    }

    insertions.sort();
    let mut rewritten = text.to_owned();
    for (at, insertion) in insertions.iter().rev() {
        rewritten.insert_str(*at as usize, insertion);
    }
    (!insertions.is_empty()).then_some(rewritten)
}

/// A span that ends in a string stops short of the closing quote.
fn end_of(span: &Span, tokens: &[Token]) -> u32 {
    let is_closing_text = |Token(kind, token): &Token| {
        token.end == span.end && matches!(kind, TokenKind::String | TokenKind::RawString)
    };
    span.end + u32::from(tokens.iter().any(is_closing_text))
}

/// What OPA works out before it negates this.
fn operands(negated: &Expr) -> Vec<&Expr> {
    match negated {
        Expr::Call { params, .. } => params.iter().map(|param| &**param).collect(),
        // An equation may have a missing field on either side, and is then false.
        Expr::BoolExpr { op: BoolOp::Eq, lhs, rhs, .. } | Expr::AssignExpr { lhs, rhs, .. } => {
            let of_side = |side| if is_path(side) { operands(side) } else { vec![side] };
            [&**lhs, &**rhs].into_iter().flat_map(of_side).collect()
        }
        Expr::RefDot { refr, .. } | Expr::RefBrack { refr, .. } => {
            let mut found = if is_path(refr) { operands(refr) } else { vec![&**refr] };
            if let Expr::RefBrack { index, .. } = negated {
                found.push(index);
            }
            found
        }
        Expr::Var { .. } => Vec::new(),
        other => vec![other],
    }
}

fn is_path(expr: &Expr) -> bool {
    matches!(expr, Expr::Var { .. } | Expr::RefDot { .. } | Expr::RefBrack { .. })
}

/// The text of each name, path and call that it is made of. Literals and comprehensions are always defined.
fn may_be_undefined(expr: &Expr) -> Vec<&str> {
    let parts = match expr {
        Expr::Var { span, .. } if span.text() == "_" => Vec::new(),
        Expr::Var { span, .. }
        | Expr::RefDot { span, .. }
        | Expr::RefBrack { span, .. }
        | Expr::Call { span, .. } => return vec![span.text()],
        Expr::Array { items, .. } | Expr::Set { items, .. } => items.iter().collect(),
        Expr::Object { fields, .. } => fields.iter().flat_map(|(_, key, value)| [key, value]).collect(),
        Expr::UnaryExpr { expr, .. } => vec![expr],
        Expr::BinExpr { lhs, rhs, .. }
        | Expr::BoolExpr { lhs, rhs, .. }
        | Expr::ArithExpr { lhs, rhs, .. } => {
            vec![lhs, rhs]
        }
        Expr::Membership { key, value, collection, .. } => key.iter().chain([value, collection]).collect(),
        _ => Vec::new(),
    };
    parts.into_iter().flat_map(|part| may_be_undefined(part)).collect()
}
