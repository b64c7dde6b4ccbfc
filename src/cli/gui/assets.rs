//! The files of the page, which are part of the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

/// The path, media type and content of each file.
macro_rules! embedded {
    ($($media:literal: $($name:literal),+;)+) => {
        [$($((concat!("/", $name), concat!($media, "; charset=utf-8"), include_str!(concat!("page/", $name))),)+)+]
    };
}

pub(super) fn routes() -> Router {
    let files = embedded! {
        "text/html": "index.html";
        "image/svg+xml": "icon.svg";
        "text/css": "theme.css", "layout.css", "board.css", "drawing.css", "controls.css", "coach.css", "dialogs.css";
        "text/javascript": "api.js", "board.js", "chain.js", "clock.js", "coach.js", "dom.js", "drawing.js", "game.js",
            "keys.js", "lesson.js", "main.js", "marks.js", "messages.js", "new-game.js", "opening.js", "pad.js",
            "rules.js", "session.js", "settings.js", "shelf.js", "store.js", "zoom.js";
    };
    files.into_iter().fold(Router::new(), |router, (path, media, content)| {
        let path = path.trim_end_matches("index.html");
        router.route(path, get(async move || ([(CONTENT_TYPE, media)], content)))
    })
}
