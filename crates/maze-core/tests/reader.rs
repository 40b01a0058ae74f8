//! What the reader promises beyond the files in `testdata/`.

use std::assert_matches;
use std::io::{self, Read};

use maze_core::{Case, Field, Format, Goal, MazeError, Position, Problem, ReadError, Reader};

fn problem(input: impl Read, format: &Format) -> (String, Problem, Vec<&'static str>) {
    match Reader::new(input, format).find_map(Result::err) {
        Some(ReadError::Syntax(error)) => (
            error.place.to_string(),
            error.problem,
            error.lookalikes.iter().map(|format| format.name()).collect(),
        ),
        other => panic!("{other:?}"),
    }
}

/// Repeats some text for ever.
struct Endless(std::iter::Cycle<std::str::Bytes<'static>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(buffer.iter_mut().zip(&mut self.0).map(|(slot, byte)| *slot = byte).count())
    }
}

#[test]
fn endless_input_is_refused() {
    let endless = |text: &'static str| problem(Endless(text.bytes().cycle()), Format::HDU1429);
    assert_eq!(problem(io::repeat(b'.'), Format::HDU1429).1, Problem::LongLine);
    assert_eq!(endless("junk and more\n").1, Problem::SecondTitle);
    assert_eq!(endless("..\n"), ("1048577:1".into(), Problem::Maze(MazeError::TooLarge), vec![]));
}

#[test]
fn a_line_may_have_16_mebibytes_and_no_more() {
    let with_comment = |len| io::repeat(b';').take(len).chain("\n@^".as_bytes());
    assert_eq!(Reader::new(with_comment(16 << 20), Format::HDU1429).flatten().count(), 1);
    assert_eq!(problem(with_comment((16 << 20) + 1), Format::HDU1429).1, Problem::LongLine);
}

#[test]
fn the_largest_sizes_are_believed_only_as_rows_arrive() {
    for (header, expected) in [("16384 16384 9\n", 16384), ("1048576 256 9\n", 1 << 20)] {
        assert_eq!(
            problem(header.as_bytes(), Format::HDU1429).1,
            Problem::MissingRows { found: 0, expected }
        );
    }
}

#[test]
fn a_case_is_yielded_without_reading_past_its_last_row() {
    struct Stalled;
    impl Read for Stalled {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::TimedOut.into())
        }
    }
    for text in ["1 2 9\n@^\n", "1 2 9\r@^\r", "@^\n\n"] {
        let mut reader = Reader::new(text.as_bytes().chain(Stalled), Format::HDU1429);
        assert_eq!(reader.next().unwrap().unwrap().maze.to_string(), "@^\n");
        assert!(reader.next_buffered().is_none());
        assert_matches!(reader.next(), Some(Err(ReadError::Io(_))));
        assert!(reader.next().is_none());
    }
}

#[test]
fn cells_know_their_place_in_the_text() {
    for (text, places) in [
        ("2 3 9\n@..\n..^", ["1:1", "2:1", "2:3", "3:3"]),
        ("\n  2 3 9\n  @ . .\n\n; aside\n\t.\t.  ^", ["2:3", "3:3", "3:7", "6:7"]),
        ("2 3 9 @.. ..^", ["1:1", "1:7", "1:9", "1:13"]),
        ("Crypt 1\n＠．．\n。.^", ["2:1", "2:1", "2:3", "3:3"]),
    ] {
        let case: Case = text.parse().unwrap();
        let cells = [(0, 0), (0, 2), (1, 2)]
            .map(|(row, col)| case.place_of(Position { row, col }).unwrap());
        assert_eq!(
            [case.place(), cells[0], cells[1], cells[2]].map(|place| place.to_string()),
            places,
            "{text}"
        );
        assert_eq!(case.place_of(Position::new(2, 0)), None);
    }
}

