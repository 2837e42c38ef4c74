//! Which of the machine's files a confined program sees. All that is not listed is not there at all.

mod hiding;

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tiltyard_input::Problem;

use crate::config::{Config, Kind};
use crate::sandbox::{Launch, Surroundings};

/// `/run` and `/var` are left out, since they hold the sockets and the data of services.
const SYSTEM: [&str; 10] =
    ["/bin", "/etc", "/lib", "/lib32", "/lib64", "/nix", "/opt", "/sbin", "/snap", "/usr"];
/// Root owns these, so having no capabilities would not keep it from reading them.
const ROOTS_SECRETS: [&str; 6] =
    ["/etc/shadow", "/etc/shadow-", "/etc/gshadow", "/etc/gshadow-", "/etc/ssh", "/etc/ssl/private"];
/// The sandbox has its own, or none.
const KERNELS_OWN: [&str; 3] = ["/proc", "/sys", "/dev"];
const SHARED: [&str; 7] = ["/tmp", "/var", "/var/tmp", "/run", "/root", "/home", "/Users"];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Layer {
    pub path: PathBuf,
    pub access: Access,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Access {
    /// A symbolic link to here.
    Link(PathBuf),
    Read,
    Write,
    /// Writable, and of no interest afterwards.
    Scratch,
    /// Writes go to the folder `upper` in this one.
    Overlay(PathBuf),
    /// It stays as it is inside what holds it, but cannot be renamed.
    Fixed,
    Hidden,
}

pub struct Layout {
    pub layers: Vec<Layer>,
    /// Where the program starts.
    pub folder: PathBuf,
    /// That is not where it was asked to.
    pub is_displaced: bool,
}

impl Layout {
    pub fn of(config: &Config, around: &Surroundings, launch: &Launch) -> Result<Self, Problem> {
        let (folder, program) =
            (real(launch.folder.as_deref().unwrap_or(Path::new(".")))?, Path::new(&launch.program));
        let base = config.file.as_deref().and_then(Path::parent).unwrap_or(&folder);
        let user_home = around.user_home.as_deref().and_then(|home| home.canonicalize().ok());
        let locate = |paths: &[PathBuf]| -> Result<Vec<PathBuf>, Problem> {
            paths.iter().map(|path| locate(path, base, user_home.as_deref())).collect()
        };
        let (readable, writable) =
            (locate(&config.filesystem.readable_paths)?, locate(&config.filesystem.writable_paths)?);

        // The later of two for the same path wins.
        let mut layout = Self { layers: Vec::new(), folder: "/tmp".into(), is_displaced: true };
        if config.kind == Kind::Process {
            layout.add_system();
        }
        user_home
            .iter()
            .filter(|home| SYSTEM.iter().all(|system| Path::new(system) != *home))
            .for_each(|home| layout.hide(home));
        layout.grant(&readable, &writable)?;
        if !is_shared(&folder, user_home.as_deref()) && !layout.shows(&folder) {
            layout.put(&folder, Access::Read);
        }
        if config.kind == Kind::Process && program.components().count() > 1 {
            layout.show_program(&folder.join(program));
        }
        if let Some(hub) = &launch.hub {
            let scratch = real(&hub.scratch)?;
            layout.put(&scratch, Access::Scratch);
            layout.link(&hub.scratch, &scratch);
            std::env::current_exe().iter().for_each(|own| layout.show_program(own));
        }
        if let Some(file) = config.file.as_deref().filter(|file| layout.access(file) == Some(&Access::Write))
        {
            layout.put(file, Access::Read);
        }

        for path in locate(&config.filesystem.hidden_paths)? {
            layout.hide(&real(&path)?);
        }
        layout.seal_off(&around.tiltyard_home)?;
        let granted: Vec<&Path> = readable.iter().chain(&writable).map(PathBuf::as_path).collect();
        layout.hide_keys(folder.ancestors().chain([base]), &granted);
        layout.fix_in_place();
        layout.close_scaffolding();

        if layout.shows(&folder) {
            (layout.folder, layout.is_displaced) = (folder, false);
        }
        layout.layers.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(layout)
    }

    /// Those that lie in no other.
    pub fn writable(&self) -> Vec<PathBuf> {
        let is_outermost =
            |path: &Path| path.parent().is_none_or(|parent| self.access(parent) != Some(&Access::Write));
        let writable =
            self.layers.iter().filter(|layer| layer.access == Access::Write && is_outermost(&layer.path));
        writable.map(|layer| layer.path.clone()).collect()
    }

    pub fn hidden(&self) -> Vec<PathBuf> {
        self.layers
            .iter()
            .filter(|layer| layer.access == Access::Hidden)
            .map(|layer| layer.path.clone())
            .collect()
    }

    /// Sends the writes under `path` to an overlay.
    pub fn overlay(&mut self, path: &Path, store: PathBuf) {
        let inner = |layer: &Layer| {
            layer.path != path && layer.path.starts_with(path) && layer.access == Access::Write
        };
        self.layers.iter_mut().filter(|layer| inner(layer)).for_each(|layer| layer.access = Access::Fixed);
        self.layers
            .iter_mut()
            .filter(|layer| layer.path == path)
            .for_each(|layer| layer.access = Access::Overlay(store.clone()));
    }

    pub fn shows(&self, path: &Path) -> bool {
        self.access(path).is_some_and(|access| *access != Access::Hidden)
    }

    fn access(&self, path: &Path) -> Option<&Access> {
        let decides = |layer: &&Layer| {
            !matches!(layer.access, Access::Fixed | Access::Link(_)) && path.starts_with(&layer.path)
        };
        self.layers
            .iter()
            .filter(decides)
            .max_by_key(|layer| layer.path.as_os_str().len())
            .map(|layer| &layer.access)
    }

    fn put(&mut self, path: &Path, access: Access) {
        self.layers.retain(|layer| layer.path != path);
        self.layers.push(Layer { path: path.to_owned(), access });
    }

    fn add_system(&mut self) {
        for path in SYSTEM.map(Path::new) {
            match fs::read_link(path) {
                Ok(target) => self.put(path, Access::Link(target)),
                Err(_) if path.exists() => self.put(path, Access::Read),
                Err(_) => {}
            }
        }
        if nix::unistd::geteuid().is_root() {
            ROOTS_SECRETS.iter().for_each(|path| self.hide(Path::new(path)));
        }
    }

    fn grant(&mut self, readable: &[PathBuf], writable: &[PathBuf]) -> Result<(), Problem> {
        for missing in writable.iter().filter(|path| !path.exists()) {
            fs::create_dir_all(missing).map_err(|fault| unusable(missing, &fault))?;
        }
        for (paths, access) in [(readable, Access::Read), (writable, Access::Write)] {
            for written in paths {
                let path = real(written)?;
                if path.parent().is_none() || KERNELS_OWN.iter().any(|own| path.starts_with(own)) {
                    let cause = "the sandbox has its own /, /proc and /dev, and no /sys";
                    return Err(Problem::new(
                        written.display(),
                        cause,
                        "name the folders that the program needs",
                    ));
                }
                self.put(&path, access.clone());
            }
        }
        for written in readable.iter().chain(writable) {
            if let Some(link) = self.changeable_link(written) {
                let cause = "this link is in a writable path, so the confined program could redirect it";
                return Err(Problem::new(link.display(), cause, "name its target instead"));
            }
            self.link(written, &real(written)?);
        }
        Ok(())
    }

    /// A program that could write there before may have left it, to have its next run given the target.
    fn changeable_link<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        path.ancestors().filter(|step| step.is_symlink()).find(|link| {
            let holder = link.parent().and_then(|holder| holder.canonicalize().ok());
            holder.is_some_and(|holder| self.access(&holder) == Some(&Access::Write))
        })
    }

    /// Whoever names a program by its path wants it run, wherever it is.
    fn show_program(&mut self, written: &Path) {
        if let Some(path) = written.canonicalize().ok().filter(|path| path.is_file() && !self.shows(written))
        {
            if !self.shows(&path) {
                self.put(&path, Access::Read);
            }
            self.link(written, &path);
        }
    }

    /// Makes a path that leads through links work as it was written.
    fn link(&mut self, written: &Path, real: &Path) {
        let is_plain = written.components().all(|part| part != std::path::Component::ParentDir);
        let is_reachable = self
            .layers
            .iter()
            .any(|layer| written.starts_with(&layer.path) && layer.access != Access::Hidden);
        if is_plain && !is_reachable {
            self.put(written, Access::Link(real.to_owned()));
        }
    }
}

fn locate(path: &Path, base: &Path, user_home: Option<&Path>) -> Result<PathBuf, Problem> {
    match (path.strip_prefix("~"), user_home) {
        (Ok(rest), Some(home)) => Ok(home.join(rest)),
        (Ok(_), None) => Err(Problem::new(path.display(), "HOME names no folder", "write the whole path")),
        _ => Ok(base.join(path)),
    }
}

/// Whether being started there is no reason to make it readable.
fn is_shared(folder: &Path, user_home: Option<&Path>) -> bool {
    SHARED.iter().map(Path::new).chain(user_home).any(|shared| shared.starts_with(folder))
        || folder.parent() == Some(Path::new("/home"))
        || KERNELS_OWN.iter().any(|own| folder.starts_with(own))
}

fn real(path: &Path) -> Result<PathBuf, Problem> {
    path.canonicalize().map_err(|fault| unusable(path, &fault))
}

fn unusable(path: &Path, fault: &std::io::Error) -> Problem {
    Problem::new(
        path.display(),
        format!("the sandbox cannot use this path: {fault}"),
        "paths are relative to the sandbox's file",
    )
}
