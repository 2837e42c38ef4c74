//! The program that the self-test confines. It tries one thing, and its status says whether it could.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::net::UnixStream;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use nix::unistd::Pid;

pub const PROBE: &str = "--internal-probe";
pub const COULD: u8 = 0;
const COULD_NOT: u8 = 7;
/// The probe was not understood.
pub const MISUSED: u8 = 2;

type Tried = Result<(), Box<dyn std::error::Error>>;

pub fn probe() -> u8 {
    let words: Vec<String> =
        env::args_os().skip(2).map(OsString::into_string).map(Result::unwrap_or_default).collect();
    match attempt(&words.iter().map(String::as_str).collect::<Vec<_>>()) {
        Some(Ok(())) => COULD,
        Some(Err(_)) => COULD_NOT,
        None => MISUSED,
    }
}

fn attempt(words: &[&str]) -> Option<Tried> {
    let holds = |fact: bool| if fact { Ok(()) } else { Err("it does not hold".into()) };
    Some(match *words {
        ["read", path] => holds(fs::read(path).is_ok_and(|content| !content.is_empty())),
        ["write", path] => tried(fs::write(path, "written")),
        ["fill", path, bytes] => tried(fs::write(path, vec![1; bytes.parse().ok()?])),
        ["rename", path] => tried(
            fs::rename(path, format!("{path}.moved"))
                .and_then(|()| fs::rename(format!("{path}.moved"), path)),
        ),
        ["variable", name] => tried(env::var(name)),
        ["descriptor", number] => tried(fs::read_link(format!("/proc/self/fd/{number}"))),
        ["listen"] => {
            tried(TcpListener::bind("127.0.0.1:0").and_then(|own| TcpStream::connect(own.local_addr()?)))
        }
        ["connect", port] => tried(TcpStream::connect(format!("127.0.0.1:{port}"))),
        ["socket", path] => tried(UnixStream::connect(path)),
        ["tunnel", target, count] => tunnels(target, count.parse().ok()?),
        ["signal", "own"] => tried(nix::sys::signal::kill(Pid::this(), None)),
        ["signal", pid] => tried(nix::sys::signal::kill(Pid::from_raw(pid.parse().ok()?), None)),
        ["memory", megabytes] => {
            holds(std::hint::black_box(vec![1_u8; megabytes.parse::<usize>().ok()? << 20]).contains(&1))
        }
        ["spawn", count] => children(count.parse().ok()?, "2", false),
        ["outlast", seconds] => children(1, seconds, true),
        ["sleep", seconds] => {
            thread::sleep(Duration::from_secs(seconds.parse().ok()?));
            Ok(())
        }
        ["cores", least] => holds(cores_used()? >= least.parse().ok()?),
        #[cfg(target_os = "linux")]
        ["call", name] => holds(is_let_through(name)?),
        _ => return None,
    })
}

fn tried<T>(result: Result<T, impl std::error::Error + 'static>) -> Tried {
    result.map(drop).map_err(Into::into)
}

/// All are open at once.
fn tunnels(target: &str, count: usize) -> Tried {
    let proxy = env::var("HTTPS_PROXY")?;
    let mut open = Vec::new();
    for _ in 0..count {
        let (mut stream, mut answer) =
            (TcpStream::connect(proxy.trim_start_matches("http://"))?, String::new());
        write!(stream, "CONNECT {target} HTTP/1.1\r\n\r\n")?;
        BufReader::new(&stream).read_line(&mut answer)?;
        open.push(answer.starts_with("HTTP/1.1 200").then_some(stream).ok_or(answer)?);
    }
    Ok(())
}

fn children(count: usize, seconds: &str, wait: bool) -> Tried {
    let own = env::current_exe()?;
    let start = |_| Command::new(&own).args([PROBE, "sleep", seconds]).stdout(Stdio::null()).spawn();
    let started: Vec<_> = (0..count).map(start).collect();
    let all_began = started.iter().all(Result::is_ok);
    for mut child in started.into_iter().flatten() {
        if !wait {
            child.kill()?;
        }
        child.wait()?;
    }
    if all_began { Ok(()) } else { Err("one did not start".into()) }
}

/// How many cores' worth of time two busy threads get.
fn cores_used() -> Option<f64> {
    let began = Instant::now();
    let spin = || while began.elapsed() < Duration::from_millis(500) {};
    thread::scope(|scope| _ = [scope.spawn(spin), scope.spawn(spin)]);
    let usage = getrusage(UsageWho::RUSAGE_SELF).ok()?;
    Some(
        (usage.user_time() + usage.system_time()).num_microseconds() as f64
            / began.elapsed().as_micros() as f64,
    )
}

/// Whether the call gets as far as the kernel's own code, which may still find its arguments wrong.
#[cfg(target_os = "linux")]
fn is_let_through(name: &str) -> Option<bool> {
    use nix::errno::Errno;
    use nix::libc::{self, c_long};

    let (number, arguments): (c_long, [c_long; 2]) = match name {
        "getpid" => (libc::SYS_getpid, [0, 0]),
        "unshare" => (libc::SYS_unshare, [libc::CLONE_NEWUSER.into(), 0]),
        "ptrace" => (libc::SYS_ptrace, [libc::PTRACE_CONT.into(), 0]),
        // With the second flag alone, the kernel makes no process.
        "untraced" => (libc::SYS_clone, [(libc::CLONE_UNTRACED | libc::CLONE_THREAD).into(), 0]),
        "type" => (libc::SYS_ioctl, [-1, libc::TIOCSTI as c_long]),
        _ => return None,
    };
    Some(!matches!(crate::linux::call(number, arguments), Err(Errno::EPERM | Errno::ENOSYS)))
}
