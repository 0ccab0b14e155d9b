//! The shape of the source: the order of its modules, and no cycle between its files.
//!
//! A file uses another if it names something that is defined there, through any re-exports and globs. A method call
//! names nothing, and test code is left out.

#![allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// A module uses only those before it.
const FLOORS: &str = "sort grid parse fs common level generate protocol server client bots session host sim party net profile \
    render audio painter export edit ui cli bench";
const SOURCES: [&str; 9] = [
    "crates/core/src",
    "crates/game/src",
    "crates/session/src",
    "crates/host/src",
    "crates/party/src",
    "crates/output/src",
    "crates/edit/src",
    "crates/ui/src",
    "src",
];
const DEFINERS: [&str; 8] = ["macro_rules", "struct", "enum", "trait", "type", "fn", "const", "static"];

/// A path such as `super::Tile`. A file goes by its module's path from the crate's root.
type Name = Vec<String>;
type Uses<'a> = BTreeMap<&'a Name, BTreeSet<Name>>;

/// Tokens and not syntax, so that what is inside a macro counts too. Square brackets come out round.
fn words(tokens: impl IntoIterator<Item = TokenTree>) -> Vec<String> {
    let flat = |token| {
        let TokenTree::Group(group) = token else { return vec![token.to_string()] };
        let (open, close) = if group.delimiter() == Delimiter::Brace { ("{", "}") } else { ("(", ")") };
        [vec![open.into()], words(group.stream()), vec![close.into()]].concat()
    };
    tokens.into_iter().flat_map(flat).collect()
}

/// What follows the item that `words` begins with.
fn after_item<'a, 'w>(words: &'a [&'w str]) -> &'a [&'w str] {
    let mut depth = 0;
    let is_last = |word: &&str| {
        depth += i32::from(["(", "{"].contains(word)) - i32::from([")", "}"].contains(word));
        depth < 0 || depth == 0 && [";", "}"].contains(word)
    };
    &words[words.iter().position(is_last).unwrap() + 1..]
}

#[derive(Default)]
struct File {
    children: Vec<String>,
    /// None, if it only declares and re-exports.
    defined: BTreeSet<String>,
    /// The words in its outermost macro calls, which define those that come from nowhere else.
    minted: Vec<String>,
    /// What each `use` brings in, and under which name: `*` for a glob.
    imports: Vec<(String, Name)>,
    paths: BTreeSet<Name>,
}

impl File {
    fn read(text: &str) -> Self {
        let tokens: Vec<_> = text.parse::<TokenStream>().unwrap().into_iter().collect();
        let calls = tokens.windows(2).filter(|pair| pair[0].to_string() == "!").map(|pair| pair[1].clone());
        let mut file = Self { minted: words(calls), ..Self::default() };
        let words = words(tokens);
        let mut rest = &words.iter().map(String::as_str).collect::<Vec<_>>()[..];
        while let [_, next @ ..] = rest {
            rest = match rest {
                ["#", "(", "cfg", "(", "test", ")", ")", item @ ..] => after_item(item),
                ["pub", "(", "in", ..] => &rest[rest.iter().position(|&word| word == ")").unwrap()..],
                ["use", tree @ ..] if tree[0] != "<" => file.read_path(tree, Vec::new(), true),
                [_, ":", ":", ..] => file.read_path(rest, Vec::new(), false),
                ["mod", child, ";", ..] => {
                    file.children.push((*child).into());
                    next
                }
                [definer, name, ..] | [definer, "!", name, ..] if DEFINERS.contains(definer) && *name != "!" => {
                    file.defined.insert((*name).into());
                    next
                }
                [word, ..] if word.starts_with(char::is_uppercase) => file.read_path(rest, Vec::new(), false),
                _ => next,
            };
        }
        file
    }

    /// Notes a path that goes on from `path`, or all those of a `use`'s braces, and gives what follows.
    fn read_path<'a, 'w>(&mut self, words: &'a [&'w str], mut path: Name, is_use: bool) -> &'a [&'w str] {
        let (alias, rest) = match words {
            [step, ":", ":", rest @ ..] => return self.read_path(rest, [path, vec![(*step).into()]].concat(), is_use),
            ["{", ..] => {
                let mut rest = words;
                while rest[0] != "}" {
                    rest = if rest[1] == "}" { &rest[1..] } else { self.read_path(&rest[1..], path.clone(), is_use) };
                }
                return &rest[1..];
            }
            [_, "as", alias, rest @ ..] if is_use => (Some(*alias), rest),
            _ => (None, &words[1..]),
        };
        path.extend((words[0] != "self").then(|| words[0].into()));
        self.imports.extend(is_use.then(|| (alias.unwrap_or(path.last().unwrap()).into(), path.clone())));
        self.paths.insert(path);
        rest
    }
}

