//! Reading and solving matrices beside `wc -w`, each within its allowance of memory.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

use grundy::matrix::{Diagonal, GraphGame, MatrixGame, Representation};
use grundy::{Budget, Outcome};

use super::Bench;
use crate::Result;

const POSITIONS: u64 = 10_000_000;
const DENSE_POSITIONS: u64 = 8000;

pub(super) fn jobs(bench: &mut Bench) -> Result {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("game.txt");
    for form in [Representation::Array, Representation::List] {
        let small = job(bench, form, POSITIONS / 10, &path)?;
        let large = job(bench, form, POSITIONS, &path)?;
        println!("  ten times the positions take {:.1} times as long", large / small);
    }
    job(bench, Representation::Dense, DENSE_POSITIONS, &path)?;

    let mut file = BufWriter::new(File::create(&path)?);
    (1..POSITIONS).try_for_each(|node| writeln!(file, "{} {node}", node - 1))?;
    file.flush()?;
    let budget = Budget::default();
    bench.time(&format!("a chain of {POSITIONS} nodes"), || {
        Ok(GraphGame::open(&path, &budget)?.solve(&budget)?.count(Outcome::Win))
    })?;
    Ok(())
}

/// Times one random game, and returns the seconds.
fn job(bench: &mut Bench, form: Representation, size: u64, path: &Path) -> Result<f64> {
    let (wins, moves) = write_game(form, size, path)?;
    // A bit a cell; or 16 bytes a position and 8 a move. Past it the job is refused.
    let allowance =
        if form == Representation::Dense { size * size / 8 } else { 16 * size + 8 * moves };
    let (budget, mut held) = (Budget::default().with_memory(allowance), 0);
    let seconds = bench.time(&format!("{form} of {size}"), || {
        let game = MatrixGame::open(path, Diagonal::Refuse, &budget)?;
        held = game.bytes();
        let found = game.solve(&budget)?.wins();
        if found == wins { Ok(found) } else { Err(format!("{found} wins, not {wins}").into()) }
    })?;
    print!("    holds {:.0}% of its allowance", 100.0 * held as f64 / allowance as f64);
    let count = || Ok(Command::new("wc").env("LC_ALL", "C").arg("-w").arg(path).output()?.status);
    match super::best(count) {
        Ok((status, wc)) if status.success() => {
            println!("; wc -w takes {wc:.3} s, {:.1}x", wc / seconds)
        }
        _ => println!("; there is no wc to compare with"),
    }
    Ok(seconds)
}

/// Writes a random game, and returns its wins, by the textbook rule, and its moves.
fn write_game(form: Representation, size: u64, path: &Path) -> Result<(u64, u64)> {
    let mut state = 1u64;
    let mut below = |bound: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((state >> 32) * bound) >> 32
    };
    let mut file = BufWriter::new(File::create(path)?);
    let (mut wins, mut moves) = (vec![false; size as usize], 0);
    for at in 0..size {
        if form == Representation::Dense {
            for from in 0..size {
                let one = from > at && below(2) == 1;
                wins[from as usize] |= one && !wins[at as usize];
                moves += u64::from(one);
                file.write_all(if one { b"1 " } else { b"0 " })?;
            }
        } else {
            let list = form == Representation::List;
            if list {
                write!(file, "{at}:")?;
            } else if at == 0 {
                write!(file, "-1")?;
            }
            for _ in 0..at.min(if list { 4 } else { 1 }) {
                let to = below(at);
                wins[at as usize] |= !wins[to as usize];
                moves += 1;
                write!(file, "{}{to}", if list { " " } else { "" })?;
            }
        }
        writeln!(file)?;
    }
    file.flush()?;
    Ok((wins.iter().filter(|&&win| win).count() as u64, moves))
}
