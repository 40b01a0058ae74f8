//! The `console` examples of the README and the manual are real.

#[test]
#[cfg(unix)]
fn examples_print_what_the_docs_say() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    trycmd::TestCases::new()
        .register_bin("maze", std::path::Path::new(env!("CARGO_BIN_EXE_maze")))
        .case("README.md")
        .case("docs/*.md");
}
