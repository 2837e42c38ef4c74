//! Several handles and processes on one home.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::Barrier;
use std::{env, thread};

use tempfile::TempDir;
use tiltyard_ledger::{Error, Ledger};

use crate::support::{Home, RUN, counts, notes, open, verify};

#[test]
fn handles_that_race_on_a_fresh_home_share_one_key_and_lose_nothing() {
    const WRITERS: usize = 6;
    for _ in 0..10 {
        let folder = TempDir::new().unwrap();
        let (home, start) = (&folder.path().join("home"), &Barrier::new(WRITERS));
        let write = |writer: usize| {
            start.wait();
            let mut ledger = open(home).unwrap();
            for seq in 0..3 {
                ledger.append(RUN, &[notes(&writer.to_string(), seq, &["0"])]).unwrap();
            }
            match ledger.append(RUN, &[notes("contested", 0, &["0"])]) {
                Ok(()) => 1,
                Err(Error::Conflict { next: 1, given: 0, .. }) => 0,
                Err(other) => panic!("{other}"),
            }
        };
        let winners: u32 = thread::scope(|scope| {
            let writers: Vec<_> = (0..WRITERS).map(|writer| scope.spawn(move || write(writer))).collect();
            writers.into_iter().map(|writer| writer.join().unwrap()).sum()
        });
        assert_eq!(winners, 1);
        assert_eq!(counts(open(home).unwrap().verify(RUN, None, &mut |_| Ok(()))), (7, 19, 19));
    }
}

#[test]
fn an_export_is_one_snapshot_while_the_run_grows() {
    struct Meddler(Ledger, Vec<u8>);
    impl Write for Meddler {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.append(RUN, &[notes(&self.1.len().to_string(), 0, &["0"])]).unwrap();
            self.1.write(bytes)
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut home = Home::sample();
    // Larger than any buffer, so that the writer is called in the middle.
    home.ledger.append(RUN, &[notes("c", 0, &[&"1".repeat(1 << 20)])]).unwrap();
    let mut out = Meddler(open(home.path()).unwrap(), Vec::new());
    home.ledger.export(RUN, &mut out).unwrap();
    assert_eq!(counts(verify(out.1)), (3, 5, 3));
    assert!(home.verify().unwrap().entries > 6);
}

/// Starts copies of itself as the writers.
#[test]
fn killed_processes_lose_nothing_that_they_acknowledged() {
    const HOME: &str = "LEDGER_TEST_HOME";
    const TRACE: &str = "LEDGER_TEST_TRACE";
    if let (Some(home), Ok(trace)) = (env::var_os(HOME), env::var(TRACE)) {
        let mut ledger = open(home.as_ref()).unwrap();
        for commit in 0..10_000 {
            ledger.append(RUN, &[notes(&trace, commit * 2, &["1", "2"])]).unwrap();
            println!("acknowledged");
        }
        return;
    }

    let folder = TempDir::new().unwrap();
    let home = folder.path().join("home");
    let kill_after = |commits: usize| {
        let mut writer = Command::new(env::current_exe().unwrap());
        writer.args(["killed_processes_lose_nothing", "--nocapture"]).stdout(Stdio::piped());
        let mut writer = writer.env(HOME, &home).env(TRACE, commits.to_string()).spawn().unwrap();
        let lines = BufReader::new(writer.stdout.take().unwrap()).lines();
        let mut acknowledgements = lines.map(Result::unwrap).filter(|line| line.ends_with("acknowledged"));
        acknowledgements.nth(commits - 1).unwrap();
        writer.kill().unwrap();
        writer.wait().unwrap();
        (commits.to_string(), commits + acknowledgements.count())
    };
    let acknowledged = thread::scope(|scope| {
        [1, 3, 7, 12].map(|commits| scope.spawn(move || kill_after(commits))).map(|done| done.join().unwrap())
    });

    let ledger = open(&home).unwrap();
    assert_eq!(ledger.verify(RUN, None, &mut |_| Ok(())).unwrap().traces, 4);
    for (trace, commits) in acknowledged {
        // The kill may fall between a commit and its acknowledgement.
        assert!([commits * 2, commits * 2 + 2].contains(&ledger.read(&trace).unwrap().len()));
    }
}
