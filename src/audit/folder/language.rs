//! Compiles and runs a program by the extension of its file.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{extension, listing, not_audited};
use crate::audit::conclusion::{Conclusion, NOT_AUDITED};
use crate::audit::page::cut;
use crate::audit::program::{Failure, Program};
use crate::status::Status;

const COMPILE_TIME: Duration = Duration::from_secs(120);
/// How deep in its own folder a program may lie.
const DEPTH: usize = 6;
const KEPT_CHARS: usize = 200;
/// Among several scripts, the one with the first of these names is run.
const MAIN_NAMES: [&str; 5] = ["main", "bot", "solution", "game", "index"];
/// What compilers and linkers say of a module.
const NO_MAIN: [&str; 5] = [
    "reference to `main'",
    "undefined symbol: main",
    "\"_main\", referenced",
    "`main` function not found",
    "main is undeclared",
];
const OWN_COMMAND: &str = "give the command after --, with {} for the path";

type Prepared<T = Vec<OsString>> = Result<T, Box<Conclusion>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Language {
    Interpreted(&'static [&'static str]),
    /// The compiler, which is then given the output and the sources, and its last arguments.
    Compiled(&'static [&'static str], &'static [&'static str]),
    Rust,
    Java,
}

fn language(file: &Path) -> Option<Language> {
    Some(match extension(file).as_str() {
        "py" => Language::Interpreted(if cfg!(windows) { &["python", "-B"] } else { &["python3", "-B"] }),
        "js" | "mjs" | "cjs" => Language::Interpreted(&["node"]),
        "rb" => Language::Interpreted(&["ruby"]),
        "pl" => Language::Interpreted(&["perl"]),
        "sh" => Language::Interpreted(&["bash"]),
        "jar" => Language::Interpreted(&["java", "-jar"]),
        "c" => Language::Compiled(&["gcc", "-O2", "-o"], &["-lm"]),
        "cc" | "cpp" | "cxx" => Language::Compiled(&["g++", "-O2", "-o"], &[]),
        "go" => Language::Compiled(&["go", "build", "-o"], &[]),
        "rs" => Language::Rust,
        "java" => Language::Java,
        _ => return None,
    })
}

/// The command that runs a file, or the program in a folder.
pub fn prepare(path: &Path, scratch: &Path) -> Prepared {
    let sources = sources(path, DEPTH);
    let Some(kind) = sources.first().and_then(|file| language(file)) else {
        return if path.is_dir() {
            Err(not_audited(&format!("it holds no source file; {OWN_COMMAND}")))
        } else {
            Ok(vec![path.into()])
        };
    };
    let words = |words: &[&str]| words.iter().map(OsString::from).collect::<Vec<_>>();
    let built = vec![OsString::from(working_folder(path).join(format!(".program{EXE_SUFFIX}")))];
    let compiler = match kind {
        _ if sources.iter().any(|file| language(file) != Some(kind)) => {
            return Err(not_audited(&format!("it holds several languages; {OWN_COMMAND}")));
        }
        Language::Interpreted(interpreter) => return Ok([words(interpreter), vec![main_file(&sources)?]].concat()),
        Language::Java => return java(&sources, scratch),
        Language::Rust => [
            words(&["rustc", "-O", "--edition=2021", "--crate-name=program", "-o"]),
            built.clone(),
            vec![main_file(&sources)?],
        ]
        .concat(),
        Language::Compiled(compiler, last) => {
            [words(compiler), built.clone(), sources.into_iter().map(Into::into).collect(), words(last)].concat()
        }
    };
    compile(&compiler).map(|()| built)
}

/// Where a program runs: beside its source if there is data there, or else at the top of its own folder.
pub fn working_folder(path: &Path) -> PathBuf {
    let is_data = |file: &PathBuf| language(file).is_none() && !extension(file).starts_with('h') && file.is_file();
    let sources = sources(path, DEPTH);
    let main = main_file(&sources).ok().map(PathBuf::from).or(sources.first().cloned());
    let beside = main.as_deref().and_then(Path::parent).filter(|it| listing(it).is_ok_and(|it| it.iter().any(is_data)));
    beside.or(path.ancestors().find(|it| it.is_dir())).unwrap_or(path).to_owned()
}