/// The modules of one or more crates, as if they were all in the last.
struct Modules(BTreeMap<Name, File>);

impl Modules {
    fn of_the_game() -> Self {
        Self::read(&SOURCES.map(|src| Path::new(env!("CARGO_MANIFEST_DIR")).join(src)))
    }

    fn read(sources: &[PathBuf]) -> Self {
        let mut files = BTreeMap::new();
        let mut unread: Vec<_> = sources.iter().rev().map(|src| (src, Name::new())).collect();
        while let Some((src, module)) = unread.pop() {
            let place = src.join(module.join("/"));
            let mut places = [place.join("lib.rs"), place.join("mod.rs"), place.with_extension("rs")].into_iter();
            let file = File::read(&places.find_map(|place| fs::read_to_string(place).ok()).unwrap());
            unread.extend(file.children.iter().map(|child| (src, [&module[..], std::slice::from_ref(child)].concat())));
            files.insert(module, file);
        }
        Self(files)
    }

    /// The file that defines what `path` names in `from`, if one does. `asked` ends a search that goes round.
    fn home(&self, from: &[String], path: &[String], asked: &mut BTreeSet<Name>) -> Option<Name> {
        let (Some((first, rest)), file) = (path.split_first(), &self.0[from]) else { return Some(from.into()) };
        let inside = [from, &path[..1]].concat();
        let named = |name| file.imports.iter().filter(move |it| it.0 == name);
        match first.as_str() {
            "crate" => self.home(&[], rest, asked),
            name if name.starts_with("woodlands_") => self.home(&[], rest, asked),
            "super" => self.home(&from[..from.len() - 1], rest, asked),
            "self" => self.home(from, rest, asked),
            _ if self.0.contains_key(&inside) => self.home(&inside, rest, asked),
            _ if file.defined.contains(first) || first == "*" => Some(from.into()),
            _ if !asked.insert(inside) => None,
            name => match named(name).next() {
                Some((_, import)) => self.home(from, &[import, rest].concat(), asked),
                None => named("*").find_map(|(_, glob)| {
                    let globbed = self.home(from, glob, asked)?;
                    self.home(&globbed, path, asked)
                }),
            }
            .or(file.minted.contains(first).then(|| from.into())),
        }
    }

    fn used_by(&self, module: &Name) -> BTreeSet<Name> {
        let homes = self.0[module].paths.iter().filter_map(|path| self.home(module, path, &mut BTreeSet::new()));
        homes.filter(|used| used != module).collect()
    }

    fn faults(&self) -> Vec<String> {
        let floor = |module: &Name| FLOORS.split(' ').position(|floor| module.first().is_some_and(|top| top == floor));
        let uses: Uses = self.0.keys().map(|module| (module, self.used_by(module))).collect();
        let with_code = uses.clone().into_iter().filter(|(module, _)| !self.0[*module].defined.is_empty()).collect();
        let mut faults = Vec::new();
        for (module, file) in self.0.iter().filter(|(module, _)| !module.is_empty()) {
            let name = module.join("::");
            faults.extend(floor(module).is_none().then(|| format!("{name} is on no floor")));
            let is_barred = |used: &Name| {
                floor(used) > floor(module) || module[0] == "client" && used.starts_with(&["server".into()])
            };
            // A renderer draws a `Scene`, which alone decides what is visible.
            let is_renderer = name.starts_with("render::raster") || name.starts_with("render::glyphs");
            let reads_view =
                file.paths.iter().flatten().any(|word| ["View", "Client", "Animator"].contains(&word.as_str()));
            faults.extend((is_renderer && reads_view).then(|| format!("{name} reads the game, and not the scene")));
            let barred = uses[module].iter().filter(|used| is_barred(used));
            faults.extend(barred.map(|used| format!("{name} uses {}", used.join("::"))));
            let uses_clap = module[0] != "cli" && file.paths.iter().any(|path| path[0].starts_with("clap"));
            faults.extend(uses_clap.then(|| format!("{name} uses clap")));
            faults.extend(cycle(&with_code, module).map(|cycle| format!("a cycle: {cycle}")));
        }
        faults
    }
}

