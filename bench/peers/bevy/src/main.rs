//! Usage: bevy_peer TASK STEPS
//! Does a task of bench/ecs_tasks.cpp with bevy_ecs. Prints the nanoseconds of CPU that the steps
//! took, and a checksum of what they did.

mod tasks;

use std::process::ExitCode;
use tasks::Task;

/// Enough for the tables and buffers to reach their sizes.
const WARM_UP_STEPS: u32 = 4;

fn cpu_nanoseconds() -> i64 {
    let mut used = libc::timespec {
        tv_sec: 0,
        tv_nsec: 0,
    };
    // SAFETY: the call only writes to `used`.
    let status = unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut used) };
    assert_eq!(status, 0, "the system has no clock of CPU time");
    used.tv_sec * 1_000_000_000 + used.tv_nsec
}

fn measure(mut task: impl Task, steps: u32) {
    let mut checksum = 0;
    for _ in 0..WARM_UP_STEPS {
        task.step();
        checksum = tasks::fold(checksum, task.sum());
    }
    let before = cpu_nanoseconds();
    for _ in 0..steps {
        task.step();
    }
    let taken = cpu_nanoseconds() - before;
    println!("{taken} {}", tasks::fold(checksum, task.sum()));
}

fn main() -> ExitCode {
    let mut words = std::env::args().skip(1);
    let task = words.next();
    let steps = words.next().and_then(|word| word.parse().ok());
    match (task.as_deref(), steps) {
        (Some("iterate"), Some(steps)) => measure(tasks::Iterate::new(), steps),
        (Some("change"), Some(steps)) => measure(tasks::Change::new(), steps),
        (Some("command"), Some(steps)) => measure(tasks::Command::new(), steps),
        (Some("schedule"), Some(steps)) => measure(tasks::Systems::new(), steps),
        _ => {
            eprintln!("usage: bevy_peer iterate|change|command|schedule STEPS");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
