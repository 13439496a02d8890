//! The command line: groups.

use std::fmt::Write;

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, grundy};

#[test]
fn the_catalogue() {
    let table = grundy("group table --orders 1..127 --no-theorems --json").json();
    let count = |game: &str, value: u64| {
        table["groups"].as_array().unwrap().iter().filter(|row| row[game] == value).count()
    };
    // These counts were also found with GAP.
    assert_eq!([0, 1, 2, 3, 4].map(|value| count("gen", value)), [926, 132, 100, 46, 64]);
    assert_eq!([0, 1, 3].map(|value| count("dng", value)), [1060, 107, 100]);
    assert_eq!(table["groups"][0]["dng"], json!(null));
    assert_snapshot!(grundy("group table --format csv").text());
}

#[test]
fn the_table_is_the_same_on_any_threads() {
    let table =
        |threads| grundy(&format!("group table --orders 24..48 --threads {threads}")).text();
    assert_eq!(table(1), table(3));
}

#[test]
fn solvable_groups_with_no_sylow_2_direct_factor() {
    assert_snapshot!(grundy("group table --only uncovered").text());
}

#[test]
fn cyclic_times_symmetric() {
    let mut table = String::from("m  n  GEN  DNG\n");
    for (m, n) in (2..=9).flat_map(|m| (3..=6).map(move |n| (m, n))) {
        let value =
            |game| grundy(&format!("group {game} Z{m}xS{n} --json")).json()["value"].clone();
        let expected = match (n, m % 4) {
            (3, 1 | 3) => 4,
            (3, 2) | (5.., 1 | 3) => 1,
            _ => 0,
        };
        let found = value("gen");
        assert_eq!(found, expected, "Z{m} x S{n}");
        writeln!(table, "{m}  {n}  {found}    {}", value("dng")).unwrap();
    }
    assert_snapshot!(table);
}

#[test]
fn nonsolvable_groups() {
    let mut table = grundy("group table --only nonsolvable").text() + "\n";
    let lines = [4, 7, 8, 9, 11, 13, 16, 17, 19, 23, 25, 27, 29, 31].map(|q| format!("PSL(2,{q})"));
    let others = "PSL(3,3) PSL(3,4) A7 A8 A9 M11 M12 M22 M23 M24".split(' ').map(String::from);
    for name in lines.into_iter().chain(others) {
        let answer = |game| grundy(&format!("group {game} {name} --no-theorems --json")).json();
        let (achieve, avoid) = (answer("gen"), answer("dng"));
        let (order, values) = (achieve["order"].to_string(), [&achieve["value"], &avoid["value"]]);
        writeln!(table, "{name:10} order {order:10} GEN {}  DNG {}", values[0], values[1]).unwrap();
    }
    assert_snapshot!(table);
}

#[test]
fn the_figure_of_the_paper() {
    assert_snapshot!(grundy("group gen 'Z2^2 x Z3^2' --structure").text());
}

#[test]
fn the_answer_names_its_route() {
    for (line, value, words) in [
        ("gen Z2^40", 0, "Theorem 4.12"),
        ("gen 'V4 x Z1000003^2'", 1, "Theorem 4.12"),
        ("gen Z6 --no-theorems", 4, "structure"),
        ("dng M23", 3, "search"),
        ("gen Dih(1000001)", 3, "dihedral"),
        ("gen S40", 1, "symmetric"),
    ] {
        let answer = grundy(&format!("group {line} --json")).json();
        assert_eq!(answer["value"], value, "{line}");
        assert!(answer["method"].as_str().unwrap().contains(words), "{answer}");
        assert_eq!(answer["winning_move"].is_string(), value > 0, "{answer}");
    }
    let text = grundy("group gen Z2^100 --json").text();
    assert!(text.contains("\"order\":1267650600228229401496703205376,"), "{text}");
}

#[test]
fn positions_keep_the_users_notation() {
    let folder = Folder::new().with("t.csv", "*,up,id\nup,id,up\nid,up,id\n");
    assert_eq!(folder.run("group gen @t.csv --json").json()["winning_move"], "up");
    let answer = folder.run("group gen Z3 x S3 --chosen '(1, (1 2))' --json").json();
    assert_eq!((&answer["chosen"], &answer["value"]), (&json!(["(1, (1,2))"]), &json!(2)));
    let piped = folder.run_with_input("group dng - --json", "(0,1,2)\n(0,1)\n").json();
    assert_eq!((&piped["order"], &piped["value"]), (&json!(6), &json!(3)));
}

#[test]
fn refusals() {
    grundy("group gen D6").refused(2, "--dihedral");
    grundy("group dng Z1").refused(2, "trivial");
    grundy("group dng Z6 --chosen 1").refused(2, "would generate");
    grundy("group gen @missing.csv").refused(2, "missing.csv");
    grundy("group table --orders 0..5").refused(2, "order 0");
    grundy("group table --orders 1..128").refused(3, "127");
    grundy("group gen S40 --no-theorems").refused(3, "limit");
    grundy("group gen Z2^12 --structure").refused(3, "structure classes");
    grundy("group gen S7 --structure --max-memory 1M").refused(3, "memory");
    grundy("group gen M23 --max-work 1e6").refused(3, "work");
}
