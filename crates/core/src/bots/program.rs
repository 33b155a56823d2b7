//! A bot before it runs, and while it does.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use crate::error::{Error, Result};

/// How to start a bot, and what it may use.
pub type Program = Arc<dyn Launcher>;

/// A running bot. After an error it is of no more use, but for its log.
pub type Process = Box<dyn Connection>;

/// What a [`Program`] can do. Only the host implements this.
pub trait Launcher: Debug + Send + Sync {
    /// Starts a process, which is killed when it is dropped.
    fn start(&self) -> Result<Process>;

    /// Refuses a bot that is known not to start. Call it before any trial does.
    fn check(&self, name: &str) -> Result<()>;

    /// Whether any cell has [checked](Self::check) it, and so is to play it.
    fn is_seated(&self) -> bool;

    /// A hash of its command and its files.
    fn fingerprint(&self) -> &str;

    /// Fails if its files have changed since they were hashed.
    fn check_unchanged(&self) -> Result<()>;

    /// Whether its fingerprint covers all that it can read, besides what is installed: it is a contest's entry.
    fn is_fully_hashed(&self) -> bool;

    /// Whether it runs under a contest's terms.
    fn is_in_contest(&self) -> bool;

    /// Whether it is an agent for the Python package, which does not speak the bot protocol.
    fn is_python(&self) -> bool;

    /// Whether a process may go on to another episode.
    fn keeps_processes(&self) -> bool;

    /// An idle process that was [kept](Connection::keep), if there is one.
    fn kept(&self) -> Option<Process>;

    /// Waits until the host has room for all the `bots` of a trial. It holds that until the result is dropped.
    fn reserve(&self, bots: usize) -> Result<Box<dyn Any>>;
}

/// What a [`Process`] can do. Only the host implements this.
pub trait Connection: Send {
    /// Sends `lines`, and waits for one in answer. The first answer gets the time limit for starting.
    fn ask(&mut self, lines: &[u8]) -> Result<String>;

    /// As [`ask`](Self::ask), in the time that is left of the last question's.
    fn ask_further(&mut self, lines: &[u8]) -> Result<String>;

    /// Sends `lines`, which need no answer. It is no error if the bot has ended.
    fn tell(&mut self, lines: &[u8]);

    /// Ends its input. Close all bots before any is [finished](Self::finish), and they end side by side.
    fn close(&mut self);

    /// Ends the process, and returns the lines that it has said unasked.
    fn finish(&mut self) -> Result<Vec<String>>;

    /// The first few lines that it has said unasked so far. Fails if the bot is another version by now.
    fn unasked(&mut self) -> Result<Vec<String>>;

    /// Whether it has not ended.
    fn is_running(&mut self) -> bool;

    /// Leaves it idle, for another episode.
    fn keep(self: Box<Self>);

    /// Kills the bot, and returns an error of `cause` with the end of its standard error.
    fn fault(&mut self, cause: String) -> Error;

    /// Its standard error since this was last called. A long one is cut down to its start and its end.
    fn take_log(&mut self) -> String;
}

/// Whether a bot's name may hold `symbol`. Others would read as gaps in a roster, or as nesting in a
/// parameter's key.
pub fn is_plain(symbol: char) -> bool {
    symbol.is_alphanumeric() || matches!(symbol, '-' | '_')
}

pub fn check_name(name: &str) -> Result<()> {
    if name.is_empty() || !name.chars().all(is_plain) {
        return Err(Error::input("a bot's name takes only letters, digits, `-` and `_`"));
    }
    Ok(())
}
