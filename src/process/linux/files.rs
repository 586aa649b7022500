//! Landlock: the files that a child may open, and the processes that it may trace or signal.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;
use std::sync::LazyLock;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    Scope, path_beneath_rules,
};

use super::{Sandbox, checked};

/// The newest set of rights that we ask for. An older kernel applies those that it knows.
const RIGHTS: ABI = ABI::V6;

pub struct Rules(OwnedFd);

impl Rules {
    pub fn new(sandbox: &Sandbox, folder: &Path) -> io::Result<Self> {
        let ruleset = ruleset(sandbox, folder).map_err(io::Error::other)?;
        let missing = || io::Error::other("this kernel does not offer Landlock, which confines programs");
        ruleset.map(Self).ok_or_else(missing)
    }

    /// Runs in the forked child, where the library's allocations would not be safe.
    pub fn enter(&self) -> io::Result<()> {
        #[repr(C, packed)]
        struct PathBeneath {
            rights: u64,
            folder: i32,
        }
        const PATH_BENEATH: libc::c_int = 1;
        let ruleset = self.0.as_raw_fd();
        // SAFETY: the pointers lead to a C string and to the structure that this kind of rule takes.
        unsafe {
            // Runtimes find their stack in `/proc/self/maps`. That folder exists only now.
            let folder = libc::open(c"/proc/self".as_ptr(), libc::O_PATH | libc::O_CLOEXEC);
            let rule = PathBeneath { rights: AccessFs::ReadFile as u64 | AccessFs::ReadDir as u64, folder };
            libc::syscall(libc::SYS_landlock_add_rule, ruleset, PATH_BENEATH, &raw const rule, 0);
            checked(libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0)).map(drop)
        }
    }
}

fn ruleset(sandbox: &Sandbox, folder: &Path) -> Result<Option<OwnedFd>, RulesetError> {
    let all = AccessFs::from_all(RIGHTS);
    let writable = sandbox.write.iter().map(AsRef::as_ref).chain([folder, Path::new("/dev/null")]);
    let ruleset = Ruleset::default()
        .handle_access(all)?
        .scope(Scope::from_all(RIGHTS))?
        .create()?
        .add_rules(path_beneath_rules(&sandbox.read, AccessFs::from_read(RIGHTS)))?
        .add_rules(path_beneath_rules(writable, all & !(AccessFs::MakeChar | AccessFs::MakeBlock)))?;
    Ok(ruleset.into())
}

/// Whether Landlock keeps a child's signals within its own processes, as it does from Linux 6.12.
pub fn scopes_signals() -> bool {
    static SCOPES: LazyLock<bool> = LazyLock::new(|| {
        Ruleset::default().set_compatibility(CompatLevel::HardRequirement).scope(Scope::Signal).is_ok()
    });
    *SCOPES
}
