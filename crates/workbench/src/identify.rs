//! What a job's pattern becomes.

use crate::job::Job;
use crate::results::{Growth, Identification, Ratio, RuleRange, WorldSummary};
use crate::sampling::Progress;
use rulelab_core::{Generation, Result};
use rulelab_engine::Options;
use rulelab_lab::Identity;

/// How far a pattern is followed, unless the user says.
pub const DEFAULT_LIMIT: Generation = 100_000;

/// Follows the job's pattern for up to `limit` generations.
pub fn identify(
    job: &Job,
    limit: Generation,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Identity> {
    let steps = u64::try_from(limit).unwrap_or(u64::MAX);
    rulelab_lab::identify(job.start(options), steps, &mut |done| progress.report(done, limit))
}

/// What was found out about the pattern of `job`, as data.
pub fn identification(job: &Job, found: &Identity) -> Identification {
    let speed = match (found.displacement, found.period) {
        (Some(displacement), Some(period)) => rulelab_lab::speed(displacement, period),
        _ => None,
    };
    let rule_range = |range: &rulelab_lab::RuleRange| RuleRange {
        family: range.family,
        least: range.least.clone(),
        greatest: range.greatest.clone(),
    };
    Identification {
        world: WorldSummary::of(&job.world),
        kind: found.kind.name(),
        settles_at: found.settles_at,
        population: found.population,
        population_range: found.population_range,
        period: found.period,
        displacement: found.displacement,
        speed,
        apgcode: found.apgcode.clone(),
        rule_ranges: found.rules.iter().map(rule_range).collect(),
        examined: found.examined,
        modulus: found.rhythm.and_then(|rhythm| rhythm.modulus),
        heat: found.rhythm.map(|rhythm| Ratio(rhythm.heat)),
        volatility: found.rhythm.and_then(|rhythm| rhythm.volatility).map(Ratio),
        objects: found.objects.clone(),
        growth: found.growth.clone().map(|growth| Growth {
            kind: growth.kind.name(),
            period: growth.period,
            displacement: growth.displacement,
            emits: growth.emits,
        }),
    }
}
