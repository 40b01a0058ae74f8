use std::collections::HashSet;

use crate::{Sandbox, endless_maze};

#[test]
fn a_key_and_its_doors_share_a_colour_only_when_asked() {
    let sandbox = Sandbox::new();
    assert!(
        !sandbox
            .pipe("ba@AB^", "show")
            .exits(0)
            .out_has(&["@ → a  1 step   l", "b → ^  5 steps  rrrrr"])
            .out
            .contains('\x1b')
    );
    let drawn = sandbox.pipe("ba@AB^", "show --color always").out;
    let colour = |symbol: &str| {
        drawn[..drawn.find(&format!("m{symbol} ")).unwrap()].rsplit(';').next().unwrap()
    };
    assert_eq!((colour("a"), colour("b")), (colour("A"), colour("B")));
    assert_ne!(colour("a"), colour("b"));
}

#[test]
fn a_case_is_picked_by_number() {
    let (sandbox, mazes) = (Sandbox::new(), "1 2 9\n@^\n1 3 2\n@.^\n");
    sandbox
        .pipe(mazes, "show")
        .exits(0)
        .out_has(&["<stdin>:1:1: 1 step"])
        .err_has(&["first of several"]);
    sandbox.pipe(mazes, "show --case 2").exits(0).out_has(&[
        "<stdin>:3:1: -1",
        "│@ → ^ │",
        "needs 2 steps",
    ]);
    sandbox.pipe(mazes, "show --case 3").exits(2).err_has(&["no case 3", "holds 2 mazes"]);
}

#[test]
fn a_second_grid_without_a_header_is_mentioned() {
    let sandbox = Sandbox::new();
    for mazes in ["@.^\n\n@*^\n", "@.^\n\n@*^"] {
        sandbox.pipe(mazes, "show").exits(0).err_has(&["first of several"]);
    }
    assert_eq!(sandbox.pipe("@.^\n\n; the end\n", "show").err, "");
}

#[test]
fn a_pipe_that_stays_open_does_not_hold_up_the_picture() {
    let (reader, mut writer) = std::io::pipe().unwrap();
    std::io::Write::write_all(&mut writer, b"@.^\n\n").unwrap();
    let sandbox = Sandbox::new();
    let output = sandbox.command("show").stdin(reader).output().unwrap();
    assert!(output.stdout.starts_with(b"<stdin>:1:1: 2 steps"), "{output:?}");
}

#[test]
fn the_picture_merges_walls_and_keeps_overlapping_legs_apart() {
    let svg = Sandbox::new()
        .pipe("a.@A^\n***.*\n***.*", "show --svg")
        .exits(0)
        .out_has(&["M0 .5m0 1h3m1 0h1m-5 1h3m1 0h1", "@ → a, 2 steps", "a → ^, 4 steps"])
        .out_has(&[r#"d="M2.39,0.39 h-2""#, r#"d="M0.61,0.61 h4""#, "rotate(180)", "rotate(0)"])
        .out;
    for paint in svg.split(" fill=\"").skip(1).chain(svg.split(" stroke=\"").skip(1)) {
        assert!(paint.starts_with("none") || paint.find(['#', '"']) == Some(0), "{paint}");
    }
}

#[test]
fn one_leg_or_none_is_drawn_on_request() {
    let (sandbox, maze) = (Sandbox::new(), "a..@.A^");
    let drawn = sandbox.pipe(maze, "show --leg 1").exits(0).out;
    assert!(drawn.contains("│a ← ← @   A ^ │") && drawn.ends_with("1. @ → a  3 steps  lll\n"));
    let svg = sandbox.pipe(maze, "show --svg --leg 2").exits(0).out_has(&["a → ^"]).out;
    assert!(!svg.contains("@ → a"), "{svg}");
    sandbox.pipe(maze, "show --leg 3").exits(2).err_has(&["no leg 3", "has 2 legs"]);
    for (maze, goal) in [("@*^", "exit"), ("@.^", "keys")] {
        sandbox
            .pipe(maze, &format!("show --leg 1 --goal {goal}"))
            .exits(2)
            .err_has(&["no moves to draw"]);
    }

    assert_eq!(sandbox.pipe("@A^", "show --plain").out, "┌──────┐\n│@ A ^ │\n└──────┘\n");
    let svg = sandbox.pipe(&endless_maze(), "show --svg --plain").exits(0).out;
    assert!(!svg.contains("step") && !svg.contains("route"), "{svg}");
}

#[test]
fn a_large_picture_labels_every_letter_and_keeps_its_paths_short() {
    let sandbox = Sandbox::new();
    let maze = sandbox.run("gen --seed 1 --kind crowded --size 300x300 --keys 4").out;
    let svg = sandbox.pipe(&maze, "show --svg").exits(0).out;
    for symbol in maze.bytes().filter(|&symbol| symbol >= b'@').collect::<HashSet<_>>() {
        assert!(svg.contains(&format!("href=\"#tile{symbol}\"")), "{}", char::from(symbol));
    }
    assert!(svg.len() < 600_000 && svg.lines().all(|line| line.len() < 20_000));
}

#[test]
fn a_picture_past_the_limits_is_refused() {
    let sandbox = Sandbox::new();
    let maze = |rows: usize, cols: usize| {
        format!(
            "@^{}{}",
            &".".repeat(cols)[2..],
            format!("\n{}", ".".repeat(cols)).repeat(rows - 1)
        )
    };
    sandbox.pipe(&maze(256, 4096), "show --svg").exits(0);
    for too_large in [maze(1025, 1024), maze(1, 4097)] {
        let run =
            sandbox.pipe(&too_large, "show --svg").exits(2).err_has(&["too large", "less -S"]);
        assert_eq!(run.out, "");
    }
}

#[test]
fn no_shading_is_explained_where_the_route_is_only_too_long() {
    for picture in ["", "--svg"] {
        let run = Sandbox::new().pipe("1 3 0\n@.^", &format!("show --goal keys {picture}"));
        assert!(!run.exits(0).out.contains("can be reached"));
    }
}

#[test]
fn markers_in_a_thin_maze_do_not_cover_each_other() {
    let keys = String::from_iter('a'..='r');
    let maze = format!("@{keys}{}{}^", ".".repeat(300), keys.to_uppercase());
    let picture = Sandbox::new().pipe(&maze, "show --svg --plain").exits(0).out;
    let markers = picture.lines().filter(|line| line.starts_with("<use href=\"#tile"));
    let left = |line: &str| line.split(" x=\"").nth(1)?.split('"').next()?.parse::<u32>().ok();
    let mut places = Vec::from_iter(markers.filter_map(left));
    places.sort();
    assert_eq!(places.len(), 38);
    assert!(places.windows(2).all(|pair| pair[1] - pair[0] >= 24), "{places:?}");
}

#[test]
fn the_picture_in_the_readme_is_current() {
    let root = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    let [maze, picture] = ["testdata/cellar.in", "docs/cellar.svg"]
        .map(|path| std::fs::read_to_string(root.join(path)).unwrap());
    assert_eq!(Sandbox::new().pipe(&maze, "show --svg").out, picture);
}
