//! rulelab and its peers, each run as a process of its own.

use crate::options::Options;
use crate::run::Run;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use wait4::Wait4;

const HERE: &str = env!("CARGO_MANIFEST_DIR");

/// Each is built into a yardstick of its own.
const YARDSTICK_SIDES: [u64; 2] = [1024, 8192];
/// Cell updates in one run of the yardstick, which is long enough to time.
const YARDSTICK_UPDATES: u64 = 1 << 34;

/// A file, and the algorithm that bgolly runs it with.
#[derive(Clone, Copy)]
pub struct GollyInput {
    pub algorithm: &'static str,
    pub file: &'static str,
}

/// A way to make a run, or `None` where the peer is missing.
pub type Side<'a> = &'a dyn Fn() -> Result<Option<Run>>;

pub struct Attempt {
    pub seconds: f64,
    pub has_failed: bool,
    /// On both streams.
    pub printed: String,
}

pub struct Programs {
    rulelab: PathBuf,
    folder: tempfile::TempDir,
    python: Option<PathBuf>,
    has_bgolly: bool,
    rounds: u8,
}

impl Programs {
    /// Builds rulelab, and the yardstick for this processor.
    pub fn prepare(options: &Options) -> Result<Self> {
        let programs = Self {
            rulelab: match &options.rulelab {
                Some(path) => path.canonicalize()?,
                None => build_rulelab()?,
            },
            folder: tempfile::tempdir()?,
            python: options.python.as_ref().map(std::path::absolute).transpose()?,
            has_bgolly: Command::new("bgolly").output().is_ok(),
            rounds: options.rounds,
        };
        if let Some(source) = &options.yardstick {
            programs.build_yardsticks(&source.canonicalize()?)?;
        }
        Ok(programs)
    }

    fn build_yardsticks(&self, source: &Path) -> Result<()> {
        for side in YARDSTICK_SIDES {
            let flags = format!("-O3 -march=native -DN={side} -o yardstick{side}");
            self.time(Command::new("cc").args(flags.split(' ')).arg(source))?;
        }
        Ok(())
    }

