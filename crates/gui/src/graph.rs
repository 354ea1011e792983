//! The live graph of the population by state.

use crate::appearance::color32;
use crate::widgets::swatch;
use eframe::egui::{Color32, Sense, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, Line, Plot};
use rulelab_core::{Generation, State};
use rulelab_render::Painter;
use rulelab_viewer::Frame;

const HEIGHT: f32 = 190.0;
/// More lines could not be told apart, so the remaining states share the last.
const MOST_LINES: usize = 16;
/// The least that the axes span, so that they are marked in whole numbers from the start.
const LEAST_SPAN: f64 = 20.0;

/// The generation that the x axis counts from. Late in a run, a short stretch needs its own count:
/// its labels would all read the same, and past 2^53 so would its floats.
fn x_axis_start(frame: &Frame) -> Generation {
    let first = frame.samples.first().map_or(0, |sample| sample.generation);
    let span = frame.board.generation - first;
    // From 10,000 on labels are abbreviated, which matters if the span is a small part of them.
    let is_late = first >= 10_000 && span < first / 5;
    if is_late { first } else { 0 }
}

/// One line of the graph.
struct Series {
    /// The first of the states that it counts.
    state: usize,
    points: Vec<[f64; 2]>,
}

impl Series {
    fn of(frame: &Frame, state: usize) -> Self {
        let first_generation = x_axis_start(frame);
        let states_counted = if state == MOST_LINES { usize::MAX } else { 1 };
        let mut points = Vec::new();
        for sample in &frame.samples {
            let count = sample.by_state.iter().skip(state).take(states_counted).sum();
            points.push([(sample.generation - first_generation) as f64, count]);
        }
        Self { state, points }
    }
}

fn lines(frame: &Frame) -> Vec<Series> {
    // Under birth on 0, the cells that differ from the background can be those in state 0.
    let first = if frame.world.background().is_empty() { 1 } else { 0 };
    let end = frame.world.rule().states().min(MOST_LINES + 1);
    (first..end).map(|state| Series::of(frame, state)).collect()
}

/// A number in the few characters that an axis has room for.
fn abbreviated(number: f64) -> String {
    match number {
        ..1e4 => format!("{:.0}", number.abs()),
        ..1e6 => format!("{}k", number / 1e3),
        ..1e9 => format!("{}M", number / 1e6),
        _ => format!("{number:.1e}"),
    }
}

/// Two to five round numbers. The plot's own marks leave so small an axis almost bare.
fn marks(GridInput { bounds: (least, most), .. }: GridInput) -> Vec<GridMark> {
    // With at most 4.5 steps across, there are at most five marks.
    let finest = (most - least).max(LEAST_SPAN) / 4.5;
    let power = 10f64.powf(finest.log10().floor());
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
    let step_size = steps.find(|&step| step >= finest).unwrap_or(10.0 * power);

    let first = (least.max(0.0) / step_size).ceil();
    let values = (0..5).map(|index| (first + f64::from(index)) * step_size);
    values.filter(|&value| value <= most).map(|value| GridMark { value, step_size }).collect()
}

fn labeled(axis: AxisHints<'static>, sign: &'static str) -> Vec<AxisHints<'static>> {
    let axis = axis.formatter(move |mark, _| format!("{sign}{}", abbreviated(mark.value)));
    vec![axis.label_spacing(10.0..=20.0)]
}

pub fn show(ui: &mut Ui, frame: &Frame, painter: &Painter) {
    // The colors of the states were chosen to show on the board's background.
    ui.visuals_mut().extreme_bg_color = color32(painter.state_color(0));
    let x_axis_start = x_axis_start(frame);
    let first =
        frame.samples.first().map_or(0.0, |sample| (sample.generation - x_axis_start) as f64);
    let plot = Plot::new("population")
        .height(HEIGHT)
        .include_x(first)
        .include_x(first + LEAST_SPAN)
        .include_y(0.0)
        .include_y(LEAST_SPAN)
        .x_grid_spacer(marks)
        .y_grid_spacer(marks)
        .custom_x_axes(labeled(AxisHints::new_x(), if x_axis_start == 0 { "" } else { "+" }))
        .custom_y_axes(labeled(AxisHints::new_y().min_thickness(34.0), ""))
        .grid_color(color32(painter.grid_color()))
        .sense(Sense::hover())
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_axis_zoom_drag(false);
    plot.show(ui, |plot| {
        for series in lines(frame) {
            plot.line(colored_line(series, frame, painter));
        }
    });
    ui.horizontal_wrapped(|ui| legend(ui, frame, painter));
}

/// Names the lines, if the rule names its states.
fn legend(ui: &mut Ui, frame: &Frame, painter: &Painter) {
    for (name, state) in frame.world.rule().names().iter().zip(0..MOST_LINES as State).skip(1) {
        swatch(ui, painter.state_color(state));
        ui.label(name);
    }
}

fn colored_line(
    Series { state, points }: Series,
    frame: &Frame,
    painter: &Painter,
) -> Line<'static> {
    // State 0 has the color of the plot's background.
    let color = match state {
        0 => Color32::GRAY,
        _ => color32(painter.state_color(state as State)),
    };
    let state = frame.world.rule().state_label(state as State);
    Line::new(format!("state {state}"), points).color(color).width(1.5)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rulelab_args::OpenArgs;
    use rulelab_viewer::Session;

    #[test]
    fn the_lines_add_up_to_the_population() {
        for (rule, count) in
            [("Life", 1), ("p2life", 2), ("B2/S/C40", MOST_LINES), ("B0/S012345678", 2)]
        {
            let args = OpenArgs { rule: Some(rule.into()), ..OpenArgs::default() };
            let mut session = Session::open(args.opening().unwrap(), Default::default()).unwrap();
            for _ in 0..20 {
                session.step().unwrap();
            }
            let lines = lines(&session.frame());
            let last_points = lines.iter().map(|series| series.points[20]);
            let total: f64 = last_points.map(|[_, count]| count).sum();
            assert_eq!(lines.len(), count);
            assert_eq!(total.to_string(), session.board().population().to_string());
        }
    }
}
