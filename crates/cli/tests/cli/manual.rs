//! The commands in the docs, and the help that the binary carries.

use crate::support::{Sandbox, fixture, run};
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

/// Each `$ command` in a page's `console` blocks, with the lines that follow it.
fn examples(page: &str) -> Vec<(String, Vec<&str>)> {
    let mut examples: Vec<(String, Vec<&str>)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|line| *line != "```") {
            match (line.strip_prefix("$ "), examples.last_mut()) {
                (_, Some((command, _))) if command.ends_with('\\') => {
                    *command += &format!("\n{line}")
                }
                (Some(command), _) => examples.push((command.to_owned(), Vec::new())),
                (None, Some((_, output))) => output.push(line),
                (None, None) => panic!("a console block starts with output: {line}"),
            }
        }
    }
    examples
}

/// Whether `actual` is `expected`, in which a line `...` stands for any number of lines.
fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected.split_first() {
        None => actual.iter().all(|line| line.is_empty()),
        Some((&"...", rest)) => (0..=actual.len()).any(|skip| matches(rest, &actual[skip..])),
        Some((line, rest)) => {
            actual.first().unwrap_or(&"").trim_end() == line.trim_end()
                && matches(rest, actual.get(1..).unwrap_or(&[]))
        }
    }
}

#[test]
fn the_commands_in_the_docs_print_what_the_docs_say() {
    let pages = fs::read_dir(fixture("../docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|extension| extension == "md"));
    let binaries = Path::new(env!("CARGO_BIN_EXE_posetgames")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let (mut ran, mut faults) = (0, String::new());
    for page in pages.chain([fixture("../README.md")]) {
        let sandbox = Sandbox::new();
        assert!(
            Command::new("cp")
                .arg("-R")
                .arg(fixture(""))
                .arg(sandbox.path("fixtures"))
                .status()
                .unwrap()
                .success()
        );
        for (command, expected) in examples(&fs::read_to_string(&page).unwrap()) {
            let mut bash = Command::new("bash");
            bash.args(["-c", &command]).env("PATH", &path).current_dir(sandbox.path(""));
            let output = bash.stdin(Stdio::null()).output().unwrap();
            let [printed, said] =
                [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
            // A command may fail only where the page shows the error.
            let accepted = output.status.success() || printed.contains("error");
            if !accepted || !matches(&expected, &printed.lines().collect::<Vec<_>>()) {
                faults += &format!("{}\n$ {command}\n{printed}{said}\n", page.display());
            }
            ran += 1;
        }
    }
    assert!(faults.is_empty() && ran > 0, "{faults}");
}

#[test]
fn a_mistyped_command_suggests_the_right_one() {
    run("chmop solve 3x3").fails(2, "'chomp'");
    run("chomp sovle 3x3").fails(2, "'solve'");
    run("chomp solve 3x3 --grundi").fails(2, "'--grundy'");
}

#[test]
fn no_color_wins_over_a_terminal() {
    let help = |variable: &str| {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command("--help");
        command
            .env_remove("NO_COLOR")
            .env("CLICOLOR_FORCE", "1")
            .env(variable, "1")
            .output()
            .unwrap()
            .stdout
    };
    assert!(help("CLICOLOR_FORCE").contains(&0x1b) && !help("NO_COLOR").contains(&0x1b));
}

#[test]
fn completions_and_manual_pages_come_from_the_binary() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(&format!("completions {shell}")).text().contains("grundy"), "{shell}");
    }
    let sandbox = Sandbox::new();
    assert!(sandbox.run("man").text().contains(".TH posetgames 1"));
    sandbox.run("man -o pages").text();
    assert!(
        String::from_utf8(sandbox.read("pages/posetgames-chomp-solve.1"))
            .unwrap()
            .contains("10x42")
    );
}
