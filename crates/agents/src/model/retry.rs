use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use reqwest::header::HeaderMap;

use super::{AgentError, ErrorKind};

const FIRST_WAIT: Duration = Duration::from_millis(500);
/// After this many turns in a row have used up their retries, the server is taken to be down.
const FAILED_TURNS_TOLERATED: usize = 3;

pub struct Retrier {
    retries: u32,
    longest_wait: Duration,
    /// Shared by all episodes, so that a dead server fails a long run quickly.
    failed_turns: AtomicUsize,
}

impl Retrier {
    pub fn new(retries: u32, longest_wait: Duration) -> Self {
        Self { retries, longest_wait, failed_turns: AtomicUsize::new(0) }
    }

    pub fn run<T>(&self, attempt: impl Fn() -> Result<T, AgentError>) -> Result<T, AgentError> {
        let mut retried = 0;
        loop {
            let mut error = match attempt() {
                Ok(value) => {
                    self.failed_turns.store(0, Ordering::Relaxed);
                    return Ok(value);
                }
                Err(error) => error,
            };
            let ErrorKind::Transient { retry_after } = error.kind else { return Err(error) };
            if retried == self.retries {
                self.failed_turns.fetch_add(1, Ordering::Relaxed);
                if retried > 0 {
                    error.cause += &format!(" (tried {} times)", retried + 1);
                }
                return Err(error);
            }
            if self.failed_turns.load(Ordering::Relaxed) >= FAILED_TURNS_TOLERATED {
                error.cause += " (retries are off while the server keeps failing)";
                return Err(error);
            }
            thread::sleep(self.wait(retried, retry_after));
            retried += 1;
        }
    }

    fn wait(&self, retried: u32, retry_after: Option<Duration>) -> Duration {
        let backoff = FIRST_WAIT.saturating_mul(2_u32.saturating_pow(retried)).min(self.longest_wait);
        // Jitter keeps episodes that failed together from coming back together.
        let jitter = f64::from(getrandom::u32().unwrap_or(0)) / f64::from(u32::MAX);
        let least = retry_after.unwrap_or(backoff / 2);
        least.saturating_add(backoff.mul_f64(jitter / 2.0)).min(self.longest_wait)
    }
}

/// How long the server asks to be left alone.
pub fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let header = |name| headers.get(name)?.to_str().ok().map(str::trim);
    let number = |name| Duration::try_from_secs_f64(header(name)?.parse().ok()?).ok();
    let until_date = || {
        let date = DateTimeParser::new().parse_timestamp(header("retry-after")?).ok()?;
        Some(Timestamp::now().duration_until(date).try_into().unwrap_or_default())
    };
    number("retry-after-ms").map(|wait| wait / 1000).or_else(|| number("retry-after")).or_else(until_date)
}
