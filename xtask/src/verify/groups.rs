//! Claims about groups. Numbered results are those of Benesh, Ernst and Sieben, "Impartial
//! achievement games for generating nilpotent groups". No theorem is used to check one.

use grundy::Budget;
use grundy::groups::{Game, Group, Route, SmallGroup, Structure};

use super::Claims;
use crate::Result;

/// A group of the catalogue, solved.
struct Solved {
    entry: SmallGroup,
    structure: Structure,
    order: u64,
    generators: u64,
    value: u64,
}

impl Solved {
    /// Whether a Sylow 2-direct factor is Z2 x Z2, so that it has three subgroups of index 2.
    fn has_klein_factor(&self) -> bool {
        let halves = self.structure.maximal_subgroups().filter(|m| 2 * m.order() == self.order);
        self.order % 8 == 4 && halves.count() == 3
    }

    fn theorem_4_12(&self) -> u64 {
        match (self.order, self.generators) {
            (1, _) => 0,
            (2, _) => 2,
            (order, 1 | 2) if order % 2 == 1 => 2,
            (order, _) if order % 2 == 1 => 1,
            (order, 1) if order % 4 == 0 => 1,
            (_, 1) => 4,
            (_, 2) if self.has_klein_factor() => 1,
            _ => 0,
        }
    }

    fn obeys_proposition_4_4(&self) -> bool {
        const TYPES: [&str; 4] = ["(0,0,0)", "(0,1,2)", "(0,0,2)", "(0,0,1)"];
        self.structure.classes().filter(|class| class.order() % 2 == 0).all(|class| {
            let expected = TYPES[class.deficiency().min(3) as usize];
            class.class_type(Game::Gen).is_some_and(|found| found.to_string() == expected)
        })
    }
}

type Test = fn(&Solved) -> bool;

/// Each claim, the groups that it speaks of, and what it says of them.
const CLAIMS: [(&str, Test, Test); 5] = [
    (
        "Proposition 4.1, odd order",
        |g| g.order % 2 == 1,
        |g| g.value == [0, 2, 2, 1][g.generators.min(3) as usize],
    ),
    (
        "Proposition 4.2, even cyclic groups",
        |g| g.order % 2 == 0 && g.generators == 1,
        |g| g.value == if g.order == 2 { 2 } else { [1, 4][g.order as usize % 4 / 2] },
    ),
    (
        "Proposition 4.3, even order and d(G) >= 4",
        |g| g.order % 2 == 0 && g.generators >= 4,
        |g| g.value == 0,
    ),
    ("Proposition 4.4, even classes", |g| g.order % 2 == 0, Solved::obeys_proposition_4_4),
    (
        "Theorem 4.12, T x H",
        |g| g.structure.has_sylow_2_direct_factor(),
        |g| g.value == g.theorem_4_12(),
    ),
];

fn value(name: &str) -> Result<u64> {
    Ok(name
        .parse::<Group>()?
        .solve_by(Game::Gen, Route::Structure, &Budget::default())?
        .value()
        .get())
}

pub(super) fn claims(claims: &mut Claims) -> Result {
    let mut groups = Vec::new();
    for entry in SmallGroup::of_orders(1..=SmallGroup::MAX_ORDER)? {
        let structure = entry.group().structure(&Budget::default())?;
        let (value, generators) = (structure.solve(Game::Gen)?.value(), structure.min_generators());
        groups.push(Solved {
            entry,
            structure,
            order: entry.order(),
            generators,
            value: value.get(),
        });
    }
    claims.check("groups of order up to 127", 1268, groups.len());
    for (claim, covers, holds) in CLAIMS {
        let covered: Vec<&Solved> = groups.iter().filter(|group| covers(group)).collect();
        let broken = covered.iter().filter(|group| !holds(group));
        let broken: Vec<_> = broken.map(|group| (group.order, group.entry.id())).collect();
        claims.check(&format!("{claim}: exceptions in {} groups", covered.len()), vec![], broken);
    }
    let first = groups.iter().find(|group| !group.structure.has_sylow_2_direct_factor());
    let first = first.map(|group| group.entry.description());
    claims.check("the smallest group with no Sylow 2-direct factor", Some("S3"), first);

    let mut exceptions = Vec::new();
    for n in 2..=100 {
        let structure = format!("Dic({n})").parse::<Group>()?.structure(&Budget::default())?;
        if structure.frattini().order() % 2 == 1 || structure.solve(Game::Gen)?.value() != 0 {
            exceptions.push(n);
        }
    }
    claims.check("dicyclic to order 400, even Frattini and GEN *0: exceptions", vec![], exceptions);
    claims.check("Proposition 4.11: GEN(Z2^2 x Z3^2)", 1, value("Z2^2 x Z3^2")?);
    Ok(())
}
