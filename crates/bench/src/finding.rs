//! Census, search and identify, as whole commands.
//!
//! apgsearch and EnumPattEvo are not run. Their speeds were measured as multiples of the yardstick's.

use crate::programs::Programs;
use crate::run::{Run, speedup};
use crate::table::Table;
use crate::table::Target::{AtLeast, AtMost};
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::fs;
use std::path::Path;

const SOUPS: u32 = 20_000;

/// The cell updates that the yardstick makes in the time that a peer needs, in billions.
struct PeerTime {
    avx512: f64,
    avx2: f64,
}

impl PeerTime {
    fn updates(&self) -> f64 {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx512f") {
            return self.avx512 * 1e9;
        }
        self.avx2 * 1e9
    }
}

/// Each rule with apgsearch's time for a soup, and the target.
const CENSUSES: [(&str, PeerTime, f64); 3] = [
    ("B3/S23", PeerTime { avx512: 1.0 / 35.0, avx2: 1.0 / 80.0 }, 1.5),
    ("B2n3/S23-q", PeerTime { avx512: 1.0 / 15.0, avx2: 1.0 / 30.0 }, 2.0),
    ("B3/S2-i34q", PeerTime { avx512: 1.0 / 1.4, avx2: 1.0 / 1.8 }, 10.0),
];
const SEARCH: PeerTime = PeerTime { avx512: 52.0, avx2: 18.0 };

pub fn rows(programs: &Programs, patterns: &Path, table: &mut Table) -> Result<()> {
    for (rule, peer, target) in CENSUSES {
        let name = format!("Census of {rule}, 20,000 soups");
        if table.wants(&name) {
            let words = format!("census --rule {rule} --soups {SOUPS} --json");
            let (ours, json, ratio) = race(programs, &words, peer.updates() * f64::from(SOUPS))?;
            ensure!(json["soups"] == SOUPS, "{json}");
            table.row(&name, &ours.summary(), ratio, "× apgsearch", AtLeast(target));
        }
    }

    let name = "Search, `obo!` within 5 × 5";
    if table.wants(name) {
        fs::write(programs.path("obo.rle"), "obo!")?;
        let (ours, json, ratio) =
            race(programs, "search obo.rle --within 5x5 --json", SEARCH.updates())?;
        ensure!(json["found"].as_array().map(Vec::len) == Some(527), "the finds have changed");
        table.row(name, &ours.summary(), ratio, "× EnumPattEvo", AtLeast(3.0));
    }

    let rabbits = patterns.join("Life/Methuselahs/rabbits.lif");
    if rabbits.exists() {
        fs::copy(rabbits, programs.path("rabbits.lif"))?;
        identify(programs, "Identify rabbits", "rabbits.lif", 0.2, table)?;
    }
    identify(programs, "Identify a soup on a torus of 512²", "--random 0.5 -t T512,512", 1.0, table)
}

/// Our run with what it prints, and how much faster it is than the yardstick is for `updates`.
fn race(programs: &Programs, words: &str, updates: f64) -> Result<(Run, Value, Option<f64>)> {
    let [ours, peer] =
        programs.race([&|| programs.whole(words), &|| programs.yardstick(1024, updates)])?;
    let ours = ours.context("no run")?;
    let json = serde_json::from_str(&ours.result)?;
    let ratio = speedup(&ours, peer.as_ref());
    Ok((ours, json, ratio))
}

fn identify(
    programs: &Programs,
    name: &str,
    input: &str,
    seconds: f64,
    table: &mut Table,
) -> Result<()> {
    if table.wants(name) {
        let [ours] = programs.race([&|| programs.whole(&format!("identify {input}"))])?;
        let ours = ours.context("no run")?;
        ensure!(ours.result.contains("settles at"), "{}", ours.result);
        table.row(name, &ours.summary(), Some(ours.seconds), "s", AtMost(seconds));
    }
    Ok(())
}