/// The shortest way from a file back to itself, through files that sort after it, so that a cycle is told once.
fn cycle(uses: &Uses, start: &Name) -> Option<String> {
    let mut ways = VecDeque::from([(start, start.join("::"))]);
    let mut seen = BTreeSet::new();
    while let Some((last, way)) = ways.pop_front() {
        for next in uses.get(last).into_iter().flatten() {
            if next == start {
                return Some(way);
            }
            ways.extend((next > start && seen.insert(next)).then(|| (next, format!("{way} -> {}", next.join("::")))));
        }
    }
    None
}

#[test]
fn the_source_keeps_to_its_floors_and_has_no_cycle() {
    let faults = Modules::of_the_game().faults();
    assert!(faults.is_empty(), "{faults:#?}");
}

/// The files that name a kind of creature, or import them all, and are not that creature's own.
fn files_that_name_a_kind(source: &Modules, creature_files: &[String]) -> Vec<String> {
    let mut found = BTreeSet::new();
    for (module, file) in &source.0 {
        for creature in creature_files {
            let kind = creature.replace('_', "");
            let is_kind = |word: &str| word.eq_ignore_ascii_case(&kind);
            let names_it = |path: &Name| match &path[..] {
                [.., owner, last] if owner == "EnemyKind" => last == "*" || is_kind(last),
                [.., last] => last.strip_prefix("Is").is_some_and(is_kind),
                [] => false,
            };
            if module.last() != Some(creature) && file.paths.iter().any(names_it) {
                found.insert(format!("{} names {creature}", module.join("::")));
            }
        }
    }
    found.into_iter().collect()
}

#[test]
fn only_a_creatures_own_files_name_its_kind() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let data_files = fs::read_dir(root.join("data/enemies")).unwrap().map(|entry| entry.unwrap().path());
    let creatures: Vec<_> = data_files.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()).collect();
    let found = files_that_name_a_kind(&Modules::of_the_game(), &creatures);
    assert!(found.is_empty(), "ask for a `Property` instead: {found:#?}");
}

#[test]
fn a_kind_is_found_by_its_name_its_tag_or_a_glob() {
    let src = tempfile::tempdir().unwrap();
    for (file, text) in [
        ("lib", "mod barn_owl; mod glob; mod name; mod tag; mod tested;"),
        ("barn_owl", "fn own() { hurt(EnemyKind::BarnOwl) }"),
        ("glob", "use crate::EnemyKind::{self, *};"),
        ("name", "fn other() { hurt(crate::EnemyKind::BarnOwl) }"),
        ("tag", "struct Owls(IsBarnOwl);"),
        ("tested", "#[cfg(test)] mod tests { use crate::EnemyKind::BarnOwl; }"),
    ] {
        fs::write(src.path().join(file).with_extension("rs"), text).unwrap();
    }
    let found = files_that_name_a_kind(&Modules::read(&[src.path().into()]), &["barn_owl".into()]);
    assert_eq!(found, ["glob names barn_owl", "name names barn_owl", "tag names barn_owl"]);
}

#[test]
fn each_kind_of_fault_is_found_and_nothing_else() {
    let src = tempfile::tempdir().unwrap();
    fs::create_dir(src.path().join("grid")).unwrap();
    for (file, text) in [
        ("lib", "mod attic; mod cli; mod client; mod grid; mod server; pub use server::World;"),
        ("attic", ""),
        ("cli", "use clap::Parser; use crate::grid; fn main(_: grid::Hen) {}"),
        ("client", "#[derive(clap::Args)] struct View(crate::World);"),
        ("server", "struct World; #[cfg(test)] mod tests { use crate::cli::main; }"),
        ("grid/mod", "mod egg; mod hen; mod nest; pub use egg::Egg as Ovum; pub use hen::*;"),
        ("grid/egg", "use super::{*, nest::{self}}; struct Egg(Hen);"),
        ("grid/hen", "birds!(Hen); fn lay() { vec![super::Ovum]; }"),
        ("grid/nest", "use crate::grid; fn build() { woodlands_top::cli::main() }"),
    ] {
        fs::write(src.path().join(file).with_extension("rs"), text).unwrap();
    }
    let expected = [
        "attic is on no floor",
        "a cycle: cli -> grid::hen -> grid::egg -> grid::nest",
        "client uses server",
        "client uses clap",
        "a cycle: grid::egg -> grid::hen",
        "grid::nest uses cli",
    ];
    assert_eq!(Modules::read(&[src.path().into()]).faults(), expected);
}
