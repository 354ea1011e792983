//! The forms for saving and loading.

use super::form::{Field, Form, list_area};
use eframe::egui::{Button, TextEdit, Ui};
use rulelab_args::parse_generations;
use rulelab_core::{Error, Result};
use rulelab_viewer::{Clip, Command, View};
use rulelab_workbench::scenario::is_scenario_path;
use std::path::{Path, PathBuf, is_separator};

/// The file that the user has named, with `~` read as a shell would.
fn resolve(folder: &Path, text: &str) -> PathBuf {
    if let Some(rest) = text.strip_prefix("~/")
        && let Some(home) = std::env::home_dir()
    {
        return home.join(rest);
    }
    folder.join(text)
}

fn named_file(folder: &Path, field: &Field) -> Result<PathBuf> {
    match field.text.trim() {
        "" => Err(Error::new("the file needs a name")),
        name => Ok(resolve(folder, name)),
    }
}

pub struct SaveForm {
    folder: PathBuf,
    name: Field,
    generations: String,
    /// The file that the user has been told is there already.
    warned_of: Option<PathBuf>,
}

impl SaveForm {
    pub fn new(folder: &Path) -> Self {
        let mut names = (1..).map(|number| format!("board-{number:03}.toml"));
        let free = names.find(|name| !folder.join(name).exists()).unwrap_or_default();
        Self {
            folder: folder.into(),
            name: Field::selected(free),
            generations: "100".into(),
            warned_of: None,
        }
    }

    fn path(&self) -> Result<PathBuf> {
        let path = named_file(&self.folder, &self.name)?;
        Ok(if path.extension().is_none() { path.with_extension("toml") } else { path })
    }

    fn is_replacing(&self) -> bool {
        self.warned_of.is_some() && self.warned_of == self.path().ok()
    }

    fn show_generations(&mut self, ui: &mut Ui) {
        let label = ui.label("Generations that the scenario runs");
        let field = TextEdit::singleline(&mut self.generations).desired_width(80.0);
        ui.add(field).labelled_by(label.id);
    }
}

impl Form for SaveForm {
    fn title(&self) -> &'static str {
        "Save the board"
    }

    fn submit_label(&self) -> &'static str {
        if self.is_replacing() { "Replace" } else { "Save" }
    }

    fn show(&mut self, ui: &mut Ui) -> bool {
        let is_entered = self.name.show(ui, "File name");
        ui.weak(
            "A .toml file is a scenario, which `rulelab test` turns into a snapshot test. \
            Use .rle, .csv, .cells or .mc for a board file, or .png for a picture.",
        );
        let is_scenario = self.path().is_ok_and(|path| is_scenario_path(&path));
        ui.add_enabled_ui(is_scenario, |ui| ui.horizontal(|ui| self.show_generations(ui)));
        if self.is_replacing() {
            ui.colored_label(ui.visuals().warn_fg_color, "This file exists. Replace it?");
        }
        is_entered
    }

    fn submit(&mut self, view: &View) -> Result<Option<Command>> {
        let path = self.path()?;
        let generations = if is_scenario_path(&path) {
            parse_generations(self.generations.trim())
                .map_err(|error| error.context("generations"))?
        } else {
            0
        };
        if path.exists() && !self.is_replacing() {
            self.warned_of = Some(path);
            return Ok(None);
        }
        Ok(Some(Command::Save(path, generations, view.clone())))
    }
}

pub struct LoadForm {
    folder: PathBuf,
    name: Field,
    /// The folder that was last listed.
    listing: Option<Listing>,
}

struct Listing {
    /// The folder, as typed.
    typed_folder: String,
    /// Folders end with a slash.
    names: Vec<String>,
}

impl LoadForm {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), name: Field::continuing(String::new()), listing: None }
    }

    /// Lists the names that complete what has been typed. Returns the path of one that is clicked.
    fn show_list(&mut self, ui: &mut Ui) -> Option<String> {
        let text = &self.name.text;
        let name_start = text.rfind(is_separator).map_or(0, |at| at + 1);
        let (typed_folder, prefix) = text.split_at(name_start);

        self.listing.take_if(|listing| listing.typed_folder != typed_folder);
        let listing = self.listing.get_or_insert_with(|| Listing {
            typed_folder: typed_folder.to_owned(),
            names: names_in(&resolve(&self.folder, typed_folder)),
        });
        let names: Vec<&String> =
            listing.names.iter().filter(|name| name.starts_with(prefix)).collect();

        let row_height = ui.spacing().interact_size.y;
        let list = list_area(ui)
            .show_rows(ui, row_height, names.len(), |ui, rows| show_names(ui, &names[rows]));
        list.inner.map(|name| format!("{typed_folder}{name}"))
    }
}

/// Returns the name that was clicked.
fn show_names<'a>(ui: &mut Ui, names: &[&'a String]) -> Option<&'a String> {
    let mut clicked = None;
    for &name in names {
        if ui.add(Button::selectable(false, name.as_str()).truncate()).clicked() {
            clicked = Some(name);
        }
    }
    clicked
}

/// What `folder` holds but for hidden files, folders first.
fn names_in(folder: &Path) -> Vec<String> {
    let mut names = vec!["../".to_owned()];
    // The dot makes an empty path mean the current folder.
    let Ok(entries) = std::fs::read_dir(folder.join(".")) else { return names };
    for entry in entries.flatten() {
        let Ok(name) = entry.file_name().into_string() else { continue };
        if !name.starts_with('.') {
            names.push(if entry.path().is_dir() { name + "/" } else { name });
        }
    }
    names.sort_by_cached_key(|name| (!name.ends_with('/'), name.to_lowercase()));
    names
}

impl Form for LoadForm {
    fn title(&self) -> &'static str {
        "Load a board"
    }

    fn submit_label(&self) -> &'static str {
        "Load"
    }

    fn show(&mut self, ui: &mut Ui) -> bool {
        let mut is_chosen = self.name.show(ui, "Scenario, board file or task folder");
        if let Some(path) = self.show_list(ui) {
            is_chosen = !path.ends_with('/');
            self.name = Field::continuing(path);
        }
        ui.weak("Undo brings the present board back.");
        is_chosen
    }

    fn submit(&mut self, _: &View) -> Result<Option<Command>> {
        Ok(Some(Command::Load(Clip::File(named_file(&self.folder, &self.name)?))))
    }
}
