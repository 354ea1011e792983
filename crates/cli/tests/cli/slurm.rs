//! `sweep --slurm`, on a real one-node Slurm, and on stand-ins for what that cannot show.

use crate::folder::{Folder, project};
use crate::process::{Status, assert_says, finish};
use crate::samples::SWEEP;
use crate::series;

fn on_slurm(folder: &Folder, script: &str) -> String {
    let mut slurm = folder.program(project(".ci/with-slurm"));
    slurm.args(["timeout", "240", "bash", "-ec", script]);
    finish(&mut slurm, Status::Done).stdout
}

/// The tasks are held, so that one can be canceled before it starts.
const SCRIPT: &str = r#"
settle() { while squeue --noheader | grep -q .; do sleep 0.2; done; }
rulelab sweep s.toml -o "it's all.csv" --slurm 4 -- --hold
scancel "$(squeue --noheader --name rulelab-4 --format %F)_3"
for job in $(squeue --noheader --format %F | sort -u); do scontrol release "$job" || true; done
settle
test ! -e "it's all.csv"
cat *.shards/merge.log
rulelab sweep s.toml -o "it's all.csv" --slurm 4 --summary summary.csv
settle
"#;

#[test]
#[ignore = "needs slurmctld, slurmd and slurm-client"]
fn the_merged_file_is_the_whole_one_after_a_task_is_canceled_and_rerun() {
    let folder = Folder::with(&[("s.toml", SWEEP)]);
    let output = on_slurm(&folder, SCRIPT);
    assert_says(&output, &["submitted 4 shards of 4", "3-of-4.csv", "submitted 1 shard of 4"]);
    assert_eq!(folder.read("it's all.csv"), folder.ok("sweep s.toml"));
    assert_eq!(folder.read("summary.csv").lines().count(), 1 + 64);
}

#[test]
#[ignore = "needs slurmctld, slurmd and slurm-client"]
fn queued_tasks_are_found_whatever_their_state_and_the_users_settings() {
    let script = r#"
        rulelab sweep s.toml -o a.csv --slurm 3%2 -- -HQ --partition hidden
        array=$(squeue --all --noheader --name rulelab-3 --format %F)
        scontrol show job "$array" | grep -o 'ArrayTaskThrottle=[0-9]*'

        # A task that was started and then put back is in neither of the usual states.
        mkfifo a.csv.shards/shard-1.log
        scontrol release "${array}_1"
        until squeue --all --noheader --states R | grep -q .; do sleep 0.2; done
        scontrol requeuehold State=SpecialExit "${array}_1"
        cat a.csv.shards/shard-1.log > /dev/null &

        export SQUEUE_USERS=nobody SQUEUE_PARTITION=main SQUEUE_FORMAT2=jobid SBATCH_ARRAY_INX=1-2
        rulelab sweep s.toml -o a.csv --slurm 3 -- --quiet --hold
        unset SQUEUE_USERS SQUEUE_PARTITION SQUEUE_FORMAT2
        echo "merges: $(squeue --all --array --noheader --name rulelab-merge | wc -l)"
        kill $! 2> /dev/null || true
        scancel --name rulelab-3
    "#;
    let output = on_slurm(&Folder::with(&[("s.toml", SWEEP)]), script);
    assert_says(&output, &["ArrayTaskThrottle=2", "merges: 2"]);
    assert_eq!(output.matches("of 3 as job").count(), 1, "{output}");
}

#[test]
#[ignore = "needs slurmctld, slurmd and slurm-client"]
fn sbatch_can_test_refuse_and_wait() {
    let script = r#"
        rulelab sweep large.toml -o large.csv --slurm 1000 -- --test-only
        rulelab sweep large.toml -o large.csv --slurm 1001 2>&1 || true
        echo "jobs: $(squeue --noheader | wc -l)"
        rulelab sweep s.toml -o a.csv --slurm 2 -- --wait
    "#;
    let large = SWEEP.replace("to = 4", "to = 40");
    let folder = Folder::with(&[("s.toml", SWEEP), ("large.toml", &large)]);
    let output = on_slurm(&folder, script);
    assert_says(&output, &["to start at", "submitted nothing", "`MaxArraySize`", "jobs: 0"]);
    assert_eq!(folder.read("a.csv"), folder.ok("sweep s.toml"));
}

/// Runs `script` with an sbatch that only notes its arguments, and an squeue that prints `queue`.
fn on_stand_ins(folder: &Folder, script: &str, status: Status) -> String {
    folder.write("bin/sbatch", "#!/bin/sh\necho \"$*\" >> sbatch.log\necho '7;far'\n");
    folder.write("bin/squeue", "#!/bin/sh\necho \"$*\" > squeue.log\ncat queue\n");
    folder.shell(&format!("touch queue; chmod +x bin/*; PATH=$PWD/bin:$PATH\n{script}"), status)
}

#[test]
fn the_queue_is_that_of_the_cluster_which_gets_the_jobs() {
    for (variable, options) in [
        ("", "-M far"),
        ("", "-QMfar"),
        ("SLURM_CLUSTERS=near", "--clusters=far"),
        ("SBATCH_CLUSTERS=far", ""),
    ] {
        let folder = Folder::with(&[("s.toml", SWEEP)]);
        let script = format!("{variable} rulelab sweep s.toml -o a.csv --slurm 2 -- {options}");
        on_stand_ins(&folder, &script, Status::Done);
        assert_says(&folder.read("squeue.log"), &["--clusters=far "]);
        assert_eq!(folder.read("sbatch.log").matches("--clusters=far ").count(), 2);
    }
}

