//! Writing to a path that the user named, without destroying anything that they did not.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::iter;
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::{Builder, NamedTempFile};

use super::failure::Failure;
use super::signals::HeldSignals;
use super::streams::{Owner, Streams};

/// Links may go round in a circle. The system gives up before this many, and says so.
const MOST_LINKS: usize = 64;

/// How an ordinary file is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Manner {
    /// Whole or not at all.
    Replace,
    /// In place, for a caller that made the file and may hold it open.
    Overwrite,
}

/// A path that has been found fit to write.
pub(crate) struct OutputFile {
    /// As the user gave it.
    name: PathBuf,
    target: Target,
}

enum Target {
    /// Opened afresh, this and `Stderr` would get an offset of their own, and whatever wrote to them
    /// next would overwrite us.
    Stdout,
    Stderr,
    /// A device, a pipe or another open descriptor, which is appended to.
    Stream(File),
    /// An ordinary file, with its links followed.
    File(PathBuf, Manner),
}

impl OutputFile {
    /// Refuses what cannot be written, and any of the command's `inputs`, among which `-` is
    /// standard input.
    pub fn new<'a>(
        name: &Path,
        manner: Manner,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
        streams: &Streams<'_>,
    ) -> Result<Self, Failure> {
        let path = follow_links(name);
        let standard = standard_stream(&path);
        // A guest writes those two to the streams that it was given, and not to what the names lead to.
        if (standard.is_none() || streams.owner == Owner::Process)
            && name.is_file()
            && let Ok(file) = Handle::from_path(name)
            && (inputs.into_iter())
                .any(|input| streams.stdin.or_find_file(input).as_ref() == Some(&file))
        {
            return Err(Failure::unwritable(name, "it is an input of this command"));
        }
        let target = standard.map_or_else(|| try_out(path, manner), Ok);
        Ok(Self {
            name: name.into(),
            target: target.map_err(|error| Failure::unwritable(name, error))?,
        })
    }

    /// The name, if it is that of an ordinary file.
    pub fn file_name(&self) -> Option<&Path> {
        matches!(self.target, Target::File(..)).then_some(&self.name)
    }

    pub fn write(&self, bytes: &[u8], streams: &mut Streams<'_>) -> Result<(), Failure> {
        let written = match &self.target {
            Target::Stdout => streams.stdout.get_mut().write_all(bytes),
            Target::Stderr => streams.stderr.stream.write_all(bytes),
            Target::Stream(stream) => (&*stream).write_all(bytes),
            Target::File(path, Manner::Overwrite) => fs::write(path, bytes),
            Target::File(path, Manner::Replace) => replace(path, bytes),
        };
        written.map_err(|error| Failure::unwritable(&self.name, error))
    }
}

/// Asks of the system all that the write will, and leaves nothing behind.
fn try_out(path: PathBuf, manner: Manner) -> io::Result<Target> {
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            File::create_new(&path).and_then(|_| fs::remove_file(&path))?;
        }
        Ok(old) if old.is_file() && !is_descriptor(&path) => {
            // The system would let the superuser write it.
            if old.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            // A rename asks only the folder's leave, so the file's is asked here.
            File::options().write(true).open(&path)?;
            if manner == Manner::Replace {
                draft_of(&path)?;
            }
        }
        _ => return File::options().append(true).open(path).map(Target::Stream),
    }
    Ok(Target::File(path, manner))
}

/// Where the links lead. Unlike `canonicalize`, it takes a link to a file that is not there yet, and
/// does not follow a descriptor to its file.
fn follow_links(name: &Path) -> PathBuf {
    let next = |path: &PathBuf| match is_descriptor(path) {
        true => None,
        false => Some(folder_of(path).join(path.read_link().ok()?)),
    };
    let paths = iter::successors(Some(name.to_owned()), next);
    paths.take(MOST_LINKS).last().unwrap_or_default()
}

/// Whether `path` is `/dev/fd/N`, or on Linux `/proc/PID/fd/N`.
fn is_descriptor(path: &Path) -> bool {
    folder_of(path).canonicalize().is_ok_and(|folder| {
        folder.ends_with("fd") && (folder.starts_with("/proc") || folder == Path::new("/dev/fd"))
    })
}

/// The stream of ours that `path` names, if it is `/dev/fd/1` or `/dev/fd/2` by any route.
fn standard_stream(path: &Path) -> Option<Target> {
    let stream = match path.file_name()?.to_str()? {
        "1" => Target::Stdout,
        "2" => Target::Stderr,
        _ => return None,
    };
    (folder_of(path).canonicalize().ok()? == fs::canonicalize("/dev/fd").ok()?).then_some(stream)
}

fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

/// A hidden file beside `path`, which can be renamed to it. It has the permissions of any new file,
/// where a temporary one would be private.
pub(super) fn draft_of(path: &Path) -> io::Result<NamedTempFile> {
    Builder::new().make_in(folder_of(path), |path| File::create_new(path))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let _signals = HeldSignals::all();
    let mut draft = draft_of(path)?;
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}
