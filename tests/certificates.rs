//! `heap period --certificate` and `grundy check`.

use serde_json::{Value, json};

use crate::support::Folder;

fn certified(arguments: &str) -> (Folder, Value) {
    let folder = Folder::new();
    folder.run(&format!("heap period {arguments} --certificate c.json")).text();
    let file = serde_json::from_str(&folder.read("c.json")).unwrap();
    (folder, file)
}

#[test]
fn a_certificate_holds_until_it_is_altered() {
    for arguments in [
        "2,4,7",
        "2,4,7 --outcomes",
        "4,8,14 --misere",
        "3..7",
        "1,primes",
        "allbut(2,3,5)",
        "allbut(2,3,5) --misere",
        "squares",
        "kayles",
        "dawsons-chess --outcomes",
    ] {
        let (mut folder, file) = certified(arguments);
        assert_eq!(file["format"], 1);
        assert_eq!(folder.run("check c.json --json").json()["valid"], true, "{arguments}");
        for field in ["preperiod", "period"] {
            let mut altered = file.clone();
            altered[field] = json!(file[field].as_u64().unwrap_or(0) + 1);
            folder = folder.with("altered.json", altered.to_string());
            let run = folder.run("check altered.json --json");
            assert_eq!(run.status, 1, "{altered}");
            assert_eq!(serde_json::from_str::<Value>(&run.stdout).unwrap()["valid"], false);
        }
    }
}

#[test]
fn a_certificate_may_be_reformatted_or_piped() {
    let (folder, file) = certified("kayles");
    let pretty = format!("\u{feff}{file:#}").replace('\n', "\r\n");
    assert!(
        folder.run_with_input("check -", &pretty).text().starts_with("Valid: the values of 0.77")
    );
}

#[test]
fn an_unknown_period_has_no_certificate() {
    let folder = Folder::new();
    folder.run("heap period officers --limit 1000 --certificate c.json").text();
    assert!(!folder.path("c.json").exists());
}

#[test]
fn a_malformed_file_is_bad_input() {
    let whole = certified("2,4,7").1.to_string();
    for (text, words) in [
        (&whole[..whole.len() / 2], "cut short"),
        ("", "cut short"),
        ("2,4,7", "not a certificate"),
        (&"[".repeat(100_000), "not a certificate"),
        (&whole.replace("\"format\":1", "\"format\":2"), "format 2"),
        (&whole.replace("window", "door"), "not a kind"),
        (&whole.replace("\"period\"", "\"periods\""), "missing field `period`"),
        (&whole.replace("\"period\":3", "\"period\":-3"), "not a certificate"),
    ] {
        let folder = Folder::new().with("c.json", text);
        folder.run("check c.json").refused(2, words);
        folder.run("check c.json").refused(2, "c.json");
    }
}

#[test]
fn a_check_keeps_to_its_budget() {
    let (folder, _) = certified("1,1000000");
    folder.run("check c.json --max-memory 1M").refused(3, "memory");
    folder.run("check c.json --max-work 1e5").refused(3, "limit");
}
