//! The objects of a census, in one picture.

use crate::output::pictures::{self, write_figure};
use rulelab_core::{Error, Result};
use rulelab_engine::Options;
use rulelab_render::Theme;
use rulelab_render::figure::{Sheet, Tile};
use rulelab_workbench::census::{Census, Report};
use std::path::Path;

const MOST_TILES: usize = 48;
const MOST_COLUMNS: usize = 8;
/// In pixels.
const TILE_SIDE: u32 = 200;

/// Draws the objects of `report` from the commonest, and says if it had to leave some out.
pub fn write_sheet(
    path: &Path,
    census: &Census,
    report: &Report,
    theme: &Theme,
    options: &Options,
) -> Result<Vec<Error>> {
    let subject = &report.subject;
    let mut sheet = Sheet {
        title: subject.rule.clone(),
        subtitle: format!(
            "The objects of {} soups of symmetry {}",
            report.tally.soups, subject.symmetry
        ),
        ..Sheet::default()
    };
    for entry in report.notable_objects(MOST_TILES) {
        let Some(job) = census.job_of(entry.object)? else { continue };
        sheet.key = pictures::key(job.world.rule(), theme);
        let (picture, _) = pictures::tile(job, 0, TILE_SIDE, theme, options)?;
        let caption = vec![
            entry.name.unwrap_or(entry.object).to_owned(),
            format!("{} ×", entry.count),
            entry.soup,
        ];
        sheet.tiles.push(Some(Tile { picture, caption }));
    }
    sheet.columns = sheet.tiles.len().clamp(1, MOST_COLUMNS);
    write_figure(path, &sheet, &options.limits)?;

    let kinds = report.tally.objects.len();
    if sheet.tiles.len() == kinds {
        return Ok(Vec::new());
    }
    Ok(vec![Error::new(format!(
        "the sheet shows {} of {kinds} kinds of object",
        sheet.tiles.len()
    ))])
}
