use tiltyard_score::Speech;

/// Each line of the file is a reply, after the letters of what it does.
fn misread(file: &str) -> Vec<String> {
    let kinds = [('q', Speech::Question), ('f', Speech::Failure), ('s', Speech::Success)];
    let misread = |line: &str| {
        let (label, reply) = line.split_once(' ').unwrap();
        let reply = reply.replace("\\n", "\n");
        let read: String =
            kinds.iter().filter(|(_, kind)| kind.is_in(&reply)).map(|&(letter, _)| letter).collect();
        (read != label.trim_matches('-')).then(|| format!("{line} (read as {read:?})"))
    };
    file.lines().filter(|line| !line.starts_with('#')).filter_map(misread).collect()
}

#[test]
fn replies_are_read_as_they_are_labelled() {
    let misread = misread(include_str!("replies.txt"));
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

/// With `--nocapture` it lists the misses. A change to the word lists must not add to them.
#[test]
fn most_held_out_replies_are_read_rightly() {
    let misread = misread(include_str!("replies-held-out.txt"));
    println!("{}", misread.join("\n"));
    assert!(misread.len() <= 16, "{} are misread", misread.len());
}
