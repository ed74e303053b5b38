//! The folders that may hold a clingo for us: a command `clingo`, or a virtual environment with its module.

use std::env;
use std::path::{Path, PathBuf};

/// The interpreter within a virtual environment.
pub const VENV_PYTHON: &str = if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" };

/// The interpreter of the environment into which a wheel put this executable. pipx and uv start the executable
/// by a link, which is followed. The interpreter's own link is not, since it leads out of the environment.
pub fn own_python() -> Option<PathBuf> {
    Some(executable()?.with_file_name("python").with_extension(env::consts::EXE_EXTENSION))
}

fn executable() -> Option<PathBuf> {
    env::current_exe().and_then(|path| path.canonicalize()).ok()
}

/// Where `make` puts its clingo, seen from an executable in the checkout's root or its build folder.
pub fn copy_from_make() -> Option<PathBuf> {
    let executable = executable()?;
    let build_name =
        env::var_os("CARGO_TARGET_DIR").filter(|name| !name.is_empty()).unwrap_or("target".into());
    let from_root = executable.parent().map(|root| root.join(build_name));
    let mut folders = executable.ancestors().skip(1).take(2);
    let profile = folders.find(|folder| folder.ends_with("release") || folder.ends_with("debug"));
    let from_build = profile.and_then(Path::parent).map(Path::to_owned);
    from_build.or(from_root).map(|build| build.join("clingo"))
}

/// Where `make install-clingo` puts it, for an executable anywhere.
pub fn user_folder() -> Option<PathBuf> {
    let chosen = env::var_os("XDG_DATA_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
    Some(chosen.or_else(|| Some(env::home_dir()?.join(".local/share")))?.join("safari-rush/clingo"))
}
