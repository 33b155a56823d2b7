//! A bot's command: its words, and whatever would keep it from starting.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use crate::{Error, Result};
use plyground_core::wording::format::printable;
use plyground_core::wording::suggest::excerpt;

/// What to run, and where.
#[derive(Debug, Clone, Default)]
pub(crate) struct Launch {
    pub(super) words: Vec<OsString>,
    /// Its working folder, if that is not ours.
    pub(super) folder: Option<PathBuf>,
    /// Whether every file in that folder is a part of the bot.
    pub(super) owns_folder: bool,
    /// In a contest, the file or folder that each of its processes gets a copy of.
    pub(super) entry: Option<PathBuf>,
    pub(super) environment: Vec<(&'static str, OsString)>,
    /// Whether it has none of our environment besides.
    pub(super) is_sealed: bool,
    /// Whether it is a [worker](super::Worker), which does not speak the bot protocol.
    pub(super) is_python: bool,
    /// Why it cannot start.
    pub(super) obstacle: Option<String>,
}

impl Launch {
    /// `command` is a path, spaces and all, or else words as a shell would split them. A bot that
    /// `is_wrapped` may find its programs elsewhere than this machine does.
    pub fn parse(command: &str, is_wrapped: bool) -> Result<Self> {
        let words = match Path::new(command) {
            path if path.is_file() => vec![Path::new(".").join(path).into()],
            _ => split(command, cfg!(windows))?,
        };
        let named = Path::new(words.first().ok_or_else(|| Error::input("the command is empty"))?);
        let obstacle = match which::which(named) {
            Ok(found) => obstacle(&found, is_wrapped),
            Err(_) if named.is_file() => obstacle(named, is_wrapped),
            Err(_) if is_wrapped => None,
            Err(_) => Some(format!("cannot find a program called `{}`", excerpt(&named.to_string_lossy()))),
        };
        Ok(Self { words, obstacle, ..Self::default() })
    }

    /// One that has no files, so that none is read for its fingerprint.
    pub(super) fn refused(cause: String) -> Self {
        Self { words: vec![cause.clone().into()], obstacle: Some(cause), ..Self::default() }
    }

    /// Gives `command` its environment and its working folder.
    pub(super) fn prepare(&self, command: &mut Command) {
        if self.is_sealed {
            command.env_clear();
        }
        command.envs(self.environment.iter().cloned());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
    }

    /// Refuses a command that cannot start.
    pub fn startable(self) -> Result<Self> {
        self.obstacle.clone().map_or(Ok(self), |cause| Err(Error::input(cause)))
    }
}

/// The words of `--bot-wrapper`. Its program is found now, since bots may run in other folders.
pub(crate) fn wrapper(command: &str) -> Result<Vec<OsString>> {
    let mut words = Launch::parse(command, false)?.startable()?.words;
    let found = which::which(&words[0]).map_err(Error::input)?;
    words[0] = std::path::absolute(found).map_err(Error::input)?.into();
    check_runs(&[&words[..], &["true".into()]].concat())?;
    Ok(words)
}

/// `words` end in the program `true`. Every bot would be blamed for a wrapper that does not work here.
pub(super) fn check_runs(words: &[OsString]) -> Result<()> {
    match Command::new(&words[0]).args(&words[1..]).stdin(Stdio::null()).output().map_err(Error::input)? {
        Output { status, .. } if status.success() => Ok(()),
        Output { status, stderr, .. } => {
            let said = printable(String::from_utf8_lossy(&stderr).trim());
            Err(Error::input(format!("it cannot run the program `true` ({status}). {said}")))
        }
    }
}

/// A backslash within a name is a Windows path's. Before a space or a quote it escapes that, unless
/// it `is_windows`.
fn split(command: &str, is_windows: bool) -> Result<Vec<OsString>> {
    let (mut escaped, mut quote, mut symbols) = (String::new(), None, command.chars().peekable());
    while let Some(symbol) = symbols.next() {
        escaped.push(symbol);
        match symbol {
            '\\' if quote != Some('\'') => {
                let escapes = |next: &char| !is_windows && !next.is_alphanumeric() && !"._-".contains(*next);
                escaped.push(symbols.next_if(escapes).unwrap_or('\\'));
            }
            '\'' | '"' if quote.is_none() => quote = Some(symbol),
            _ if quote == Some(symbol) => quote = None,
            _ => {}
        }
    }
    let words = shlex::split(&escaped).ok_or_else(|| Error::input("the command has an unclosed quote"))?;
    Ok(words.into_iter().map(OsString::from).collect())
}

/// Enough of a file to tell what kind of program it is.
pub(super) fn first_bytes(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path)?.take(256).read_to_end(&mut start)?;
    Ok(start)
}

/// The program that the `#!` line at the `start` of a file asks for.
pub(super) fn interpreter_in(start: &[u8]) -> Option<String> {
    let line = String::from_utf8_lossy(start.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?);
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [env, named] if env.ends_with("/env") && !named.starts_with('-') => Some(named.to_owned()),
        ref words => words.first().map(|&own| own.to_owned()),
    }
}

pub(super) fn is_executable(path: &Path) -> bool {
    which::which(Path::new(".").join(path)).is_ok()
}

/// Why the system would not run the file at `path`. Its own message for most of these is "No such file".
pub(super) fn obstacle(path: &Path, is_wrapped: bool) -> Option<String> {
    let name = excerpt(&path.file_name().unwrap_or_default().to_string_lossy());
    if !path.is_file() {
        return Some(format!("`{name}` is a link to a file that is missing"));
    }
    if !is_executable(path) {
        let advice =
            if name.ends_with(".py") { "put `python3` in front of it" } else { "`chmod +x` makes it so" };
        return Some(format!("`{name}` is not executable; {advice}"));
    }
    let start = first_bytes(path).ok()?;
    if start.starts_with("\u{feff}#!".as_bytes()) {
        return Some(format!("`{name}` has a byte order mark before its `#!`; save it as plain UTF-8"));
    }
    let interpreter = interpreter_in(&start)?;
    if start.split(|&byte| byte == b'\n').next()?.ends_with(b"\r") {
        return Some(format!(
            "the first line of `{name}` ends in a carriage return (CR); save it with Unix line endings, not CRLF"
        ));
    }
    (!is_wrapped && which::which(&interpreter).is_err()).then(|| {
        let interpreter = excerpt(interpreter.rsplit('/').next().unwrap_or_default());
        format!("the first line of `{name}` asks for `{interpreter}`, which cannot be found there")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let command = r#"C:\Python\python.exe "D:\my bots\new.py" '..\a' .\b"#;
        for is_windows in [false, true] {
            let words = split(command, is_windows).unwrap();
            assert_eq!(words, [r"C:\Python\python.exe", r"D:\my bots\new.py", r"..\a", r".\b"]);
        }
        assert_eq!(
            split(r#"\\host\bot.exe "C:\data\" x"#, true).unwrap(),
            [r"\\host\bot.exe", r"C:\data\", "x"]
        );
    }

    #[test]
    fn elsewhere_a_backslash_still_escapes_a_space_or_a_quote() {
        assert_eq!(
            split(r#"sh my\ bot.sh it\'s "a\"b""#, false).unwrap(),
            ["sh", "my bot.sh", "it's", "a\"b"]
        );
    }
}
