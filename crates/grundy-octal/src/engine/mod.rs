//! Extends a table by the definition.

use grundy_core::{Error, Play};

use crate::OctalGame;

/// Why the table cannot grow.
pub(crate) enum Stall {
    Overflow,
    #[expect(dead_code)]
    Failed(Error),
}

pub(crate) struct Engine<'a> {
    game: &'a OctalGame,
    play: Play,
    seen: Vec<usize>,
}

impl<'a> Engine<'a> {
    pub(crate) const BYTES: u64 = 1 << 20;

    pub(crate) fn new(game: &'a OctalGame, play: Play, _: usize) -> Self {
        Self { game, play, seen: vec![usize::MAX; 1 << 16] }
    }

    pub(crate) fn extend(&mut self, terms: &mut Vec<u16>, goal: usize) -> Result<u64, Stall> {
        let mut steps = 0;
        while terms.len() < goal && steps < 1_000_000 {
            let heap = terms.len();
            if self.game.clears(heap) {
                self.seen[0] = if self.play.is_misere() { usize::MAX } else { heap };
            }
            let mut moves = self.game.clears(heap);
            for take in self.game.shortening_takes().filter(|&take| take < heap) {
                self.seen[usize::from(terms[heap - take])] = heap;
                moves = true;
            }
            for take in self.game.splitting_takes().filter(|&take| take < heap) {
                let rest = heap - take;
                for part in 1..=self.game.half(rest as u64) as usize {
                    self.seen[usize::from(terms[part] ^ terms[rest - part])] = heap;
                }
                steps += rest as u64 / 2;
            }
            steps += 20;
            let mex = self.seen.iter().position(|&at| at != heap).ok_or(Stall::Overflow)?;
            terms.push(if self.play.is_misere() {
                u16::from(!moves || mex > 0)
            } else {
                mex as u16
            });
        }
        Ok(steps)
    }
}