    /// A file in the folder that every program runs in.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs the sides in turn, round after round, and gives each one's fastest run.
    pub fn race<const N: usize>(&self, sides: [Side<'_>; N]) -> Result<[Option<Run>; N]> {
        const ENOUGH_SECONDS: f64 = 15.0;
        let mut best = [const { None::<Run> }; N];
        let start = Instant::now();
        for _ in 0..self.rounds {
            if start.elapsed().as_secs_f64() >= ENOUGH_SECONDS {
                break;
            }
            for (side, best) in sides.iter().zip(&mut best) {
                let Some(run) = side()? else { continue };
                let best = best.get_or_insert_with(|| run.clone());
                best.seconds = best.seconds.min(run.seconds);
                best.rounds.push(run.seconds);
            }
        }
        Ok(best)
    }

    /// Times a whole process.
    pub fn time(&self, command: &mut Command) -> Result<Run> {
        command.current_dir(self.folder.path()).env_remove("CI").stdout(Stdio::piped());
        let mut result = String::new();
        let start = Instant::now();
        let mut child = command.spawn().with_context(|| format!("cannot start {command:?}"))?;
        child.stdout.take().context("no pipe")?.read_to_string(&mut result)?;
        let end = child.wait4()?;
        // `rulelab test` exits with 1 for a new snapshot.
        ensure!(matches!(end.status.code(), Some(0 | 1)), "{command:?}: {}", end.status);
        Ok(Run {
            seconds: start.elapsed().as_secs_f64(),
            peak_bytes: end.rusage.maxrss,
            result,
            rounds: Vec::new(),
        })
    }

    /// Times a whole process that may fail, or be stopped once it has had `patience`.
    pub fn attempt(&self, command: &mut Command, patience: Duration) -> Result<Attempt> {
        let output = self.path("output.txt");
        let file = fs::File::create(&output)?;
        command.current_dir(self.folder.path()).stdout(file.try_clone()?).stderr(file);
        let start = Instant::now();
        let mut child = command.spawn().with_context(|| format!("cannot start {command:?}"))?;
        let mut status = None;
        while status.is_none() && start.elapsed() < patience {
            std::thread::sleep(Duration::from_micros(200));
            status = child.try_wait()?;
        }
        let seconds = start.elapsed().as_secs_f64();
        child.kill()?;
        child.wait()?;
        let has_failed = status.is_some_and(|status| !status.success());
        Ok(Attempt { seconds, has_failed, printed: fs::read_to_string(output)? })
    }

    /// A rulelab command, on one thread unless it says otherwise.
    pub fn rulelab(&self, words: &str) -> Command {
        let mut command = Command::new(&self.rulelab);
        command.args(words.split_whitespace());
        // These have only one thread, and would warn of the flag.
        let is_serial = ["search", "accept", "plugin"].iter().any(|name| words.starts_with(name));
        if !words.contains("--threads") && !is_serial {
            command.args(["--threads", "1"]);
        }
        command
    }

    /// Times a rulelab command from start to exit.
    pub fn whole(&self, words: &str) -> Result<Option<Run>> {
        self.time(&mut self.rulelab(words)).map(Some)
    }

    /// Times only the stepping of `rulelab run`.
    pub fn stepping(&self, command: &mut Command) -> Result<Option<Run>> {
        let run = self.time(command.arg("--json"))?;
        let json: Value = serde_json::from_str(&run.result)?;
        let seconds = json["seconds"].as_f64().context("no seconds")?;
        Ok(Some(Run { seconds, result: json["population"].to_string(), ..run }))
    }

    /// Times bgolly as a whole process.
    pub fn bgolly(&self, input: GollyInput, flags: &str) -> Result<Option<Run>> {
        if !self.has_bgolly {
            return Ok(None);
        }
        let mut command = Command::new("bgolly");
        command.args(["-s", "./", "-a", input.algorithm]).args(flags.split(' ')).arg(input.file);
        Ok(Some(self.time(&mut command)?))
    }

    /// Times bgolly's stepping: a run, less one that only loads the file.
    pub fn bgolly_stepping(&self, input: GollyInput, generations: u64) -> Result<Option<Run>> {
        let quietly = |generations: u64| self.bgolly(input, &format!("-q -q -m {generations}"));
        let Some(run) = quietly(generations)? else { return Ok(None) };
        let Some(load) = quietly(0)? else { return Ok(None) };
        Ok(Some(Run { seconds: run.seconds - load.seconds, ..run }))
    }

    /// Fails unless bgolly ends with `population`. Counting slows it, so this run is not timed.
    pub fn confirm(&self, input: GollyInput, generations: u64, population: &str) -> Result<()> {
        let Some(run) = self.bgolly(input, &format!("-m {generations}"))? else { return Ok(()) };
        let theirs = run.result.split_whitespace().last().unwrap_or_default().replace(',', "");
        let file = input.file;
        ensure!(theirs == population, "{file}: bgolly has {theirs} cells, rulelab {population}");
        Ok(())
    }

    /// Times lifelib's stepping.
    pub fn lifelib(&self, file: &str, generations: u64) -> Result<Option<Run>> {
        if !self.has_python_module("lifelib") {
            return Ok(None);
        }
        self.python("lifelib_peer.py", &[file, &generations.to_string()])
    }

    pub fn has_python_module(&self, name: &str) -> bool {
        let code = format!("import importlib.util as u; exit(not u.find_spec('{name}'))");
        let has_it = |python| Command::new(python).args(["-c", &code]).status();
        self.python.as_ref().is_some_and(|python| has_it(python).is_ok_and(|end| end.success()))
    }

    /// Runs a script that prints its own seconds, and a population.
    pub fn python(&self, script: &str, arguments: &[&str]) -> Result<Option<Run>> {
        let Some(python) = &self.python else { return Ok(None) };
        let run =
            self.time(Command::new(python).arg(Path::new(HERE).join(script)).args(arguments))?;
        let last_line = run.result.lines().last().and_then(|line| line.split_once(' '));
        let (seconds, population) =
            last_line.with_context(|| format!("{script} printed no result"))?;
        Ok(Some(Run { seconds: seconds.parse()?, result: population.to_owned(), ..run }))
    }

    /// The time that the yardstick needs for `updates` cell updates, on a board of this side.
    pub fn yardstick(&self, side: u64, updates: f64) -> Result<Option<Run>> {
        let program = self.path(&format!("yardstick{side}"));
        if !fs::exists(&program)? {
            return Ok(None);
        }
        let generations = YARDSTICK_UPDATES / (side * side);
        let run = self.time(Command::new(program).arg(generations.to_string()))?;
        let billions_a_second: f64 = run.result.trim().parse()?;
        Ok(Some(Run { seconds: updates / 1e9 / billions_a_second, ..run }))
    }
}

/// Builds it as users do, with a plain `cargo build --release`, and gives its path.
fn build_rulelab() -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "-p", "rulelab", "--message-format=json"]);
    let built = cargo.current_dir(HERE).stderr(Stdio::inherit()).output()?;
    String::from_utf8_lossy(&built.stdout)
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .context("rulelab did not build")
}
