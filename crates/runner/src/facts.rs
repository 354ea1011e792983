//! Named values for people to read.

use std::fmt::Display;

/// Each name with its value. A value with no name belongs to the name before.
#[derive(Clone, Debug, Default)]
pub struct Facts(pub Vec<[String; 2]>);

impl Facts {
    /// Adds one at the end.
    pub fn add(&mut self, name: &str, value: impl Display) {
        self.0.push([name.to_owned(), value.to_string()]);
    }

    /// The same, if there is a value.
    pub fn add_if_known(&mut self, name: &str, value: Option<impl Display>) {
        if let Some(value) = value {
            self.add(name, value);
        }
    }
}
