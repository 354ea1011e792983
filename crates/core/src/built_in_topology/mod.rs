//! The built-in topologies, which are Golly's, by name and in Golly's spelling.

mod joining;
mod spelling;

use crate::error::{Error, Result};
use joining::Joining;
use rulelab_plugin::{Extent, Point, Topology, TopologyInfo};

/// The names of the built-in topologies, each with a summary.
pub const BUILT_IN_TOPOLOGIES: [(&str, &str); 8] = [
    ("plane", "Infinite in every direction"),
    ("torus", "Opposite edges join (also `toroidal`)"),
    ("box", "Dead outside the edges"),
    ("klein", "The sides join with a twist, top and bottom plainly"),
    ("cross-surface", "Both pairs of edges join with a twist"),
    ("sphere", "The top joins the left side and the bottom the right; square boards only"),
    ("ring", "A torus one row high, for one-dimensional rules"),
    ("line", "One infinite row"),
];

/// A built-in topology with its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltInTopology {
    joining: Joining,
    extent: Extent,
}

impl BuiltInTopology {
    /// The infinite plane.
    pub const PLANE: Self = Self { joining: Joining::None, extent: Extent::PLANE };

    /// The topology called `name`, if there is one, for a board of this size.
    pub fn named(name: &str, width: u32, height: u32) -> Option<Result<Self>> {
        let joining = match name.to_ascii_lowercase().replace(['_', ' '], "-").as_str() {
            "plane" => return Some(Ok(Self::PLANE)),
            "torus" | "toroidal" => Joining::TORUS,
            "box" => Joining::None,
            "klein" | "klein-bottle" => Joining::KLEIN,
            "cross-surface" => Joining::CrossSurface,
            "sphere" => Joining::Sphere,
            _ => return None,
        };
        Some(Self::new(joining, Extent::bounded(width, height)))
    }

    /// `ring` of this length, or `line`. Plugins and scripts had these names first, and keep them.
    pub fn one_row(name: &str, length: u32) -> Option<Self> {
        let width = match name.to_ascii_lowercase().as_str() {
            "ring" => Some(length),
            "line" => None,
            _ => return None,
        };
        Some(Self { joining: Joining::TORUS, extent: Extent { width, height: Some(1) } })
    }

    /// Reads a spelling such as `T30+5,20`. Text that does not start like one gives `None`.
    pub fn spelled(text: &str) -> Option<Result<Self>> {
        let letter = spelling::letter_of(text)?;
        Some(Self::parse(letter, text))
    }

    fn parse(letter: char, text: &str) -> Result<Self> {
        let (joining, extent) = spelling::parse(letter, text)?;
        if extent == Extent::PLANE { Ok(Self::PLANE) } else { Self::new(joining, extent) }
    }

    fn new(joining: Joining, extent: Extent) -> Result<Self> {
        if joining == Joining::Sphere
            && let Some((width, height)) = extent.size()
            && width != height
        {
            return Err(Error::new(format!(
                "a sphere needs a square board, and this one is {width} x {height}"
            )));
        }
        Ok(Self { joining, extent })
    }

    /// The plain torus of this size.
    pub fn torus(width: u32, height: u32) -> Self {
        Self { joining: Joining::TORUS, extent: Extent::bounded(width, height) }
    }

    /// The same topology with each finite axis set to a new length.
    pub fn resized(self, width: u32, height: u32) -> Result<Self> {
        let extent = Extent {
            width: self.extent.width.and(Some(width)),
            height: self.extent.height.and(Some(height)),
        };
        let Some(text) = Self::new(self.joining, extent)?.golly_spelling() else {
            return Ok(self);
        };
        // Reading the spelling back refuses a shift that the new lengths do not allow.
        Self::spelled(&text).unwrap_or(Ok(self))
    }

    /// The board's size.
    pub fn extent(self) -> Extent {
        self.extent
    }

