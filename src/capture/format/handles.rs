//! Births and deaths of handles in the latest version, where those that are alike share what they have in common.

use super::steps::Steps;
use super::v2 as latest;
use super::wire::{Lengths, Wired};
use crate::capture::handles::{Birth, Ending, HandleChanges};
use crate::capture::place::Moment;

/// The place of its like among the last few, or else its own new place.
#[inline(always)]
fn place_among<T>(known: &mut Vec<T>, item: T, is_alike: impl Fn(&T, &T) -> bool) -> u32 {
    const SEARCHED: usize = 8;
    let mut latest = (known.len().saturating_sub(SEARCHED)..known.len()).rev();
    latest.find(|place| is_alike(&known[*place], &item)).unwrap_or_else(|| {
        known.push(item);
        known.len() - 1
    }) as u32
}

fn is_same_when_stored(a: Moment, b: Moment) -> bool {
    Moment { call: b.call, ..a } == b
}

impl Wired for HandleChanges {
    type Wire = latest::HandleChanges;

    fn to_wire(&self) -> Self::Wire {
        let Self { made, resources, ended, renamed, first_data, reach } = self;
        let (mut origins, mut endings) = (Vec::<&Birth>::new(), Vec::<&Ending>::new());
        let [mut slots, mut generations, mut owners, mut ids] = <[Steps; 4]>::default();
        let births = Vec::from_iter(made.iter().map(|birth| {
            let origin = place_among(&mut origins, birth, |a, b| {
                (a.kind, a.world) == (b.kind, b.world)
                    && is_same_when_stored(a.made, b.made)
                    && (a.resource == b.resource || resources[a.resource as usize] == resources[b.resource as usize])
            });
            (
                origin,
                slots.step_to(birth.slot),
                generations.step_to(birth.generation),
                birth.owner.map(|id| owners.step_to(id.0)),
            )
        }));
        let deaths = Vec::from_iter(ended.iter().map(|(id, ending)| {
            let is_alike = |a: &&Ending, b: &&Ending| a.cause == b.cause && is_same_when_stored(a.moment, b.moment);
            (ids.step_to(id.0), place_among(&mut endings, ending, is_alike))
        }));
        let origin = |Birth { kind, resource, world, made, slot: _, generation: _, owner: _ }: &Birth| latest::Origin {
            kind: kind.to_wire(),
            resource: resources[*resource as usize].clone(),
            world: world.to_wire(),
            made: made.to_wire(),
        };
        latest::HandleChanges {
            origins: origins.into_iter().map(origin).collect(),
            births,
            endings: endings.into_iter().map(Ending::to_wire).collect(),
            deaths,
            renamed: renamed.to_wire(),
            first_data: first_data.to_wire(),
            reach: reach.to_wire(),
        }
    }

    fn from_wire(wire: Self::Wire, lengths: &Lengths) -> Option<Self> {
        let resources = wire.origins.iter().map(|origin| origin.resource.clone()).collect();
        let origin = |(resource, latest::Origin { kind, resource: _, world, made })| {
            let (kind, world) = (Wired::from_wire(kind, lengths)?, Wired::from_wire(world, lengths)?);
            Some(Birth { kind, resource, world, made: Wired::from_wire(made, lengths)?, ..Birth::default() })
        };
        let origins: Vec<Birth> = (0..).zip(wire.origins).map(origin).collect::<Option<_>>()?;
        let endings: Vec<Ending> = Wired::from_wire(wire.endings, lengths)?;
        let [mut slots, mut generations, mut owners, mut ids] = <[Steps; 4]>::default();
        let birth = |(origin, slot, generation, owner): (u32, i64, i64, Option<i64>)| {
            let (slot, generation) =
                (slots.after(slot).try_into().ok()?, generations.after(generation).try_into().ok()?);
            let owner = Wired::from_wire(owner.map(|step| owners.after(step)), lengths)?;
            Some(Birth { slot, generation, owner, ..*origins.get(origin as usize)? })
        };
        let death = |(id, ending): (i64, u32)| {
            Some((Wired::from_wire(ids.after(id), lengths)?, *endings.get(ending as usize)?))
        };
        Some(Self {
            made: wire.births.into_iter().map(birth).collect::<Option<_>>()?,
            resources,
            ended: wire.deaths.into_iter().map(death).collect::<Option<_>>()?,
            renamed: Wired::from_wire(wire.renamed, lengths)?,
            first_data: Wired::from_wire(wire.first_data, lengths)?,
            reach: Wired::from_wire(wire.reach, lengths)?,
        })
    }
}
