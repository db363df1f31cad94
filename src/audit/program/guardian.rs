//! A shell that kills the programs if this process dies without a chance to do so, as of SIGKILL.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard};

use rustix::process::Pid;

/// Each line names all the process groups that are alive. The input ends when this process does.
const SCRIPT: &str =
    r#"while read -r line; do alive=$line; done; for group in $alive; do kill -s KILL -- "-$group"; done"#;

static GUARDIAN: Mutex<Guardian> = Mutex::new(Guardian { shell: None, groups: Vec::new() });

/// Held for reading while a program is our child but is not in the list: as it starts, and as it is reaped.
static IN_TRANSIT: RwLock<()> = RwLock::new(());

pub type Transit = RwLockReadGuard<'static, ()>;

struct Guardian {
    shell: Option<Child>,
    groups: Vec<Pid>,
}

/// Without a shell the audit goes on, and still ends its programs in every other case.
pub fn start() {
    let mut shell = Command::new("/bin/sh");
    // In a group of its own, it escapes a signal to ours.
    shell.args(["-c", SCRIPT]).process_group(0).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    guardian().shell = shell.spawn().ok();
}

pub fn begin_transit() -> Transit {
    IN_TRANSIT.read().unwrap_or_else(PoisonError::into_inner)
}

/// Gives `work` the groups that are alive. Meanwhile no program starts or ends.
#[cfg(target_os = "linux")]
pub fn with_groups(work: impl FnOnce(&[Pid])) {
    let _alone = IN_TRANSIT.write().unwrap_or_else(PoisonError::into_inner);
    work(&guardian().groups);
}

pub fn watch(group: Pid, _transit: Transit) {
    update(|groups| groups.push(group));
}

/// Must come before the group's leader is reaped, after which its number may be another's.
pub fn release(group: Pid) {
    update(|groups| groups.retain(|&other| other != group));
}

fn update(change: impl FnOnce(&mut Vec<Pid>)) {
    let Guardian { shell, groups } = &mut *guardian();
    change(groups);
    let line: String = groups.iter().map(|group| format!("{} ", group.as_raw_nonzero())).chain(["\n".into()]).collect();
    let _ = shell.as_mut().and_then(|shell| shell.stdin.as_mut()).map(|input| input.write_all(line.as_bytes()));
}

fn guardian() -> MutexGuard<'static, Guardian> {
    GUARDIAN.lock().unwrap_or_else(PoisonError::into_inner)
}
