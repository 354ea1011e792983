//! Where a session's board, rule and topology come from, so that they can be read again.

use crate::checkpoint::Checkpoint;
use crate::event::Catalog;
use crate::lineage::Lineage;
use rulelab_core::{CheckedRule, CheckedTopology, Error, Extent, Limits, Result, UserText, World};
use rulelab_runner::files::{MissingFile, Watcher};
use rulelab_runner::{Opening, WorkbenchConfig};
use rulelab_workbench::Workbench;
use rulelab_workbench::job::{Job, prepare};
use rulelab_workbench::spec::{BaseFolder, JobSpec, Settings, Share, Size, split_rule};
use std::sync::Arc;

/// A board fresh from its input.
pub(crate) struct Loaded {
    pub checkpoint: Checkpoint,
    pub warnings: Vec<Error>,
}

pub(crate) struct Loader {
    opening: Opening,
    config: WorkbenchConfig,
    pub spec: JobSpec,
    pub workbench: Workbench,
    pub watcher: Watcher,
}

impl Loader {
    pub fn open(opening: Opening, config: WorkbenchConfig) -> Result<(Self, Loaded)> {
        let (workbench, mut warnings) = config.open()?;
        let spec = opening.spec(&workbench.options.limits)?;
        let job = prepare(&spec, &workbench)?;
        warnings.extend(job.warnings_under(&workbench.options));
        let loaded = Loaded { checkpoint: first_checkpoint(job, &spec), warnings };

        let watcher = Watcher::new(MissingFile::IsAwaited);
        let mut loader = Self { opening, config, spec, workbench, watcher };
        loader.watch_used_files();
        Ok((loader, loaded))
    }

    /// Switches to another input, and drops the settings that described the old board.
    pub fn load(&mut self, opening: Opening) -> Result<Loaded> {
        let loaded = self.switch_to(opening.spec(self.limits())?)?;
        self.opening = opening;
        self.watcher = Watcher::new(MissingFile::IsAwaited);
        self.watch_used_files();
        Ok(loaded)
    }

    /// Reads the same input again.
    pub fn reload(&mut self) -> Result<Loaded> {
        let spec = if self.opening.input.is_on_disk() {
            self.opening.spec(self.limits())?
        } else {
            self.spec.clone()
        };
        let folder = spec.folder.clone();
        let loaded = self.switch_to(spec);
        // Even after a failure, so that mending the file is noticed.
        self.watcher.add(folder.used());
        loaded
    }

    fn switch_to(&mut self, spec: JobSpec) -> Result<Loaded> {
        self.forget_rule_files()?;
        let job = prepare(&spec, &self.workbench)?;
        let warnings = job.warnings.clone();
        let checkpoint = first_checkpoint(job, &spec);
        self.spec = spec;
        Ok(Loaded { checkpoint, warnings })
    }

    /// A workbench remembers the rule files that it has read, so this takes a new one.
    fn forget_rule_files(&mut self) -> Result<()> {
        let (workbench, _repeated_warnings) = self.config.open()?;
        self.workbench = workbench;
        Ok(())
    }

    /// The world of `current`, with its rule and its topology read again from their files.
    pub fn reload_world(&mut self, current: &Checkpoint) -> Result<World> {
        self.forget_rule_files()?;
        let folder = &self.spec.folder;
        let rule = self.find_rule(&UserText::new(&current.rule_as_written), current)?;

        let mut topology = current.world.topology().clone();
        if topology.built_in().is_none() {
            let size = self.size_of(current.board.extent);
            topology = self.workbench.topology(&UserText::new(topology.name()), size, folder)?;
        }
        World::new(rule, topology, current.world.seed())
    }

    /// The rule called `name`, which may be the one that came inside the file of `current`.
    pub fn find_rule(&self, name: &UserText, current: &Checkpoint) -> Result<CheckedRule> {
        let embedded = Vec::from_iter(current.world.rule().embedded_file().cloned());
        self.workbench.rule_with_embedded(name, &self.spec.folder, &embedded)
    }

    /// Starts to watch the files that looking up a name has brought into use.
    pub fn watch_used_files(&mut self) {
        self.watcher.add(self.spec.folder.used());
    }

    /// The topology that these words name, read as a scenario's would be.
    pub fn find_topology(
        &self,
        rule: Option<&str>,
        topology: &str,
        size: Size,
    ) -> Result<CheckedTopology> {
        let sized =
            Settings { width: Some(size.width), height: Some(size.height), ..Settings::default() };
        let spec = JobSpec::new(&self.spec.name, self.spec.folder.clone(), sized)
            .with(Settings { topology: Some(UserText::new(topology)), ..Settings::default() })
            .with(Settings { rule: rule.map(UserText::new), ..Settings::default() });
        Ok(prepare(&spec, &self.workbench)?.world.topology().clone())
    }

    pub fn catalog(&self) -> Catalog {
        let folder = BaseFolder::new(self.spec.folder.path());
        Catalog {
            rules: self.workbench.rule_entries(&folder),
            topologies: self.workbench.topology_entries(&folder),
        }
    }

    pub fn limits(&self) -> &Limits {
        &self.workbench.options.limits
    }

    /// The CSV value of a wall under the rule of `world`.
    pub fn wall_value(&self, world: &World) -> i64 {
        self.spec.latest(|layer| layer.wall).unwrap_or(world.rule().states() as i64)
    }

    /// Each state's part of a new soup, as long as the rule has the states that the input names.
    pub fn shares(&self, rule: &CheckedRule) -> &[Share] {
        let shares = self.spec.shares();
        let has_all = shares.iter().all(|share| rule.state_called(&share.state.text).is_ok());
        if has_all && self.opening.density.is_none() { shares } else { &[] }
    }

    /// The density of a new soup.
    pub fn density(&self) -> f64 {
        self.opening.density.or(self.spec.density()).unwrap_or(Opening::DEFAULT_DENSITY)
    }

    /// The size of `extent`, with the input's own size along an infinite axis.
    pub fn size_of(&self, extent: Extent) -> Size {
        let width = extent.width.or(self.spec.latest(|layer| layer.width));
        let height = extent.height.or(self.spec.latest(|layer| layer.height));
        Size {
            width: width.unwrap_or(Opening::DEFAULT_SIDE),
            height: height.unwrap_or(Opening::DEFAULT_SIDE),
        }
    }
}

fn first_checkpoint(Job { world, board, comments, .. }: Job, spec: &JobSpec) -> Checkpoint {
    let rule_as_written = match spec.latest(|layer| layer.rule.as_ref()) {
        Some(written) => {
            let (rule, _suffix) = split_rule(written);
            rule.text
        }
        None => world.rule().name().to_owned(),
    };
    Checkpoint {
        world,
        board: Arc::new(board),
        rule_as_written,
        comments: comments.into(),
        revision: 0,
        selection: None,
        twin: None,
        lineage: Lineage::default(),
    }
}
