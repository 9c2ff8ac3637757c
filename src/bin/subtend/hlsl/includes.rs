//! Finding included files on disk, under names that were written for Windows.

use std::path::{Component, Path, PathBuf};

use subtend::hlsl::{Include, IncludedFile, Includes};

use crate::input::read_text;

pub struct Folders {
    /// From `-I`.
    pub folders: Vec<PathBuf>,
    pub size_limit: u32,
}

impl Includes for Folders {
    /// Like DXC, looks for `"file"` beside each file being read, innermost first, and then in the folders.
    fn resolve(&self, include: Include<'_>) -> Result<IncludedFile, String> {
        let wanted = PathBuf::from(include.path.replace('\\', "/"));
        let beside = include.includers.iter().rev().filter_map(|name| Path::new(name).parent());
        let folders = beside.filter(|_| !include.is_angled).chain(self.folders.iter().map(PathBuf::as_path));
        let exact = folders.clone().map(|folder| folder.join(&wanted)).find(|path| path.is_file());
        let path = exact.or_else(|| folders.into_iter().find_map(|folder| in_any_case(folder, &wanted)));
        let path = path.ok_or("there is no such file; `-I` adds a folder to look in")?;
        // A file called `-` is no request for standard input.
        let text = read_text(&Path::new(".").join(&path), self.size_limit).map_err(|error| error.to_string())?;
        Ok(IncludedFile { name: simplified(&path).display().to_string(), text })
    }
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
fn simplified(path: &Path) -> PathBuf {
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
