//! Snapshots of the public API. A line that changes or goes is a break.

#![cfg(test)]

use std::process::Command;

/// Where `.ci/run` has checked the dependencies already, under the same `RUSTC_BOOTSTRAP`.
const TARGET_DIR: &str = "../../target/lints";

fn public_api(package: &str) -> String {
    let status = Command::new(env!("CARGO"))
        .args([
            "rustdoc",
            "--quiet",
            "--locked",
            "--lib",
            "--all-features",
            "--package",
            package,
        ])
        .args([
            "--manifest-path",
            "../../Cargo.toml",
            "--target-dir",
            TARGET_DIR,
        ])
        .args(["--", "-Zunstable-options", "--output-format", "json"])
        .env("RUSTC_BOOTSTRAP", "tiltrack,tiltrack_core")
        .status()
        .unwrap();
    assert!(status.success());
    let json = format!("{TARGET_DIR}/doc/{}.json", package.replace('-', "_"));
    let builder = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true);
    let api = builder.build().unwrap().to_string();
    // The methods of a derived trait say nothing that its `impl` line does not.
    let is_noise = |line: &&str| {
        let noise = [
            "::clone(",
            "::eq(",
            "::fmt(",
            "::format(",
            "::hash<",
            "cmp(",
            "::Freeze ",
            "::UnsafeUnpin ",
        ];
        noise.iter().any(|part| line.contains(part))
    };
    api.lines()
        .filter(|line| !is_noise(line))
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn core() {
    insta::assert_snapshot!(public_api("tiltrack-core"));
}

#[test]
fn host() {
    insta::assert_snapshot!(public_api("tiltrack"));
}
