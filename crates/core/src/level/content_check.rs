//! Checks the items and bargains that a level names against the content that it is played with.

use super::{Chunk, Plan};
use crate::common::{Content, DropPool, ItemId};
use crate::parse::{Finding, ValuePath, did_you_mean, excerpt};

pub fn check(plan: &Plan, content: &Content) -> Vec<Finding> {
    let chunks = plan.all_legs().flat_map(|leg| {
        leg.chunks.iter().enumerate().map(move |(index, chunk)| (leg.place().field("chunks").item(index), chunk))
    });
    let mut findings = Vec::new();
    for (place, chunk) in chunks {
        let found = items(chunk, &place, content).chain(bargains(chunk, &place, content, plan.oil.is_some()));
        findings.extend(found.take(Finding::MAX - findings.len()));
    }
    findings
}

fn items(chunk: &Chunk, place: &ValuePath, content: &Content) -> impl Iterator<Item = Finding> {
    let unknown = chunk.items.iter().enumerate().filter(move |(_, item)| content.item_named(&item.kind).is_none());
    unknown.map(move |(index, item)| {
        let known: Vec<_> =
            content.items.iter().chain([content.item(ItemId::OIL)]).map(|it| it.name.as_str()).collect();
        let cause = format!("unknown item `{}`", excerpt(&item.kind));
        Finding::error(place.field("items").item(index).field("kind"), cause).fix(did_you_mean(&item.kind, &known))
    })
}

fn bargains(chunk: &Chunk, place: &ValuePath, content: &Content, has_oil: bool) -> impl Iterator<Item = Finding> {
    chunk.shrines.iter().enumerate().filter_map(move |(index, shrine)| {
        let name = shrine.bargain.as_ref()?;
        let (cause, fix) = match content.bargain_named(name) {
            None => {
                let known: Vec<_> =
                    content.boons_in_pool(DropPool::Shrine).map(|it| content.boon(it).name.as_str()).collect();
                (format!("unknown bargain `{}`", excerpt(name)), did_you_mean(name, &known))
            }
            Some(boon) if !has_oil && content.boon(boon).needs_oil() => (
                format!("`{}` deals in oil, and this level has none", excerpt(name)),
                "write `oil: 100` in the level, or name another bargain".to_owned(),
            ),
            Some(_) => return None,
        };
        Some(Finding::error(place.field("shrines").item(index).field("bargain"), cause).fix(fix))
    })
}
