//! What a program has printed, within the caps.

use noughts_audit::contest::Reply;

use super::{Failure, MAX_STDOUT_BYTES};

/// How much of the end of its stderr is kept.
const STDERR_TAIL_BYTES: usize = 2 << 10;

#[derive(Default)]
pub struct Output {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub is_remark: Option<fn(&[u8]) -> bool>,
}

#[derive(Clone, Copy)]
pub enum Stream {
    Stdout,
    Stderr,
}

impl Output {
    pub fn push(&mut self, stream: Stream, bytes: &[u8]) {
        match stream {
            Stream::Stdout if self.stdout.len() > MAX_STDOUT_BYTES => {}
            Stream::Stdout => {
                self.stdout.extend_from_slice(bytes);
                self.drop_remarks();
            }
            Stream::Stderr => {
                self.stderr.extend_from_slice(bytes);
                self.stderr.drain(..self.stderr.len().saturating_sub(STDERR_TAIL_BYTES));
            }
        }
    }

    fn drop_remarks(&mut self) {
        if let Some(is_remark) = self.is_remark {
            let lines = self.stdout.split_inclusive(|&byte| byte == b'\n');
            self.stdout = lines.filter(|line| !line.ends_with(b"\n") || !is_remark(line)).collect::<Vec<_>>().concat();
        }
    }

    /// Where the first whole line that is not blank ends.
    pub fn line_length(&self) -> Option<usize> {
        let text = self.stdout.trim_ascii_start();
        Some(self.stdout.len() - text.len() + memchr::memchr(b'\n', text)? + 1)
    }

    pub fn take(&mut self, length: usize, failure: Option<Failure>) -> Reply<Failure> {
        let stdout = String::from_utf8_lossy(self.stdout.drain(..length).as_slice()).into_owned();
        Reply { stdout, stderr: String::from_utf8_lossy(&self.stderr).into_owned(), failure }
    }
}
