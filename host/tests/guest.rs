//! `run` inside another program. This file has one test, since it counts the threads of its process.

#![cfg(target_os = "linux")]

use std::fs;
use std::io::{self, Write};

/// The lines of the process's status that tell of its threads and its signal handlers.
fn threads_and_handlers() -> Vec<String> {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let is_wanted = |line: &&str| line.starts_with("Threads:") || line.starts_with("SigCgt:");
    status.lines().filter(is_wanted).map(String::from).collect()
}

/// Requires that `run` leaves the threads and the handlers as it found them.
#[track_caller]
fn leaves_nothing(run: impl FnOnce()) {
    let before = threads_and_handlers();
    run();
    // Linux counts a thread for a moment after it has been joined.
    let is_as_before = (0..500).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(2));
        threads_and_handlers() == before
    });
    assert!(
        is_as_before,
        "{before:?} became {:?}",
        threads_and_handlers()
    );
}

#[test]
fn a_run_leaves_no_thread_and_no_handler() {
    leaves_nothing(end_a_search_early);
    leaves_nothing(write_files);

    let line = "tiltrack maze stress --runs 1 --timeout 90".split(' ');
    let args = line.chain([env!("CARGO_BIN_EXE_tiltrack"), "maze", "solve"]);
    leaves_nothing(|| assert_eq!(tiltrack::run(args, io::empty(), Vec::new(), Vec::new()), 0));
}

fn end_a_search_early() {
    let large = include_str!("../../tests/cases/wide/64.in").split_once('\n');
    let boards = format!("3 3\n#O#\n#.#\n###\n{}", large.unwrap().1);
    // The first answer cannot be written, and no search of the other boards would end.
    let line = "tiltrack maze solve --max-tilts none --time-limit 1e6 --threads 2";
    let full: &mut (dyn Write + 'static) = &mut io::Cursor::new([0; 0]);
    let status = tiltrack::run(line.split(' '), boards.as_bytes(), full, Vec::new());
    assert_eq!(status, 1);
}

fn write_files() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str, path: &str| {
        let (args, mut stdout) = (line.split(' ').chain([path]), Vec::new());
        assert_eq!(
            tiltrack::run(args, &b"1 1 7"[..], &mut stdout, Vec::new()),
            0
        );
        stdout
    };
    let path = |name| folder.path().join(name).display().to_string();
    run("tiltrack maze gen --suite", &path("suite"));
    run("tiltrack coaster show --svg", &path("a.svg"));
    // This name means the stream that the run was given.
    let printed = run("tiltrack coaster show --svg", "/dev/stdout");
    assert_eq!(printed, fs::read(path("a.svg")).unwrap());
}
