//! Keeping other web sites away from the server, and their content out of the page.

use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types drawing";

/// Passes on a request from our own page or from no page, and refuses any other.
pub(super) async fn admit(State(port): State<u16>, request: Request, next: Next) -> Response {
    let response = match check(request.headers(), port) {
        Ok(()) => next.run(request).await,
        Err(why) => (StatusCode::FORBIDDEN, why).into_response(),
    };
    let headers =
        [(CONTENT_SECURITY_POLICY, POLICY), (X_CONTENT_TYPE_OPTIONS, "nosniff"), (CACHE_CONTROL, "no-store")];
    (headers, response).into_response()
}

fn check(headers: &HeaderMap, port: u16) -> Result<(), &'static str> {
    // A site can point its own name at 127.0.0.1, but then the browser sends that name.
    let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
    if !matches!(name, "127.0.0.1" | "localhost") || named_port.parse() != Ok(port) {
        return Err("the Host header does not name this server");
    }
    match headers.get_all(ORIGIN).iter().all(|origin| *origin == format!("http://{host}")) {
        true => Ok(()),
        false => Err("the Origin header names another site"),
    }
}
