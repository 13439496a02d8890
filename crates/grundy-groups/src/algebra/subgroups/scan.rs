//! Going through every join of a subgroup with one more element, up to conjugacy.

use std::hash::BuildHasher;
use std::sync::Arc;

use grundy_core::Result;
use hashbrown::{DefaultHashBuilder, HashMap, HashSet};

use super::{Id, MANY_TRIES, Subgroups, Test, WHOLE, holds};
use crate::algebra::chain::Chain;
use crate::algebra::cover::{self, Action};
use crate::algebra::perm::{Perm, has_odd_order};
use crate::algebra::work::Work;

/// A scan of fewer cosets than this is not worth a hunt for symmetries.
const SHORT_SCAN: u128 = 256;
/// The most conjugates to draw in that hunt, and the coincidences that end it.
const MAX_DRAWS: u128 = 100_000;
const COINCIDENCES: usize = 8;

impl Subgroups {
    /// A subgroup whose action on an element does not change its join with `h`, up to conjugacy.
    fn symmetry(&mut self, h: Id, work: &Work) -> Result<(Arc<Chain>, Action)> {
        if let Some(symmetry) = &self.nodes[h].symmetry {
            return Ok(symmetry.clone());
        }
        let (subgroup, order) = (self.nodes[h].chain.clone(), self.group.order());
        let mut symmetry = (subgroup.clone(), Action::Multiplication);
        if order / subgroup.order() >= SHORT_SCAN || subgroup.order() == 1 {
            let mut normaliser = self.copy(h, work)?;
            let whole = self.grow(&mut normaliser, &self.normalising(&subgroup, work)?, work)?;
            let normaliser = if whole { self.group.clone() } else { Arc::new(normaliser) };
            // Conjugation has the shorter orbits, and the centre wastes it altogether.
            if normaliser.order() > 4 * subgroup.order() && subgroup.order() < SHORT_SCAN {
                work.hold(if whole { 0 } else { normaliser.bytes() })?;
                symmetry = (normaliser, Action::Conjugation);
            }
        }
        Ok(self.nodes[h].symmetry.insert(symmetry).clone())
    }

    /// Some elements that normalise a subgroup. Two elements that conjugate its generators alike
    /// differ by one that centralises it, and such coincidences come after about √|G| draws.
    fn normalising(&self, subgroup: &Chain, work: &Work) -> Result<Vec<Perm>> {
        let own = subgroup.generators();
        let normalises = |g: &Perm| own.iter().all(|h| holds(subgroup, &h.conjugate(g)));
        let mut found: Vec<Perm> =
            self.generators.iter().filter(|g| normalises(g)).cloned().collect();
        if found.len() == self.generators.len() {
            return Ok(found);
        }
        let (hasher, mut seen) = (DefaultHashBuilder::default(), HashMap::new());
        let enough = found.len() + COINCIDENCES;
        for _ in 0..(2 * self.group.order().isqrt()).min(MAX_DRAWS) {
            work.spend(150 + subgroup.degree() * (self.base.len() + own.len()))?;
            work.room(100 * seen.len())?;
            let g = self.group.random(work);
            let conjugates: Vec<Perm> = own.iter().map(|h| h.conjugate(&g)).collect();
            if let Some(rank) = seen.insert(hasher.hash_one(conjugates), self.rank(&g)) {
                let quotient = g.then(&Perm::inverse_of(&self.group.element(rank)));
                found.extend(Some(quotient).filter(normalises));
                if found.len() == enough {
                    break;
                }
            }
        }
        Ok(found)
    }

    fn rank(&self, element: &Perm) -> u128 {
        self.group.rank(|point| element.at(point)).expect("the element lies in the group")
    }

    /// Tests elements outside `h` until one passes. They reach every join, up to conjugacy.
    pub(super) fn scan(&mut self, h: Id, test: Test, work: &Work) -> Result<Option<Perm>> {
        let (group, subgroup) = (self.group.clone(), self.nodes[h].chain.clone());
        let (by, action) = self.symmetry(h, work)?;
        work.afford((group.order() / by.order()).saturating_mul(group.degree() as u128))?;
        let wanted = &mut |g: &Perm| Ok(!holds(&subgroup, g) && test(self, g)?);
        cover::find(&group, (&by, action), wanted, work)
    }

