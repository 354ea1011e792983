//! Catagolue's names for objects, such as `xq4_153`: a prefix, then the cells in extended Wechsler
//! format.
//!
//! That format spells each strip of five rows with a base-32 digit to a column, whose lowest bit is
//! the top cell. `z` starts the next strip. `w` and `x` are two and three empty columns, and `y`
//! with a base-36 digit is four more than that digit.

use crate::document::Document;
use crate::format::{Evidence, Format, Reader};
use crate::input::{Input, Preview};
use crate::{comments, drawing, pasted};
use rulelab_core::{Cells, Error, Point, Result, State, UserText};
use std::cmp::Ordering;
use std::collections::BTreeMap;

pub(super) const FORMAT: Format = Format {
    name: "an apgcode",
    is_suggested: true,
    reader: Reader::Text { recognize, read: read_file },
    writer: None,
};

const EMPTY_LAYER: &str = "0";
const STRIP_HEIGHT: i64 = 5;
const COLUMN_RADIX: u32 = 1 << STRIP_HEIGHT;
const GAP_RADIX: u32 = 36;
/// The empty columns of `y0`.
const SHORTEST_Y_GAP: i64 = 4;
/// The empty columns of `yz`.
const LONGEST_Y_GAP: i64 = SHORTEST_Y_GAP + GAP_RADIX as i64 - 1;

/// The eight ways to turn and mirror a pattern.
pub const ORIENTATIONS: [fn(Point) -> Point; 8] = [
    |Point { x, y }| Point::new(x, y),
    |Point { x, y }| Point::new(-x, y),
    |Point { x, y }| Point::new(x, -y),
    |Point { x, y }| Point::new(-x, -y),
    |Point { x, y }| Point::new(y, x),
    |Point { x, y }| Point::new(-y, x),
    |Point { x, y }| Point::new(y, -x),
    |Point { x, y }| Point::new(-y, -x),
];

fn recognize(preview: &Preview<'_>) -> Option<Evidence> {
    let mut data = preview.lines.iter().filter(|line| !drawing::is_comment(line));
    (is_code(preview.first_data) && data.all(|line| is_code(line))).then_some(Evidence::Data)
}

/// The code and the rule of `CODE`, of `CODE/RULE`, or of Catagolue's address that ends in these.
fn split(text: &str) -> (&str, Option<&str>) {
    let name = match text.split_once("/object/") {
        Some((site, name)) if site.contains("catagolue.") => name,
        _ => text,
    };
    match name.split_once('/') {
        Some((code, rule)) => {
            (code, Some(rule.trim_end_matches('/')).filter(|rule| !rule.is_empty()))
        }
        None => (name, None),
    }
}

/// Whether `text` has the form of the code of a still life, oscillator or spaceship, perhaps with
/// its rule after a slash.
pub fn is_code(text: &str) -> bool {
    let (code, _) = split(text);
    let Some((prefix, _)) = code.split_once('_') else { return false };
    let number = ["xs", "xp", "xq"].iter().find_map(|class| prefix.strip_prefix(class));
    number.is_some_and(|number| number.parse::<u64>().is_ok())
}

fn read_file(Input { source, preview, .. }: Input<'_>) -> Result<Document> {
    let mut document = read_written(&UserText::part_of(source, preview.first_data))?;
    document.comments = comments::above_drawing(&source.text);
    let (_, second_pattern) = pasted::up_to_second(source, is_code);
    document.warnings.extend(second_pattern);
    Ok(document)
}

/// The cells and the rule of a text that [`is_code`].
pub fn read_written(written: &UserText) -> Result<Document> {
    let (code, rule) = split(&written.text);
    let document = read(code).map_err(|error| written.narrow(code).blame(error))?;
    Ok(Document { rule: rule.map(|rule| written.narrow(rule)), ..document })
}

/// The cells of a code that has no rule.
pub fn read(code: &str) -> Result<Document> {
    if let Some((index, _)) = code.match_indices('_').nth(1) {
        return Err(invalid(code, index, "codes with several layers are not read"));
    }
    let cells = read_layers(code)?.into_iter().map(|(at, _)| (at, 1)).collect();
    Ok(Document { is_relative: true, ..Document::pattern(cells) })
}