#[test]
fn the_merge_follows_the_array_to_the_cluster_that_slurm_chose() {
    let folder = Folder::with(&[("s.toml", SWEEP)]);
    on_stand_ins(&folder, "rulelab sweep s.toml -o a.csv --slurm 2 -- -M near,far", Status::Done);
    assert_says(&folder.read("sbatch.log"), &["afterany:7 --clusters=far "]);
}

#[test]
fn only_tasks_that_have_ended_are_submitted_again() {
    let folder = Folder::with(&[("s.toml", SWEEP)]);
    let script = r#"
        for task in '1 COMPLETING' '2 TIMEOUT' '3 REQUEUE_HOLD' '4 STOPPED' '5 FAILED'; do
            echo "6 $task $(pwd -P)/a.csv.shards"
        done > queue
        rulelab sweep s.toml -o a.csv --slurm 5%1"#;
    on_stand_ins(&folder, script, Status::Done);
    assert_says(&folder.read("sbatch.log"), &["--array=2,5%1 ", "afterany:6:7 "]);
}

#[test]
fn picture_flags_reach_the_merge_and_not_the_shards() {
    let folder = Folder::with(&[("s.toml", SWEEP)]);
    let sweep = "sweep s.toml -g 2 --theme paper --grid --cell-color red";
    let script = format!(
        "rulelab {sweep} -o a.csv --sheet a.png --slurm 1
        SLURM_ARRAY_TASK_ID=1 sh a.csv.shards/shard.sh
        sh a.csv.shards/merge.sh
        rulelab {sweep} -o b.csv --sheet b.png
        cmp a.png b.png"
    );
    on_stand_ins(&folder, &script, Status::Done);
    let shard = folder.read("a.csv.shards/shard.sh");
    for flag in ["--theme", "--grid", "--cell-color", "--sheet"] {
        assert!(!shard.contains(flag), "{shard}");
    }
}

#[test]
fn a_series_is_merged_and_drawn_though_a_case_cannot_be_run() {
    let folder = Folder::with(&[("s.toml", &series::SCENARIO.replace("0.3]", "0.3, 7]"))]);
    let script = "sweep() { rulelab sweep s.toml -o $1.csv --series $1-s.csv --series-plot $1.svg --keep-going $2; }
        sweep a --slurm=2
        for task in 1 2; do SLURM_ARRAY_TASK_ID=$task sh a.csv.shards/shard.sh || true; done
        sweep b || true
        sh a.csv.shards/merge.sh";
    assert_says(&on_stand_ins(&folder, script, Status::Refused), &["could not run 3 cases"]);
    for name in [".csv", "-s.csv", ".svg"] {
        assert_eq!(folder.read(&format!("a{name}")), folder.read(&format!("b{name}")));
    }
}

#[test]
fn the_merge_job_stops_at_a_missing_part() {
    let folder = Folder::with(&[("s.toml", SWEEP)]);
    let script = "rulelab sweep s.toml -o a.csv --slurm 2; sh a.csv.shards/merge.sh";
    assert_says(&on_stand_ins(&folder, script, Status::Refused), &["1-of-2.csv"]);
    assert!(!folder.path("a.csv").exists());
}

#[test]
fn a_bad_array_is_refused() {
    let folder = Folder::with(&[("s.toml", SWEEP)]);
    for (words, complaint) in [("4%0", "N%M"), ("%2", "N%M"), ("4 -- --array=1-4%2", "100%10")] {
        let script = format!("rulelab sweep s.toml -o a.csv --slurm {words}");
        assert_says(&on_stand_ins(&folder, &script, Status::Refused), &[complaint]);
    }
}

#[test]
fn the_merge_job_makes_its_figures_though_an_expectation_fails() {
    let folder = Folder::with(&[("s.toml", &format!("{SWEEP}[expect]\npopulation = 999\n"))]);
    let script = "rulelab sweep s.toml -o a.csv --summary means.csv --slurm 1
        SLURM_ARRAY_TASK_ID=1 sh a.csv.shards/shard.sh || true
        sh a.csv.shards/merge.sh";
    on_stand_ins(&folder, script, Status::Differs);
    assert_eq!(folder.read("means.csv").lines().count(), 1 + 64);
}

#[test]
fn a_census_is_sharded_merged_and_drawn() {
    let folder = Folder::new();
    let script =
        "census() { rulelab census --rule HighLife --soups 40 --json -o $1.csv --sheet $1.svg $2; }
        census a --slurm=2
        for task in 1 2; do SLURM_ARRAY_TASK_ID=$task sh a.csv.shards/shard.sh; done
        sh a.csv.shards/merge.sh > a.json
        census b > b.json";
    assert_says(&on_stand_ins(&folder, script, Status::Done), &["submitted 2 shards of 2"]);
    for name in [".csv", ".svg", ".json"] {
        assert_eq!(folder.read(&format!("a{name}")), folder.read(&format!("b{name}")));
    }
}
