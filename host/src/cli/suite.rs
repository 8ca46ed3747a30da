//! `gen --suite`: a folder of tests and their answers.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fastrand::Rng;

use super::failure::{Exit, Failure};
use super::streams::Stderr;
use crate::judge::Test;

/// Writes every test as `NN-name.in` and `NN-name.ans`, or none if it fails.
pub(super) fn write(
    tests: &[Test],
    seed: u64,
    folder: &Path,
    stderr: &mut Stderr<'_>,
) -> Result<Exit, Failure> {
    let paths_of = |(test, number): (&Test, u32)| {
        ["in", "ans"].map(|ending| folder.join(format!("{number:02}-{}.{ending}", test.name)))
    };
    let paths: Vec<_> = tests.iter().zip(1..).map(paths_of).collect();
    if let Some(taken) = paths
        .iter()
        .flatten()
        .find(|path| path.symlink_metadata().is_ok())
    {
        return Err(Failure::unwritable(
            taken,
            "it exists, and a suite overwrites nothing",
        ));
    }
    fs::create_dir_all(folder).map_err(|error| Failure::unwritable(folder, error))?;

    let (mut rng, mut created) = (Rng::with_seed(seed), Created(Vec::new()));
    for (done, (test, paths)) in tests.iter().zip(paths).enumerate() {
        stderr.show_progress((done * 100 / tests.len()) as u64, &test.name);
        let files = (test.make)(rng.u64(..)).map_err(Failure::Request)?;
        for (path, text) in paths.iter().zip([&files.input, &files.answer]) {
            let written = created.add(path, text);
            written.map_err(|error| Failure::unwritable(path, error))?;
        }
    }
    created.keep();
    stderr.clear_progress();
    Ok(Exit::Answered)
}

/// New files, which are removed again unless they are kept.
struct Created(Vec<PathBuf>);

impl Created {
    fn add(&mut self, path: &Path, text: &str) -> io::Result<()> {
        let mut file = File::create_new(path)?;
        self.0.push(path.into());
        file.write_all(text.as_bytes())
    }

    fn keep(mut self) {
        self.0.clear();
    }
}

impl Drop for Created {
    fn drop(&mut self) {
        for path in &self.0 {
            // The error that led here is the one to report.
            let _ = fs::remove_file(path);
        }
    }
}