    /// Whether the board is bounded and everything outside it is dead.
    pub fn is_box(self) -> bool {
        self.is_open() && self.extent.size().is_some()
    }

    /// Whether everything past its edges is dead, if it has any.
    pub fn is_open(self) -> bool {
        self.joining == Joining::None
    }

    /// Whether opposite edges join with no twist or shift. One axis may be infinite.
    pub fn is_plain_torus(self) -> bool {
        self.joining == Joining::TORUS
    }

    /// What follows the colon in Golly's rule strings. The plane has nothing there.
    pub fn golly_spelling(self) -> Option<String> {
        if self == Self::PLANE { None } else { Some(spelling::write(self.joining, self.extent)) }
    }

    /// The name that means this topology, if one does.
    fn name(self) -> Option<&'static str> {
        if self == Self::PLANE {
            return Some("plane");
        }
        // Every other name means a bounded board.
        self.extent.size()?;
        match self.joining {
            Joining::None => Some("box"),
            Joining::TORUS => Some("torus"),
            Joining::KLEIN => Some("klein"),
            Joining::CrossSurface => Some("cross-surface"),
            Joining::Sphere => Some("sphere"),
            Joining::Torus { .. } | Joining::Klein { .. } => None,
        }
    }
}

impl Topology for BuiltInTopology {
    fn info(&self) -> TopologyInfo {
        match self.name() {
            Some(name) => TopologyInfo::new(name, self.extent),
            None => TopologyInfo::new(spelling::write(self.joining, self.extent), self.extent),
        }
    }

    fn locate(&self, point: Point) -> Result<Option<Point>, rulelab_plugin::Error> {
        Ok(self.joining.locate(self.extent, point))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn topology(text: &str) -> BuiltInTopology {
        BuiltInTopology::spelled(text).unwrap().unwrap()
    }

    #[test]
    fn edges_join_as_in_golly() {
        for (text, (x, y), (cell_x, cell_y)) in [
            ("T8,6", (-1, -1), (7, 5)),
            ("T8+3,6", (1, 6), (4, 0)),
            ("T8,6-2", (8, 1), (0, 5)),
            ("K8*,6", (1, -1), (6, 5)),
            ("K8*+1,6", (7, 6), (7, 0)),
            ("K8,6", (-1, 1), (7, 4)),
            ("C8,6", (8, 1), (0, 4)),
            ("C8,6", (8, -1), (7, 0)),
            ("S6", (2, -1), (0, 2)),
            ("S6", (6, 2), (2, 5)),
            ("S6", (-1, 6), (0, 5)),
            ("S6", (2, -3), (2, 2)),
            ("T0,6", (-99, 6), (-99, 0)),
        ] {
            assert_eq!(
                topology(text).locate(Point::new(x, y)),
                Ok(Some(Point::new(cell_x, cell_y))),
                "{text}"
            );
        }
        assert_eq!(topology("P8,6").locate(Point::new(8, 0)), Ok(None));
    }

    #[test]
    fn spellings_become_canonical() {
        for (text, canonical) in [
            ("t6", "T6,6"),
            ("K4,3", "K4,3*"),
            ("K4*+3,3", "K4*+1,3"),
            ("S5,5", "S5"),
            ("P70, 0", "P70,0"),
        ] {
            assert_eq!(topology(text).golly_spelling().unwrap(), canonical);
        }
        assert_eq!(topology("T0,0"), BuiltInTopology::PLANE);
    }

    #[test]
    fn impossible_topologies_are_refused() {
        for text in [
            "T4+1,4+1",
            "T0,4+1",
            "K0,4",
            "K3*+1,4",
            "K4*,4*",
            "K4*,4+1",
            "S4,5",
            "P4*,4",
            "C4+1,4",
            "T4,",
            "T4x4",
            "T99999999999",
        ] {
            assert!(BuiltInTopology::spelled(text).unwrap().is_err(), "{text}");
        }
    }
}
