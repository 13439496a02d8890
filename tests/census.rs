//! `grundy heap census`.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use serde_json::json;

use crate::support::{Folder, grundy};

#[test]
fn the_summary_has_the_totals_of_a_plain_search() {
    let summary = grundy("heap census --size 3 --max 50 --summary --json").json();
    for (field, expected) in [
        ("sets", 19_600),
        ("unknown", 0),
        ("max_period", 1105),
        ("max_preperiod", 921),
        ("sum_period", 1_068_373),
        ("sum_preperiod", 850_506),
    ] {
        assert_eq!(summary[field], expected, "{field}");
    }
    assert_eq!(summary["longest_period"]["set"], json!([13, 37, 50]));
}

#[test]
fn unknown_sets_keep_their_rows() {
    let table = grundy("heap census --size 2 --max 4 --limit 8 --json").json();
    assert_eq!(
        table["rows"][0],
        json!({"set": [1, 2], "status": "periodic", "preperiod": 0, "period": 3})
    );
    assert_eq!(
        table["rows"][5],
        json!({"set": [3, 4], "status": "unknown", "preperiod": null, "period": null})
    );
    assert_eq!((&table["sets"], &table["unknown"]), (&json!(6), &json!(2)));
}

#[test]
fn shards_join_to_the_same_table_whatever_the_threads() {
    let rows = |more: &str| {
        let text = grundy(&format!("heap census --size 4 --max 20 --format csv {more}")).text();
        text.strip_prefix("set,status,preperiod,period\n").unwrap().to_owned()
    };
    let joined: String =
        (1..=4).map(|index| rows(&format!("--shard {index}/4 --threads {index}"))).collect();
    assert_eq!(joined, rows(""));
    assert_eq!(joined.lines().count(), 4845);
}

#[test]
fn bad_censuses_are_refused() {
    for (arguments, status, words) in [
        ("--size 0 --max 5", 2, "at least one move"),
        ("--size 6 --max 5", 2, "no set has 6"),
        ("--size 2 --max 5 --shard 0/3", 2, "count from 1"),
        ("--size 2 --max 5 --shard 4/3", 2, "no shard 4 of 3"),
        ("--size 2 --max 5 --shard 2", 2, "not a shard"),
        ("--size 30 --max 1000", 3, "too many"),
        ("--size 6 --max 1000 --summary", 3, "too many"),
        ("--size 2 --max 5 --max-memory 1K", 3, "memory"),
    ] {
        let run = grundy(&format!("heap census {arguments}"));
        assert_eq!(run.stdout, "");
        run.refused(status, words);
    }
}

#[test]
fn a_killed_census_resumes_to_the_same_answer() {
    /// More than a checkpoint that only names its job.
    const SAVED_SOME: u64 = 160;
    let census = "heap census --size 4 --max 45 --threads 1";
    for (job, output) in [("--summary", "out.json"), ("", "out.csv")] {
        let folder = Folder::new();
        let saving = format!("{census} {job} --checkpoint saved -o {output}");
        let mut child = folder.command(&saving).stdout(Stdio::null()).spawn().unwrap();
        let size = || fs::metadata(folder.path("saved")).map_or(0, |found| found.len());
        while size() < SAVED_SOME && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        child.kill().unwrap();
        assert!(!child.wait().unwrap().success(), "the census ended before it was killed");
        assert!(!folder.path(output).exists());

        folder.run(&saving).text();
        folder.run(&format!("{census} {job} -o whole-{output}")).text();
        assert_eq!(folder.read(output), folder.read(&format!("whole-{output}")));
    }
}

#[test]
fn a_foreign_or_damaged_checkpoint_is_refused_and_left_alone() {
    let folder = Folder::new();
    let census = |max| format!("heap census --size 3 --max {max} --checkpoint saved");
    let table = folder.run(&census(12)).text();
    assert_eq!(folder.run(&census(12)).text(), table);
    let mut saved = fs::read(folder.path("saved")).unwrap();
    folder.run(&census(13)).refused(2, "another job");
    assert_eq!(fs::read(folder.path("saved")).unwrap(), saved);

    let middle = saved.len() / 2;
    saved[middle] ^= 1;
    let folder = folder.with("saved", &saved);
    folder.run(&census(12)).refused(2, "damaged");
    assert_eq!(fs::read(folder.path("saved")).unwrap(), saved);
}
