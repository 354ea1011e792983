//! NumPy's arrays: a number for each cell, as in CSV.

use crate::document::{Anchor, Document};
use crate::drawing::RowReader;
use crate::format::{Format, Reader, Writer};
use crate::input::CellValues;
use crate::numbers::{check_ahead, check_wall_value, checked_area, warning};
use crate::output::Output;
use npyz::{
    AutoSerialize, DType, NpyFile, NpyHeader, Order, TypeChar, WriteOptions, WriterBuilder,
};
use rulelab_core::{
    Bounds, Cells, Error, Extent, Limits, Point, Remedy, Result, State, planes_for,
};
use std::io::Write;

pub(super) const FORMAT: Format = Format {
    name: "a NumPy array",
    is_suggested: false,
    reader: Reader::Binary { signature: b"\x93NUMPY", read },
    writer: Some(Writer {
        extensions: &["npy"],
        cannot_hold: &[],
        check_ahead: |output, steps| check_ahead(output, steps, 1),
        write,
        warning,
    }),
};

fn read(bytes: &[u8], values: &CellValues, limits: &Limits) -> Result<Document> {
    check_header(bytes)?;
    let mut data = bytes;
    let header = NpyHeader::from_reader(&mut data)
        .map_err(|error| Error::caused_by(error).context("cannot read the array's header"))?;
    let array = Array::new(header, data, values, limits)?;

    let DType::Plain(own) = array.header.dtype() else { return Err(array.wrong_type()) };
    match (own.type_char(), own.size_field()) {
        (TypeChar::Bool | TypeChar::Uint, 1) if array.has_only_states() => {
            Ok(array.document(array.data, Cells::default()))
        }
        (TypeChar::Bool, 1) => array.read(|value: bool| f64::from(value)),
        (TypeChar::Uint, 1) => array.read(|value: u8| f64::from(value)),
        (TypeChar::Uint, 2) => array.read(|value: u16| f64::from(value)),
        (TypeChar::Uint, 4) => array.read(|value: u32| f64::from(value)),
        (TypeChar::Uint, 8) => array.read(|value: u64| value as f64),
        (TypeChar::Int, 1) => array.read(|value: i8| f64::from(value)),
        (TypeChar::Int, 2) => array.read(|value: i16| f64::from(value)),
        (TypeChar::Int, 4) => array.read(|value: i32| f64::from(value)),
        (TypeChar::Int, 8) => array.read(|value: i64| value as f64),
        // `np.zeros` makes these unless it is told otherwise.
        (TypeChar::Float, 4) => array.read(|value: f32| f64::from(value)),
        (TypeChar::Float, 8) => array.read(|value: f64| value),
        _ => Err(array.wrong_type()),
    }
}

/// npyz takes the header on trust: it makes room for whatever length is claimed, parses brackets to
/// any depth, and multiplies the sides unchecked. A plain array's header is far within these bounds.
fn check_header(bytes: &[u8]) -> Result<()> {
    const LONGEST: usize = 1024;
    const MOST_BRACKETS: usize = 4;
    const MOST_DIGITS: usize = 19;
    let (length, rest) = match bytes {
        [_, _, _, _, _, _, 1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        [_, _, _, _, _, _, _, _, a, b, c, d, rest @ ..] => {
            (u32::from_le_bytes([*a, *b, *c, *d]), rest)
        }
        _ => return Err(cut_short()),
    };
    let header = rest.get(..length as usize).ok_or_else(cut_short)?;
    let count = |is_counted: fn(&u8) -> bool| header.iter().filter(|byte| is_counted(byte)).count();
    if header.len() > LONGEST
        || count(|byte| b"([{".contains(byte)) > MOST_BRACKETS
        || count(u8::is_ascii_digit) > MOST_DIGITS
    {
        return Err(Error::new("the array is too large, or is not one of plain numbers"));
    }
    Ok(())
}

fn cut_short() -> Error {
    Error::new("the file ends before its array does")
}

struct Array<'a> {
    header: NpyHeader,
    data: &'a [u8],
    width: usize,
    height: usize,
    values: &'a CellValues,
}

impl<'a> Array<'a> {
    fn new(
        header: NpyHeader,
        data: &'a [u8],
        values: &'a CellValues,
        limits: &Limits,
    ) -> Result<Self> {
        let (height, width) = match *header.shape() {
            [width] if width > 0 => (1, width),
            [height, width] if height > 0 && width > 0 => (height, width),
            ref shape => {
                let message =
                    format!("the array has the shape {shape:?}, and a board has rows and columns");
                let help = "save one board, as in `np.save(\"board.npy\", frames[-1])`";
                return Err(Error::new(message).with_help(help));
            }
        };
        // Each cell takes at least a byte of the file, which bounds all that is made here.
        if header.len() > data.len() as u64 {
            return Err(cut_short());
        }
        let side = |length| u32::try_from(length).map_err(|_| limits.out_of_memory("the board"));
        limits
            .check_area(Extent::bounded(side(width)?, side(height)?), planes_for(values.states))?;
        limits.check_total(3 * u128::from(header.len()), "reading the array")?;
        Ok(Self { header, data, width: width as usize, height: height as usize, values })
    }

