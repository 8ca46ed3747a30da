//! `cargo bench --bench processes`: the whole `tiltrack` process against good C++ contest solutions
//! and against `wc -l`, which stands for the cost of only reading the input. It needs `g++`.
//!
//! The programs take turns on the same file, and each figure is the median of the ratios within a
//! round, so a machine whose speed drifts still gives steady figures.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const TILTRACK: &str = env!("CARGO_BIN_EXE_tiltrack");

fn main() -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    let input = &folder.path().join("input");
    let grid = generate("coaster gen --rows 1000 --columns 1000 --least anywhere")?;
    let mazes = generate("maze gen --kind random --rows 10 --columns 10 --count 20000")?;

    println!("| Input | Threads | Time, ms | Speed over C++ | Time over `wc -l` |");
    println!("|---|--:|--:|--:|--:|");
    for (name, text, problem, threads, rounds) in [
        ("20,000 random boards", &mazes, "maze", Some("1"), 21),
        ("20,000 random boards", &mazes, "maze", Some("2"), 21),
        ("A 1000 by 1000 grid", &grid, "coaster", None, 201),
    ] {
        fs::write(input, text)?;
        let baseline = compile(problem, folder.path())?;
        let mut ours = vec![TILTRACK, problem, "solve"];
        ours.extend(
            threads
                .into_iter()
                .flat_map(|threads| ["--threads", threads]),
        );
        assert!(
            output(&ours, input)? == output(&[&baseline], input)?,
            "the answers differ"
        );

        let times = time(rounds, [&ours, &[&baseline], &["wc", "-l"]], input)?;
        println!(
            "| {name} | {} | {:.1} | {:.1} | {:.2} |",
            threads.unwrap_or("1"),
            median(&times, |[ours, ..]| ours * 1e3),
            median(&times, |[ours, baseline, _]| baseline / ours),
            median(&times, |[ours, _, reading]| ours / reading),
        );
    }

    fs::write(input, include_str!("../../tests/cases/wide/64.in"))?;
    // These plans are not proven shortest, which only JSON reports with a status of 0.
    let solve = |threads| [TILTRACK, "maze", "solve", "--format=json", threads];
    let times = time(3, [&solve("--threads=1"), &solve("--threads=2")], input)?;
    println!(
        "\n`wide/64.in` takes {:.1} s on one thread, and {:.2} of that on two.",
        median(&times, |[one, _]| one),
        median(&times, |[one, two]| two / one),
    );
    Ok(())
}

fn generate(line: &str) -> io::Result<Vec<u8>> {
    Ok(Command::new(TILTRACK)
        .args(line.split(' '))
        .output()?
        .stdout)
}

/// Builds the contest solution of a problem, and gives its path.
fn compile(problem: &str, folder: &Path) -> io::Result<String> {
    let source = format!(
        "{}/../tests/baselines/{problem}.cpp",
        env!("CARGO_MANIFEST_DIR")
    );
    let program = folder.join(problem).display().to_string();
    let built = Command::new("g++")
        .args(["-O2", &source, "-o", &program])
        .status()?;
    assert!(built.success());
    Ok(program)
}

fn command(words: &[&str], input: &Path) -> io::Result<Command> {
    let mut command = Command::new(words[0]);
    command
        .args(&words[1..])
        .stdin(File::open(input)?)
        .stderr(Stdio::null());
    Ok(command)
}

fn output(words: &[&str], input: &Path) -> io::Result<Vec<u8>> {
    Ok(command(words, input)?.output()?.stdout)
}

/// The seconds that each command took in each round.
fn time<const N: usize>(
    rounds: usize,
    commands: [&[&str]; N],
    input: &Path,
) -> io::Result<Vec<[f64; N]>> {
    let mut times = vec![[0.0; N]; rounds];
    for round in &mut times {
        for (seconds, words) in round.iter_mut().zip(commands) {
            let (mut command, start) = (command(words, input)?, Instant::now());
            assert!(command.stdout(Stdio::null()).status()?.success());
            *seconds = start.elapsed().as_secs_f64();
        }
    }
    Ok(times)
}

fn median<const N: usize>(times: &[[f64; N]], figure: fn([f64; N]) -> f64) -> f64 {
    let mut figures: Vec<_> = times.iter().copied().map(figure).collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
