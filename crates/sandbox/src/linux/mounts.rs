//! Building the file system that the program sees, on an empty root.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{OpenOptionsExt, symlink};
use std::path::{Path, PathBuf};

use nix::libc::{self, MOUNT_ATTR_NODEV, MOUNT_ATTR_NOSUID, MOUNT_ATTR_RDONLY};
use nix::mount::{MntFlags, MsFlags, mount, umount2};
use nix::unistd::{chdir, pivot_root};

use super::sys::restrict_mounts;
use crate::layout::{Access, Layer};
use crate::plan::{Failure, LaunchPlan, Step};

/// Any folder would do. What is needed from under it has been opened by then.
const SITE: &str = "/tmp";
const EMPTY: &str = "dev/.empty";
pub const DEVICES: [&str; 6] =
    ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty"];
const DEVICE_LINKS: [(&str, &str); 5] = [
    ("dev/fd", "/proc/self/fd"),
    ("dev/stdin", "/proc/self/fd/0"),
    ("dev/stdout", "/proc/self/fd/1"),
    ("dev/stderr", "/proc/self/fd/2"),
    ("dev/ptmx", "pts/ptmx"),
];
const TAME: MsFlags = MsFlags::MS_NOSUID.union(MsFlags::MS_NODEV);
const NONE: Option<&str> = None;

pub fn build(plan: &LaunchPlan) -> Result<(), Failure> {
    mount(NONE, "/", NONE, MsFlags::MS_REC | MsFlags::MS_PRIVATE, NONE).step("make its mounts private")?;
    let sources: Vec<_> =
        plan.layers.iter().map(|layer| Source::open(layer).step(shown(layer))).collect::<Result<_, _>>()?;
    in_memory(Path::new(SITE), "mode=755").and_then(|()| Ok(chdir(SITE)?)).step("make its root")?;
    add_own_folders(plan.limits.temp_size).step("make its /dev and /tmp")?;
    // Read-only, since the user id of root is all that it takes to write to much of /proc/sys.
    let flags = TAME | MsFlags::MS_NOEXEC | MsFlags::MS_RDONLY;
    mount(Some("proc"), "proc", Some("proc"), flags, NONE)
        .step("mount its own /proc, which a container around it may forbid")?;

    for (layer, source) in plan.layers.iter().zip(&sources) {
        place(layer, source.as_ref()).step(shown(layer))?;
    }
    // These had to be writable until the layers within them were in place.
    let covers =
        plan.layers.iter().filter(|layer| layer.access == Access::Hidden).map(|layer| inside(&layer.path));
    for path in covers.chain([Path::new(".")]) {
        restrict_mounts(path, MOUNT_ATTR_RDONLY, false).step("make its root read-only")?;
    }
    pivot_root(".", ".")
        .and_then(|()| umount2(".", MntFlags::MNT_DETACH))
        .step("leave the machine's root")?;
    chdir(&plan.folder).step(format_args!("enter {}", plan.folder.display()))
}

fn shown(Layer { path, access }: &Layer) -> String {
    let verb = match access {
        Access::Overlay(_) => "lay an overlay on",
        Access::Hidden => "hide",
        _ => "mount",
    };
    format!("{verb} {}", path.display())
}

/// Something of the machine's, held open while its path is covered.
struct Source {
    file: File,
    store: Option<File>,
}

impl Source {
    fn open(Layer { path, access }: &Layer) -> io::Result<Option<Self>> {
        let hold = |path: &Path| {
            let file = OpenOptions::new().read(true).custom_flags(libc::O_PATH).open(path)?;
            // Another sandbox that writes there could have put a link in the way since the path was resolved.
            let is_same = fs::read_link(through(&file))? == path;
            is_same.then_some(file).ok_or_else(|| io::Error::other("it has just been moved"))
        };
        Ok(match access {
            Access::Link(_) | Access::Fixed => None,
            Access::Overlay(store) => Some(Self { file: hold(path)?, store: Some(hold(store)?) }),
            _ => Some(Self { file: hold(path)?, store: None }),
        })
    }
}

fn place(Layer { path, access }: &Layer, source: Option<&Source>) -> io::Result<()> {
    let target = inside(path);
    let make_parent = || target.parent().map_or(Ok(()), fs::create_dir_all);
    let Some(Source { file, store }) = source else {
        return match access {
            Access::Link(real) => make_parent().and_then(|()| symlink(real, target)),
            _ => bind(target, target),
        };
    };
    let is_folder = file.metadata()?.is_dir();
    if is_folder {
        fs::create_dir_all(target)?;
    } else if !target.exists() {
        make_parent().and_then(|()| File::create(target))?;
    }
    match (access, store) {
        (Access::Hidden, _) if is_folder => in_memory(target, "mode=755"),
        (Access::Hidden, _) => bind(Path::new(EMPTY), target),
        (_, Some(store)) => {
            let (lower, store) = (through(file), through(store));
            let options = format!(
                "userxattr,lowerdir={0},upperdir={1}/upper,workdir={1}/work",
                lower.display(),
                store.display()
            );
            Ok(mount(Some("overlay"), target, Some("overlay"), TAME, Some(&*options))?)
        }
        _ => {
            bind(&through(file), target)?;
            let read_only = if *access == Access::Read { MOUNT_ATTR_RDONLY } else { 0 };
            Ok(restrict_mounts(target, MOUNT_ATTR_NOSUID | MOUNT_ATTR_NODEV | read_only, true)?)
        }
    }
}

fn add_own_folders(most_bytes: Option<u64>) -> io::Result<()> {
    for folder in ["proc", "tmp", "dev", "dev/shm", "dev/pts"] {
        fs::create_dir(folder)?;
    }
    let options = most_bytes.map_or("mode=1777".to_owned(), |bytes| format!("mode=1777,size={bytes}"));
    in_memory(Path::new("tmp"), &options)?;
    in_memory(Path::new("dev/shm"), &options)?;
    mount(
        Some("devpts"),
        "dev/pts",
        Some("devpts"),
        MsFlags::MS_NOSUID | MsFlags::MS_NOEXEC,
        Some("ptmxmode=666,max=64"),
    )?;
    File::create(EMPTY)?;
    for device in DEVICES.map(Path::new).into_iter().filter(|device| device.exists()) {
        File::create(inside(device))?;
        bind(device, inside(device))?;
        // A device can still be written, but root cannot change its mode.
        restrict_mounts(inside(device), MOUNT_ATTR_RDONLY, false)?;
    }
    DEVICE_LINKS.into_iter().try_for_each(|(link, target)| symlink(target, link))
}

fn in_memory(target: &Path, options: &str) -> io::Result<()> {
    Ok(mount(Some("tmpfs"), target, Some("tmpfs"), TAME, Some(options))?)
}

fn bind(source: &Path, target: &Path) -> io::Result<()> {
    Ok(mount(Some(source), target, NONE, MsFlags::MS_BIND | MsFlags::MS_REC, NONE)?)
}

/// Relative to the new root, which is the working folder.
fn inside(path: &Path) -> &Path {
    path.strip_prefix("/").unwrap_or(path)
}

fn through(file: &File) -> PathBuf {
    format!("/proc/self/fd/{}", file.as_raw_fd()).into()
}
