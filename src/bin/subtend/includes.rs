//! Finding the files that a shader includes.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use subtend::tree::Language;
use subtend::{Include, IncludedFile, Includes};

use crate::arguments::Context;
use crate::input::read_text;

/// The texts that an editor holds, by their [`absolute`] paths. They stand in for what is on disk.
pub type OpenFiles = Arc<HashMap<PathBuf, Arc<str>>>;

/// Gives one shader its included files and preludes. Its clones share the list of what was read.
#[derive(Clone)]
pub struct Files {
    language: Language,
    folders: Vec<PathBuf>,
    size_limit: u32,
    open: OpenFiles,
    read: Arc<Mutex<BTreeSet<PathBuf>>>,
}

impl Files {
    pub fn new(language: Language, context: &Context, open: OpenFiles) -> Files {
        let (folders, size_limit) = (context.folders.clone(), context.limits.0.max_source_size);
        Files { language, folders, size_limit, open, read: Arc::default() }
    }

    pub fn read(&self, path: &Path) -> io::Result<IncludedFile> {
        let text = match self.open.get(&absolute(path)) {
            Some(text) => text.to_string(),
            // A file called `-` is no request for standard input.
            None => read_text(&Path::new(".").join(path), self.size_limit)?,
        };
        self.read.lock().unwrap_or_else(PoisonError::into_inner).insert(absolute(path));
        Ok(IncludedFile { name: simplified(path).display().to_string(), text })
    }

    /// The [`absolute`] path of each file that has been read.
    pub fn paths_read(&self) -> BTreeSet<PathBuf> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// For `"file"`, DXC looks beside each file being read, innermost first. GLSL's tools look beside that one alone.
    fn folders_for<'f>(&'f self, include: Include<'f>) -> Vec<&'f Path> {
        let includers = match self.language {
            _ if include.is_angled => 0,
            Language::Glsl => 1,
            Language::Hlsl => include.includers.len(),
        };
        let beside = include.includers.iter().rev().take(includers).filter_map(|name| Path::new(name).parent());
        beside.chain(self.folders.iter().map(PathBuf::as_path)).collect()
    }
}

impl Includes for Files {
    fn resolve(&self, include: Include<'_>) -> Result<IncludedFile, String> {
        let written = include.path.replace('\\', "/");
        let completed = (self.language == Language::Glsl).then(|| format!("{written}.glsl"));
        let names: Vec<PathBuf> = [written].into_iter().chain(completed).map(PathBuf::from).collect();
        let folders = self.folders_for(include);
        let candidates = || folders.iter().flat_map(|folder| names.iter().map(move |name| (folder, name)));
        let exists = |path: &PathBuf| path.is_file() || self.open.contains_key(&absolute(path));
        let exact = candidates().map(|(folder, name)| folder.join(name)).find(exists);
        let path = exact.or_else(|| candidates().find_map(|(folder, name)| in_any_case(folder, name)));
        self.read(&path.ok_or("there is no such file; `-I` adds a folder to look in")?)
            .map_err(|error| error.to_string())
    }
}

pub fn absolute(path: &Path) -> PathBuf {
    simplified(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
}

/// The file whose path differs from `folder/wanted` only in letter case.
fn in_any_case(folder: &Path, wanted: &Path) -> Option<PathBuf> {
    let mut path = folder.to_owned();
    for part in wanted {
        if Path::new(".").join(&path).join(part).exists() {
            path.push(part);
            continue;
        }
        let names = Path::new(".").join(&path).read_dir().ok()?.flatten().map(|entry| entry.file_name());
        path.push(names.filter(|name| name.eq_ignore_ascii_case(part)).min()?);
    }
    path.is_file().then_some(path)
}

/// Without `.` and `folder/..`, so that `#pragma once` knows a file again by another way to it.
pub fn simplified(path: &Path) -> PathBuf {
    let mut simple = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if simple.file_name().is_some() && !simple.is_symlink() => drop(simple.pop()),
            _ => simple.push(part),
        }
    }
    simple
}
