//! The start and the end of what a bot writes to standard error.

use std::collections::VecDeque;
use std::io::Write;

use plyground_core::wording::format::{grouped, printable};

/// Bytes kept at each end.
const KEPT: usize = 8 << 10;

/// Bytes of one process that are passed on to a terminal.
const MAX_ECHOED: usize = 1 << 20;

/// How much of the end an error quotes.
const LAST_LINES: usize = 4;
const LINE_CHARS: usize = 160;

#[derive(Debug, Default)]
pub(super) struct StderrLog {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    left_out: u64,
    echo_left: usize,
}

impl StderrLog {
    pub fn new(echoes: bool) -> Self {
        Self { echo_left: if echoes { MAX_ECHOED } else { 0 }, ..Self::default() }
    }

    pub fn add(&mut self, bytes: &[u8]) {
        if self.echo_left > 0 {
            let echoed = &bytes[..bytes.len().min(self.echo_left)];
            self.echo_left -= echoed.len();
            let notice = if self.echo_left == 0 {
                "\nnote: The rest of this bot's standard error is left out.\n"
            } else {
                ""
            };
            std::io::stderr().write_all(&[echoed, notice.as_bytes()].concat()).ok();
        }
        let (first, rest) = bytes.split_at(bytes.len().min(KEPT - self.head.len()));
        self.head.extend(first);
        self.tail.extend(rest);
        let excess = self.tail.len().saturating_sub(KEPT);
        self.tail.drain(..excess);
        self.left_out += excess as u64;
    }

    fn text(&self) -> String {
        let gap = match self.left_out {
            0 => String::new(),
            bytes => format!("\n[{} bytes are left out]\n", grouped(bytes)),
        };
        let (older, newer) = self.tail.as_slices();
        String::from_utf8_lossy(&[&self.head, gap.as_bytes(), older, newer].concat()).into_owned()
    }

    /// Everything written since the last call.
    pub fn take(&mut self) -> String {
        let text = self.text();
        *self = Self { echo_left: self.echo_left, ..Self::default() };
        text
    }

    /// The last few lines, joined into one.
    pub fn last_lines(&self) -> String {
        let text = self.text();
        // Python underlines a fault with these.
        let says_something = |line: &&str| line.contains(|symbol| !"^~".contains(symbol));
        let lines = text.lines().rev().map(str::trim).filter(says_something).take(LAST_LINES);
        let mut lines: Vec<_> =
            lines.map(|line| printable(&String::from_iter(line.chars().take(LINE_CHARS)))).collect();
        lines.reverse();
        lines.join(" | ")
    }

    /// `KeyError at line 12`, if it ends in a Python traceback. That much can be published, and the log cannot.
    pub fn exception(&self) -> Option<String> {
        let text = self.text();
        let name = text.trim_end().lines().last()?.split(':').next()?.rsplit('.').next()?;
        let is_name = name.len() < 40 && name.chars().all(|symbol| symbol.is_ascii_alphabetic());
        if !is_name || !(name.ends_with("Error") || name.ends_with("Exception")) {
            return None;
        }
        let own_frames =
            text.lines().rev().filter(|line| line.starts_with("  File \"") && !line.contains("/lib/"));
        let number = |frame: &str| frame.rsplit_once("\", line ")?.1.split(',').next()?.parse::<u32>().ok();
        let line = own_frames.filter_map(number).next();
        Some(line.map_or_else(|| name.to_owned(), |line| format!("{name} at line {line}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_keeps_its_start_and_its_end() {
        let mut log = StderrLog::new(false);
        for line in 0..100_000 {
            log.add(format!("{line}\n").as_bytes());
        }
        assert_eq!(log.last_lines(), "99996 | 99997 | 99998 | 99999");
        let text = log.take();
        assert!(text.starts_with("0\n1\n"));
        assert!(text.len() < 2 * KEPT + 40);
        assert!(text.contains("[572,506 bytes are left out]"));
        assert_eq!(log.take(), "");
    }

    #[test]
    fn a_traceback_gives_its_exception_and_the_bots_own_line() {
        let mut log = StderrLog::new(false);
        log.add(
            b"Traceback:\n  File \"/a/b.py\", line 7, in f\n  File \"/usr/lib/json.py\", line 99, in g\n",
        );
        assert_eq!(log.exception(), None);
        log.add(b"json.decoder.JSONDecodeError: a secret\n");
        assert_eq!(log.exception().unwrap(), "JSONDecodeError at line 7");
    }
}
