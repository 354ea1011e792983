//! A script with `fn locate(x, y, width, height)`.

use crate::many::{Crowd, Many};
use crate::output::ScriptOutput;
use crate::script::Script;
use rhai::{Array, Dynamic};
use rulelab_core::{CheckedTopology, ErrorKind, Extent, Limits, Origin, Point, Result, Source};
use rulelab_plugin::{Error, Spec, Topology, TopologyInfo};
use std::sync::Arc;

/// The points in one run of the script.
const MOST_AT_ONCE: usize = 1024;
/// A run that answers fewer takes longer than one for each.
const FEWEST_AT_ONCE: usize = 8;

struct ScriptTopology {
    script: Script,
    takes_many: bool,
    extent: Extent,
}

/// Whether a script looks like a topology and not a rule. It is not run, so listing is quick.
pub fn is_topology(text: &str) -> bool {
    text.contains("fn locate") && !text.contains("fn next")
}

/// Makes the topology `name` of a script, for a board of this size. `spec` gives its parameters.
pub fn load_topology(
    name: &str,
    spec: &Spec<'_>,
    source: &Arc<Source>,
    origin: &Origin,
    (width, height): (u32, u32),
    limits: &Limits,
    output: &ScriptOutput,
) -> Result<CheckedTopology> {
    let mut script = Script::load(name, spec, source, limits, output)?;
    if !script.has_function("locate", 4) {
        let message = "a topology script needs `fn locate(x, y, width, height)`";
        return Err(script.error_at("locate", message));
    }

    let infinite_axis = script.constant("infinite", r#""x" or "y""#, as_axis)?;
    let extent = match infinite_axis {
        Some(Axis::X) => Extent { width: None, height: Some(height) },
        Some(Axis::Y) => Extent { width: Some(width), height: None },
        None => Extent::bounded(width, height),
    };
    let takes_many = script.allow_many();
    CheckedTopology::new(Arc::new(ScriptTopology { script, takes_many, extent }), origin)
}

enum Axis {
    X,
    Y,
}

fn as_axis(value: Dynamic) -> Option<Axis> {
    match value.to_string().as_str() {
        "x" => Some(Axis::X),
        "y" => Some(Axis::Y),
        _ => None,
    }
}

fn as_point(value: Dynamic) -> Option<Point> {
    match &value.try_cast::<Array>()?[..] {
        [x, y] => Some(Point::new(x.as_int().ok()?, y.as_int().ok()?)),
        _ => None,
    }
}

impl ScriptTopology {
    /// A script sees an infinite axis as one of length 0.
    fn size(&self) -> (i64, i64) {
        (self.extent.width.unwrap_or(0).into(), self.extent.height.unwrap_or(0).into())
    }

    /// Runs the script once for the `waiting` points, which are indices. It answers the first and
    /// those that go the same way, and gives the others. After any failure it has answered none.
    fn ask_many(
        &self,
        points: &[Point],
        waiting: &[usize],
        cells: &mut [Option<Point>],
    ) -> Option<Vec<usize>> {
        let crowd = Crowd::new(waiting.len());
        let xs = crowd.many(waiting.iter().map(|&index| points[index].x));
        let ys = crowd.many(waiting.iter().map(|&index| points[index].y));
        let (width, height) = self.size();
        let answer = self.script.call("locate", || (xs.clone(), ys.clone(), width, height)).ok()?;

        let as_many = |value: &Dynamic| match value.as_int() {
            Ok(number) => Some(crowd.many(waiting.iter().map(|_| number))),
            Err(_) => value.clone().try_cast::<Many>(),
        };
        let found = if answer.is_unit() {
            None
        } else {
            let [x, y] = &answer.try_cast::<Array>()?[..] else { return None };
            Some((as_many(x)?, as_many(y)?))
        };

        let mut others = Vec::new();
        for (place, (&index, is_kept)) in waiting.iter().zip(crowd.kept()).enumerate() {
            if is_kept {
                let cell =
                    |(xs, ys): &(Many, Many)| Point::new(xs.numbers[place], ys.numbers[place]);
                cells[index] = found.as_ref().map(cell);
            } else {
                others.push(index);
            }
        }
        Some(others)
    }

    fn ask_all(&self, points: &[Point], cells: &mut [Option<Point>]) -> Result<()> {
        /// A corner of the board has only a few points that go its way.
        const MOST_POOR_RUNS: usize = 8;

        let mut waiting: Vec<usize> = (0..points.len()).collect();
        let mut poor_runs = 0;
        while self.takes_many && waiting.len() >= FEWEST_AT_ONCE && poor_runs < MOST_POOR_RUNS {
            let Some(others) = self.ask_many(points, &waiting, cells) else { break };
            poor_runs += usize::from(waiting.len() - others.len() < FEWEST_AT_ONCE);
            waiting = others;
        }
        for index in waiting {
            cells[index] = self.ask(points[index])?;
        }
        Ok(())
    }

    fn ask(&self, Point { x, y }: Point) -> Result<Option<Point>> {
        let (width, height) = self.size();
        let answer = self.script.call("locate", || (x, y, width, height))?;

        if answer.is_unit() {
            return Ok(None);
        }
        if let Some(cell) = as_point(answer.clone()) {
            return Ok(Some(cell));
        }
        let message = format!(
            "`locate` gave `{answer}` for ({x}, {y}); it must give [x, y], or () for no cell"
        );
        Err(self.script.error_at("locate", message).with_kind(ErrorKind::Fault))
    }
}

impl Topology for ScriptTopology {
    fn info(&self) -> TopologyInfo {
        TopologyInfo::new(&self.script.name, self.extent)
    }

    fn locate(&self, point: Point) -> Result<Option<Point>, Error> {
        self.ask(point).map_err(Error::caused_by)
    }

    fn locate_batch(&self, points: &[Point], cells: &mut [Option<Point>]) -> Result<(), Error> {
        for (points, cells) in points.chunks(MOST_AT_ONCE).zip(cells.chunks_mut(MOST_AT_ONCE)) {
            self.ask_all(points, cells).map_err(Error::caused_by)?;
        }
        Ok(())
    }
}
