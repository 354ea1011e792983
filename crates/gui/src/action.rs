//! All that a key, a menu or a button can ask for, and which keys do.

use crate::board::Tool;
use eframe::egui::{Key, Modifiers};
use rulelab_viewer::{Brush, Transform};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    TogglePlay,
    Step,
    StepBack,
    GoTo,
    Reset,
    Faster,
    Slower,
    ChangeRule,
    ChangeTopology,
    ToggleTransitions,
    Compare,
    StopComparing,
    Identify,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    PlacePiece,
    ToggleAdoption,
    OpenPiece,
    Use(Tool),
    SelectAll,
    SelectNone,
    ClearSelection,
    ClearOutside,
    Fill,
    Turn(Transform),
    Clear,
    Reseed,
    Choose(Brush),
    LargerCells,
    SmallerCells,
    FitPattern,
    FitBoard,
    ToggleGrid,
    NextDot,
    ToggleTextures,
    ToggleHelp,
    ToggleGif,
    Save,
    Load,
    Reload,
    /// Closes what is open, or stops what is under way. With neither, it quits.
    Escape,
    Quit,
}

/// How an action is shown in the menus and the help.
#[derive(Clone, Copy)]
pub struct Caption {
    pub name: &'static str,
    pub keys: &'static str,
}

impl Action {
    pub const TURNS: [Self; 4] = [
        Self::Turn(Transform::Counterclockwise),
        Self::Turn(Transform::Clockwise),
        Self::Turn(Transform::MirrorAcross),
        Self::Turn(Transform::MirrorDown),
    ];

    /// The action of a key with neither Ctrl nor Alt.
    pub fn of_key(key: Key, modifiers: Modifiers) -> Option<Self> {
        Some(match key {
            Key::Space => Self::TogglePlay,
            Key::N => Self::Step,
            Key::Backspace => Self::StepBack,
            Key::J => Self::GoTo,
            Key::Plus | Key::Equals | Key::ArrowDown => Self::Faster,
            Key::Minus | Key::ArrowUp => Self::Slower,
            Key::U => Self::ChangeRule,
            Key::T => Self::ChangeTopology,
            Key::F6 => Self::Identify,
            Key::F7 => Self::ToggleTransitions,
            Key::F8 => Self::Compare,
            Key::Z if modifiers.shift => Self::Redo,
            Key::Z => Self::Undo,
            Key::V => Self::Paste,
            Key::O => Self::OpenPiece,
            Key::F2 => Self::Use(Tool::Draw),
            Key::F4 => Self::Use(Tool::Select),
            Key::A => Self::SelectAll,
            Key::K => Self::SelectNone,
            Key::Delete if modifiers.shift => Self::ClearOutside,
            Key::Delete => Self::ClearSelection,
            Key::Period => Self::Turn(Transform::Clockwise),
            Key::Comma => Self::Turn(Transform::Counterclockwise),
            Key::M => Self::Turn(Transform::MirrorAcross),
            Key::Y => Self::Turn(Transform::MirrorDown),
            Key::C | Key::X => Self::Clear,
            Key::R => Self::Reseed,
            Key::W => Self::Choose(Brush::Wall),
            Key::ArrowRight => Self::LargerCells,
            Key::ArrowLeft => Self::SmallerCells,
            Key::F => Self::FitPattern,
            Key::B => Self::FitBoard,
            Key::G => Self::ToggleGrid,
            Key::Enter => Self::NextDot,
            Key::P => Self::ToggleTextures,
            Key::H | Key::F1 | Key::Questionmark => Self::ToggleHelp,
            Key::I => Self::ToggleGif,
            Key::S => Self::Save,
            Key::L => Self::Load,
            Key::F5 => Self::Reload,
            Key::Escape => Self::Escape,
            digit => Self::Choose(Brush::State(digit.name().parse().ok()?)),
        })
    }