/// Each cell of a code that has no rule, with a bit for each layer that it is in.
pub fn read_layers(code: &str) -> Result<Vec<(Point, u16)>> {
    let mut numbers: BTreeMap<(i64, i64), u16> = BTreeMap::new();
    let mut at = Point::default();
    let mut layer_bit = 1u16;
    let mut symbols = code.char_indices().skip_while(|&(_, c)| c != '_').skip(1);
    while let Some((index, symbol)) = symbols.next() {
        match symbol {
            'w' => at.x += 2,
            'x' => at.x += 3,
            'y' => {
                let Some(digit) = symbols.next().and_then(|(_, c)| c.to_digit(GAP_RADIX)) else {
                    return Err(invalid(code, index, "a length must follow `y`"));
                };
                at.x += SHORTEST_Y_GAP + i64::from(digit);
            }
            'z' => at = Point::new(0, at.y + STRIP_HEIGHT),
            '_' => {
                at = Point::default();
                layer_bit <<= 1;
            }
            _ => {
                let Some(column) = symbol.to_digit(COLUMN_RADIX) else {
                    return Err(invalid(code, index, "expected a digit or a letter"));
                };
                for row in (0..STRIP_HEIGHT).filter(|row| column >> row & 1 == 1) {
                    *numbers.entry((at.x, at.y + row)).or_default() |= layer_bit;
                }
                at.x += 1;
            }
        }
    }
    Ok(numbers.into_iter().map(|((x, y), number)| (Point::new(x, y), number)).collect())
}

fn invalid(code: &str, index: usize, label: &str) -> Error {
    Error::new(format!("invalid apgcode `{code}`")).at(code, index..index + 1).with_label(label)
}

/// The part after the prefix: the shortest, then first, spelling of any phase in any orientation.
/// It has a layer for each bit of the numbers that `encode` gives the states.
pub fn canonical<'a>(
    phases: impl IntoIterator<Item = &'a Cells>,
    encode: impl Fn(State) -> u16,
) -> String {
    let mut spellings = Vec::new();
    for phase in phases {
        let cells: Vec<(Point, u16)> =
            phase.iter().map(|(point, state)| (point, encode(state))).collect();
        let best = ORIENTATIONS.into_iter().map(|orient| spell_layers(&cells, orient));
        spellings.extend(best.min_by(shortest_first));
    }
    spellings.into_iter().min_by(shortest_first).unwrap_or_else(|| EMPTY_LAYER.to_owned())
}

fn shortest_first<T: AsRef<str>>(a: &T, b: &T) -> Ordering {
    let [a, b] = [a.as_ref(), b.as_ref()];
    a.len().cmp(&b.len()).then_with(|| a.cmp(b))
}

/// Each layer is counted from the top left of them all.
fn spell_layers(cells: &[(Point, u16)], orient: fn(Point) -> Point) -> String {
    let left = cells.iter().map(|&(point, _)| orient(point).x).min().unwrap_or(0);
    let top = cells.iter().map(|&(point, _)| orient(point).y).min().unwrap_or(0);
    let all_bits = cells.iter().fold(1, |bits, (_, number)| bits | number);

    let mut layers = Vec::new();
    for bit in 0..=all_bits.ilog2() {
        let in_layer = cells
            .iter()
            .filter(|(_, number)| number >> bit & 1 == 1)
            .map(|&(point, _)| orient(point));
        let points: Vec<Point> = in_layer.map(|at| Point::new(at.x - left, at.y - top)).collect();
        layers.push(if points.is_empty() { EMPTY_LAYER.to_owned() } else { spell(&points) });
    }
    layers.join("_")
}

fn spell(points: &[Point]) -> String {
    let mut text = String::new();
    let mut next = Column { strip: 0, x: 0 };
    for (column, digit) in digits_by_column(points) {
        while next.strip < column.strip {
            text.push('z');
            next = Column { strip: next.strip + 1, x: 0 };
        }
        push_gap(&mut text, column.x - next.x);
        text.push(symbol(digit));
        next.x = column.x + 1;
    }
    text
}

/// Five cells, one above the other. Columns sort in the order in which they are spelled.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Column {
    strip: i64,
    x: i64,
}

/// The columns that are not empty.
fn digits_by_column(points: &[Point]) -> BTreeMap<Column, u32> {
    let mut digits = BTreeMap::new();
    for point in points {
        let column = Column { strip: point.y / STRIP_HEIGHT, x: point.x };
        *digits.entry(column).or_default() |= 1 << (point.y % STRIP_HEIGHT);
    }
    digits
}

fn push_gap(text: &mut String, mut columns: i64) {
    while columns > 0 {
        let length = columns.min(LONGEST_Y_GAP);
        match length {
            1 => text.push('0'),
            2 => text.push('w'),
            3 => text.push('x'),
            _ => {
                text.push('y');
                text.push(symbol((length - SHORTEST_Y_GAP) as u32));
            }
        }
        columns -= length;
    }
}

fn symbol(digit: u32) -> char {
    char::from_digit(digit, GAP_RADIX).expect("columns and gaps are below 36")
}
