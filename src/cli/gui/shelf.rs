//! The games that are kept on disk, a file for each, so that they outlast a port and a browser's storage.
//!
//! What a file says is the business of `page/shelf.js`, which also decides how many stay.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fs, io};

use axum::extract::{self, State};
use axum::http::StatusCode;
use axum::routing::get;
use axum::{Json, Router};
use etcetera::BaseStrategy;
use serde_json::Value;

use crate::cli::console;
use crate::write::Destination;

type Answer<T> = Result<Json<T>, (StatusCode, String)>;

/// Requests take turns, and the same trouble is reported once.
struct Shelf {
    folder: Option<PathBuf>,
    reported: Vec<String>,
}

type Shared = State<Arc<Mutex<Shelf>>>;

/// `folder` is made when the first game is kept. By default it is in the user's state directory.
pub(super) fn routes(folder: Option<PathBuf>) -> Router {
    let usual = || {
        let base = etcetera::choose_base_strategy().ok()?;
        Some(base.state_dir().unwrap_or_else(|| base.data_dir()).join("gridmill").join("games"))
    };
    let shelf = Shelf { folder: folder.or_else(usual), reported: Vec::new() };
    Router::new()
        .route("/api/games", get(|shelf| in_turn(shelf, Shelf::all)))
        .route(
            "/api/games/{id}",
            // A damaged copy counts as none, so that a page which has a whole one replaces it.
            get(|shelf, id| with_file(shelf, id, |file| Ok(read(file).ok().flatten())))
                .put(|shelf, id, Json(game)| with_file(shelf, id, |file| write(file, game)))
                .delete(|shelf, id| with_file(shelf, id, remove)),
        )
        .with_state(Arc::new(Mutex::new(shelf)))
}

async fn with_file<T: Send + 'static>(
    shelf: Shared,
    extract::Path(id): extract::Path<String>,
    work: impl FnOnce(&Path) -> io::Result<T> + Send + 'static,
) -> Answer<T> {
    if !is_id(&id) {
        return Err((StatusCode::NOT_FOUND, "a game's id is a UUID".into()));
    }
    in_turn(shelf, move |shelf| work(&shelf.folder()?.join(id).with_extension("json"))).await
}

async fn in_turn<T: Send + 'static>(
    State(shelf): Shared,
    work: impl FnOnce(&mut Shelf) -> io::Result<T> + Send + 'static,
) -> Answer<T> {
    let done = tokio::task::spawn_blocking(move || {
        let mut shelf = shelf.lock().unwrap_or_else(PoisonError::into_inner);
        work(&mut shelf).map_err(|error| {
            let place = shelf.folder().map(|folder| format!(" in {}", folder.display())).unwrap_or_default();
            let trouble = format!("cannot keep games{place}: {error}");
            shelf.report(&trouble);
            trouble
        })
    });
    let done = done.await.unwrap_or_else(|error| Err(error.to_string()));
    done.map(Json).map_err(|trouble| (StatusCode::INTERNAL_SERVER_ERROR, trouble))
}

impl Shelf {
    fn folder(&self) -> io::Result<&Path> {
        self.folder
            .as_deref()
            .ok_or_else(|| io::Error::other("there is no home folder; name one with --games"))
    }

    /// A damaged file is named and left alone.
    fn all(&mut self) -> io::Result<Vec<Value>> {
        let mut games = Vec::new();
        for file in if_found(fs::read_dir(self.folder()?))?.into_iter().flatten() {
            let file = file?.path();
            let id = file.file_name().and_then(|name| name.to_str()?.strip_suffix(".json"));
            match id.filter(|id| is_id(id)).map_or(Ok(None), |_| read(&file)) {
                Ok(game) => games.extend(game),
                Err(error) => self.report(&format!("cannot read the game in {}: {error}", file.display())),
            }
        }
        Ok(games)
    }

    fn report(&mut self, trouble: &str) {
        if !self.reported.iter().any(|known| known == trouble) {
            console::warning(trouble);
            self.reported.push(trouble.into());
        }
    }
}

fn is_id(text: &str) -> bool {
    text.len() == 36 && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
}

fn read(file: &Path) -> io::Result<Option<Value>> {
    if_found(fs::read(file))?.map(|bytes| Ok(serde_json::from_slice(&bytes)?)).transpose()
}

fn write(file: &Path, game: Value) -> io::Result<()> {
    file.parent().map(fs::create_dir_all).transpose()?;
    let mut destination = Destination::open(Some(file))?;
    destination.write(format!("{game:#}\n").as_bytes())?;
    destination.commit()
}

fn remove(file: &Path) -> io::Result<()> {
    if_found(fs::remove_file(file)).map(drop)
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