#[test]
fn another_judges_file_is_recognised_but_never_guessed() {
    for (text, format, lookalikes) in [
        ("1 3\n*.X\n", Format::HDU1429, vec!["keytask"]),
        ("1 3\n0.1\n", Format::HDU1429, vec!["boj1194"]),
        ("1 3\n213\n", Format::HDU1429, vec!["nowcoder"]),
        ("2 3\n###\n*.X\n", Format::HDU1429, vec!["keytask"]),
        ("2 3\n...\n@.^\n", Format::HDU1429, vec![]),
        ("1 3\n*.X\n1 3\n0.1\n", Format::HDU1429, vec![]),
        ("[\"@a\"]\n", Format::HDU1429, vec!["leetcode864"]),
        ("1 3\n0.1\n", Format::KEYTASK, vec!["boj1194"]),
        ("1 2 9\n@^\n", Format::KEYTASK, vec!["hdu1429"]),
        ("#@^\n", Format::BOJ1194, vec!["hdu1429"]),
        ("#@a\n", Format::BOJ1194, vec![]),
        ("1 2 9\n@^\n", Format::LEETCODE864, vec!["hdu1429"]),
        ("1 2 9\n@?\n", Format::HDU1429, vec![]),
    ] {
        assert_eq!(problem(text.as_bytes(), format).2, lookalikes, "{text}");
    }
}

#[test]
fn a_line_that_could_be_a_row_of_its_grid_is_refused() {
    for (text, format, place, expected) in [
        ("█.a.█\n@.A.^\n", Format::HDU1429, "1:1", Problem::TitleLikeRow),
        ("a.b c.d\n@.A...^\n", Format::HDU1429, "1:1", Problem::TitleLikeRow),
        ("a bc\n; aside\n@A^\n", Format::HDU1429, "1:1", Problem::TitleLikeRow),
        ("Level 1...\n@*^\n", Format::HDU1429, "1:1", Problem::TitleLikeRow),
        ("a.... // top row\n@A..^\n", Format::HDU1429, "1:1", Problem::TitleLikeRow),
        ("a....#top row\n@A..^\n", Format::HDU1429, "1:1", Problem::TitleLikeRow),
        ("a*b (row 1)\n@A^\n", Format::HDU1429, "1:1", Problem::TitleLikeRow),
        ("a\u{1f5dd}\u{fe0f}b\n@A^\n", Format::HDU1429, "1:1", Problem::TitleLikeRow),
        ("['@.a',\n;'b..',\n'...']", Format::LEETCODE864, "2:1", Problem::CommentOrRow),
        ("['@.a',\n;'b..', // two\n'...']", Format::LEETCODE864, "2:1", Problem::CommentOrRow),
        ("@..\n;*.\n^..\n", Format::HDU1429, "2:1", Problem::CommentOrRow),
        ("; one\n ;...\n; two\n @*^\n", Format::HDU1429, "2:2", Problem::CommentOrRow),
        ("@*^\n; aside...\n", Format::HDU1429, "2:1", Problem::CommentOrRow),
        ("1 3\n*.X\nbyX\n1 3\n*.X\n", Format::KEYTASK, "3:1", Problem::TitleOrExtraRow),
        ("1 3\n* . X\nb y X\n1 3\n*.X\n", Format::KEYTASK, "3:1", Problem::TitleOrExtraRow),
        ("1 3 *.X byX byX\n1 3 *.X\n", Format::KEYTASK, "1:9", Problem::TitleOrExtraRow),
        ("1 3\n213\n000\n000\n", Format::NOWCODER, "3:1", Problem::ExtraRow),
    ] {
        assert_eq!(problem(text.as_bytes(), format), (place.into(), expected, vec![]), "{text}");
    }
}

#[test]
fn a_first_row_in_another_encoding_is_no_title() {
    // `….` in Windows-1252, `．．．` in GBK and in Shift JIS, and `a……` in GBK.
    for text in [
        &b"\x85.\n@*.^\n"[..],
        b"\xa3\xae\xa3\xae\xa3\xae\n@*^\n",
        b"\x81D\x81D\x81D\n@*^\n",
        b"a\xa1\xad\xa1\xad\r\n@A....^\r\n",
    ] {
        assert_eq!(problem(text, Format::HDU1429), ("1:1".into(), Problem::TitleLikeRow, vec![]));
    }
    // A title in GBK, and one in Shift JIS whose full-width space ends in the byte of `@`.
    for text in [&b"\xb5\xda\xd2\xbb\xb9\xd8\n@..^\n"[..], b"\x96\xe2\x81@A\n1 2 9\n@^\n"] {
        assert_eq!(Reader::new(text, Format::HDU1429).flatten().count(), 1);
    }
}

