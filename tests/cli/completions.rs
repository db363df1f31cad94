//! `noughts completions` and `noughts man`.

use crate::support::noughts;

#[test]
fn every_shell_hears_of_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let run = noughts(&["completions", shell], "");
        assert!(run.code == Some(0) && run.stdout.contains("analyze") && run.stdout.contains("keep-alive"), "{shell}");
    }
}

#[test]
fn the_manual_page_lists_the_commands() {
    let run = noughts(&["man"], "");
    assert!(run.code == Some(0) && run.stdout.contains(".TH noughts 1") && run.stdout.contains(r"noughts\-audit"));
}

/// macOS has bash 3.2, where `source <(...)` reads nothing, and a `man` with no `-l`.
#[cfg(unix)]
#[test]
fn the_advice_works_in_bash_and_avoids_what_macos_lacks() {
    let advice = r#"eval "$(noughts completions bash)""#;
    for text in [include_str!("../../docs/commands.md"), &noughts(&["completions", "--help"], "").stdout] {
        assert!(text.contains(advice) && !text.contains("source <(") && !text.contains("man -l"));
    }
    let complete = r#"COMP_WORDS=(noughts aud) COMP_CWORD=1; _noughts noughts aud noughts; echo "${COMPREPLY[@]}""#;
    let script = format!(r#"noughts() {{ "$0" "$@"; }}; {advice}; {complete}"#);
    let output = std::process::Command::new("bash").args(["-c", &script, env!("CARGO_BIN_EXE_noughts")]).output();
    assert_eq!(output.unwrap().stdout, b"audit\n");
}

/// On macOS, `javac` is on the `PATH` even without a JDK, and only says so.
#[cfg(unix)]
#[test]
fn the_scripts_take_a_javac_that_only_fails_for_missing() {
    let has_javac = |code: u8| {
        let script = format!("source scripts/tools.sh; javac() {{ return {code}; }}; works javac");
        std::process::Command::new("bash").args(["-c", &script]).status().unwrap().success()
    };
    assert!(has_javac(0) && !has_javac(1));
}
