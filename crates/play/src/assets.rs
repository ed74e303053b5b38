//! The files of the page, built into the executable.

macro_rules! embedded {
    ($($name:literal),+ $(,)?) => {
        &[$((concat!("/", $name), include_str!(concat!("../web/", $name)))),+]
    };
}

const FILES: &[(&str, &str)] = embedded![
    "index.html",
    "style.css",
    "icon.svg",
    "savannah.svg",
    "api.js",
    "board-view.js",
    "dom.js",
    "draft.js",
    "editor.js",
    "game.js",
    "geometry.js",
    "link.js",
    "main.js",
    "paste.js",
    "playback.js",
    "records.js",
    "shelf.js",
    "slide-input.js",
    "solutions.js",
    "tray.js",
    "words.js",
];

/// The media type and the text of the file at `path`.
pub(crate) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let path = if path == "/" { "/index.html" } else { path };
    let &(_, text) = FILES.iter().find(|(name, _)| *name == path)?;
    let media_type = match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((media_type, text))
}
