//! `--walkers` and `--split`.

use crate::Sandbox;

const TWO: &str = "@A^\n***\n@.a\n";

#[test]
fn a_second_start_needs_the_flag_and_a_tenth_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.pipe(TWO, "").exits(2).err_has(&["<stdin>:3:1", "--walkers"]);
    sandbox.pipe("@@@@@@@@@^", "--walkers").exits(0).out_has(&["1\n"]);
    sandbox.pipe("@@@@@@@@@@^", "--walkers").exits(2).err_has(&["<stdin>:1:10", "9 walkers"]);
}

#[test]
fn only_several_walkers_get_digits_and_further_fields() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.pipe(TWO, "--walkers --route").out, "4 2rr1rr\n");
    assert_eq!(sandbox.pipe("@.^", "--walkers --route").out, "2 rr\n");
    assert_eq!(sandbox.pipe("@a^", "--walkers --json").out, sandbox.pipe("@a^", "--json").out);
    let starts = r#""starts":[{"row":1,"column":1},{"row":3,"column":1}]"#;
    sandbox.pipe(TWO, "--walkers --json").out_has(&[r#""walker":2"#, starts]);
    sandbox.pipe(TWO, "show --walkers").out_has(&["│@2→ a │", "walker 1: @ → ^"]);
    sandbox.pipe("@A^\n***\n@Aa", "show --walkers").out_has(&["behind its own door"]);
}

#[test]
fn a_start_is_split_only_with_floor_all_around() {
    let sandbox = Sandbox::new();
    sandbox.pipe("a...b\n..@..\nc....", "--goal keys --split").exits(0).out_has(&["3\n"]);
    sandbox
        .pipe("..a\n.@.\n...", "--goal keys --split")
        .exits(2)
        .err_has(&["<stdin>:1:3: no room"]);
    sandbox.pipe("a@.\n...", "--goal keys --split").exits(2).err_has(&["<stdin>:1:2: no room"]);
}

#[test]
fn a_valid_maze_has_room_to_split() {
    let sandbox = Sandbox::new();
    sandbox.write("f.toml", "header = []\ngoal = 'keys'\nwalkers = 'split'\n");
    sandbox.pipe("...a\n.@..\n....\n", "validate --format f.toml").exits(0);
    sandbox.pipe("@.a\n...\n", "validate --format f.toml").exits(1).out_has(&["cannot be split"]);
}

#[test]
fn the_two_flags_exclude_each_other() {
    let run = Sandbox::new().pipe("a...b\n..@..\nc....", "--goal keys --walkers --split");
    run.exits(2).err_has(&["'--walkers' cannot be used with '--split'"]);
}

#[test]
fn stress_gives_a_hint_that_it_can_follow() {
    let sandbox = Sandbox::new();
    let run = sandbox.write("a.in", TWO).run("stress --from a.in -- MAZE --walkers").exits(2);
    assert!(!run.err.contains("--walkers"), "{}", run.err);
    let setting = r#"walkers = "several""#;
    run.err_has(&["a.in:3:1", "--format FILE.toml", setting]);
    sandbox.write("f.toml", setting);
    sandbox.run("stress --from a.in --format f.toml --timeout 60 -- MAZE --walkers").exits(0);
}