    fn wrong_type(&self) -> Error {
        let message = format!(
            "the array has the type {}, which holds no states",
            self.header.dtype().descr()
        );
        Error::new(message).with_help("convert it, as in `array.astype(\"uint8\")`")
    }

    fn read<T: npyz::Deserialize>(&self, as_number: fn(T) -> f64) -> Result<Document> {
        let Self { width, height, values, .. } = *self;
        let file = NpyFile::with_header(self.header.clone(), self.data);
        let mut states = vec![0; width * height];
        let mut walls = Cells::default();
        for (index, value) in file.data::<T>().map_err(|_| self.wrong_type())?.enumerate() {
            let (x, y) = match self.header.order() {
                Order::C => (index % width, index / width),
                Order::Fortran => (index / height, index % height),
            };
            let number = as_number(value.map_err(|error| match error.kind() {
                std::io::ErrorKind::UnexpectedEof => cut_short(),
                _ => Error::caused_by(error).context(format!("the value at [{y}, {x}]")),
            })?);
            if number == values.wall as f64 && values.wall != CellValues::NO_WALL {
                walls.set(Point::new(x as i64, y as i64), 1);
                continue;
            }
            states[y * width + x] = values.state(number).ok_or_else(|| {
                let message = format!(
                    "the value {number} at [{y}, {x}] is not a state: {}",
                    values.meanings()
                );
                Error::new(message).with_remedy(Remedy::NameWallValue)
            })?;
        }
        Ok(self.document(&states, walls))
    }

    /// Whether its data, if that is of bytes, are states row by row. That is far quicker to read.
    fn has_only_states(&self) -> bool {
        let highest = self.data.iter().fold(0, |highest, &byte| byte.max(highest));
        self.header.order() == Order::C
            && usize::from(highest) < self.values.states
            && !(0..=i64::from(highest)).contains(&self.values.wall)
    }

    fn document(&self, states: &[State], walls: Cells) -> Document {
        let mut cells = Cells::default();
        for (row, y) in states.chunks(self.width).zip(0..self.height as i64) {
            cells.write_row(Point::new(0, y), row);
        }
        let wall_value = (!walls.is_empty()).then_some(self.values.wall);
        let anchor = Anchor::Centered(self.width as u64, self.height as u64);
        Document { walls, wall_value, ..Document::new(cells, anchor) }
    }
}

fn write(output: &Output<'_>, out: &mut dyn Write) -> Result<()> {
    let area = checked_area(output, 1)?;
    let shape = [area.height as u64, area.width as u64];
    let cells = output.expanded(&output.board.content)?;
    check_wall_value(output, &cells)?;
    if wall_byte(output).is_some() {
        write_header(u8::default_dtype(), &shape, out)?;
        return write_frame(output, area, out);
    }

    // Only a wider type has this wall.
    write_header(DType::parse("'<i8'")?, &shape, out)?;
    let mut reader = RowReader::new(&cells, &output.board.walls, area);
    for y in 0..area.height as i64 {
        let numbers = reader.row(y).map(|cell| cell.map_or(output.wall_value, i64::from));
        out.write_all(&Vec::from_iter(numbers.flat_map(i64::to_le_bytes)))?;
    }
    Ok(())
}

/// The byte that stands for a wall, unless the board has walls and no byte does.
fn wall_byte(output: &Output<'_>) -> Option<State> {
    if output.board.walls.is_empty() { Some(0) } else { output.wall_value.try_into().ok() }
}

fn write_header(dtype: DType, shape: &[u64], out: &mut dyn Write) -> Result<()> {
    WriteOptions::new_header_only().dtype(dtype).shape(shape).writer(out).write_header_only()?;
    Ok(())
}

/// Refuses an array of so many `frames` of `area`, from `first` on, that could not be written.
pub fn check_frames(first: &Output<'_>, area: Bounds, frames: u128) -> Result<()> {
    let cells = area.width.saturating_mul(area.height);
    first.check_size(cells.saturating_mul(frames as i128))?;
    let states = first.world.rule().states();
    let is_free = wall_byte(first).is_some_and(|wall| usize::from(wall) >= states);
    if !first.board.walls.is_empty() && !is_free {
        let message =
            format!("a wall is {}, and frames need a byte that is no state", first.wall_value);
        return Err(
            Error::new(message).with_help(format!("give walls a value from {states} to 255"))
        );
    }
    Ok(())
}

/// Starts an array of so many `frames` of `area`, a byte to a cell.
pub fn start_frames(area: Bounds, frames: u128, out: &mut dyn Write) -> Result<()> {
    write_header(u8::default_dtype(), &[frames as u64, area.height as u64, area.width as u64], out)
}

/// Writes the cells of `area`, a byte to each.
pub fn write_frame(output: &Output<'_>, area: Bounds, out: &mut dyn Write) -> Result<()> {
    let cells = output.expanded(&output.board.content)?;
    let wall = wall_byte(output).unwrap_or(0);
    let mut reader = RowReader::new(&cells, &output.board.walls, area);
    let mut row = vec![0; area.width as usize];
    for y in 0..area.height as i64 {
        for (byte, cell) in row.iter_mut().zip(reader.row(y)) {
            *byte = cell.unwrap_or(wall);
        }
        out.write_all(&row)?;
    }
    Ok(())
}
