//! `grundy matrix` and `grundy graph`.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::Folder;

fn folder() -> Folder {
    Folder::new()
        .with("list.txt", "1: 0\n2: 0 1\n3: 1\n4: 0 2 3\n")
        .with("loops.txt", "a b\nb a\nb end\nc c\nc end\nd c\nd d\n")
}

/// What each line prints, under the line itself.
fn transcript(lines: &[&str]) -> String {
    let folder = folder();
    lines.iter().map(|line| format!("$ grundy {line}\n{}\n", folder.run(line).text())).collect()
}

#[test]
fn matrix_reports() {
    assert_snapshot!(transcript(&[
        "matrix solve list.txt",
        "matrix solve list.txt --as dense --summary",
        "matrix solve list.txt --at 0",
        "matrix solve list.txt --at 3",
        "matrix solve list.txt --at 4 --max-moves 1",
        "matrix solve list.txt --at 4 --json",
        "matrix solve list.txt --summary --json",
        "matrix solve list.txt --format csv",
        "matrix solve list.txt --summary --format csv",
        "matrix solve list.txt --format bfile",
    ]));
}

#[test]
fn graph_reports() {
    assert_snapshot!(transcript(&[
        "graph solve loops.txt",
        "graph solve loops.txt --at a",
        "graph solve loops.txt --at b",
        "graph solve loops.txt --at d",
        "graph solve loops.txt --at end",
        "graph solve loops.txt --json",
        "graph solve loops.txt --at b --summary --json",
        "graph solve loops.txt --format csv",
    ]));
}

#[test]
fn the_papers_examples() {
    let first = "1 1 0 0 0\n0 1 1 0 0\n0 0 0 1 0\n0 0 0 1 1\n0 0 0 0 1\n";
    let run = |line, input| Folder::new().run_with_input(line, input);
    run("matrix solve -", first).refused(2, "--ignore-diagonal");
    let answer = run("matrix solve - --ignore-diagonal --json", first).json();
    assert_eq!((&answer["w"], &answer["queries"]), (&json!([0, 1, 0, 1, 0]), &json!(10)));
    let answer = run("matrix solve - --json", "[ − 1, 0, 1, − 1, − 1]").json();
    assert_eq!((&answer["w"], &answer["queries"]), (&json!([0, 1, 0, 0, 0]), &json!(5)));
}

#[test]
fn a_spreadsheets_utf16_is_read() {
    let bytes: Vec<u8> =
        "\u{feff}0\t1\r\n0\t0\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let answer = Folder::new().with("m.txt", bytes).run("matrix solve m.txt --json").json();
    assert_eq!(answer["values"], json!([0, 1]));
}

#[test]
fn refusals_say_where_and_why() {
    let folder = folder().with("far.txt", "1e6: 0");
    folder.run("matrix solve list.txt --as array").refused(2, "list.txt: column 2");
    folder.run("matrix solve list.txt --as table").refused(2, "dense, list or array");
    folder.run("matrix solve list.txt --at 5").refused(2, "0 to 4");
    folder.run("matrix solve list.txt --summary --format bfile").refused(2, "no bfile form");
    folder.run("matrix solve far.txt --as dense --max-memory 1G").refused(3, "limit");
    folder.run("matrix solve missing.txt").refused(2, "missing.txt");
    folder.run("graph solve loops.txt --at ned").refused(2, "did you mean `end`");
    folder.run("graph solve .").refused(2, "folder");
}

#[test]
fn names_stay_text() {
    let folder = Folder::new().with("g.csv", "=SUM(A1),\u{1b}[31mred\n");
    assert!(folder.run("graph solve g.csv --format csv").text().contains("\n'=SUM(A1),win"));
    assert!(!folder.run("graph solve g.csv").text().contains('\u{1b}'));
}
