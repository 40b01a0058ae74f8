//! Help, mistakes on the command line, and completions.

use crate::Sandbox;

#[test]
fn help_version_and_completions() {
    let sandbox = Sandbox::new();
    for command in ["", "solve", "show", "lint", "test", "gen", "validate", "stress", "completions"]
    {
        sandbox.run(&format!("{command} --help")).exits(0).out_has(&["Example"]);
    }
    sandbox.run("--version").exits(0).out_has(&["maze ", env!("CARGO_PKG_VERSION")]);
    sandbox.run("completions bash").exits(0).out_has(&["--goal", "stress"]);
}

#[test]
fn a_bad_option_is_told_what_would_do() {
    let sandbox = Sandbox::new();
    sandbox.run("--goal keys show level.in").exits(2).err_has(&["put the command first"]);
    sandbox.run("--memory lots").exits(2).err_has(&["512M"]);
    sandbox.run("--format leetcode864 --goal exit").exits(2).err_has(&["has no exits"]);
}

#[test]
fn a_mistyped_command_is_told_the_nearest() {
    let sandbox = Sandbox::new();
    for arguments in ["stres", "stres -- ./solution", "stres --seed 1 -- ./solution"] {
        sandbox.run(arguments).exits(2).err_has(&["did you mean `maze stress`?"]);
    }
    sandbox.run("stress.in").exits(2).err_has(&["cannot read stress.in"]);
    sandbox.write("stres", "@^\n").run("stres").exits(0).out_has(&["1"]);
}

#[test]
fn usage_errors_spell_out_escape_sequences() {
    for arguments in ["show a b\x1b[2J", "show --\x1b[2J", "--goal \x1b[2J", "--jobs \x1b[2J"] {
        let errors = Sandbox::new().command(arguments).env("CLICOLOR_FORCE", "1").output().unwrap();
        let errors = String::from_utf8(errors.stderr).unwrap();
        assert!(!errors.contains("\x1b[2J") && errors.contains(r"\u{1b}[2J"), "{errors:?}");
    }
}

/// The patches rely on lines of clap's scripts, which a new release could change.
#[test]
fn the_scripts_of_zsh_and_fish_are_patched() {
    let sandbox = Sandbox::new();
    sandbox.run("completions zsh").out_has(&[
        "names=(solve show",
        "\n'*:files",
        "case $line[2] in",
        "leetcode864; _files",
    ]);
    sandbox.run("completions fish").out_has(&[
        "and contains -- \"$argv[1]\" solve show",
        "stress completions\" -f -a \"show\"",
        "-r -F -a \"hdu1429",
        "function __fish_maze_using_subcommand\n",
        "completions' -f -a 'bash ",
    ]);
}
