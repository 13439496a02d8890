//! Values in a permutation group, from the few subgroups that decide them.
//!
//! A position's value depends on the subgroup H that it generates and on the parity of its size.
//! For even H it follows from the deficiency (Proposition 4.4), as it does throughout a group of
//! odd order (Proposition 4.1). An odd H in an even group is *rough* if every involution lowers
//! its deficiency. An even option holds an involution, so H has an even option of its own
//! deficiency just when it is not rough, and the options of a rough H that keep the deficiency are
//! rough too. That settles DNG, and GEN at deficiency 1. Elsewhere the mex rule is applied lazily:
//! an option is only ever asked whether it has one given value.

use std::slice::from_ref;

use grundy_core::{Budget, Result};
use hashbrown::HashMap;

use super::{Engine, Game, Method};
use crate::algebra::perm::Perm;
use crate::algebra::subgroups::{Id, Subgroups, WHOLE};
use crate::algebra::work::Work;
use crate::group::MAX_SEARCH_ORDER;
use crate::{Element, Group};

/// The values of a position of even and of odd size.
type Values = [u8; 2];

/// In GEN by deficiency, from 0 to 3 or more: for an even subgroup, and in an odd group.
const EVEN_SUBGROUP: [Values; 4] = [[0, 0], [1, 2], [0, 2], [0, 1]];
const ODD_GROUP: [Values; 4] = [[0, 0], [2, 1], [2, 0], [1, 0]];

/// For an odd subgroup that generates the group with every involution, for one that does not but
/// has a proper option that does, and for any other. GEN needs deficiency 1 as well.
const GEN_BY_ROUGHNESS: [Values; 3] = [[2, 1], [4, 3], [1, 2]];
const DNG_BY_ROUGHNESS: [Values; 3] = [[1, 0], [3, 2], [0, 1]];

/// Whether the positions of one parity have a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Query {
    game: Game,
    parity: usize,
    value: u8,
}

impl Query {
    fn fits(self, values: Values) -> bool {
        values[self.parity] == self.value
    }
}

pub(super) struct Search {
    group: Group,
    work: Work,
    solver: Solver,
}

struct Solver {
    subgroups: Subgroups,
    idle_involutions: HashMap<(Id, u32), Option<Perm>>,
    options: HashMap<(Id, Query), Option<Perm>>,
}

impl Solver {
    /// An involution whose join with `h` has a deficiency of `least` or more.
    fn idle_involution(&mut self, h: Id, least: u32, work: &Work) -> Result<Option<Perm>> {
        if let Some(known) = self.idle_involutions.get(&(h, least)) {
            return Ok(known.clone());
        }
        let found = self.subgroups.idle_involution(h, least, work)?;
        work.hold(2 * self.subgroups.chain(h).degree() + 128)?;
        self.idle_involutions.insert((h, least), found.clone());
        Ok(found)
    }

    /// The GEN values by deficiency, if they hold for `h`.
    fn plain_values(&self, h: Id) -> Option<[Values; 4]> {
        if self.subgroups.is_odd(WHOLE) {
            return Some(ODD_GROUP);
        }
        (!self.subgroups.is_odd(h)).then_some(EVEN_SUBGROUP)
    }

    /// Whether the positions that generate `h` answer the query.
    fn has_value(&mut self, h: Id, query: Query, work: &Work) -> Result<bool> {
        match (query.game, self.plain_values(h)) {
            (Game::Dng, _) if h == WHOLE => Ok(false),
            (Game::Dng, _) if !self.subgroups.is_odd(h) => Ok(query.fits([0, 1])),
            (Game::Dng, _) => self.by_roughness(h, query, DNG_BY_ROUGHNESS, work),
            (Game::Gen, Some(values)) => {
                Ok(query.fits(values[self.subgroups.deficiency(h, 3, work)? as usize]))
            }
            (Game::Gen, None) if self.subgroups.is_within(h, 1, work)? => {
                self.by_roughness(h, query, GEN_BY_ROUGHNESS, work)
            }
            (Game::Gen, None) => {
                for value in 0..=query.value {
                    let option = Query { parity: 1 - query.parity, value, ..query };
                    // A set of even size is not all of H, so it also has a move within H.
                    let reached = self.option(h, option, work)?.is_some()
                        || (query.parity == 0 && self.has_value(h, option, work)?);
                    if !reached {
                        return Ok(value == query.value);
                    }
                }
                Ok(false)
            }
        }
    }

    fn by_roughness(&mut self, h: Id, query: Query, by: [Values; 3], work: &Work) -> Result<bool> {
        let [rough, near, far] = by.map(|values| query.fits(values));
        if !(rough || near || far) || self.idle_involution(h, 1, work)?.is_none() {
            return Ok(rough);
        }
        if near || far {
            for &(_, k) in self.subgroups.odd_joins(h, work)?.iter() {
                if self.idle_involution(k, 1, work)?.is_none() {
                    return Ok(near);
                }
            }
        }
        Ok(far)
    }

