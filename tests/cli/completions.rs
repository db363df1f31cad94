//! `noughts completions` and `noughts man`.

use crate::support::noughts;

/// The commands that `--help` lists.
fn commands() -> Vec<String> {
    let help = noughts(&["--help"], "").stdout;
    let rows = help.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let names = rows.filter_map(|row| row.strip_prefix("  ")?.split(' ').next().filter(|name| !name.is_empty()));
    let names: Vec<String> = names.map(String::from).collect();
    assert!(names.len() >= 10, "{help}");
    names
}

#[test]
fn every_shell_completes_every_command_and_its_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let run = noughts(&["completions", shell], "");
        assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""), "{shell}");
        for word in commands().iter().map(String::as_str).chain(["time-limit", "keep-alive"]) {
            assert!(run.stdout.contains(word), "{shell} lacks {word}");
        }
    }
}

#[test]
fn an_unknown_shell_is_refused_with_the_known_ones() {
    let run = noughts(&["completions", "csh"], "");
    assert!(run.code == Some(2) && run.stderr.contains("zsh"), "{}", run.stderr);
}

#[test]
fn the_manual_page_names_every_command() {
    let run = noughts(&["man"], "");
    assert!(run.code == Some(0) && run.stdout.contains(".TH noughts 1"), "{}", run.stdout);
    for command in commands() {
        assert!(run.stdout.contains(&format!("noughts\\-{command}(1)")), "{command} is missing");
    }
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