#[test]
fn a_header_with_a_byte_of_another_encoding_is_no_title() {
    let (place, problem, _) = problem(&b"1 3 \xe9\n@.^\n"[..], Format::HDU1429);
    assert_eq!((&*place, problem), ("1:5", Problem::NotANumber));
}

#[test]
fn a_maze_of_one_line_is_no_title() {
    let columns_first =
        Format::KEYTASK.builder().header([Field::Cols, Field::Rows]).build().unwrap();
    for (text, format, place) in [
        (&b"l 5 y*Y.X\n1 2 *X\n"[..], Format::KEYTASK, "1:1"),
        ("\u{200b}1 3 0.1\n1 2 01\n".as_bytes(), Format::BOJ1194, "1:1"),
        (b"z 2 21 13\n1 2 23\n", Format::NOWCODER, "1:1"),
        (b"1\xa03 *.X\n1 2 *X\n", Format::KEYTASK, "1:1"),
        (b"x4 1 *..X\n2 1 *X\n", &columns_first, "1:1"),
        (b"\xa3\xae@\xa3\xae^\n\n@^\n", Format::HDU1429, "1:1"),
        (b"1 5 10 @\x85^\n1 2 5 @^\n", Format::HDU1429, "1:9"),
        (b"@...^\xa0\n\n@^\n", Format::HDU1429, "1:6"),
        (b"grid = [\x93@.a\x94]\n['@a']\n", Format::LEETCODE864, "1:1"),
    ] {
        assert_eq!(problem(text, format).0, place, "{}", text.escape_ascii());
    }
}

#[test]
fn other_titles_and_comments_are_passed_over() {
    let headerless = Format::HDU1429.builder().header([]).build().unwrap();
    for (text, format, mazes) in [
        ("Map 1\n\n@...^\n", Format::HDU1429, 1),
        ("Level 12 (easy)\n@...^\n", Format::HDU1429, 1),
        ("Map 2\n1 2\n15\n@^\n", Format::HDU1429, 1),
        (";...\n\n@.^\n", Format::HDU1429, 1),
        ("; Crypt\n@...^\n;aside too\n;comment\n", Format::HDU1429, 1),
        ("1 3 9\n;@*^\n@.^\n\nTwo\n1 3 9\n@.^\n", Format::HDU1429, 2),
        ("1 3\n*.X\nTwo\n1 3\n*.X\n", Format::KEYTASK, 2),
        ("Case 1 of 2\n1 2\n23\n", Format::NOWCODER, 1),
        ("March 3, 2023\n1 2\n23\n", Format::NOWCODER, 1),
        ("March 4, 2023\n1 2\n23\n", Format::NOWCODER, 1),
        ("Level 2 10\n1 2\n01\n", Format::BOJ1194, 1),
        ("Case 1: 2 x 2\n1 2 23\n", Format::NOWCODER, 1),
        ("A 10 10\n\n@.^\n", &headerless, 1),
        ("Size 10 10\n1 2\n01\n", Format::BOJ1194, 1),
        ("Test case 10\n1 2\n01\n", Format::BOJ1194, 1),
        ("['@.a', // row [0]\n]\n", Format::LEETCODE864, 1),
        ("1 2\n23\n1  2\n23\n", Format::NOWCODER, 2),
        ("[\"@.a\"]\nTags: [easy]\n[\"@.a\"]\n", Format::LEETCODE864, 2),
    ] {
        let rows = Reader::new(text.as_bytes(), format).map(|case| case.unwrap().maze.rows());
        assert_eq!(rows.collect::<Vec<_>>(), vec![1; mazes], "{text}");
    }
}

