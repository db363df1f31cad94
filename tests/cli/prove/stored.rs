//! The proofs and work folders of version 1.

use std::fs;

use super::{Desk, assert_refused};
use crate::support::noughts;

const V1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/stored/v1");

#[test]
fn proofs_of_version_1_verify_as_freestyle() {
    for (name, result) in [("draw.proof", "draw"), ("win.txt", "O")] {
        let record = &noughts(&["verify", &format!("{V1}/{name}"), "--format", "json"], "").records()[0];
        assert!(record["valid"] == true && record["rules"] == "freestyle" && record["result"] == result, "{record}");
    }
}

#[test]
fn a_work_folder_of_version_1_goes_on_with_nothing_lost() {
    let (desk, words) = (Desk::new(), "5x5 -k 4 --first o --work WORK --claim-nodes 60");
    fs::create_dir_all(desk.path("work/parts")).unwrap();
    fs::copy(format!("{V1}/work/noughts-work"), desk.path("work/noughts-work")).unwrap();
    for part in fs::read_dir(format!("{V1}/work/parts")).unwrap().flatten() {
        fs::copy(part.path(), desk.0.path().join("work/parts").join(part.file_name())).unwrap();
    }
    assert_refused(&desk.prove(&format!("{words} --rules exact")), "--rules freestyle");
    let kept: Vec<_> = desk.parts().into_iter().map(|path| (fs::read(&path).unwrap(), path)).collect();
    assert!(desk.prove(words).stderr.contains("going on from 5 finished claims"));
    assert!(desk.parts().len() > 5 && kept.iter().all(|(bytes, path)| fs::read(path).unwrap() == *bytes));
    assert_eq!(desk.proven(words), "draw");
}
