//! The mazes of the benchmark, all from the generator with seed 1.

use std::fmt;
use std::sync::OnceLock;

use maze_core::generate::{Generator, Kind, Recipe};
use maze_core::{Case, Format, Goal, Letter, Maze, Position, Reader, Solver, Tile, Walkers};

/// How many walkers there are, and where.
#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Alone,
    /// Four walkers on one maze.
    Shared,
    /// Four mazes side by side, in each of which the doors need the keys of the one before.
    Apart,
}

pub struct Workload {
    kind: Kind,
    /// With 0, the size and the letters are left to the kind.
    side: usize,
    letters: usize,
    count: usize,
    goal: Goal,
    ground: Ground,
    batch: OnceLock<Batch>,
}

pub struct Batch {
    pub text: String,
    /// Each case with the steps of a route that has been replayed.
    pub solved: Vec<(Case, Option<u64>)>,
}

const fn exit(kind: Kind, side: usize, letters: usize, count: usize) -> Workload {
    with(Goal::Exit, Ground::Alone, kind, [side, letters, count])
}

const fn with(
    goal: Goal,
    ground: Ground,
    kind: Kind,
    [side, letters, count]: [usize; 3],
) -> Workload {
    Workload { kind, side, letters, count, goal, ground, batch: OnceLock::new() }
}

pub static WORKLOADS: [Workload; 29] = [
    exit(Kind::Tiny, 0, 0, 20_000),
    exit(Kind::Chain, 20, 10, 1000),
    exit(Kind::Labyrinth, 20, 10, 1000),
    exit(Kind::Rooms, 20, 10, 500),
    exit(Kind::Crowded, 20, 10, 200),
    exit(Kind::Field, 20, 10, 20),
    exit(Kind::Spares, 20, 10, 20),
    exit(Kind::MissingKey, 20, 10, 1000),
    exit(Kind::Labyrinth, 100, 10, 50),
    exit(Kind::Rooms, 100, 10, 20),
    exit(Kind::Field, 100, 10, 2),
    exit(Kind::Labyrinth, 1000, 10, 2),
    exit(Kind::Rooms, 1000, 10, 2),
    exit(Kind::Chain, 4096, 0, 1),
    exit(Kind::Labyrinth, 4096, 0, 1),
    exit(Kind::Field, 100, 26, 10),
    exit(Kind::Spares, 40, 26, 10),
    exit(Kind::Crowded, 100, 26, 10),
    exit(Kind::Rooms, 100, 26, 10),
    exit(Kind::Labyrinth, 4096, 26, 1),
    with(Goal::Keys, Ground::Alone, Kind::Labyrinth, [81, 26, 50]),
    with(Goal::KeysThenExit, Ground::Alone, Kind::Labyrinth, [81, 26, 50]),
    with(Goal::KeysThenStart, Ground::Alone, Kind::Labyrinth, [81, 26, 50]),
    with(Goal::Keys, Ground::Alone, Kind::Rooms, [100, 26, 10]),
    with(Goal::Keys, Ground::Apart, Kind::Labyrinth, [41, 6, 50]),
    with(Goal::Exit, Ground::Shared, Kind::Rooms, [20, 10, 50]),
    with(Goal::Keys, Ground::Shared, Kind::Field, [20, 10, 50]),
    with(Goal::KeysThenStart, Ground::Shared, Kind::Field, [20, 10, 50]),
    with(Goal::Keys, Ground::Shared, Kind::Spares, [20, 10, 20]),
];

impl Workload {
    /// The states of a plain search, if the rivals know this goal.
    pub fn states(&self) -> Option<u64> {
        let is_plain = self.goal == Goal::Exit && self.ground == Ground::Alone;
        is_plain.then_some((self.side.pow(2) as u64) << self.letters)
    }

    pub fn read(&self, text: &str) -> impl Iterator<Item = Case> {
        let reader = Reader::new(text.as_bytes(), Format::HDU1429);
        reader.with_goal(self.goal).with_walkers(Walkers::Several).map(Result::unwrap)
    }

    pub fn batch(&self) -> &Batch {
        self.batch.get_or_init(|| {
            let (mut generator, mut solver) = (Generator::new(1), Solver::new());
            let text: String = (0..self.count).map(|_| self.write_case(&mut generator)).collect();
            let solved = self.read(&text).map(|case| {
                let route = solver.route(&case).unwrap();
                let steps =
                    route.map(|route| route.replay(&case.maze, case.goal).map(|_| route.steps()));
                (case, steps.transpose().unwrap())
            });
            Batch { solved: solved.collect(), text }
        })
    }

    fn write_case(&self, generator: &mut Generator) -> String {
        let (kind, size) = (self.kind, (self.side > 0).then_some((self.side, self.side)));
        let mut generate =
            || generator.generate(Recipe { kind, size, keys: size.map(|_| self.letters) }).unwrap();
        let Case { maze, limit, .. } = generate();
        let (maze, limit) = match self.ground {
            Ground::Alone => (maze, limit),
            Ground::Shared => (with_more_walkers(&maze), limit),
            Ground::Apart => {
                (side_by_side([maze, generate().maze, generate().maze, generate().maze]), 4 * limit)
            }
        };
        format!("{} {} {limit}\n{maze}\n", maze.rows(), maze.cols())
    }
}

/// Puts three more walkers on floor that is spread evenly in reading order.
fn with_more_walkers(maze: &Maze) -> Maze {
    let floor: Vec<_> = maze.tiles().filter(|&(_, tile)| tile == Tile::Floor).collect();
    let starts = [1, 3, 5].map(|sixths| floor[floor.len() * sixths / 6].0);
    let tile = |at| if starts.contains(&at) { Tile::Start } else { maze[at] };
    Maze::from_fn_with_walkers(maze.rows(), maze.cols(), tile).unwrap()
}

fn side_by_side(mazes: [Maze; 4]) -> Maze {
    let width = mazes[0].cols() + 1;
    let letters = mazes.each_ref().map(|maze| Vec::from_iter(maze.keys().iter()));
    let tile = |Position { row, col }| {
        let (index, letters) = (col / width, &letters[col / width]);
        let renamed = |letter, index: usize| {
            let rank = letters.iter().position(|&other| other == letter).unwrap();
            Letter::new(char::from(b'a' + (index * letters.len() + rank) as u8)).unwrap()
        };
        match mazes[index].get(Position::new(row, col % width)).unwrap_or(Tile::Wall) {
            Tile::Key(letter) => Tile::Key(renamed(letter, index)),
            Tile::Door(letter) => Tile::Door(renamed(letter, index.saturating_sub(1))),
            tile => tile,
        }
    };
    Maze::from_fn_with_walkers(mazes[0].rows(), 4 * width, tile).unwrap()
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, side, letters, goal, .. } = self;
        write!(f, "{}", kind.name())?;
        if *side > 0 {
            write!(f, " {side}x{side}, {letters} keys")?;
        }
        if *goal != Goal::Exit {
            write!(f, ", goal {}", goal.name())?;
        }
        match self.ground {
            Ground::Alone => Ok(()),
            Ground::Shared => write!(f, ", four walkers"),
            Ground::Apart => write!(f, ", four such regions"),
        }
    }
}
