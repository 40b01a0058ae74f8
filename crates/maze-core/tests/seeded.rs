//! The fuzz targets' checks, on fixed random bytes.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, catch_unwind};

use arbitrary::{Arbitrary, Unstructured};
use maze_core::fuzzing::{
    SymmetryTrial, Trial, check_against_reference, check_reader, check_symmetries,
};
use maze_core::{Case, Maze, Tile, reference};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

fn inputs<T: for<'a> Arbitrary<'a>>(seeds: std::ops::Range<u64>) -> impl Iterator<Item = T> {
    seeds.map(|seed| {
        let mut bytes = [0; 1024];
        Pcg32::new(seed, 0).fill_bytes(&mut bytes);
        Unstructured::new(&bytes).arbitrary().unwrap()
    })
}

fn check_all<T: Debug + RefUnwindSafe>(inputs: impl Iterator<Item = T>, check: fn(&T)) {
    for input in inputs {
        assert!(catch_unwind(|| check(&input)).is_ok(), "the check failed on this file:{input:?}");
    }
}

#[test]
fn every_search_agrees_with_the_reference() {
    std::thread::scope(|scope| {
        for seeds in [0..10_000, 10_000..20_000] {
            scope.spawn(|| check_all(inputs::<Trial>(seeds), check_against_reference));
        }
    });
}

#[test]
fn large_mazes_keep_their_answer_in_disguise() {
    check_all(inputs::<SymmetryTrial>(0..60), check_symmetries);
}

#[test]
fn doors_matter_in_most_arbitrary_grids() {
    let cases = inputs::<Trial>(0..600).map(|trial| trial.case);
    let cases: Vec<_> = cases.filter(|case| case.maze.walkers() == 1).collect();
    let with_doors_as = |case: &Case, stand_in| {
        let tile = |at| {
            case.maze.get(at).filter(|tile| !matches!(tile, Tile::Door(_))).unwrap_or(stand_in)
        };
        let maze = Maze::from_fn(case.maze.rows(), case.maze.cols(), tile).unwrap();
        reference::solve(&Case::new(maze, case.goal, case.limit))
    };
    let share = |stand_in| {
        100 * cases
            .iter()
            .filter(|case| with_doors_as(case, stand_in) != reference::solve(case))
            .count()
            / cases.len()
    };
    let (opened, hindered) = (share(Tile::Wall), share(Tile::Floor));
    println!(
        "the route opens a door in {opened}% of the grids, and doors lengthen or block it in {hindered}%"
    );
    assert!(opened >= 30 && hindered >= 30, "{opened}% and {hindered}%");
}

#[test]
fn many_arbitrary_grids_have_many_letters_or_spare_keys() {
    let (mut many, mut spares) = (0, 0);
    for Trial { case, .. } in inputs(0..1000) {
        let keys = case.maze.tiles().filter(|(_, tile)| matches!(tile, Tile::Key(_)));
        let mut keys: Vec<_> = keys.map(|(_, key)| key.symbol()).collect();
        let copies = keys.len();
        keys.sort_unstable();
        keys.dedup();
        many += u32::from(keys.len() >= 8);
        spares += u32::from(keys.len() < copies);
    }
    println!("of 1000 grids, {many} have eight letters or more, and {spares} have spare keys");
    assert!(many >= 100 && spares >= 500, "{many} and {spares} of 1000");
}

#[test]
fn damaged_files_read_alike_however_they_arrive() {
    const FILES: [&str; 6] = [
        "Case 1:\r\n2 3 9\r\n@a.\r\n*A^\r\n\r\n1 34 99\r\n@................................^\r\n0 0 0\r\n",
        "2 2 5\n@.\n.^\n\n2 2 5\n@a\nA^\n",
        "1 2 3 @^ 2, 2, 7 @ . # ^\n; done\n",
        "The crypt\n#@…\nａ.A.^\n\n\u{feff}@^\n",
        "1 3\n*.X\n\n2 2\n01\n#a\n1 2\n23\n0 0\n",
        "[\"@.a\", \"#A.\"]\n[\"@\"]\n",
    ];
    const NOISE: &[u8] = b"\n\r \t@^.*#aA019,;-[\"\x1a\0\xef\xff";
    let mut rng = Pcg32::new(1, 0);
    let mut below = |bound: usize| rng.next_u32() as usize % bound;
    for round in 0..3000 {
        let mut bytes = FILES[round % FILES.len()].as_bytes().to_vec();
        for _ in 0..below(4) {
            let at = below(bytes.len());
            bytes.splice(
                at..at + below(2),
                std::iter::repeat_n(NOISE[below(NOISE.len())], below(2)),
            );
        }
        check_reader(&bytes);
    }
}
