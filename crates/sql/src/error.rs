#[derive(Clone, Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct Error {
    /// The file, or the address less its password.
    pub name: String,
    pub trouble: Trouble,
    pub cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    Busy,
    Full,
    Unwritable,
    /// A commit that ends so may have been made all the same.
    Unreachable,
    Refused,
    /// It is some other program's.
    Foreign,
    Newer,
    Other,
}

impl Error {
    /// `None` where the fix depends on what the database is for.
    pub fn hint(&self) -> Option<&'static str> {
        Some(match self.trouble {
            Trouble::Busy => "another process is holding it; let that finish",
            Trouble::Full => "free some disk space; what was already recorded is safe",
            Trouble::Unwritable => {
                "check that TILTYARD_HOME is a folder you may write to, on a disk with room"
            }
            Trouble::Unreachable => {
                "check that PostgreSQL is up, and that `database` in storage.yaml names it"
            }
            Trouble::Refused => {
                "check that the database exists, the user's password or PGPASSWORD, and that the user may create schemas there"
            }
            Trouble::Newer => "install a newer Tiltyard",
            Trouble::Foreign | Trouble::Other => return None,
        })
    }
}
