//! The server, spoken to as a browser would. The page itself is tested in `tests/browser`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::support::{CAGED, MULTIPLE, NONE, SOLUTION, Scratch, UNIQUE};

struct Server {
    child: Child,
    host: String,
    /// Also its home folder.
    scratch: Scratch,
}

#[derive(Debug)]
struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Server {
    fn start(options: &str) -> Self {
        let scratch = Scratch::new();
        let mut command = scratch.write("p.txt", UNIQUE).command(&format!("gui --no-open {options}"));
        command
            .envs(["HOME", "APPDATA"].map(|name| (name, scratch.path("home"))))
            .env_remove("XDG_STATE_HOME");
        let mut child = command.spawn().unwrap();
        let mut url = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let port = url.trim().strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix('/'));
        Self { child, host: format!("127.0.0.1:{}", port.expect("the address is printed")), scratch }
    }

    fn send(&self, request: &str, headers: &str, body: &str) -> Reply {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        let text = format!(
            "{request} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        stream.write_all(text.as_bytes()).unwrap();
        let mut reply = String::new();
        // A server that refuses a body unread may reset the connection after its answer.
        let _ = stream.read_to_string(&mut reply);
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &format!("Host: {}\r\n", self.host), "")
    }

    fn post(&self, route: &str, body: impl ToString) -> Reply {
        self.call("POST", route, body)
    }

    fn call(&self, method: &str, route: &str, body: impl ToString) -> Reply {
        let headers =
            format!("Host: {0}\r\nOrigin: http://{0}\r\nContent-Type: application/json\r\n", self.host);
        self.send(&format!("{method} /api/{route}"), &headers, &body.to_string())
    }

    fn act(&self, view: &Value, action: impl ToString) -> Value {
        self.post("play", json!({"game": view["game"], "action": action.to_string()})).json()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

impl Reply {
    #[track_caller]
    fn json(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    fn is_refusal(&self, status: u16, text: &str) {
        assert!(self.status == status && self.body.contains(text), "{self:?}");
        assert!(self.head.contains("content-type: text/plain"), "{self:?}");
    }
}

/// The places of the cells that have `flag` set.
fn flagged(view: &Value, flag: &str) -> Vec<usize> {
    let cells = view["cells"].as_array().unwrap().iter().enumerate();
    cells.filter(|(_, cell)| cell[flag] == true).map(|(at, _)| at).collect()
}

#[test]
fn hints_in_stages_lead_from_a_mistake_to_the_solution() {
    let server = Server::start("p.txt");
    let mut view = server.post("play", json!({"game": server.get("/api/chosen").json()})).json();
    view = server.act(&view, "r1c1=6");
    assert_eq!((flagged(&view, "clash"), flagged(&view, "wrong")), (vec![0, 2], vec![0]));
    while view["won"] == false {
        let hint = server.post("hint", json!({"game": view["game"]})).json();
        let [look, .., technique, last] = &hint["stages"].as_array().unwrap()[..] else { panic!("{hint}") };
        assert!(look["region"] != json!([]) && look["pattern"] == json!([]), "{look}");
        assert!(technique["pattern"] != json!([]) && technique["placed"].is_null(), "{technique}");
        assert_eq!(last["title"], "The move");
        view = server.act(&view, hint["action"].as_str().unwrap());
    }
    let digits: String =
        view["cells"].as_array().unwrap().iter().map(|cell| cell["digit"].to_string()).collect();
    assert_eq!(digits, SOLUTION);
}

#[test]
fn a_game_saved_by_one_server_goes_on_in_another() {
    let first = Server::start("");
    assert_eq!(first.get("/api/chosen").json(), Value::Null);
    let fresh = first.post("new", json!({"text": UNIQUE})).json();
    let marked = first.act(&fresh, "r1c1~9");
    let second = Server::start("");
    let undone = second.act(&marked, "undo");
    assert_eq!(undone["cells"], fresh["cells"]);
    assert_eq!(second.act(&undone, "redo"), marked);
    assert_eq!(marked["cells"][0]["marks"], json!([9]));
}

#[test]
fn a_new_game_has_the_size_and_difficulty_asked_for() {
    let server = Server::start("");
    assert_eq!(server.post("new", json!({"size": 9, "difficulty": "hard"})).json()["difficulty"], "hard");
    let large = server.post("new", json!({"size": 25, "difficulty": "easy"})).json();
    assert_eq!((&large["difficulty"], &large["symbols"][24]), (&json!("easy"), &json!("P")));
    assert_eq!(server.post("new", json!({"size": 4, "difficulty": "hard"})).status, 200);
    let mix =
        server.post("new", json!({"size": 7, "difficulty": "medium", "rules": ["thermo", "jigsaw"]})).json();
    assert_eq!((&mix["difficulty"], &mix["kinds"]), (&json!("medium"), &json!(["jigsaw", "thermo"])));
}

#[test]
fn a_pasted_puzzle_keeps_its_alphabet() {
    let made = Scratch::new().run("generate --size 12 --seed 1 --format ints").exits(0);
    let server = Server::start("");
    let view = server.act(&server.post("new", json!({"text": made.stdout})).json(), "mark-all");
    assert_eq!(view["symbols"][11], "12");
}

#[test]
fn a_pasted_link_is_played_by_its_rules_and_saved_with_them() {
    let link = Scratch::new().pipe(CAGED, "filter --format link").exits(0).stdout;
    let fresh = Server::start("").post("new", json!({"text": format!("Try this one: {link}")})).json();
    assert_eq!(fresh["game"], format!("gridmill-game 2\nalphabet standard\npuzzle {CAGED}\nmoves\nundone\n"));
    assert_eq!(fresh["kinds"], json!(["killer", "thermo"]));
    assert_eq!(fresh["rules"][1]["clues"][1], json!({"text": "5 in r2c3 r3c3", "cells": [6, 10]}));
    assert!(fresh["drawing"]["svg"].as_str().unwrap().contains(">5</text>"));

    let server = Server::start("");
    assert_eq!(server.act(&fresh, "mark-all")["cells"][13]["marks"], json!([1, 2]));
    let broken = server.act(&server.act(&fresh, "r4c2=2"), "r4c4=3");
    let breach = json!({"text": "the thermometer from r4c2 is broken at r4c2 and r4c4", "cells": [13, 15]});
    assert_eq!((&broken["breaches"], flagged(&broken, "clash")), (&json!([breach]), vec![13, 15]));
}

#[test]
fn a_bad_request_gets_a_clear_refusal() {
    let server = Server::start("p.txt");
    let game = server.get("/api/chosen").json();
    for (route, body, text) in [
        ("new", json!({"size": 7, "difficulty": "easy"}), "prime"),
        ("new", json!({"size": 9, "difficulty": "mild"}), "one of easy"),
        ("new", json!({"size": 4, "difficulty": "extreme"}), "4x4"),
        ("new", json!({"size": 4, "difficulty": "easy", "rules": ["anti-king"]}), "anti-king"),
        ("new", json!({"size": 9, "difficulty": "easy", "rules": ["chaos"]}), "unknown rule"),
        ("new", json!({"size": -1}), "expected either"),
        ("new", json!({"text": MULTIPLE}), "the puzzle has more than one solution"),
        ("new", json!({"text": " "}), "no text"),
        ("new", json!({"text": "hello"}), "no puzzle"),
        ("new", json!({"text": UNIQUE[1..]}), "80 cells"),
        ("play", json!({"game": game, "action": "r1c3=1"}), "r1c3 is a given"),
        ("play", json!({"game": game, "action": "r1c10=1"}), "no move"),
        ("play", json!({"game": "gridmill-game 9"}), "version"),
        ("hint", json!({}), "missing field `game`"),
    ] {
        server.post(route, body).is_refusal(422, text);
    }
    server.post("play", "{").is_refusal(400, "JSON");
    server.post("new", " ".repeat((512 << 10) + 1)).is_refusal(413, "limit");
    server
        .send("POST /api/new", &format!("Host: {}\r\n", server.host), "{}")
        .is_refusal(415, "application/json");
    server.get("/api/play").is_refusal(405, "method");
}

#[test]
fn only_its_own_page_is_answered() {
    let server = Server::start("");
    let (host, local) = (&server.host, server.host.replace("127.0.0.1", "localhost"));
    assert_eq!(server.send("GET /", &format!("Host: {local}\r\nOrigin: http://{local}\r\n"), "").status, 200);
    for other in [&server.host.replace("127.0.0.1", "example.test"), "127.0.0.1", ""] {
        server.send("GET /", &format!("Host: {other}\r\n"), "").is_refusal(403, "Host");
    }
    for other in ["http://example.test", "http://127.0.0.1:1", "null"] {
        server
            .send("POST /api/new", &format!("Host: {host}\r\nOrigin: {other}\r\n"), "")
            .is_refusal(403, "Origin");
    }
}

#[test]
fn every_file_of_the_page_is_served_and_nothing_else() {
    let server = Server::start("");
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/cli/gui/page")).unwrap() {
        let file = file.unwrap();
        let reply = server.get(&format!("/{}", file.file_name().display()).replace("index.html", ""));
        assert_eq!(reply.body, std::fs::read_to_string(file.path()).unwrap());
        assert!(reply.head.contains("content-security-policy: default-src 'none'"));
    }
    for path in ["/p.txt", "/../api.rs", "/api"] {
        server.get(path).is_refusal(404, "no such page");
    }
}

#[test]
fn a_refusal_is_in_a_players_words() {
    assert_eq!(Server::start("").post("new", json!({"text": NONE})).body, "the puzzle has no solution");
}

#[test]
fn a_hint_has_only_the_steps_that_its_move_needs() {
    let server = Server::start("");
    let text = "......15...1...7....72.4.9....8...4..2..9...8...4.2.13.8.9..6...16.........3.5...";
    let mut view = server.post("new", json!({"text": text})).json();
    let hint = |view: &Value| server.post("hint", json!({"game": view["game"]})).json();
    for _ in 36..text.matches('.').count() {
        view = server.act(&view, hint(&view)["action"].as_str().unwrap());
    }
    let hint = hint(&view);
    let titles = Vec::from_iter(hint["stages"].as_array().unwrap().iter().map(|stage| &stage["title"]));
    assert_eq!(titles, ["Where to look", "Pointing", "Direct hidden triple", "The move"]);
    assert_eq!((&hint["stages"][1]["ruledOut"], &hint["brink"]), (&json!([[16, 2]]), &json!(2)));
}

const ID: &str = "0b0e4d6c-5d52-4d0b-9d0e-3f6f1f0c7a11";

#[test]
fn games_are_kept_in_a_folder_that_servers_share() {
    let first = Server::start("--games kept");
    let second = Server::start(&format!("--games {}", first.scratch.path("kept").display()));
    let (route, game) = (format!("games/{ID}"), json!({"game": "text", "times": [7]}));
    assert_eq!(
        (first.get("/api/games").json(), first.call("GET", &route, "").json()),
        (json!([]), Value::Null)
    );
    assert!(!first.scratch.path("kept").exists());

    first.call("PUT", &route, &game).json();
    let damaged = format!("kept/{}.json", ID.replace('0', "f"));
    first.scratch.write(&damaged, "{\"game\": ").write("kept/notes.json", "{}");
    assert_eq!(
        (second.get("/api/games").json(), second.call("GET", &route, "").json()),
        (json!([game]), game)
    );
    second.call("DELETE", &route, "").json();
    assert_eq!(first.get("/api/games").json(), json!([]));
    assert_eq!(first.scratch.read(&damaged), "{\"game\": ");

    for name in ["notes", "..%2Fp.txt"] {
        first.call("PUT", &format!("games/{name}"), "{}").is_refusal(404, "UUID");
    }
    first.call("PUT", &route, "{").is_refusal(400, "JSON");
    Server::start("--games p.txt").call("PUT", &route, "{}").is_refusal(500, "cannot keep games in p.txt");
}

#[test]
#[cfg(unix)]
fn by_default_that_is_in_the_state_directory() {
    let server = Server::start("");
    server.call("PUT", &format!("games/{ID}"), "{}").json();
    assert_eq!(server.scratch.read(&format!("home/.local/state/gridmill/games/{ID}.json")), "{}\n");
}

#[test]
fn a_port_in_use_is_an_error_only_if_it_was_asked_for() {
    let (server, other) = (Server::start(""), Server::start(""));
    assert_ne!(server.host, other.host);
    let port = server.host.rsplit(':').next().unwrap();
    Scratch::new().run(&format!("gui --no-open --port {port}")).exits(2).says("cannot listen on 127.0.0.1");
}
