//! `gridmill gui`: a game in the browser.
//!
//! The page holds the saved game and sends it with each move. The server replays it and answers
//! with all that is to be drawn, so the rules are nowhere in script.

mod api;
mod assets;
mod drawing;
mod guard;
mod puzzles;
mod shelf;
mod stages;
mod view;

use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::path::PathBuf;

use anyhow::{Context as _, Result};
use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::middleware;
use tokio::net::TcpListener;

use super::play::Choice;
use super::{Context, Status, console};
use puzzles::Puzzles;

/// A browser keeps its settings for each port apart, and an open page goes on if its server comes back.
const USUAL_PORT: u16 = 8981;

/// Room for some 50,000 moves.
const LARGEST_BODY: usize = 512 << 10;

/// Play a puzzle in the browser
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridmill gui
  gridmill gui --rules killer,diagonal --difficulty easy
  gridmill gui puzzles.txt --index 12 --port 8099 --no-open")]
pub(super) struct Gui {
    /// The port on 127.0.0.1; 0 takes a free one [default: 8981 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// The folder that keeps the games [default: gridmill/games in the user's state directory]
    #[arg(long, value_name = "DIR")]
    games: Option<PathBuf>,

    /// Print the address, but do not open a browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    choice: Choice,
}

impl Gui {
    pub(super) fn run(self, context: Context) -> Result<Status> {
        let chosen = (!self.choice.is_open(context)).then(|| self.choice.puzzle(context)).transpose()?;
        let puzzles = Puzzles::new(chosen.map(|(puzzle, _)| puzzle), context.solver);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(self.serve(puzzles)).map(|()| Status::Success)
    }

    async fn serve(self, puzzles: Puzzles) -> Result<()> {
        let listener = match listen(self.port.unwrap_or(USUAL_PORT)).await {
            Err(_) if self.port.is_none() => listen(0).await?,
            listener => listener?,
        };
        let address = listener.local_addr()?;
        let url = format!("http://{address}/");
        writeln!(io::stdout(), "{url}")?;
        console::summary("The game is at the address above. Ctrl-C stops it.");
        if !self.no_open {
            // A browser that stays in the foreground must not hold up the server.
            std::thread::spawn(move || {
                if open::that(&url).is_err() {
                    console::warning(format_args!("cannot open a browser; go to {url} yourself"));
                }
            });
        }
        let guard = middleware::from_fn_with_state(address.port(), guard::admit);
        let routes = api::routes(puzzles)
            .merge(shelf::routes(self.games))
            .merge(assets::routes())
            .fallback(async || (StatusCode::NOT_FOUND, "there is no such page"))
            .method_not_allowed_fallback(async || {
                (StatusCode::METHOD_NOT_ALLOWED, "the method is not allowed here")
            });
        Ok(axum::serve(listener, routes.layer(DefaultBodyLimit::max(LARGEST_BODY)).layer(guard)).await?)
    }
}

async fn listen(port: u16) -> Result<TcpListener> {
    let host = Ipv4Addr::LOCALHOST;
    TcpListener::bind((host, port)).await.with_context(|| format!("cannot listen on {host}:{port}"))
}
