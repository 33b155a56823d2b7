//! Keeps other processes out of a folder.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use crate::storage::files;
use crate::{Error, Result};

/// An advisory file lock, which the system releases when this process ends, however it ends.
#[derive(Debug)]
pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    /// `None` if another process has it.
    pub fn take(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(".lock");
        files::remove_link(&path)?;
        let file = fs::create_dir_all(folder).and_then(|()| open(&path));
        let locked = file.and_then(|file| Ok(is_granted(file.try_lock())?.then_some(Self { _file: file })));
        locked.map_err(|cause| Error::writing(folder, cause))
    }
}

/// Windows locks only a file that is open for reading or writing; appending is not enough.
fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// Some cluster file systems have no locks, and a sweep must still run there. Any other failure
/// must not pass for that.
fn is_granted(attempt: std::result::Result<(), TryLockError>) -> io::Result<bool> {
    match attempt {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(cause)) if has_no_locks(&cause) => Ok(true),
        Err(TryLockError::Error(cause)) => Err(cause),
    }
}

fn has_no_locks(cause: &io::Error) -> bool {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        // Cray's file systems answer with the kernel's own ENOTSUPP, which has no name outside it.
        let codes = [Errno::NOLCK.raw_os_error(), Errno::NOTSUP.raw_os_error(), 524];
        if cause.raw_os_error().is_some_and(|code| codes.contains(&code)) {
            return true;
        }
    }
    cause.kind() == io::ErrorKind::Unsupported
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn a_second_taker_is_refused_until_the_first_lets_go() {
        let folder = tempfile::tempdir().unwrap();
        let first = Lock::take(folder.path()).unwrap().unwrap();
        assert!(Lock::take(folder.path()).unwrap().is_none());
        drop(first);
        assert!(Lock::take(folder.path()).unwrap().is_some());
    }

    #[test]
    fn the_file_is_open_for_reading_as_windows_needs() {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(open(&folder.path().join(".lock")).unwrap().read(&mut [0]).unwrap(), 0);
    }

    #[test]
    fn only_a_file_system_without_locks_passes_for_a_lock() {
        let attempt = |kind: io::ErrorKind| is_granted(Err(TryLockError::Error(kind.into())));
        assert!(attempt(io::ErrorKind::Unsupported).unwrap());
        assert!(attempt(io::ErrorKind::PermissionDenied).is_err());
        assert_eq!(has_no_locks(&io::Error::from_raw_os_error(524)), cfg!(unix));
    }
}