    /// An element outside `h` whose join with it answers the query.
    fn option(&mut self, h: Id, query: Query, work: &Work) -> Result<Option<Perm>> {
        if let Some(known) = self.options.get(&(h, query)) {
            return Ok(known.clone());
        }
        let mut found = match query.game {
            Game::Gen => self.plain_gen_option(h, query, work)?,
            Game::Dng => self.plain_dng_option(h, query, work)?,
        };
        if found.is_none() && self.may_have_odd_option(h, query, work)? {
            for (g, k) in self.subgroups.odd_joins(h, work)?.iter() {
                if self.has_value(*k, query, work)? {
                    found = Some(g.clone());
                    break;
                }
            }
        }
        work.hold(2 * self.subgroups.chain(h).degree() + 128)?;
        self.options.insert((h, query), found.clone());
        Ok(found)
    }

    /// Looks among the options whose values follow from their deficiency.
    fn plain_gen_option(&mut self, h: Id, query: Query, work: &Work) -> Result<Option<Perm>> {
        let values = self.plain_values(WHOLE).unwrap_or(EVEN_SUBGROUP);
        let (own, odd_group) = (self.subgroups.deficiency(h, 4, work)?, values == ODD_GROUP);
        // An option has the same deficiency or one less.
        for deficiency in [own.min(3), own - 1] {
            if !query.fits(values[deficiency as usize]) {
                continue;
            }
            let found = if self.plain_values(h).is_none() && deficiency == own.min(3) {
                self.idle_involution(h, deficiency, work)?
            } else {
                let test = &mut |subgroups: &mut Subgroups, g: &Perm| {
                    let k = subgroups.join(h, from_ref(g), work)?;
                    Ok(subgroups.is_odd(k) == odd_group
                        && subgroups.deficiency(k, 3, work)? == deficiency)
                };
                self.subgroups.find(h, test, work)?
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Looks among the even options, or among all in a group of odd order.
    fn plain_dng_option(&mut self, h: Id, query: Query, work: &Work) -> Result<Option<Perm>> {
        let values = if self.subgroups.is_odd(WHOLE) { DNG_BY_ROUGHNESS[0] } else { [0, 1] };
        if !query.fits(values) {
            return Ok(None);
        }
        if self.plain_values(h).is_none() {
            return self.idle_involution(h, 1, work);
        }
        self.subgroups.find(h, &mut |all, g| Ok(!all.completes(h, from_ref(g), work)?), work)
    }

    /// False where no odd option needs a look.
    fn may_have_odd_option(&mut self, h: Id, query: Query, work: &Work) -> Result<bool> {
        if self.plain_values(h).is_some() {
            return Ok(false);
        }
        if query.game == Game::Dng || query.value > 0 {
            return Ok(true);
        }
        Ok(match (self.subgroups.deficiency(h, 4, work)?, query.parity) {
            // A player who can generate the group has not lost.
            (1, _) => false,
            // With no even option of deficiency 2, H and its like options are lost at odd size,
            // and so won at even size.
            (2, 0) => self.idle_involution(h, 2, work)?.is_some(),
            // From deficiency 3 or more, an involution wins at odd size.
            (4, 1) => false,
            _ => true,
        })
    }
}

impl Search {
    pub(super) fn new(group: &Group, budget: &Budget) -> Result<Self> {
        group.order_within(MAX_SEARCH_ORDER, "to search")?;
        let work = Work::new(budget);
        let subgroups = group.subgroups(&work)?;
        let solver =
            Solver { subgroups, idle_involutions: HashMap::new(), options: HashMap::new() };
        Ok(Self { group: group.clone(), work, solver })
    }

    fn permutations(&self, chosen: &[Element]) -> Vec<Perm> {
        chosen.iter().map(|element| self.group.permutation(&element.ranks)).collect()
    }

    fn generated(&mut self, chosen: &[Element]) -> Result<Id> {
        let (chosen, subgroups) = (self.permutations(chosen), &mut self.solver.subgroups);
        subgroups.join(subgroups.trivial(), &chosen, &self.work)
    }
}

impl Engine for Search {
    fn method(&self) -> Method {
        Method::Search
    }

    fn renew(&mut self, budget: &Budget) {
        self.work.renew(budget);
    }

    fn min_generators(&mut self) -> Result<u32> {
        let subgroups = &mut self.solver.subgroups;
        subgroups.deficiency(subgroups.trivial(), u32::MAX, &self.work)
    }

    fn generates(&mut self, chosen: &[Element]) -> Result<bool> {
        let subgroups = &self.solver.subgroups;
        subgroups.completes(subgroups.trivial(), &self.permutations(chosen), &self.work)
    }

    fn value(&mut self, game: Game, chosen: &[Element]) -> Result<u8> {
        let h = self.generated(chosen)?;
        let mut query = Query { game, parity: chosen.len() % 2, value: 0 };
        while h != WHOLE && !self.solver.has_value(h, query, &self.work)? {
            query.value += 1;
        }
        Ok(query.value)
    }

    fn move_to(&mut self, game: Game, chosen: &[Element], target: u8) -> Result<Option<Element>> {
        let (h, taken) = (self.generated(chosen)?, self.permutations(chosen));
        let query = Query { game, parity: 1 - chosen.len() % 2, value: target };
        let chain = self.solver.subgroups.chain(h);
        let inside =
            (0..chain.order()).map(|rank| chain.element(rank)).find(|g| !taken.contains(g));
        let found = match inside {
            Some(g) if self.solver.has_value(h, query, &self.work)? => Some(g),
            _ => self.solver.option(h, query, &self.work)?,
        };
        Ok(found.map(|g| self.group.element_of(&g)))
    }
}
