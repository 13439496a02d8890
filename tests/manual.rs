//! Runs the examples in the README, the manual and `--help`.
//!
//! A `console` block holds commands after `$ `, each with all that it prints. `$ cat FILE` makes
//! the file from the lines below it, unless a command has written it. With `UPDATE_MANUAL=1` the
//! pages are rewritten with what the commands print now.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Folder, grundy};

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.chain([root.join("README.md")]).collect()
}

fn output(folder: &Folder, written: &mut Vec<String>, command: &str, shown: &str) -> String {
    if let Some(name) = command.strip_prefix("cat ") {
        if written.iter().any(|own| own == name) || !folder.path(name).exists() {
            fs::write(folder.path(name), shown).unwrap();
            written.push(name.into());
        }
        return folder.read(name);
    }
    let run = folder.run(command.strip_prefix("grundy ").expect(command));
    run.stderr + &run.stdout
}

/// The page, with each command's real output.
fn replayed(page: &str) -> String {
    let (folder, mut written) = (Folder::new(), Vec::new());
    let mut pieces = page.split("```console\n");
    let mut text = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let (block, after) = piece.split_once("```").unwrap();
        text += "```console\n";
        let block = format!("\n{}", block.trim_end());
        for example in block.split("\n$ ").skip(1) {
            let example = format!("{example}\n");
            let (command, shown) = example.split_once('\n').unwrap();
            let found = output(&folder, &mut written, command, shown);
            let same = found.trim_end() == shown.trim_end();
            text += &format!("$ {command}\n{}", if same { shown } else { &found });
        }
        text += &format!("```{after}");
    }
    text
}

#[test]
fn every_example_prints_what_its_page_shows() {
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let found = replayed(&page);
        if std::env::var_os("UPDATE_MANUAL").is_some() {
            fs::write(&path, found).unwrap();
        } else {
            let difference = page.lines().zip(found.lines()).find(|(shown, found)| shown != found);
            assert!(page == found, "{}: {difference:#?}", path.display());
        }
    }
}

#[test]
fn every_link_leads_somewhere() {
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let targets = page.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(path.with_file_name("").join(target).exists(), "{}: {target}", path.display());
        }
    }
}

#[test]
fn every_page_with_rust_is_a_doctest() {
    let listed = include_str!("../crates/grundy/src/manual.rs");
    for path in
        pages().into_iter().filter(|path| fs::read_to_string(path).unwrap().contains("```rust"))
    {
        assert!(listed.contains(path.file_name().unwrap().to_str().unwrap()), "{}", path.display());
    }
}

#[test]
fn every_command_has_help_with_examples() {
    let mut commands = vec![String::new()];
    while let Some(command) = commands.pop() {
        let help = grundy(&format!("{command} --help")).text();
        let examples = help.split_once("Examples:\n").expect(&command).1;
        let examples: Vec<&str> =
            examples.lines().filter_map(|line| line.strip_prefix("  grundy ")).collect();
        assert!(!examples.is_empty(), "{command}");
        for example in examples {
            // With --help last, the arguments are parsed and no work is done.
            let line = example.split(" > ").next().unwrap();
            assert_eq!(grundy(&format!("{line} --help")).stderr, "", "{example}");
        }
        let listed = help.split_once("Commands:\n").map_or("", |(_, rest)| rest);
        let names = listed
            .lines()
            .take_while(|line| !line.is_empty())
            .filter(|line| !line.starts_with("   "));
        let names =
            names.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help");
        commands.extend(names.map(|name| format!("{command} {name}")));
    }
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(grundy(&format!("completions {shell}")).text().contains("census"));
    }
}