fn sources(path: &Path, depth: usize) -> Vec<PathBuf> {
    match listing(path) {
        Ok(paths) => paths.iter().filter(|_| depth > 0).flat_map(|path| sources(path, depth - 1)).collect(),
        Err(_) => language(path).map(|_| path.to_owned()).into_iter().collect(),
    }
}

fn main_file(sources: &[PathBuf]) -> Prepared<OsString> {
    let named =
        |name: &&str| sources.iter().find(|file| file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name)));
    let file = if let [only] = sources { Some(only) } else { MAIN_NAMES.iter().find_map(named) };
    file.map(Into::into).ok_or_else(|| not_audited(&format!("none of its files is called main; {OWN_COMMAND}")))
}

/// Files that are handed in get the names of their authors, so each is copied under the name of its public class.
fn java(sources: &[PathBuf], scratch: &Path) -> Prepared {
    let mut compiler: Vec<OsString> =
        vec!["javac".into(), "-encoding".into(), "UTF-8".into(), "-d".into(), scratch.into()];
    let mut main = None;
    for (place, source) in sources.iter().enumerate() {
        let cannot_copy = |error| not_audited(&format!("can't copy {source:?}: {error}"));
        let text = String::from_utf8_lossy(&fs::read(source).map_err(cannot_copy)?).replace('\u{feff}', "");
        let outline = JavaOutline::of(&text);
        let folder = scratch.join(place.to_string());
        let copy = folder.join(format!("{}.java", outline.public.unwrap_or("Source")));
        fs::create_dir(&folder).and_then(|()| fs::write(&copy, &text)).map_err(cannot_copy)?;
        compiler.push(copy.into());
        main = main.or(outline.main);
    }
    compile(&compiler)?;
    let main = main.ok_or_else(|| not_audited(&format!("no class has a main method; {OWN_COMMAND}")))?;
    Ok(vec!["java".into(), "-cp".into(), scratch.into(), main.into()])
}

#[derive(Default)]
struct JavaOutline<'a> {
    /// The public type at the top level.
    public: Option<&'a str>,
    /// The full name of the top-level class that has `main`.
    main: Option<String>,
}

impl<'a> JavaOutline<'a> {
    fn of(text: &'a str) -> Self {
        let (mut outline, mut package, mut class, mut depth) = (Self::default(), String::new(), "", 0);
        let is_comment = |line: &&str| line.trim_start().starts_with(['*', '/']);
        for piece in
            text.lines().filter(|line| !is_comment(line)).flat_map(|line| line.split_inclusive(['{', '}', ';']))
        {
            let is_gap = |c: char| !c.is_alphanumeric() && !"_$.".contains(c);
            let words: Vec<&str> = piece.split(is_gap).filter(|word| !word.is_empty()).collect();
            for pair in words.windows(2) {
                match (pair[0], depth) {
                    ("package", 0) => package = format!("{}.", pair[1]),
                    ("class" | "interface" | "enum" | "record", 0) => {
                        class = pair[1];
                        outline.public = outline.public.or(words.contains(&"public").then_some(class));
                    }
                    ("void", _) if pair[1] == "main" => outline.main = Some(format!("{package}{class}")),
                    _ => {}
                }
            }
            depth += i32::from(piece.ends_with('{')) - i32::from(piece.ends_with('}'));
        }
        outline
    }
}

fn compile(command: &[OsString]) -> Prepared<()> {
    let reply = Program::new(command, COMPILE_TIME).run("");
    let reply = reply.ok_or_else(|| Conclusion::bare(Status::Limit, NOT_AUDITED, "the audit was stopped."))?;
    let reason = match reply.failure {
        None => return Ok(()),
        Some(Failure::NotStarted(message)) => return Err(not_audited(&message)),
        Some(_) if NO_MAIN.iter().any(|words| reply.stderr.contains(words)) => {
            return Err(not_audited(&format!("it has no main function; {OWN_COMMAND}")));
        }
        Some(failure) => match reply.stderr.lines().find_map(|line| line.split_once("error")) {
            Some((_, complaint)) => cut(&format!("the compiler says: error{complaint}"), KEPT_CHARS),
            None => format!("the compiler {failure}."),
        },
    };
    Err(Conclusion::bare(Status::Fault, ("compile_error", "Compile error"), &reason).into())
}
