//! Holds the proofs to the snapshot of the core's public API, so that they cannot fall behind it.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget};
use regex::Regex;
use rustc_demangle::demangle;

use crate::cargo::Build;
use crate::cpu::Cpu;

/// The tests of `tests/api` keep this current.
const API: &str = include_str!("../../../api/src/snapshots/tiltrack_api__core.snap");

/// Fails unless every public type has defmt's `Format`, and says how many there are.
pub fn types_have_format() -> Result<usize> {
    let types = names_in_api(r"pub (?:struct|enum) ([\w:]+)")?;
    let with_format = names_in_api(r"defmt::traits::Format for ([\w:]+)")?;
    let missing = &types - &with_format;
    ensure!(missing.is_empty(), "these have no Format: {missing:?}");
    Ok(types.len())
}

/// Fails unless the no-panic proof links every public function, and says how many there are.
///
/// The proof's own code must refer to each. A call from elsewhere in the core does not count, since
/// its arguments may be known to be safe.
pub fn functions_are_in_proof() -> Result<usize> {
    let functions = names_in_api(r"pub (?:\w+ )*fn (.*?)\(")?;
    // The snapshot leaves out `fmt`, and has only the line of its `impl`.
    let displayed = names_in_api(r"core::fmt::Display for ([\w:]+)")?;
    let displays = displayed.iter().map(|owner| format!("{owner}::fmt"));

    let public = short_names(functions.into_iter().chain(displays))?;
    let missing = &public - &short_names(core_functions_in_proof()?)?;
    ensure!(
        missing.is_empty(),
        "add these to tests/firmware/linked/src/bin/no_panic: {missing:?}"
    );
    Ok(public.len())
}

fn names_in_api(pattern: &str) -> Result<BTreeSet<String>> {
    let regex = Regex::new(pattern)?;
    let names: BTreeSet<_> = regex.captures_iter(API).map(|it| it[1].into()).collect();
    ensure!(!names.is_empty(), "the API has no line like {pattern}");
    Ok(names)
}

/// What the proof's own functions refer to, by the relocations of a build that inlines nothing.
fn core_functions_in_proof() -> Result<Vec<String>> {
    // With no optimiser the panics are still there, so their handler needs its symbol.
    let build = Build::with_profile("unoptimised", Cpu::M0, "linked", "no_panic")
        .link_args("--emit-relocs --defsym=a_panic_is_reachable=0");
    let elf = fs::read(build.link()?)?;
    let elf = object::File::parse(&*elf)?;
    let name = |symbol: &object::Symbol| format!("{:#}", demangle(symbol.name().unwrap_or("")));

    let own_code: Vec<_> = (elf.symbols())
        .filter(|symbol| name(symbol).starts_with("no_panic::"))
        // The lowest bit of an address only marks Thumb code.
        .map(|symbol| symbol.address() & !1..(symbol.address() & !1) + symbol.size())
        .collect();
    let code = elf.section_by_name(".text").context("there is no code")?;
    let mut functions = Vec::new();
    for (address, relocation) in code.relocations() {
        if let RelocationTarget::Symbol(index) = relocation.target()
            && own_code.iter().any(|range| range.contains(&address))
        {
            functions.push(name(&elf.symbol_by_index(index)?));
        }
    }
    // The body of an async function is a `{{closure}}`.
    functions.retain(|function| function.contains("tiltrack_core::") && !function.ends_with('}'));
    Ok(functions)
}

/// Spells each path as `Type::function` or `function`. The API gives the module that exports a
/// function, and a symbol the one that defines it.
fn short_names(paths: impl IntoIterator<Item = String>) -> Result<BTreeSet<String>> {
    let owner = Regex::new(r"tiltrack_core::(?:[a-z_\d]+::)*([A-Z]\w*)")?;
    let function = Regex::new(r"::([a-z_\d]+)(?:<|$)")?;
    let shorten = |path: String| {
        let function = function.captures(&path).context(path.clone())?;
        Ok(match owner.captures(&path) {
            Some(owner) => format!("{}::{}", &owner[1], &function[1]),
            None => function[1].into(),
        })
    };
    paths.into_iter().map(shorten).collect()
}
