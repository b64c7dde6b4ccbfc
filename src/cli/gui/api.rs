//! The requests that the page makes. A failure is a status and a clause of plain text.

use std::sync::Arc;

use anyhow::{Context as _, Result, anyhow, ensure};
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::sync::Semaphore;

use super::puzzles::{Puzzles, Rated};
use super::stages::StagedHint;
use super::view::View;
use crate::cli::options::seed_or_random;
use crate::cli::play::TIME_FOR_HINT;
use crate::deadline::Limit;
use crate::generate::Request;
use crate::halt::{Halt, Switch};
use crate::play::{Game, Mode, Move, Puzzle, Saved};
use crate::rate::Difficulty;
use crate::read;

/// The requests that may be worked on at once.
static WORKERS: Semaphore = Semaphore::const_new(4);

pub(super) fn routes(puzzles: Puzzles) -> Router {
    Router::new()
        .route("/api/chosen", get(chosen))
        .route("/api/new", off_the_loop(start))
        .route("/api/play", off_the_loop(play))
        .route("/api/hint", off_the_loop(hint))
        .with_state(Arc::new(puzzles))
}

/// Answers a POST with `work`, on a thread where it holds up no other request. Its halt is raised
/// if the client stops waiting.
fn off_the_loop<In, Out>(work: fn(&Puzzles, In, Halt) -> Result<Out>) -> MethodRouter<Arc<Puzzles>>
where
    In: DeserializeOwned + Send + 'static,
    Out: Serialize + Send + 'static,
{
    post(move |State(puzzles): State<Arc<Puzzles>>, Json(request): Json<In>| async move {
        let Ok(permit) = WORKERS.try_acquire() else {
            return Err((StatusCode::TOO_MANY_REQUESTS, "the solver is busy; try again".to_owned()));
        };
        let switch = Switch::new();
        let halt = switch.halt();
        // The thread holds the permit, since it may work on a little when the client has gone.
        let done = tokio::task::spawn_blocking(move || (work(&puzzles, request, halt), permit).0).await;
        let done = done.map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?;
        done.map(Json).map_err(|error| (StatusCode::UNPROCESSABLE_ENTITY, format!("{error:#}")))
    })
}

/// The puzzle of the command line as a saved game, if there is one.
async fn chosen(State(puzzles): State<Arc<Puzzles>>) -> Json<Option<String>> {
    Json(puzzles.chosen.as_ref().map(|chosen| chosen.puzzle.unplayed()))
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected either `text`, or `size` and `difficulty`")]
enum Start {
    Pasted {
        text: String,
    },
    Made {
        size: usize,
        difficulty: String,
        #[serde(default)]
        rules: Vec<String>,
    },
}

fn start(puzzles: &Puzzles, request: Start, halt: Halt) -> Result<View> {
    let (puzzle, warning) = match request {
        Start::Pasted { text } => {
            ensure!(!text.trim().is_empty(), "there is no text");
            Puzzle::read(read::records_of(&text).first().ok_or(read::Fault::NoPuzzle)?, puzzles.solver)?
        }
        Start::Made { size, difficulty, rules } => {
            let difficulty = Some(difficulty.parse().context("unknown difficulty")?);
            let rules =
                rules.iter().map(|name| name.parse()).collect::<Result<_, _>>().context("unknown rule")?;
            let request = Request { difficulty, ..Request::of_side(size, rules)? };
            (puzzles.deal(request, seed_or_random(None)?, halt)?, None)
        }
    };
    let Rated { puzzle, difficulty } = puzzles.remember(puzzle);
    Ok(View::of(&Game::new(puzzle, Mode::Free), difficulty, None).with_warning(warning))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Turn {
    game: String,
    /// A move, `undo` or `redo`. Without it the game is only shown.
    action: Option<String>,
}

fn play(puzzles: &Puzzles, turn: Turn, _: Halt) -> Result<View> {
    let (mut game, difficulty) = resume(puzzles, &turn.game)?;
    let made = match turn.action.as_deref() {
        None => None,
        Some("undo") => game.undo(),
        Some("redo") => game.redo(),
        Some(text) => {
            let next =
                Move::parse(text, game.puzzle().shape()).context("the action is no move on this grid")?;
            game.play(next).map_err(|refusal| anyhow!(refusal.in_words(game.puzzle().alphabet())))?;
            Some(next)
        }
    };
    Ok(View::of(&game, difficulty, made))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Question {
    game: String,
}

fn hint(puzzles: &Puzzles, question: Question, halt: Halt) -> Result<StagedHint> {
    let (game, _) = resume(puzzles, &question.game)?;
    let hint =
        game.hint(Limit { timeout: Some(TIME_FOR_HINT), halt }.start()).context("the puzzle is solved")?;
    Ok(StagedHint::of(&hint, game.puzzle()))
}

fn resume(puzzles: &Puzzles, text: &str) -> Result<(Game, Option<Difficulty>)> {
    let saved: Saved = text.parse()?;
    let Rated { puzzle, difficulty } = puzzles.get(saved.sudoku.as_ref(), saved.alphabet)?;
    Ok((Game::resume(puzzle, saved), difficulty))
}
