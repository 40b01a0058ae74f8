//! Slips on the command line, and completions.

use crate::Desk;

#[test]
fn a_mistyped_command_is_told_the_nearest() {
    let desk = Desk::new();
    for arguments in ["stres", "stres -- ./solution", "stres --seed 1 -- ./solution"] {
        desk.run(arguments).exits(2).err_has(&["did you mean `maze stress`?"]);
    }
    desk.run("stress.in").exits(2).err_has(&["cannot read stress.in"]);
    desk.write("stres", "@^\n").run("stres").exits(0).out_has(&["1"]);
}

#[test]
fn usage_errors_spell_out_escape_sequences() {
    for arguments in ["show a b\x1b[2J", "show --\x1b[2J", "--goal \x1b[2J", "--jobs \x1b[2J"] {
        let errors = Desk::new().command(arguments).env("CLICOLOR_FORCE", "1").output().unwrap();
        let errors = String::from_utf8(errors.stderr).unwrap();
        assert!(!errors.contains("\x1b[2J") && errors.contains(r"\u{1b}[2J"), "{errors:?}");
    }
}

/// The patches rely on lines of clap's scripts, which a new release could change.
#[test]
fn the_scripts_of_zsh_and_fish_are_patched() {
    let desk = Desk::new();
    desk.run("completions zsh").out_has(&[
        "names=(solve show",
        "\n'*:files",
        "case $line[2] in",
        "leetcode864; _files",
    ]);
    desk.run("completions fish").out_has(&[
        "and contains -- \"$argv[1]\" solve show",
        "stress completions\" -f -a \"show\"",
        "-r -F -a \"hdu1429",
        "function __fish_maze_using_subcommand\n",
        "completions' -f -a 'bash ",
    ]);
}
