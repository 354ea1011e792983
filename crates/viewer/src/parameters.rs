//! The parameters in a rule's name, such as `forest-fire(growth=0.01,lightning=0.0001)`.

use std::fmt;

/// A script's name spells each value by its type, so that a real number always has a point.
#[derive(Clone, Debug, PartialEq)]
pub enum ParameterValue {
    /// Such as `3`.
    Whole(i64),
    /// Such as `3.0`.
    Real(f64),
    /// `true` or `false`.
    Switch(bool),
    /// Anything else.
    Text(String),
}

impl ParameterValue {
    fn read(text: &str) -> Self {
        if let Ok(whole) = text.parse() {
            Self::Whole(whole)
        } else if let Some(real) = text.parse().ok().filter(|real: &f64| real.is_finite()) {
            Self::Real(real)
        } else {
            text.parse().map_or_else(|_| Self::Text(text.to_owned()), Self::Switch)
        }
    }
}

impl fmt::Display for ParameterValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => write!(f, "{whole}"),
            Self::Real(real) => write!(f, "{real:?}"),
            Self::Switch(is_on) => write!(f, "{is_on}"),
            Self::Text(text) => f.write_str(text),
        }
    }
}

/// A rule's name, taken apart. It is displayed as the name again.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameters {
    /// What comes before the brackets.
    pub rule: String,
    /// Each key with its value.
    pub values: Vec<(String, ParameterValue)>,
}

impl Parameters {
    /// Those of `name`, if it has any.
    pub fn of(name: &str) -> Option<Self> {
        let (rule, pairs) = name.strip_suffix(')')?.split_once('(')?;
        let mut values = Vec::new();
        for pair in pairs.split(',') {
            let (key, value) = pair.split_once('=')?;
            values.push((key.trim().to_owned(), ParameterValue::read(value.trim())));
        }
        Some(Self { rule: rule.to_owned(), values })
    }
}

impl fmt::Display for Parameters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs: Vec<_> =
            self.values.iter().map(|(key, value)| format!("{key}={value}")).collect();
        write!(f, "{}({})", self.rule, pairs.join(","))
    }
}