    /// The action of a key with Ctrl, or with Command on a Mac. Cut, copy and paste come as events.
    pub fn of_shortcut(key: Key, modifiers: Modifiers) -> Option<Self> {
        match key {
            Key::Z if !modifiers.shift => Some(Self::Undo),
            Key::Z | Key::Y => Some(Self::Redo),
            Key::A => Some(Self::SelectAll),
            Key::K => Some(Self::SelectNone),
            Key::Num5 => Some(Self::Fill),
            Key::R => Some(Self::Reset),
            Key::S => Some(Self::Save),
            Key::O => Some(Self::Load),
            Key::Q => Some(Self::Quit),
            _ => None,
        }
    }

    /// What its key does while there is a piece to place.
    pub fn while_placing(self) -> Self {
        match self {
            Self::NextDot => Self::PlacePiece,
            Self::ChangeRule => Self::ToggleAdoption,
            other => other,
        }
    }

    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        use Action::{Faster, LargerCells, Redo, Slower, SmallerCells, Step, StepBack, Undo};
        matches!(self, Step | StepBack | Faster | Slower | LargerCells | SmallerCells | Undo | Redo)
    }

    pub fn caption(self) -> Caption {
        let (name, keys) = match self {
            Self::TogglePlay => ("Play or pause", "Space"),
            Self::Step => ("Step once", "N"),
            Self::StepBack => ("Step back", "Backspace"),
            Self::GoTo => ("Go to a generation…", "J"),
            Self::Reset => ("Reset to the start", "Ctrl+R"),
            Self::Faster => ("Faster", "+ or Down"),
            Self::Slower => ("Slower", "- or Up"),
            Self::ChangeRule => ("Change the rule…", "U"),
            Self::ChangeTopology => ("Change the topology…", "T"),
            Self::ToggleTransitions => ("Transitions", "F7"),
            Self::Compare => ("Compare with a rule…", "F8"),
            Self::StopComparing => ("Stop comparing", ""),
            Self::Identify => ("Identify", "F6"),
            Self::Undo => ("Undo", "Ctrl+Z"),
            Self::Redo => ("Redo", "Ctrl+Y"),
            Self::Cut => ("Cut", "Ctrl+X"),
            Self::Copy => ("Copy as RLE", "Ctrl+C"),
            Self::Paste => ("Paste RLE", "Ctrl+V"),
            Self::PlacePiece => ("Place", "Enter"),
            Self::ToggleAdoption => ("Adopt its rule", "U"),
            Self::OpenPiece => ("Open by itself", "O"),
            Self::Use(Tool::Draw) => ("Draw", "F2"),
            Self::Use(Tool::Select) => ("Select", "F4"),
            Self::SelectAll => ("Select all", "A"),
            Self::SelectNone => ("Select nothing", "K"),
            Self::ClearSelection => ("Clear the selection", "Delete"),
            Self::ClearOutside => ("Clear outside it", "Shift+Delete"),
            Self::Fill => ("Fill at random", "Ctrl+5"),
            Self::Turn(Transform::Clockwise) => ("Turn right", ">"),
            Self::Turn(Transform::Counterclockwise) => ("Turn left", "<"),
            Self::Turn(Transform::MirrorAcross) => ("Mirror across", "M"),
            Self::Turn(Transform::MirrorDown) => ("Mirror down", "Y"),
            Self::Clear => ("Clear all", "C or X"),
            Self::Reseed => ("Random board", "R"),
            Self::Choose(Brush::State(_)) => ("Draw a state; 0 erases", "0 to 9"),
            Self::Choose(Brush::Wall) => ("Draw walls", "W"),
            Self::LargerCells => ("Larger cells", "Right"),
            Self::SmallerCells => ("Smaller cells", "Left"),
            Self::FitPattern => ("Fit to pattern", "F"),
            Self::FitBoard => ("Fit to board", "B"),
            Self::ToggleGrid => ("Grid", "G"),
            Self::NextDot => ("Next dot style", "Enter"),
            Self::ToggleTextures => ("Textures", "P"),
            Self::ToggleHelp => ("Keys and mouse", "H"),
            Self::ToggleGif => ("GIF mode", "I"),
            Self::Save => ("Save…", "S"),
            Self::Load => ("Load…", "L"),
            Self::Reload => ("Reload", "F5"),
            Self::Escape => ("Close, stop or exit", "Esc"),
            Self::Quit => ("Exit", "Ctrl+Q"),
        };
        Caption { name, keys }
    }
}