    /// An element outside `h` that passes a test of its join with `h`, if there is one.
    pub(crate) fn find(&mut self, h: Id, test: Test, work: &Work) -> Result<Option<Perm>> {
        for attempt in 0..self.generators.len() + MANY_TRIES {
            let mut g = match self.generators.get(attempt) {
                Some(generator) => generator.clone(),
                None => self.group.random(work),
            };
            if attempt >= self.generators.len() && attempt % 2 == 0 {
                g = involution_among_powers(&g).unwrap_or(g);
            }
            if !holds(self.chain(h), &g) && test(self, &g)? {
                return Ok(Some(g));
            }
        }
        self.scan(h, test, work)
    }

    /// The proper subgroups of odd order that one more element makes of `h`, the largest first.
    /// Every one is there, up to conjugacy.
    pub(crate) fn odd_joins(&mut self, h: Id, work: &Work) -> Result<Arc<[(Perm, Id)]>> {
        if let Some(joins) = &self.nodes[h].odd_joins {
            return Ok(joins.clone());
        }
        let subgroup = self.nodes[h].chain.clone();
        let probes: Vec<Perm> = (0..8).map(|_| subgroup.random(work)).collect();
        let (mut joins, mut seen) = (Vec::new(), HashSet::new());
        let test: Test = &mut |this, g| {
            let odd = |h: &Perm| {
                has_odd_order(&this.base, |point| h.at(g.at(point)))
                    && has_odd_order(&this.base, |point| h.at(g.at(g.at(point))))
            };
            if !has_odd_order(&this.base, |point| g.at(point)) || !probes.iter().all(odd) {
                return Ok(false);
            }
            let mut chain = this.copy(h, work)?;
            chain.extend(std::slice::from_ref(g), |order| order % 2 == 0, work)?;
            if chain.order() % 2 == 1 && chain.order() < this.group.order() {
                let k = this.intern(chain, h, work)?;
                if seen.insert(k) {
                    work.hold(2 * g.len() + 128)?;
                    joins.push((g.clone(), k));
                }
            }
            Ok(false)
        };
        self.scan(h, test, work)?;
        joins.sort_by_key(|&(_, k)| std::cmp::Reverse(self.chain(k).order()));
        Ok(self.nodes[h].odd_joins.insert(joins.into()).clone())
    }

    /// Every involution if `all`, and else at least one from each conjugacy class.
    fn involutions(&mut self, all: bool, work: &Work) -> Result<Arc<[u128]>> {
        if let Some(known) = &self.involutions[usize::from(all)] {
            return Ok(known.clone());
        }
        const BYTES_EACH: usize = 96;
        let mut ranks = Vec::new();
        if all {
            ranks = self.involutions(false, work)?.to_vec();
            let mut seen: HashSet<u128> = ranks.iter().copied().collect();
            let mut next = 0;
            while let Some(&rank) = ranks.get(next) {
                let t = self.group.element(rank);
                work.spend((t.len() + 40) * (self.base.len() + 3 * self.generators.len()))?;
                work.room(BYTES_EACH * ranks.len())?;
                let conjugates = self.generators.iter().map(|g| self.rank(&t.conjugate(g)));
                ranks.extend(conjugates.filter(|&rank| seen.insert(rank)));
                next += 1;
            }
        } else {
            let test: Test = &mut |this, g| {
                if this.base.iter().all(|&point| g.at(g.at(point)) == point) {
                    work.room(BYTES_EACH * ranks.len())?;
                    ranks.push(this.rank(g));
                }
                Ok(false)
            };
            self.scan(self.trivial(), test, work)?;
        }
        work.hold(size_of_val(&ranks[..]))?;
        Ok(self.involutions[usize::from(all)].insert(ranks.into()).clone())
    }

    /// An involution whose join with `h` has a deficiency of `least` or more, if there is one.
    pub(crate) fn idle_involution(
        &mut self,
        h: Id,
        least: u32,
        work: &Work,
    ) -> Result<Option<Perm>> {
        if self.is_odd(WHOLE) {
            return Ok(None);
        }
        for _ in 0..MANY_TRIES {
            if let Some(t) = involution_among_powers(&self.group.random(work))
                && !self.joins_within(h, &t, least - 1, work)?
            {
                return Ok(Some(t));
            }
        }
        for &rank in self.involutions(h != self.trivial(), work)?.iter() {
            let t = self.group.element(rank);
            if !self.joins_within(h, &t, least - 1, work)? {
                return Ok(Some(t));
            }
        }
        Ok(None)
    }
}

fn involution_among_powers(element: &Perm) -> Option<Perm> {
    let order = element.order();
    order.is_multiple_of(2).then(|| element.power(order / 2))
}
