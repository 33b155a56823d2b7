//! All the code of this crate that touches a file. It needs the feature `files`, which `plyground` turns on.

mod listing;

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use listing::{has_extension, join, named_paths, read_all};

use super::file::{InputFile, file_name};
use super::text::{MAX_BYTES, normalise};
use crate::error::{Error, Result};

pub const CHECKPOINT_ENDING: &str = "checkpoint";

/// The subfolder of a training folder that has them.
pub const CHECKPOINTS: &str = "checkpoints";

const MAX_CHECKPOINT_BYTES: u64 = 160 << 20;

/// The bytes of a file no larger than the limit.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let (mut bytes, limit) =
        (Vec::new(), if has_extension(path, CHECKPOINT_ENDING) { MAX_CHECKPOINT_BYTES } else { MAX_BYTES });
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::reading(path, cause))?;
    if bytes.len() as u64 > limit {
        return Err(Error::reading(path, format!("it is larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(bytes)
}

pub fn read(path: &Path) -> Result<String> {
    decode(&read_bytes(path)?).map_err(|cause| Error::reading(path, cause))
}

/// A byte-order mark decides the encoding. Without one it is detected, since Excel saves in a legacy one.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let text = detector.guess(None, Utf8Detection::Allow).decode(bytes).0;
    if text.contains('\0') {
        return Err(Error::input(
            "it has zero bytes, so it is no text, or is UTF-16 without a byte-order mark; save it as UTF-8",
        ));
    }
    Ok(normalise(&text).into_owned())
}

/// Whether `path`, from the folder `start`, is a folder. `None` if nothing is there.
pub(super) fn is_folder(start: &Path, path: &str) -> Option<bool> {
    Some(join(start, path).metadata().ok()?.is_dir())
}

pub(super) fn read_one(start: &Path, path: &str) -> Result<Vec<InputFile>> {
    let found = join(start, path);
    Ok(vec![InputFile { name: file_name(&found), bytes: read_bytes(&found)? }])
}

/// A checkpoint is named by the games that it was trained on.
pub fn games_of_checkpoint(path: &Path) -> Option<u64> {
    path.file_stem()?.to_str()?.parse().ok().filter(|_| has_extension(path, CHECKPOINT_ENDING))
}

/// Those of a training folder, from the earliest on, each with its games.
pub fn checkpoints(folder: &Path) -> Vec<(u64, PathBuf)> {
    let paths =
        fs::read_dir(folder.join(CHECKPOINTS)).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut found = Vec::from_iter(paths.filter_map(|path| Some((games_of_checkpoint(&path)?, path))));
    found.sort();
    found
}

/// The file at `path`, or the last of that training folder.
pub(super) fn read_checkpoint(start: &Path, path: &str) -> Result<Vec<InputFile>> {
    let mut found = join(start, path);
    if found.is_dir() {
        found = checkpoints(&found)
            .pop()
            .ok_or_else(|| Error::reading(&found, "it has no checkpoint; `train` makes them"))?
            .1;
    }
    Ok(vec![InputFile { name: file_name(&found), bytes: read_bytes(&found)? }])
}

/// The memory that Slurm or a container allows on Linux.
pub fn control_group_limit() -> Option<f64> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    let own = Path::new("/sys/fs/cgroup").join(groups.lines().find_map(|line| line.strip_prefix("0::/"))?);
    let limit = |group: &Path| fs::read_to_string(group.join("memory.max")).ok()?.trim().parse().ok();
    own.ancestors().filter_map(limit).reduce(f64::min)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "Zoë 1 smart\nRené 2 simple\n";

    #[test]
    fn every_usual_encoding_reads_the_same_and_an_ambiguous_one_is_refused() {
        let utf16 =
            |text: &str, order: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(order));
        let marked = format!("\u{feff}{}", TEXT.replace('\n', "\r\n"));
        let saved: [Vec<u8>; 5] = [
            TEXT.into(),
            marked.clone().into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            b"Zo\xeb 1 smart\rRen\xe9 2 simple\r".into(),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).unwrap(), TEXT, "{bytes:?}");
        }
        assert!(decode(&utf16(TEXT, u16::to_le_bytes)).unwrap_err().to_string().contains("UTF-16"));
    }
}
