use tiltyard_import::find_files;

use crate::write;

#[test]
fn folders_are_walked_in_order_and_each_file_is_taken_once() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(".logs").join(name);
    for name in
        ["z.json", "y.eval", "b/c.NDJSON", "a.Jsonl", "notes.txt", "named.log", ".a.json", ".git/d.json"]
    {
        write(&at(name), "");
    }
    let found = find_files(&[at("named.log"), at(""), at("b/../z.json"), at("b")]).unwrap();
    assert_eq!(found.files, ["named.log", "a.Jsonl", "b/c.NDJSON", "y.eval", "z.json"].map(at));
    assert_eq!(found.problems, []);
}

#[test]
fn a_missing_path_is_an_error_and_an_empty_folder_a_problem() {
    let folder = tempfile::tempdir().unwrap();
    let missing = find_files(&[folder.path().into(), folder.path().join("gone")]).unwrap_err();
    assert!(missing.file.ends_with("gone") && missing.cause == "no such file or folder");
    let [empty] = find_files(&[folder.path().into()]).unwrap().problems.try_into().unwrap();
    assert_eq!(empty.cause, "this folder holds no .json, .jsonl, .ndjson or .eval file");
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_round_a_loop() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    write(&at("logs/a.json"), "");
    write(&at("other/b.json"), "");
    let links = [
        ("loop", "logs"),
        ("more", "other"),
        ("same.json", "logs/a.json"),
        ("dead.json", "x"),
        ("dead", "x"),
    ];
    for (link, target) in links {
        std::os::unix::fs::symlink(at(target), at("logs").join(link)).unwrap();
    }
    let found = find_files(&[at("logs")]).unwrap();
    assert_eq!(found.files, ["logs/a.json", "logs/more/b.json"].map(at));
    let [dead] = found.problems.try_into().unwrap();
    assert!(dead.file.ends_with("dead.json"));
}
