//! Why a command does not start. The system's own error often misleads: it says of a script whose
//! interpreter is missing that the script does not exist.

use std::env;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::cli::failure::file_name;
use crate::input::wording::printable;

/// The system reads no more of a `#!` line.
const LONGEST_LINE: u64 = 512;

/// Why starting `program` gave `error`, and the way out if there is a short one.
pub(super) fn cause(program: &OsStr, error: &io::Error) -> String {
    let name = file_name(Path::new(program));
    let Some(file) = find(program) else {
        let hint = match name.contains(' ') && error.kind() == ErrorKind::NotFound {
            true => "\nhint: no shell reads the command, so put no quotes around all of it",
            false => "",
        };
        return format!("{error}{hint}");
    };
    if let Some(cause) = for_line_end(program) {
        return cause;
    }
    let line = first_line(&file);
    let hint = match (interpreter(&line), for_source(&file, &name)) {
        _ if line.starts_with("\u{feff}#!") => {
            "save it with no byte-order mark before the `#!`".into()
        }
        (None, Some(hint)) => return format!("it is not a program\nhint: {hint}"),
        (Some(path), _) if !Path::new(path).exists() => {
            return format!(
                "its first line names `{}`, which does not exist",
                printable(path)
            );
        }
        _ if file.file_name() == Some(file.as_os_str()) => {
            format!("a program in this folder is `./{name}`")
        }
        _ if error.kind() == ErrorKind::PermissionDenied => {
            format!(
                "if it is a program, allow it to run with `chmod +x {}`",
                file_name(&file)
            )
        }
        (None, _) if cfg!(unix) && !line.contains('\0') => {
            "a script must begin with a line such as `#!/bin/sh`".into()
        }
        _ => return error.to_string(),
    };
    format!("{error}\nhint: {hint}")
}

/// What is wrong with a script that was saved on Windows, if `program` is one.
pub(super) fn for_line_end(program: &OsStr) -> Option<String> {
    let line = first_line(&find(program)?);
    let cause = "its `#!` line ends in CRLF, and the system takes the CR for part of the command. \
        Save it with LF line ends";
    (interpreter(&line).is_some() && line.ends_with("\r\n")).then(|| cause.into())
}

/// The program that a script's first `line` names. A Rust source may begin with `#![`.
fn interpreter(line: &str) -> Option<&str> {
    let word = line.strip_prefix("#!")?.split_whitespace().next();
    word.filter(|word| !word.starts_with('['))
}

/// How to run a `file` that the user called `name`, if its ending tells.
fn for_source(file: &Path, name: &str) -> Option<String> {
    let compile = |compiler| {
        format!(
            "it must be compiled first: run `{compiler} -o solver {name}`, then use `-- ./solver`"
        )
    };
    let run_by = |command| format!("name what runs it, as in `-- {command} {name}`");
    Some(match file.extension()?.to_str()?.to_lowercase().as_str() {
        "c" => compile("gcc -O2"),
        "cpp" | "cc" | "cxx" | "c++" => compile("g++ -O2"),
        "rs" => compile("rustc -O"),
        "go" => compile("go build"),
        "java" => {
            format!("it must be compiled first: run `javac {name}`, then use `-- java CLASS`")
        }
        "cs" | "d" | "hs" | "kt" | "ml" | "pas" | "scala" | "swift" | "zig" => {
            "it must be compiled first".into()
        }
        "py" => run_by("python3"),
        "js" => run_by("node"),
        "rb" => run_by("ruby"),
        "pl" => run_by("perl"),
        "sh" => run_by("sh"),
        "jar" => run_by("java -jar"),
        _ => return None,
    })
}

/// The file that the user means. A bare name is looked for on the path, and then in this folder.
fn find(program: &OsStr) -> Option<PathBuf> {
    let program = Path::new(program);
    let is_bare = program.file_name() == Some(program.as_os_str());
    let path = env::var_os("PATH").filter(|_| is_bare);
    let on_path = path.iter().flat_map(env::split_paths);
    (on_path
        .map(|folder| folder.join(program))
        .chain([program.into()]))
    .find(|file| file.is_file())
}

/// With its line end. It is empty if it cannot be read, and on Windows, which makes nothing of it.
fn first_line(file: &Path) -> String {
    let mut line = Vec::new();
    if cfg!(unix)
        && let Ok(file) = File::open(file)
    {
        let _ = BufReader::new(file.take(LONGEST_LINE)).read_until(b'\n', &mut line);
    }
    String::from_utf8_lossy(&line).into()
}
