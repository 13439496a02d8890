//! The values of a block of heaps, on the guess that none of them is rare.

use super::Marks;
use super::classes::{Partner, Rare};
use super::kernel::LANES;

/// The heaps that are marked together, so that one partner's loads are consecutive.
const TILE: usize = 16;

/// Gives each heap the least common value that is not an option.
pub(super) struct Guesser {
    /// For each heap of a tile, the values that it cannot have.
    barred: Box<[Marks; TILE]>,
}

impl Guesser {
    pub(super) fn new() -> Self {
        Self { barred: bytemuck::zeroed_box() }
    }

    /// Guesses the `count` values after `values`, a multiple of [`LANES`] and at most as many as
    /// there are already. It stops short, at such a multiple, if a value would reach `width`.
    pub(super) fn guess(
        &mut self,
        values: &[u16],
        count: usize,
        width: usize,
        rare: &Rare,
    ) -> Vec<u16> {
        let start = values.len();
        let within =
            |distance| rare.partners.partition_point(|partner| partner.distance <= distance);
        let (recent, far) = rare.partners.split_at(within(count));
        let (near, recent) = recent.split_at(within(TILE - 1));
        let rare_values = [0, 1].map(|heap| -> Vec<u8> {
            (0..=u16::MAX)
                .take(width)
                .map(|value| rare.classes.is_rare(heap, value).into())
                .collect()
        });
        // The block follows a copy of the heaps before it, since others are reading `values`.
        let mut window = Vec::with_capacity(2 * count);
        window.extend_from_slice(&values[start - count..]);
        'tiles: for done in (0..count).step_by(TILE) {
            for (heap, barred) in (start + done..).zip(&mut *self.barred) {
                barred[..width].copy_from_slice(&rare_values[heap % 2]);
            }
            self.bar(&window, count + done, recent);
            self.bar(values, start + done, far);
            for barred in &mut *self.barred {
                for partner in near {
                    barred[usize::from(window[window.len() - partner.distance] ^ partner.value)] =
                        1;
                }
                let Some(value) = memchr::memchr(0, &barred[..width]) else { break 'tiles };
                window.push(value as u16);
            }
        }
        window.truncate(window.len() / LANES * LANES);
        window.split_off(count)
    }

    fn bar(&mut self, values: &[u16], first: usize, partners: &[Partner]) {
        for partner in partners {
            let others = &values[first - partner.distance..][..TILE];
            for (barred, other) in self.barred.iter_mut().zip(others) {
                barred[usize::from(other ^ partner.value)] = 1;
            }
        }
    }
}
