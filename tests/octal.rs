//! Take-and-break games through the `heap` commands.

use std::fs;
use std::time::Duration;

use serde_json::json;

use crate::support::{Folder, grundy};

#[test]
fn names_and_codes_are_the_same_games() {
    for (name, code) in [
        ("KAYLES", ".77"),
        ("dawsons-chess", "0.137"),
        ("'Dawson’s Kayles'", "0.07"),
        ("officers", "0.60"),
        ("treblecross", "0.007"),
    ] {
        let report = grundy(&format!("heap compare {name} --with {code} --to 500 --json")).json();
        assert_eq!(report["agrees"], true, "{name}");
    }
    let report = grundy("heap values 'Grundys game' --to 10 --json").json();
    assert_eq!(report["values"], json!([0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0]));
}

#[test]
fn each_sequence_has_its_own_period() {
    for (job, preperiod, period) in
        [("kayles", 71, 12), ("kayles --outcomes", 1, 1), ("0.31", 3, 2), ("0.33 --misere", 0, 3)]
    {
        let report = grundy(&format!("heap period {job} --json")).json();
        let found = json!([report["status"], report["preperiod"], report["period"]]);
        assert_eq!(found, json!(["periodic", preperiod, period]), "{job}");
    }
}

#[test]
fn what_is_only_seen_stays_unknown() {
    let report = grundy("heap period kayles --limit 166 --json").json();
    assert_eq!((&report["status"], &report["searched"]), (&json!("unknown"), &json!(166)));
    assert_eq!(report["observed"], json!({"preperiod": 71, "period": 12}));
    assert_eq!(grundy("heap period kayles --limit 167 --json").json()["status"], "periodic");
    for job in ["grundys-game --limit 2000", "kayles --misere --limit 15", "0.6 --max-work 1e6"] {
        assert_eq!(grundy(&format!("heap period {job} --json")).json()["status"], "unknown");
    }
}

#[test]
fn splits_are_listed_for_heaps_of_any_size() {
    let report = grundy("heap solve kayles 5 9 --misere --json").json();
    assert_eq!(report["method"], "exact misère search");
    let report = grundy("heap solve kayles 5 --json").json();
    assert_eq!(report["moves"], json!([{"heap": 0, "from": 5, "to": [2, 2]}]));
    let text = grundy("heap solve kayles 10^200 --max-moves 1").text();
    assert!(text.contains(&format!("leaving 1 and {}7", "9".repeat(199))), "{text}");
}

#[test]
fn bad_codes_and_open_games_are_refused() {
    grundy("heap values 0.8 --to 9").refused(2, "8 is not an octal digit");
    grundy("heap values 2.5 --to 9").refused(2, "0 or 4 before its point");
    grundy("heap solve grundys-game 1e18").refused(3, "no known period");
    grundy("heap solve officers 1e18 --max-work 1e6").refused(3, "no period of 0.6 is proved");
}

#[test]
fn a_killed_search_resumes_and_stops_at_the_same_heap() {
    let (folder, job) = (Folder::new(), "heap period 0.454 --max-work 9e7 --json");
    let expected = folder.run(job).text();
    let resumable = format!("{job} --checkpoint run");
    let size = || fs::metadata(folder.path("run")).map_or(0, |found| found.len());
    let mut child = folder.command(&format!("{resumable} --threads 1")).spawn().unwrap();
    while size() < 1000 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success(), "the search ended before it could be killed");
    let saved = size();
    assert_eq!(folder.run(&resumable).text(), expected);
    assert!(1000 < saved && saved < size());

    let bytes = fs::read(folder.path("run")).unwrap();
    folder.run("heap period 0.6 --checkpoint run").refused(2, "another job");
    folder.run("heap losing 0.454 --to 99 --checkpoint run").refused(2, "another job");
    assert_eq!(fs::read(folder.path("run")).unwrap(), bytes);
}
