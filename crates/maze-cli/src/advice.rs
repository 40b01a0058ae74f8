//! What to do about an error in a file.

use maze_core::{Goal, MazeError, Mistake, Problem, SyntaxError, Tile, Walkers};

/// How to mend the text, and then any flag that would read it as it is.
pub fn for_syntax(error: &SyntaxError) -> Vec<String> {
    let SyntaxError { problem, format, lookalikes, has_other_symbols, .. } = error;
    let flags: Vec<_> = (lookalikes.iter())
        .filter(|other| other.symbol(Tile::Exit).is_some() || format.goal() != Goal::KeysThenExit)
        .map(|other| format!("`--format {}`", other.name()))
        .collect();
    let format_file = "for a grid in other symbols, give `--format FILE.toml` with their `[legend]` and any `separator`";
    let mut lines = vec![error.help()];
    match problem {
        _ if !flags.is_empty() => lines.push(format!("the input reads with {}", flags.join(" or "))),
        Problem::Maze(MazeError::SecondStart) => lines.push(
            match format.walkers() {
                Walkers::Split => "`--split` makes four walkers from one start; for these starts, use `--walkers` without it",
                _ => "or give each start a walker with `--walkers`",
            }
            .into(),
        ),
        Problem::Unknown(_) | Problem::UnknownWord | Problem::TitleLikeRow if *has_other_symbols => lines.push(format_file.into()),
        Problem::StrayText | Problem::NotJson => {}
        _ if *has_other_symbols => lines = vec![format_file.into()],
        Problem::NoExit => lines.push("or collect every key with `--goal keys`".into()),
        Problem::NoExitOrKey => lines.push(format_file.into()),
        _ => {}
    }
    lines
}

/// The valid names, if a format file has an unknown one.
pub fn for_format(mistake: &Mistake) -> Option<String> {
    let Mistake::Name(name) = mistake else { return None };
    Some(format!("the choices are {}", name.valid.join(", ")))
}
