//! Which entries of a folder or an archive are passed over.

use std::fmt;
use std::path::Path;

use super::compression::Compression;
use crate::read::Options;

/// An entry that was not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Skipped {
    pub(crate) path: String,
    pub(crate) reason: SkipReason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SkipReason {
    Hidden,
    Excluded,
    NotIncluded,
    /// Its name or its first bytes show that it is something else.
    OtherKind,
    /// What a program left behind, of which its user may not know.
    Litter,
    /// A pipe, a socket or a device.
    Special,
    LinkedFolder,
    Report,
}

impl SkipReason {
    /// The reason as a sentence for whoever sent the file, and knows nothing of options.
    pub(crate) fn for_sender(self) -> &'static str {
        match self {
            Self::OtherKind | Self::Litter => {
                "Puzzles are not read from this kind of file. If it has some, send them as text or as a spreadsheet."
            }
            Self::Hidden => "It is hidden, as its name starts with a dot.",
            Self::Excluded | Self::NotIncluded => "It was left out of this check.",
            Self::Special | Self::LinkedFolder => "It is a link, or something else that is no plain file.",
            Self::Report => "It is a report on puzzles.",
        }
    }
}

impl fmt::Display for SkipReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Hidden => "hidden (--hidden reads it)",
            Self::Excluded => "matches --exclude",
            Self::NotIncluded => "does not match --include",
            Self::OtherKind | Self::Litter => "not a puzzle file",
            Self::Special => "not a regular file",
            Self::LinkedFolder => "a link to a folder (--follow-links enters it)",
            Self::Report => "a gridmill report",
        })
    }
}

/// Why the folder or file at `path`, relative to the root of the walk, is left out, whatever it holds.
pub(super) fn of_entry(path: &str, options: &Options) -> Option<SkipReason> {
    let name = last_part(path);
    if matches!(name, "__MACOSX" | ".DS_Store") {
        Some(SkipReason::Litter)
    } else if name.starts_with('.') && !options.hidden {
        Some(SkipReason::Hidden)
    } else {
        matches(&options.exclude, path).then_some(SkipReason::Excluded)
    }
}

/// Why a file that passed [`of_entry`] is left out. `--include` overrules the name, though a report is
/// still skipped for what it holds.
pub(super) fn of_file(path: &str, options: &Options) -> Option<SkipReason> {
    if options.include.is_empty() {
        of_name(path, options)
    } else {
        (!matches(&options.include, path)).then_some(SkipReason::NotIncluded)
    }
}

/// Why a member of an archive is left out. If `--include` chose the archive, it need not match the member.
pub(super) fn of_member(path: &str, archive: &str, options: &Options) -> Option<SkipReason> {
    let ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
    let mut folders = ends.map(|end| &path[..end]).filter(|folder| !matches!(last_part(folder), "." | ".."));
    let is_chosen = matches(&options.include, archive) && !matches(&options.include, path);
    (folders.find_map(|folder| of_entry(folder, options)))
        .or_else(|| if is_chosen { of_name(path, options) } else { of_file(path, options) })
}

/// Whether the name alone shows that a file holds no puzzles.
fn of_name(path: &str, options: &Options) -> Option<SkipReason> {
    let name = last_part(path).to_ascii_lowercase();
    let name = without_compression(&name);
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let stem = name.split(['.', '-', '_']).next().unwrap_or_default();
    let may_be_answer =
        options.is_submission() && matches!(extension, "md" | "markdown" | "tex" | "html" | "htm");
    let is_other = is_other_extension(extension) && !may_be_answer || is_project_file(stem);
    let is_backup =
        options.is_submission() && (name.ends_with('~') || matches!(extension, "bak" | "orig" | "swp"));
    if is_housekeeping(name) || is_backup {
        Some(SkipReason::Litter)
    } else {
        is_other.then_some(SkipReason::OtherKind)
    }
}

/// `name`, which is in lower case, without `.gz` and the like.
pub(crate) fn without_compression(name: &str) -> &str {
    Compression::EXTENSIONS.iter().fold(name, |name, end| name.trim_end_matches(end))
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn matches(globs: &globset::GlobSet, path: &str) -> bool {
    !globs.is_empty() && (globs.is_match(Path::new(path)) || globs.is_match(Path::new(last_part(path))))
}

#[rustfmt::skip]
fn is_other_extension(extension: &str) -> bool {
    matches!(
        extension,
        // Unfinished output, the marks of shards, and Hadoop's checksums.
        "partial" | "shard" | "crc"
        // Documents.
        | "md" | "markdown" | "rst" | "adoc" | "tex" | "html" | "htm" | "pdf" | "ps" | "rtf" | "doc" | "docx"
        | "odt" | "ppt" | "pptx" | "ipynb"
        // Images, sound and fonts.
        | "png" | "jpg" | "jpeg" | "gif" | "bmp" | "svg" | "webp" | "ico" | "tif" | "tiff" | "heic" | "eps"
        | "mp3" | "mp4" | "wav" | "mov" | "ttf" | "otf" | "woff" | "woff2"
        // Source code, and what it is built with and into.
        | "c" | "h" | "cc" | "cpp" | "cxx" | "hpp" | "cu" | "cs" | "java" | "kt" | "scala" | "go" | "rs" | "py"
        | "rb" | "pl" | "php" | "js" | "jsx" | "mjs" | "ts" | "tsx" | "css" | "swift" | "hs" | "ml" | "lua"
        | "r" | "m" | "jl" | "clj" | "lisp" | "dart" | "sh" | "bat" | "ps1" | "toml" | "yml" | "yaml" | "lock"
        | "cmake" | "gradle" | "o" | "a" | "so" | "dll" | "dylib" | "exe" | "class" | "jar" | "pyc" | "wasm"
    )
}

#[rustfmt::skip]
fn is_project_file(stem: &str) -> bool {
    matches!(
        stem,
        "readme" | "license" | "licence" | "copying" | "copyright" | "notice" | "authors" | "changelog"
        | "contributing" | "makefile" | "dockerfile" | "cmakelists" | "requirements"
    )
}

/// What file managers, office programs and Spark leave behind.
fn is_housekeeping(name: &str) -> bool {
    matches!(name, "thumbs.db" | "desktop.ini" | "_success" | "_metadata" | "_common_metadata")
        || ["~$", "_committed_", "_started_"].iter().any(|start| name.starts_with(start))
}
