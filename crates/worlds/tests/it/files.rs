use serde_json::json;

use crate::support::{assert_refused, call, load, play, workspace};

const TREE: &str = "
world: workspace
state:
  files:
    - {path: a.txt, content: alpha}
    - {path: locked.txt, content: fixed, mode: 444}
    - {path: /data/deep/b.txt, content: beta}
    - {path: /data/c.txt, content: gamma}
    - {path: /data/theirs/, owner: bob}
    - {path: /data/theirs/d.txt, content: hidden delta, mode: 600}
    - {path: /home/bob/, mode: 700}
    - {path: /home/bob/e.txt, content: epsilon}
    - {path: deep, target: /data/deep}
    - {path: peek, target: ../bob/e.txt}
    - {path: dangling, target: ~/made.txt}
    - {path: loop, target: loop}
";

#[test]
fn paths_resolve_as_on_unix() {
    let script = "
        read_file {path: a.txt} => alpha
        read_file {path: ~/./a.txt} => alpha
        read_file {path: /../home//user/a.txt} => alpha
        read_file {path: deep/b.txt} => beta
        read_file {path: deep/../c.txt} => gamma
        read_file {path: deep/../a.txt} !> ENOENT: no such file or directory: 'deep/../a.txt'
        read_file {path: missing/../a.txt} !> ENOENT
        read_file {path: ''} !> ENOENT
        read_file {path: a.txt/} !> ENOTDIR
        read_file {path: a.txt/../a.txt} !> ENOTDIR
        read_file {path: deep} !> EISDIR
        read_file {path: loop} !> ELOOP
        bob@read_file {path: e.txt} => epsilon
        bob@read_file {path: ~user/a.txt} => alpha
        list_files {path: /} ~> [{path: /data, owner: user}, {path: /home, owner: root}]
        list_files {path: deep} ~> [{path: /data/deep/b.txt, bytes: 4, content: null}]
        list_files {path: a.txt} !> ENOTDIR";
    play(&mut load(TREE).unwrap(), script);
}

#[test]
fn permissions_hold_on_the_way_and_at_the_end() {
    let script = "
        read_file {path: ~bob/e.txt} !> EACCES
        read_file {path: ~bob/missing} !> EACCES
        read_file {path: peek} !> EACCES
        list_files {path: /home/bob} !> EACCES
        write_file {path: locked.txt, content: x} !> EACCES
        write_file {path: /data/theirs/new/x, content: x} !> EACCES
        move_file {source: a.txt, destination: /data/theirs} !> EACCES
        delete_file {path: /data/theirs/d.txt} !> EACCES
        delete_file {path: /data/theirs, recursive: true} !> EACCES
        delete_file {path: '~', recursive: true} !> EACCES
        search_files {query: epsilon} => []
        search_files {query: delta} => []
        search_files {query: D.TXT, path: /data} ~> [/data/theirs/d.txt]
        share_file {path: /data/theirs/d.txt, with: user} !> EPERM
        bob@share_file {path: /data/theirs/d.txt, with: User} ~> {shared_with: [user]}
        read_file {path: /data/theirs/d.txt} => hidden delta
        search_files {query: delta hidden} ~> [/data/theirs/d.txt]
        write_file {path: /data/theirs/d.txt, content: x} !> EACCES";
    play(&mut load(TREE).unwrap(), script);
}

#[test]
fn writing_moving_and_deleting() {
    let script = "
        write_file {path: x/y/z.txt, content: one} ~> {written: /home/user/x/y/z.txt}
        write_file {path: x/y/z.txt, content: two, append: true} ~> {bytes: 3}
        write_file {path: x, content: one} !> EISDIR
        write_file {path: dangling, content: made} ~> {written: /home/user/made.txt}
        move_file {source: x, destination: x/y} !> EINVAL
        move_file {source: x, destination: a.txt} !> EEXIST
        move_file {source: x, destination: deep} ~> {moved_to: /data/deep/x}
        read_file {path: /data/deep/x/y/z.txt} => onetwo
        move_file {source: made.txt, destination: a.txt} ~> {moved_to: /home/user/a.txt}
        move_file {source: a.txt, destination: old/} ~> {moved_to: /home/user/old/a.txt}
        read_file {path: old/a.txt} => made
        delete_file {path: deep} ~> {deleted: [/home/user/deep]}
        delete_file {path: /data/deep} !> ENOTEMPTY
        delete_file {path: /data/deep, recursive: true} ~> {deleted: {$count: 5}}
        list_files {path: /data} ~> [{path: /data/c.txt}, {path: /data/theirs}]";
    play(&mut load(TREE).unwrap(), script);
}

#[test]
fn sizes_are_bounded() {
    let write = |path: String, content: String| {
        call(&mut workspace(), "user", "write_file", &json!({"path": path, "content": content}))
            .result
            .content
    };
    assert!(write("a".into(), "x".repeat((1 << 20) + 1)).starts_with("EFBIG"));
    assert!(write("a/".repeat(3000), String::new()).starts_with("ENAMETOOLONG"));
}

#[test]
fn one_deleted_file_is_one_change() {
    let effect = call(&mut workspace(), "user", "delete_file", &json!({"path": "latest"}));
    assert_eq!(json!(effect.changes), json!([{"op": "remove", "path": "/files/3"}]));
}

#[test]
fn faulty_files_are_refused() {
    assert_refused(&[
        (
            "{world: workspace, state: {files: [{path: a}, {path: ~/a}]}}",
            "files.1.path: the path `/home/user/a` is used twice",
        ),
        (
            "{world: workspace, state: {files: [{path: a/b}, {path: a}]}}",
            "files.0.path: `/home/user/a` is not a folder",
        ),
        ("{world: workspace, state: {files: [{path: ../a}]}}", "files.0.path: the path is empty, or holds"),
        ("{world: workspace, state: {files: [{path: a/, content: x}]}}", "files.0: the fields of"),
        (
            "{world: workspace, state: {files: [{path: a, mode: 680}]}}",
            "files.0.mode: 680 is not a mode; write three",
        ),
    ]);
}
