//! Sliders for the parameters of the rule.

use eframe::egui::{Slider, SliderClamping, Ui};
use rulelab_core::printable;
use rulelab_viewer::{Edit, ParameterValue, Parameters, Player};

/// The least chance above 0 that a slider reaches. Any number can be typed.
const LEAST_CHANCE: f64 = 1e-6;

#[derive(Default)]
pub struct Sliders {
    /// As the rule had them when it came. The sliders' ranges go by these, so as to keep still.
    first: Option<Parameters>,
    shown: Option<Parameters>,
    /// Whether `shown` has changed since the player was last told.
    is_unsent: bool,
    is_dragged: bool,
    /// Whether the present drag has made an edit.
    has_edited: bool,
}

impl Sliders {
    /// Takes up the rule's own values, unless the user is ahead of them. Says whether it has any.
    pub fn follow(&mut self, player: &Player) -> bool {
        if player.is_caught_up() && !self.is_unsent && !self.is_dragged {
            self.shown = Parameters::of(player.frame().world.rule().name());
            self.has_edited = false;
        }
        let shape = |all: &Parameters| (all.rule.clone(), all.values.len());
        if self.first.as_ref().map(shape) != self.shown.as_ref().map(shape) {
            self.first.clone_from(&self.shown);
        }
        self.shown.is_some()
    }

    /// Returns the edit that they ask for. Each compiles a rule, so none is sent until the last is done.
    pub fn show(&mut self, ui: &mut Ui, player: &Player) -> Option<Edit> {
        let (shown, first) = self.shown.as_mut().zip(self.first.as_ref())?;
        self.is_dragged = false;
        for ((key, value), (_, first)) in shown.values.iter_mut().zip(&first.values) {
            let before = value.clone();
            self.is_dragged |= control(ui, &printable(key), value, first);
            self.is_unsent |= *value != before;
        }

        if !self.is_unsent || !player.is_caught_up() {
            return None;
        }
        self.is_unsent = false;
        let continues = std::mem::replace(&mut self.has_edited, true);
        Some(Edit::Tune { name: shown.to_string(), continues })
    }
}

/// Says whether it is being dragged.
fn control(ui: &mut Ui, key: &str, value: &mut ParameterValue, first: &ParameterValue) -> bool {
    let size = match *first {
        ParameterValue::Whole(whole) => whole as f64,
        ParameterValue::Real(real) => real,
        _ => 0.0,
    };
    // A script states no range, so it is guessed.
    let most = (2.0 * size.abs()).clamp(10.0, 1e15);
    let least = if size < 0.0 { -most } else { 0.0 };
    let slider = match value {
        ParameterValue::Whole(whole) => Slider::new(whole, least as i64..=most as i64),
        ParameterValue::Real(real) if (0.0..=1.0).contains(&size) => {
            Slider::new(real, 0.0..=1.0).logarithmic(size < 0.1).smallest_positive(LEAST_CHANCE)
        }
        ParameterValue::Real(real) => Slider::new(real, least..=most),
        ParameterValue::Switch(is_on) => {
            ui.checkbox(is_on, key);
            return false;
        }
        ParameterValue::Text(text) => {
            ui.label(printable(&format!("{key}: {text}")));
            return false;
        }
    };
    ui.add(slider.clamping(SliderClamping::Never).update_while_editing(false).text(key)).dragged()
}
