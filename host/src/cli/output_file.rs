//! Writing to a path that the user named, without destroying anything that they did not.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::Builder;

use super::failure::Failure;
use super::streams::{Stdin, Streams};

/// Linux gives up after this many links too.
const MOST_LINKS: usize = 40;

/// A path that may be written.
pub(crate) struct OutputFile {
    /// As the user gave it.
    name: PathBuf,
    /// With its links followed.
    path: PathBuf,
    /// It is a device, a pipe or an open descriptor such as `/dev/stdout`, so it is appended to.
    is_stream: bool,
}

impl OutputFile {
    /// Refuses a read-only file and any of the command's `inputs`, among which `-` is standard
    /// input.
    pub fn new<'a>(
        name: &Path,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
        stdin: &Stdin<'_>,
    ) -> Result<Self, Failure> {
        let refuse = |cause| Err(Failure::unwritable(name, cause));
        let Some(path) = follow_links(name) else {
            return refuse("its links go round in a circle");
        };
        let old = name.metadata().ok();
        let is_stream = is_descriptor(&path) || old.as_ref().is_some_and(|old| !old.is_file());
        if let Some(old) = old.filter(|old| old.is_file()) {
            let mut inputs = inputs
                .into_iter()
                .filter_map(|input| stdin.or_find_file(input));
            if Handle::from_path(name).is_ok_and(|file| inputs.any(|input| input == file)) {
                return refuse("it is an input of this command");
            }
            if !is_stream && old.permissions().readonly() {
                return refuse("it is read-only");
            }
        }
        Ok(Self {
            name: name.into(),
            path,
            is_stream,
        })
    }

    /// Writes an ordinary file whole or not at all.
    pub fn replace(&self, bytes: &[u8], streams: &mut Streams<'_>) -> Result<(), Failure> {
        self.write(bytes, streams, replace)
    }

    /// Writes an ordinary file in place, for a caller that made it and may hold it open.
    pub fn overwrite(&self, bytes: &[u8], streams: &mut Streams<'_>) -> Result<(), Failure> {
        self.write(bytes, streams, |path, bytes| fs::write(path, bytes))
    }

    fn write(
        &self,
        bytes: &[u8],
        streams: &mut Streams<'_>,
        write_file: fn(&Path, &[u8]) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let path = &self.path;
        let descriptor = path.file_name().filter(|_| is_descriptor(path));
        let written = match descriptor.and_then(|number| number.to_str()) {
            // Opened afresh, these two would get an offset of their own, and whatever wrote to
            // them next would overwrite us.
            Some("1") => streams.stdout.get_mut().write_all(bytes),
            Some("2") => streams.stderr.stream.write_all(bytes),
            _ if self.is_stream => {
                (File::options().append(true).open(path)).and_then(|mut file| file.write_all(bytes))
            }
            _ => write_file(path, bytes),
        };
        written.map_err(|error| Failure::unwritable(&self.name, error))
    }
}

/// Where the links lead, even if nothing is there yet. A descriptor is not followed to its file.
fn follow_links(name: &Path) -> Option<PathBuf> {
    let mut path = name.to_owned();
    for _ in 0..=MOST_LINKS {
        match path.read_link() {
            Ok(target) if !is_descriptor(&path) => path = folder_of(&path).join(target),
            _ => return Some(path),
        }
    }
    None
}

fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

/// Whether `path` is `/dev/fd/N`, or what that stands for on Linux.
fn is_descriptor(path: &Path) -> bool {
    folder_of(path).canonicalize().is_ok_and(|folder| {
        folder.ends_with("fd") && (folder.starts_with("/proc") || folder == Path::new("/dev/fd"))
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
    if let Ok(old) = path.metadata() {
        // A rename asks only the folder's leave, so the file's is asked here.
        File::options().write(true).open(path)?;
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}
