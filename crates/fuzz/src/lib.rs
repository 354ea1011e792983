//! What must hold for any input. A refusal is fine; a panic, a hang or a disagreement is not.

mod engines;

use rulelab_core::{Limits, Origin, Result, Source, UserText};
use rulelab_formats::{BoardFile, Format};
use rulelab_workbench::census::{Census, Choices, Report, Tally};
use rulelab_workbench::expect::Checks;
use rulelab_workbench::job::{self, Job};
use rulelab_workbench::measure::Plan;
use rulelab_workbench::snapshot::{evaluate, why};
use rulelab_workbench::spec::{BaseFolder, BoardSource, JobSpec, Settings};
use rulelab_workbench::sweep::{OnError, Sweep};
use rulelab_workbench::{Scenario, Workbench, read_json};
use std::path::Path;
use std::sync::{Arc, LazyLock};

/// Takes any bytes.
pub type Target = fn(&[u8]) -> Result<()>;

/// Each has a folder of that name in `seeds`.
pub const TARGETS: [(&str, Target); 14] = [
    ("rule-string", rule_string),
    ("rule-table", rule_table),
    ("rle", board),
    ("macrocell", board),
    ("plaintext", board),
    ("csv", board),
    ("npy", board),
    ("png", board),
    ("apgcode", apgcode),
    ("soup", soup),
    ("census", census),
    ("scenario", scenario),
    ("snapshot", snapshot),
    ("engines", engines),
];

static WORKBENCH: LazyLock<Workbench> = LazyLock::new(|| {
    // It has no files, so no input can name one of this machine's.
    let mut workbench = Workbench::new();
    workbench.options.limits = Limits { memory: 4 << 20, file_size: 1 << 18, ..Limits::default() };
    workbench
});

fn decode(data: &[u8]) -> Result<Arc<Source>> {
    rulelab_formats::decode("input", data.to_vec(), &WORKBENCH.options.limits)
}

fn prepare(settings: Settings) -> Result<Job> {
    job::prepare(&JobSpec::new("input", BaseFolder::current(), settings), &WORKBENCH)
}

/// The canonical form reads as itself.
fn rule_string(data: &[u8]) -> Result<()> {
    if let Some(rule) = rulelab_rules::parse(&String::from_utf8_lossy(data)).transpose()? {
        let again = rulelab_rules::parse(rule.name()).expect("a notation").expect("a rule");
        assert_eq!(again.name(), rule.name());
    }
    Ok(())
}

/// A table that is accepted gives answers.
fn rule_table(data: &[u8]) -> Result<()> {
    let rule = rulelab_rules::read_rule_file("input", &*decode(data)?, &Origin::BuiltIn)?;
    for state in [0, 1, (rule.states() - 1) as u8] {
        rule.outcomes_of(1, &vec![state; rule.info().neighborhood.len()]).expect("an answer");
    }
    Ok(())
}

/// A board can be written in any format that takes it. RLE and macrocell give it back the same.
fn board(data: &[u8]) -> Result<()> {
    let read = |data: &[u8]| {
        let file = BoardFile::new("input", data.to_vec(), &WORKBENCH.options.limits)?;
        prepare(Settings { source: Some(BoardSource::Loaded(file)), ..Settings::default() })
    };
    let job = read(data)?;
    let board = &job.board;
    let output = job.output(&WORKBENCH.options.limits);
    for format in Format::writable() {
        let extension = format.extensions()[0];
        let mut bytes = Vec::new();
        if output.write(format, false, &mut bytes).is_ok() && ["rle", "mc"].contains(&extension) {
            match read(&bytes) {
                Ok(again) => assert_eq!(again.board.hash(), board.hash(), "{extension}"),
                Err(error) => assert!(error.to_string().contains("limit"), "{extension}: {error}"),
            }
        }
    }
    Ok(())
}

/// A census reads codes of several layers, which are no patterns anywhere else.
fn apgcode(data: &[u8]) -> Result<()> {
    let code = String::from_utf8_lossy(data);
    let settings = Settings { rule: Some(UserText::new("B2/S/C4")), ..Settings::default() };
    let spec = JobSpec::new("input", BaseFolder::current(), settings);
    Census::new(&spec, Choices { soups: Some(1), root: None }, &WORKBENCH)?.job_of(&code)?;
    rulelab_formats::apgcode::read_written(&UserText::new(&*code)).map(drop)
}

/// A symmetry, a space, and a soup's name.
fn soup(data: &[u8]) -> Result<()> {
    let text = String::from_utf8_lossy(data);
    let Some((symmetry, name)) = text.split_once(' ') else { return Ok(()) };
    let source = Some(BoardSource::Soup(UserText::new(name)));
    prepare(Settings { source, symmetry: Some(symmetry.parse()?), ..Settings::default() }).map(drop)
}

/// The subject and the tally of a stored census, which can be merged and reported.
fn census(data: &[u8]) -> Result<()> {
    let (subject, mut tally): (_, Tally) = read_json(&*decode(data)?)?;
    tally.add(&tally.clone());
    Report::new(subject, tally).csv().map(drop)
}

fn scenario(data: &[u8]) -> Result<()> {
    let file = Scenario::from_source(Path::new("input.toml"), decode(data)?)?;
    for scenario in file.with_variants() {
        if scenario.is_sweep() {
            let sweep = Sweep::new(scenario, Settings::default(), OnError::Stop, &WORKBENCH)?;
            sweep.job(sweep.cases() - 1, &WORKBENCH)?;
        } else if scenario.is_census() {
            Census::new(&scenario.spec, Choices::default(), &WORKBENCH)?;
        } else {
            let job = job::prepare(&scenario.spec, &WORKBENCH)?;
            Plan::new(&scenario.spec, &job, &WORKBENCH)?;
            Checks::new(&scenario.spec, &job, &WORKBENCH)?;
        }
    }
    Ok(())
}

/// Any text can stand as the accepted snapshot of a scenario.
fn snapshot(data: &[u8]) -> Result<()> {
    let accepted = &decode(data)?.text;
    let text = "rule = 'p2life:T6,4'\ngenerations = 2\nboard.random = 0.5";
    let scenario = Scenario::parse("input.toml", text)?;
    let found = evaluate(&scenario, Some(accepted), &WORKBENCH)?.and_then(|found| found.text);
    why::explain(Some(accepted), &found.expect("a snapshot"), Ok(&scenario), &WORKBENCH);
    Ok(())
}

fn engines(data: &[u8]) -> Result<()> {
    let Some(input) = engines::Input::decode(data) else { return Ok(()) };
    let job = prepare(Settings {
        rule: Some(UserText::new(&input.rule)),
        width: Some(input.width),
        height: Some(input.height),
        seed: Some(input.seed),
        source: Some(BoardSource::Random(input.density)),
        ..Settings::default()
    })?;
    input.check(&job.world, &job.board, &WORKBENCH.options)
}

#[cfg(test)]
mod tests {
    /// A seed that is refused would keep the fuzzer from getting far.
    #[test]
    fn every_seed_is_accepted() {
        for (name, target) in super::TARGETS {
            for entry in std::fs::read_dir(format!("seeds/{name}")).unwrap() {
                let path = entry.unwrap().path();
                let outcome = target(&std::fs::read(&path).unwrap());
                assert!(outcome.is_ok(), "{}: {}", path.display(), outcome.unwrap_err());
            }
        }
    }
}
