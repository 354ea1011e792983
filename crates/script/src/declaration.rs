//! What a rule script declares about itself, in the constants at its top.

use crate::script::Script;
use rhai::{Array, Dynamic, Map};
use rulelab_core::questions::Stepping;
use rulelab_core::{Color, Error, Offset, Period, Result, neighborhood_called, parse_color};
use rulelab_plugin::{AskingInfo, RuleInfo};

pub struct Declaration {
    pub info: AskingInfo,
    /// Empty if the draws are numbered.
    pub draw_names: Vec<String>,
    pub warnings: Vec<Error>,
}

impl Declaration {
    pub fn of(script: &Script, stepping: Stepping) -> Result<Self> {
        let states = script.constant("states", "a number from 2 to 256", as_state_count)?;
        let neighborhood = script.constant(
            "neighborhood",
            r#""moore", "von-neumann", "hexagonal" or a list of [dx, dy]"#,
            as_neighborhood,
        )?;
        let draws =
            script.constant("draws", "probabilities, as in #{ spark: 0.01 } or [0.5]", as_draws)?;
        let colors =
            script.constant("colors", r##"a list such as ["black", "#ff8800"]"##, as_colors)?;
        let counts_only =
            script.constant("counts_only", "true or false", |value| value.as_bool().ok())?;
        let soup = script.constant("soup", "a list of states", |value| as_list(value, as_whole))?;

        let neighborhood = match stepping {
            Stepping::Cells => neighborhood.unwrap_or(Offset::MOORE.into()),
            Stepping::Blocks => {
                refuse_for_blocks(script)?;
                Vec::new()
            }
        };
        let draws = draws.unwrap_or_default();
        let rule = RuleInfo::new(&script.name, states.unwrap_or(2), neighborhood)
            .with_draws(draws.probabilities)
            .with_colors(colors.unwrap_or_default())
            .with_counts_only(counts_only.unwrap_or(false))
            .with_soup_states(soup.unwrap_or(vec![1]));

        // Scripts from before these words had a meaning may use them for something else.
        let mut warnings = Vec::new();
        let period = period_of(script, &mut warnings)?;
        let names = script.value("names").and_then(|names| as_list(names, as_text));
        if names.is_none() {
            warnings.extend(ignored(script, "names", r#"a list of text, as in ["dead", "alive"]"#));
        }
        let info = AskingInfo::new(rule)
            .with_period(period)
            .with_names(names.unwrap_or_default())
            .with_chance(script.calls_method("chance"));
        Ok(Self { info, draw_names: draws.names, warnings })
    }
}

fn refuse_for_blocks(script: &Script) -> Result<()> {
    for (key, instead) in [
        ("neighborhood", "a block sees its own four cells"),
        ("draws", "call `b.chance(p)` instead"),
    ] {
        if script.value(key).is_some() {
            let message = format!("a rule with `fn block` has no `{key}`");
            return Err(script.error_at(key, message).with_help(instead));
        }
    }
    Ok(())
}

fn period_of(script: &Script, warnings: &mut Vec<Error>) -> Result<Period> {
    if script.keeps_period_to_itself() {
        return Ok(Period::NONE);
    }
    let is_axis = |key: &str| ["x", "y", "t"].contains(&key);
    let map = script.value("period").and_then(|period| period.try_cast::<Map>());
    let Some(map) = map.filter(|map| map.keys().all(|key| is_axis(key))) else {
        warnings.extend(ignored(script, "period", "a map of x, y and t, as in #{ t: 2 }"));
        return Ok(Period::NONE);
    };
    let along = |axis: &str| {
        let Some(length) = map.get(axis) else { return Ok(1) };
        as_whole(length.clone()).filter(|&length| length > 0).ok_or_else(|| {
            let message = format!("the period in {axis} must be a whole number from 1 up");
            script.error_at("period", message)
        })
    };
    Ok(Period { x: along("x")?, y: along("y")?, t: along("t")? })
}

/// A warning, if there is a constant `key` that has no meaning to rulelab and no use in the script.
fn ignored(script: &Script, key: &str, expected: &str) -> Option<Error> {
    let is_ignored = script.value(key).is_some() && script.is_unused(key);
    is_ignored.then(|| script.error_at(key, format!("`{key}` is ignored unless it is {expected}")))
}

#[derive(Default)]
struct Draws {
    names: Vec<String>,
    probabilities: Vec<f64>,
}

fn as_list<T>(value: Dynamic, as_item: impl Fn(Dynamic) -> Option<T>) -> Option<Vec<T>> {
    value.try_cast::<Array>()?.into_iter().map(as_item).collect()
}

fn as_whole<T: TryFrom<i64>>(value: Dynamic) -> Option<T> {
    value.as_int().ok()?.try_into().ok()
}

fn as_text(value: Dynamic) -> Option<String> {
    value.into_string().ok()
}

pub fn as_number(value: Dynamic) -> Option<f64> {
    match value.as_int() {
        Ok(whole) => Some(whole as f64),
        Err(_) => value.as_float().ok(),
    }
}

fn as_state_count(value: Dynamic) -> Option<u32> {
    as_whole(value).filter(|states| (2..=256).contains(states))
}

fn as_neighborhood(value: Dynamic) -> Option<Vec<Offset>> {
    neighborhood_called(&value.to_string()).or_else(|| as_list(value, as_offset))
}

fn as_offset(value: Dynamic) -> Option<Offset> {
    match as_list(value, as_whole)?[..] {
        [dx, dy] => Some(Offset::new(dx, dy)),
        _ => None,
    }
}

/// A list of probabilities, or a map that names them. Rhai keeps a map in order of name.
fn as_draws(value: Dynamic) -> Option<Draws> {
    let Some(named) = value.clone().try_cast::<Map>() else {
        return Some(Draws { names: Vec::new(), probabilities: as_list(value, as_number)? });
    };
    let mut draws = Draws::default();
    for (name, probability) in named {
        draws.names.push(name.to_string());
        draws.probabilities.push(as_number(probability)?);
    }
    Some(draws)
}

fn as_colors(value: Dynamic) -> Option<Vec<Color>> {
    as_list(value, |color| parse_color(&color.to_string()).ok())
}
