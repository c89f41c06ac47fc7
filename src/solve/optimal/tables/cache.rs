//! Tables on disk. Any file may be missing, damaged or outdated, and is then built again.
//!
//! A file is an 8-byte checksum and then the bits. The checksum is seeded with the format and
//! the patterns, so one test catches damage, an old format and a file under the wrong name.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use xxhash_rust::xxh3::{Xxh3, xxh3_64, xxh3_64_with_seed};

use super::{Index, Kind, Tables, allocate};

/// Raise this whenever the same patterns would give other bits.
const FORMAT: u32 = 2;

const TABLES: &str = "slidegrid-tables";
const UNFINISHED: &str = "slidegrid-part";

/// An unfinished file that is this old was left by a process that died.
const ABANDONED: Duration = Duration::from_secs(600);

/// The file for a kind of board.
pub fn path(folder: &Path, kind: Kind) -> PathBuf {
    let (row, col) = kind.shape.position(kind.gap_home);
    folder.join(format!("{}-gap-{row}-{col}.{TABLES}", kind.shape))
}

fn seed(index: &Index) -> u64 {
    let homes: Vec<_> = index.patterns.iter().map(|pattern| pattern.home().cells).collect();
    let Kind { shape, gap_home } = index.kind;
    xxh3_64(format!("{FORMAT} {shape} {gap_home} {homes:?}").as_bytes())
}

/// The tables for `index`, if their file is sound. They are read, not mapped: a mapped file
/// that shrinks kills the process.
pub(super) fn load(folder: &Path, index: Index) -> Option<Tables> {
    let mut bits = allocate(index.bytes()).ok()?;
    read(folder, &index, |file, hasher| {
        // Each piece is hashed while it is still in the processor's cache.
        bits.chunks_mut(1 << 18)
            .try_for_each(|piece| file.read_exact(piece).map(|()| hasher.update(piece)))
    })?;
    Some(Tables { index, bits })
}

/// Whether the file for `index` is sound.
pub(super) fn holds(folder: &Path, index: &Index) -> bool {
    read(folder, index, |file, hasher| io::copy(file, hasher).map(drop)).is_some()
}

/// Checks a file whose bits `consume` feeds to the hasher.
fn read(
    folder: &Path,
    index: &Index,
    consume: impl FnOnce(&mut File, &mut Xxh3) -> io::Result<()>,
) -> Option<()> {
    let path = path(folder, index.kind);
    let mut checksum = [0; 8];
    let size = (checksum.len() + index.bytes()) as u64;
    fs::metadata(&path).ok().filter(|file| file.is_file() && file.len() == size)?;
    let (mut file, mut hasher) = (File::open(path).ok()?, Xxh3::with_seed(seed(index)));
    file.read_exact(&mut checksum).and_then(|()| consume(&mut file, &mut hasher)).ok()?;
    (hasher.digest() == u64::from_le_bytes(checksum)).then_some(())
}

/// Writes tables under a name of their own and then renames them, so that no reader, and no
/// other writer, meets half a file.
pub(super) fn save(folder: &Path, tables: &Tables) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for file in with_extension(folder, UNFINISHED)? {
        let age = fs::metadata(&file).and_then(|file| file.modified()).map(|time| time.elapsed());
        if matches!(age, Ok(Ok(age)) if age > ABANDONED) {
            let _ = fs::remove_file(file); // only tidying
        }
    }
    let path = path(folder, tables.index.kind);
    let unique = getrandom::u64().map_err(|error| io::Error::other(error.to_string()))?;
    let unfinished = path.with_extension(format!("{unique:016x}.{UNFINISHED}"));
    let checksum = xxh3_64_with_seed(tables.bits(), seed(&tables.index));
    File::create_new(&unfinished)
        .and_then(|mut file| {
            file.write_all(&checksum.to_le_bytes()).and_then(|()| file.write_all(tables.bits()))
        })
        .and_then(|()| fs::rename(&unfinished, path))
        .inspect_err(|_| drop(fs::remove_file(&unfinished)))
}

/// The table files in a folder, by name.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    with_extension(folder, TABLES)
}

/// Removes the table files, finished or not, and nothing else that the folder holds.
pub fn clear(folder: &Path) -> io::Result<()> {
    for file in list(folder)?.into_iter().chain(with_extension(folder, UNFINISHED)?) {
        match fs::remove_file(&file) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                return Err(io::Error::new(
                    error.kind(),
                    format!("cannot remove {}: {error}", file.display()),
                ));
            }
            _ => {}
        }
    }
    Ok(())
}

fn with_extension(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let mut files =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|found| found == extension) && file.is_file());
    files.sort();
    Ok(files)
}
