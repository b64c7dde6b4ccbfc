//! Completions and manual pages.

use crate::support::*;

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            Scratch::new().run(&format!("completions {shell}")).exits(0).stdout.contains("require-unique")
        );
    }
}

#[test]
fn there_is_a_manual_page_for_each_command() {
    let scratch = Scratch::new();
    assert!(scratch.run("man").exits(0).stdout.contains(".TH gridmill 1"));
    scratch.run("man --dir pages").exits(0);
    assert!(scratch.read("pages/gridmill-generate.1").contains("symmetry"));
}
