//! Taking things out of what a layout shows, and keeping them where they are.

use std::fs::{self, DirBuilder};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use tiltyard_input::Problem;

use super::{Access, Layer, Layout, unusable};

/// Of a folder's entries.
const MOST_SEARCHED: usize = 1000;

impl Layout {
    /// What lies inside it and was named by itself stays in sight.
    pub(super) fn hide(&mut self, path: &Path) {
        if let Some(path) = path.canonicalize().ok().filter(|path| self.shows(path)) {
            self.put(&path, Access::Hidden);
        }
    }

    /// Hides providers' keys, and Tiltyard's other homes, where projects keep them. No whole tree is searched.
    pub(super) fn hide_keys<'a>(&mut self, folders: impl Iterator<Item = &'a Path>, granted: &[&'a Path]) {
        let mut folders: Vec<&Path> = folders
            .chain(granted.iter().copied())
            .filter(|folder| self.shows(folder) || granted.contains(folder))
            .collect();
        folders.sort_unstable();
        folders.dedup();
        for folder in folders {
            let dotenv = folder.join(".env");
            if dotenv.is_file() && !granted.contains(&&*dotenv) {
                self.hide(&dotenv);
            }
            let inner = fs::read_dir(folder).into_iter().flatten().take(MOST_SEARCHED).flatten();
            let inner = inner
                .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
                .map(|entry| entry.path());
            for home in inner
                .chain([folder.to_owned()])
                .map(|holder| holder.join(".tiltyard"))
                .filter(|home| home.exists())
            {
                self.hide(&home);
            }
        }
    }

    /// Hides Tiltyard's home, which must exist for that: one made later would be in plain sight.
    pub(super) fn seal_off(&mut self, home: &Path) -> Result<(), Problem> {
        let written = std::path::absolute(home).map_err(|fault| unusable(home, &fault))?;
        let nearest = written.ancestors().find_map(|path| path.canonicalize().ok()).unwrap_or_default();
        if !written.exists() && self.shows(&nearest) {
            // Where this fails, the confined program cannot make it either.
            _ = DirBuilder::new().recursive(true).mode(0o700).create(&written);
        }
        let Ok(home) = written.canonicalize() else { return Ok(()) };
        let is_opened =
            self.layers.iter().any(|layer| layer.path.starts_with(&home) && layer.access != Access::Hidden);
        if self.changeable_link(&written).is_some() || is_opened {
            let cause = "the sandbox's paths would let the program reach the ledger and the signing key";
            return Err(Problem::new(written.display(), cause, "set TILTYARD_HOME to a folder outside them"));
        }
        self.hide(&home);
        Ok(())
    }

    /// The folders that lead to a layer under the private /tmp are not the machine's. A write there would
    /// seem to work, and be lost.
    pub(super) fn close_scaffolding(&mut self) {
        let top = |layer: &Layer| {
            layer.path.ancestors().find(|path| path.parent() == Some(Path::new("/tmp"))).map(Path::to_owned)
        };
        for top in self.layers.iter().filter_map(top).collect::<Vec<_>>() {
            if self.access(&top).is_none() && !top.is_symlink() {
                self.put(&top, Access::Hidden);
            }
        }
    }

    /// By renaming a folder above something protected, a program could put its own in that place.
    pub(super) fn fix_in_place(&mut self) {
        let above: Vec<PathBuf> =
            self.layers.iter().flat_map(|layer| layer.path.ancestors().skip(1)).map(Path::to_owned).collect();
        for path in above {
            if self.access(&path) == Some(&Access::Write)
                && self.layers.iter().all(|layer| layer.path != path)
            {
                self.put(&path, Access::Fixed);
            }
        }
    }
}
