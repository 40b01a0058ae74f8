use crate::Desk;

#[test]
fn a_key_and_its_doors_share_a_colour_only_when_asked() {
    let desk = Desk::new();
    assert!(
        !desk
            .pipe("ba@AB^", "show")
            .exits(0)
            .out_has(&["@ → a  1 step   l", "b → ^  5 steps  rrrrr"])
            .out
            .contains('\x1b')
    );
    let drawn = desk.pipe("ba@AB^", "show --color always").out;
    let colour = |symbol: &str| {
        drawn[..drawn.find(&format!("m{symbol} ")).unwrap()].rsplit(';').next().unwrap()
    };
    assert_eq!((colour("a"), colour("b")), (colour("A"), colour("B")));
    assert_ne!(colour("a"), colour("b"));
}

#[test]
fn a_case_is_picked_by_number() {
    let (desk, mazes) = (Desk::new(), "1 2 9\n@^\n1 3 2\n@.^\n");
    desk.pipe(mazes, "show")
        .exits(0)
        .out_has(&["<stdin>:1:1: 1 step"])
        .err_has(&["first of several"]);
    desk.pipe(mazes, "show --case 2").exits(0).out_has(&[
        "<stdin>:3:1: -1",
        "│@ → ^ │",
        "needs 2 steps",
    ]);
    desk.pipe(mazes, "show --case 3").exits(2).err_has(&["no case 3", "holds 2 mazes"]);
}

#[test]
fn a_second_grid_without_a_header_is_mentioned() {
    let desk = Desk::new();
    for mazes in ["@.^\n\n@*^\n", "@.^\n\n@*^"] {
        desk.pipe(mazes, "show").exits(0).err_has(&["first of several"]);
    }
    assert_eq!(desk.pipe("@.^\n\n; the end\n", "show").err, "");
}

#[test]
fn a_pipe_that_stays_open_does_not_hold_up_the_picture() {
    let (reader, mut writer) = std::io::pipe().unwrap();
    std::io::Write::write_all(&mut writer, b"@.^\n\n").unwrap();
    let desk = Desk::new();
    let output = desk.command("show").stdin(reader).output().unwrap();
    assert!(output.stdout.starts_with(b"<stdin>:1:1: 2 steps"), "{output:?}");
}

#[test]
fn the_picture_merges_walls_and_keeps_overlapping_legs_apart() {
    let svg = Desk::new()
        .pipe("a.@A^\n***.*\n***.*", "show --svg")
        .exits(0)
        .out_has(&["M0 1h3V3H0z", "M4 1h1V3H4z", "1. @ → a, 2 steps", "2. a → ^, 4 steps"])
        .out;
    assert!(
        svg.contains(r#"d="M2.390 0.390h-2""#) && svg.contains(r#"d="M0.610 0.610h4""#),
        "{svg}"
    );
}

#[test]
fn the_picture_in_the_readme_is_current() {
    let root = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    let [maze, picture] = ["testdata/cellar.in", "docs/cellar.svg"]
        .map(|path| std::fs::read_to_string(root.join(path)).unwrap());
    assert_eq!(Desk::new().pipe(&maze, "show --svg").out, picture);
}
