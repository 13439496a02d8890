//! Subgroups of a permutation group, made as they are needed: their deficiency, and their joins
//! with one more element. A random try may find a witness; only a bound or a scan denies one.

mod scan;

use std::sync::Arc;

use grundy_core::Result;
use hashbrown::HashMap;

use super::chain::Chain;
use super::cover::Action;
use super::factorise;
use super::perm::{Perm, Point};
use super::work::Work;

/// A subgroup's place in [`Subgroups`].
pub(crate) type Id = usize;

pub(crate) const WHOLE: Id = 0;

/// Random tries before a bound is worked out, and before a scan.
const FEW_TRIES: usize = 3;
const MANY_TRIES: usize = 64;

type Test<'a> = &'a mut dyn FnMut(&mut Subgroups, &Perm) -> Result<bool>;

struct Node {
    chain: Arc<Chain>,
    /// Bounds on the deficiency.
    at_least: u32,
    at_most: u32,
    normal_closure: Option<Id>,
    symmetry: Option<(Arc<Chain>, Action)>,
    odd_joins: Option<Arc<[(Perm, Id)]>>,
}

/// The largest abelian quotient.
struct Abelian {
    derived: Chain,
    /// Each prime p that divides its order, with G'Gᵖ.
    kernels: Vec<(u128, Chain)>,
}

/// A group and the subgroups met so far, each once.
pub(crate) struct Subgroups {
    group: Arc<Chain>,
    generators: Vec<Perm>,
    base: Vec<Point>,
    nodes: Vec<Node>,
    by_fingerprint: HashMap<Vec<Point>, Vec<Id>>,
    abelian: Option<Arc<Abelian>>,
    /// Ranks of involutions: one or more from each conjugacy class, and all.
    involutions: [Option<Arc<[u128]>>; 2],
}

fn holds(subgroup: &Chain, element: &Perm) -> bool {
    subgroup.rank(|point| element.at(point)).is_some()
}

impl Subgroups {
    pub(crate) fn new(group: Arc<Chain>, generators: Vec<Perm>) -> Self {
        let mut subgroups = Self {
            base: group.base(),
            group: group.clone(),
            generators,
            nodes: Vec::new(),
            by_fingerprint: HashMap::new(),
            abelian: None,
            involutions: [None, None],
        };
        subgroups.push(group.clone(), 0, 0);
        if group.order() > 1 {
            let most = subgroups.generators.len() as u32;
            subgroups.push(Arc::new(group.trivial_subgroup()), 1, most);
        }
        subgroups
    }

    fn push(&mut self, chain: Arc<Chain>, at_least: u32, at_most: u32) -> Id {
        let (normal_closure, symmetry, odd_joins) = (None, None, None);
        self.nodes.push(Node { chain, at_least, at_most, normal_closure, symmetry, odd_joins });
        self.nodes.len() - 1
    }

    pub(crate) fn trivial(&self) -> Id {
        usize::from(self.group.order() > 1)
    }

    pub(crate) fn chain(&self, h: Id) -> &Chain {
        &self.nodes[h].chain
    }

    pub(crate) fn is_odd(&self, h: Id) -> bool {
        self.chain(h).order() % 2 == 1
    }

    /// Grows a subgroup, and says whether it became the whole group.
    fn grow(&self, chain: &mut Chain, elements: &[Perm], work: &Work) -> Result<bool> {
        let half = self.group.order() / 2;
        chain.extend(elements, |order| order > half, work)?;
        Ok(chain.order() > half)
    }

    fn copy(&self, h: Id, work: &Work) -> Result<Chain> {
        work.spend(300 + self.chain(h).bytes() / 4)?;
        Ok(self.chain(h).clone())
    }

    /// Whether `h` and `elements` generate the group.
    pub(crate) fn completes(&self, h: Id, elements: &[Perm], work: &Work) -> Result<bool> {
        self.grow(&mut self.copy(h, work)?, elements, work)
    }

    /// The subgroup that `h` and `elements` generate.
    pub(crate) fn join(&mut self, h: Id, elements: &[Perm], work: &Work) -> Result<Id> {
        let mut chain = self.copy(h, work)?;
        if self.grow(&mut chain, elements, work)? {
            return Ok(WHOLE);
        }
        self.intern(chain, h, work)
    }

    /// Names a proper subgroup that contains `below`.
    fn intern(&mut self, chain: Chain, below: Id, work: &Work) -> Result<Id> {
        if chain.order() == self.chain(below).order() {
            return Ok(below);
        }
        let print = chain.fingerprint();
        let alike = self.by_fingerprint.get(&print).map_or(&[][..], Vec::as_slice);
        work.spend(500 + print.len() * chain.degree() + 100 * alike.len())?;
        // The fingerprint gives the order, so containment is equality.
        let same = |&&k: &&Id| chain.generators().iter().all(|g| holds(self.chain(k), g));
        if let Some(&known) = alike.iter().find(same) {
            return Ok(known);
        }
        work.hold(chain.bytes() + 2 * print.len() + 4 * size_of::<Node>() + 256)?;
        let id = self.push(Arc::new(chain), 1, self.nodes[below].at_most);
        self.by_fingerprint.entry(print).or_default().push(id);
        Ok(id)
    }