#[test]
fn json_errors_point_into_the_line() {
    for (text, place, expected) in [
        (r#"["@a", 12]"#, "1:8", Problem::NotJson),
        (r#" ["@a",,]"#, "1:8", Problem::NotJson),
        ("g = [\n'@a',\n'..'\n", "1:5", Problem::OpenArray),
        ("[\n'@a',\n'.?']", "3:3", Problem::Unknown('?')),
        (r#"["@a", "."]"#, "1:10", Problem::ShortRow { found: 1, expected: 2 }),
        (r#"["@^"]"#, "1:4", Problem::Unknown('^')),
        (r#"["@ a", "..."]"#, "1:4", Problem::Space),
        ("[]", "1:1", Problem::Maze(MazeError::Empty)),
    ] {
        assert_eq!(
            problem(text.as_bytes(), Format::LEETCODE864),
            (place.into(), expected, vec![]),
            "{text}"
        );
    }
}

#[test]
fn a_string_parses_as_exactly_one_case() {
    for text in ["", "@^\n\n@^"] {
        assert!(
            text.parse::<Case>().unwrap_err().to_string().ends_with("expected exactly one maze")
        );
    }
    assert_ne!("1 2 8\n@^".parse::<Case>().unwrap(), "1 2 9\n@^".parse::<Case>().unwrap());
}

#[test]
fn a_bad_cell_is_found_wherever_it_stands() {
    for (row, col) in (0..3).flat_map(|row| (1..40).map(move |col| (row, col))) {
        for (symbol, expected) in
            [('?', Problem::Unknown('?')), ('@', Problem::Maze(MazeError::SecondStart))]
        {
            let mut rows = [format!("@{}", ".".repeat(39)), ".".repeat(40), ".".repeat(40)];
            rows[row].replace_range(col..=col, &symbol.to_string());
            let text = format!("3 40 9\n{}\n", rows.join("\n"));
            assert_eq!(
                problem(text.as_bytes(), Format::HDU1429),
                (format!("{}:{}", row + 2, col + 1), expected, vec![])
            );
        }
    }
}

#[test]
fn errors_read_as_plain_words() {
    for (text, message) in [
        ("1, 3, 9\n＠＾", "2:3: short row: 2 of 3 cells"),
        ("2 2 9\n@^\n1, 2, 9\n@^", "1:1: missing rows: the maze has 1 of 2"),
        ("@™^", "1:2: unknown character `™` (U+2122)"),
        ("1 2 9²\n@^", "1:5: the header holds something other than a whole number"),
        ("@?^", "1:2: unknown character `?`"),
        ("@é^", "1:2: unknown character `é` (U+00E9)"),
        ("@\u{200b}^", "1:2: unknown character U+200B"),
    ] {
        assert_eq!(text.parse::<Case>().unwrap_err().to_string(), message);
    }
}

#[test]
fn answers_are_spelled_as_each_judge_expects() {
    for (format, expected) in [
        (Format::HDU1429, "12-1"),
        (Format::KEYTASK, "Escape possible in 12 steps.The poor student is trapped!"),
    ] {
        let mut text = Vec::new();
        [Some(12), None]
            .into_iter()
            .try_for_each(|steps| format.write_answer(steps, &mut text))
            .unwrap();
        assert_eq!(text, expected.as_bytes());
    }
}

#[test]
fn a_case_survives_being_printed_and_parsed() {
    for rows in ["@.^", "Crypt\n@...^", "@.a", "@*@\na.^"] {
        for (goal, limit) in
            Goal::ALL.into_iter().flat_map(|goal| [0, 9, Case::NO_LIMIT].map(|limit| (goal, limit)))
        {
            let case = Case::new(rows.parse().unwrap(), goal, limit);
            let read: Case = case.to_string().parse().unwrap();
            assert_eq!(read, case);
            assert_eq!(read.place_of(case.maze.start()), case.place_of(case.maze.start()));
        }
    }
    assert_eq!("1 2 9 @^".parse::<Case>().unwrap().to_string(), "1 2 9\n@^\n");
    assert_eq!("@^".parse::<Case>().unwrap().to_string(), "1 2 exit\n@^\n");
}

#[test]
fn a_maze_of_another_size_has_no_places_in_the_old_text() {
    let (mut case, at) = ("\n  @.^".parse::<Case>().unwrap(), Position::new(0, 1));
    case.maze.set(at, maze_core::Tile::Wall).unwrap();
    assert_eq!(case.place_of(at).unwrap().to_string(), "2:4");
    case.maze = "@.\n.^".parse().unwrap();
    assert_eq!(case.place_of(at), None);
}
