//! One game, under both the terminal and the browser.
