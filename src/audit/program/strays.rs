//! Children that leave their program's process group, as daemons do. Linux can hand them to us.

use std::fs;
use std::sync::LazyLock;

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpgid, getpgrp, getpid, kill_process, set_child_subreaper,
    waitid, waitpid,
};

use super::guardian;

/// The shell that started us may have left children of its own, such as a `tee` of our output.
static INHERITED: LazyLock<Vec<Pid>> = LazyLock::new(|| {
    // Where this is refused, process groups still end all but daemons.
    let _ = set_child_subreaper(Some(getpid()));
    children()
});

/// When it is dropped, it kills the orphans that are in no running program's group.
pub struct Strays(());

impl Strays {
    pub fn adopt() -> Self {
        LazyLock::force(&INHERITED);
        Self(())
    }
}

impl Drop for Strays {
    fn drop(&mut self) {
        guardian::with_groups(|running| {
            let is_spared = |group: Pid| group == getpgrp() || running.contains(&group);
            let is_stray = |child: &Pid| !INHERITED.contains(child) && !getpgid(Some(*child)).is_ok_and(is_spared);
            let ends = |&child: &Pid| {
                kill_process(child, Signal::KILL).and_then(|()| waitpid(Some(child), WaitOptions::empty())).is_ok()
            };
            // Each round makes orphans of the next generation.
            while children().into_iter().filter(is_stray).filter(ends).count() > 0 {}
        });
    }
}

fn children() -> Vec<Pid> {
    let child = |entry: fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        // Only a child can be waited for. This neither waits nor reaps.
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        waitid(WaitId::Pid(pid), peek).is_ok().then_some(pid)
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}