    /// Closes a subgroup under conjugation, and says whether it became the whole group.
    fn make_normal(&self, chain: &mut Chain, work: &Work) -> Result<bool> {
        loop {
            let pairs =
                chain.generators().iter().flat_map(|h| self.generators.iter().map(move |g| (h, g)));
            work.spend(chain.generators().len() * self.generators.len() * (chain.degree() + 80))?;
            let conjugates = pairs.map(|(h, g)| h.conjugate(g));
            let missing: Vec<Perm> = conjugates.filter(|c| !holds(chain, c)).take(8).collect();
            if missing.is_empty() {
                return Ok(false);
            }
            if self.grow(chain, &missing, work)? {
                return Ok(true);
            }
        }
    }

    fn abelian(&mut self, work: &Work) -> Result<Arc<Abelian>> {
        if let Some(abelian) = &self.abelian {
            return Ok(abelian.clone());
        }
        let mut derived = self.group.trivial_subgroup();
        let mut perfect = false;
        for (index, a) in self.generators.iter().enumerate() {
            let commutators: Vec<Perm> =
                self.generators[..index].iter().map(|b| a.commutator(b)).collect();
            perfect = perfect || self.grow(&mut derived, &commutators, work)?;
        }
        if perfect || self.make_normal(&mut derived, work)? {
            derived = self.copy(WHOLE, work)?;
        }
        work.hold(derived.bytes())?;
        let mut kernels = Vec::new();
        for (prime, _) in factorise(self.group.order() / derived.order()) {
            let powers: Vec<Perm> = self.generators.iter().map(|g| g.power(prime)).collect();
            let mut kernel = derived.clone();
            self.grow(&mut kernel, &powers, work)?;
            work.hold(kernel.bytes())?;
            kernels.push((prime, kernel));
        }
        Ok(self.abelian.insert(Arc::new(Abelian { derived, kernels })).clone())
    }

    /// Each prime p with the rank of G/HG'Gᵖ, which is a lower bound on the deficiency of H.
    pub(crate) fn ranks(&mut self, h: Id, work: &Work) -> Result<Vec<(u128, u32)>> {
        let mut ranks = Vec::new();
        for (prime, kernel) in &self.abelian(work)?.kernels {
            let mut kernel = kernel.clone();
            work.spend(kernel.bytes() / 4)?;
            if !self.grow(&mut kernel, self.chain(h).generators(), work)? {
                ranks.push((*prime, (self.group.order() / kernel.order()).ilog(*prime)));
            }
        }
        Ok(ranks)
    }

    /// Raises the lower bound on the deficiency, and gives the normal closure.
    fn bound(&mut self, h: Id, work: &Work) -> Result<Id> {
        if let Some(closure) = self.nodes[h].normal_closure {
            return Ok(closure);
        }
        let mut least = self.ranks(h, work)?.iter().map(|&(_, rank)| rank).max().unwrap_or(1);
        let mut chain = self.copy(h, work)?;
        let whole = self.make_normal(&mut chain, work)?;
        // One more element can complete H only if G is cyclic over H's normal closure.
        if !whole && !self.abelian(work)?.derived.generators().iter().all(|g| holds(&chain, g)) {
            least = least.max(2);
        }
        let closure = if whole { WHOLE } else { self.intern(chain, h, work)? };
        self.nodes[h].at_least = self.nodes[h].at_least.max(least);
        Ok(*self.nodes[h].normal_closure.insert(closure))
    }

    fn completes_by_chance(&self, h: Id, count: u32, tries: usize, work: &Work) -> Result<bool> {
        for _ in 0..tries {
            let elements: Vec<Perm> = (0..count).map(|_| self.group.random(work)).collect();
            if self.completes(h, &elements, work)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether `count` more elements can complete `h` to the group.
    pub(crate) fn is_within(&mut self, h: Id, count: u32, work: &Work) -> Result<bool> {
        let Node { at_least, at_most, .. } = self.nodes[h];
        if count < at_least || count >= at_most {
            return Ok(count >= at_most);
        }
        let within = self.completes_by_chance(h, count, FEW_TRIES, work)? || {
            let closure = self.bound(h, work)?;
            count >= self.nodes[h].at_least
                && (closure == h || self.is_within(closure, count, work)?)
                && (self.completes_by_chance(h, count, MANY_TRIES, work)? || {
                    let test: Test = &mut |this, g| this.joins_within(h, g, count - 1, work);
                    self.scan(h, test, work)?.is_some()
                })
        };
        let node = &mut self.nodes[h];
        if within {
            node.at_most = count;
        } else {
            node.at_least = node.at_least.max(count + 1);
        }
        Ok(within)
    }

    fn joins_within(&mut self, h: Id, g: &Perm, count: u32, work: &Work) -> Result<bool> {
        if count == 0 {
            return self.completes(h, std::slice::from_ref(g), work);
        }
        let k = self.join(h, std::slice::from_ref(g), work)?;
        self.is_within(k, count, work)
    }

    /// The deficiency, or `cap` if that is less.
    pub(crate) fn deficiency(&mut self, h: Id, cap: u32, work: &Work) -> Result<u32> {
        for count in 0..cap {
            if self.is_within(h, count, work)? {
                return Ok(count);
            }
        }
        Ok(cap)
    }
}
