use noughts_core::notation::{ReadError, Reader};
use noughts_core::{Mark, Position, Size};

use super::spellings::SPELLINGS;
use super::{BOARD, misread, sized, split};

#[test]
fn reads_every_spelling() {
    let faults = misread(SPELLINGS.iter().map(|&text| (text, BOARD)));
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn tells_empty_cells_from_rules_frames_and_labels() {
    let faults = misread([
        ("X--\n---\n--O", "X../.../..O"),
        ("---\n-X-\n---", ".../.X./..."),
        ("---------", ".../.../..."),
        ("- - -\n- X -\n- - -", ".../.X./..."),
        ("-|-|-\n-|X|-\n-|-|-", ".../.X./..."),
        ("_|_|_\n_|X|_\n | | ", ".../.X./..."),
        ("   |   |   \n---+---+---\n   | X |   \n---+---+---\n   |   |   ", ".../.X./..."),
        ("|   |   |   |\n|   | X |   |\n|   |   |   |", ".../.X./..."),
        ("   |   |   |   \n   | X |   |   \n   |   |   |   \n   |   |   |   ", "..../.X../..../...."),
        ("X  \n   \n  O", "X../.../..O"),
        ("   \n X \n   ", ".../.X./..."),
        ("[\"   \", \"X  \", \"   \"]", ".../X../..."),
        ("[\"X O\", \"O X\", \"X O\"]", "X.O/O.X/X.O"),
        ("0 1 2\n0 0 0\n0 1 2", ".XO/.../.XO"),
        ("0 0 0\n1 0 0\n2 0 0", ".../X../O.."),
        ("1 | 2 | 3\n4 | X | 6\n7 | 8 | 9", ".../.X./..."),
        ("1 2 3\n4 5 6\n7 8 9", ".../.../..."),
        ("000/010/000", ".../.X./..."),
        ("100 020 000", "X../.O./..."),
        ("X 2 3 4\n5 6 7 8\n9 10 O 12\n13 14 15 16", "X.../..../..O./...."),
        ("X O . .\n. . . .\n. . . .", "XO../..../...."),
        (",,\nO,X,\n,,X", ".../OX./..X"),
        ("O\tX\t\n\t\t\n\t\tX", "OX./.../..X"),
        ("O\tX\t\n\t\tX\n\t\t", "OX./..X/..."),
        (" |X|O| | \n | |X| | \n | | |O| ", ".XO../..X../...O."),
        (
            "   | X | O |   |\n---+---+---+---+---\n   |   | X |   |\n---+---+---+---+---\n   |   |   | O |",
            ".XO../..X../...O.",
        ),
        ("…/.X./…", ".../.X./..."),
        ("_ | _ | _\n---------\n_ | _ | _\n---------\n_ | _ | _", ".../.../..."),
        ("  | - | O | - | X |\n  | - | - | X | - |\n  | - | - | - | - |", ".O.X/..X./...."),
        ("  ---------\n  |   | X |\n  |   |   |\n  |   |   |\n  ---------", ".X/../.."),
        ("4x3", "..../..../...."),
        ("0001000\n00-1-1000\n0010000", "...X.../..OO.../..X...."),
        ("xo/..", "XO/.."),
    ]);
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_grid_with_a_blank_edge_is_not_taken_for_a_square() {
    for (text, board) in [
        ("X | O |   |\n  | X |   |\n  |   | O |\nX |   |   |", "XO./.X./..O/X.."),
        ("X|O| | |\n |X| | |\n | |O| |\n | | | |", "XO.../.X.../..O../....."),
        ("|  X  |\n| O   |\n|     |\n|   O |\n| X   |", ".X./O../.../..O/X.."),
        (" , , \n ,X, \n ,O, \nX, ,O", ".../.X./.O./X.O"),
        ("X, , \n ,O, \n , ,X\n , , ", "X../.O./..X/..."),
    ] {
        assert!(Reader::new().board(text).is_err(), "{text}: {:?}", Reader::new().board(text));
        assert_eq!(split(text, Reader::new()), [(1, "!".into())], "{text}");
        let reader = Reader::new().size(Some(board.parse::<Position>().unwrap().size()));
        assert_eq!(reader.board(text).unwrap().to_string(), board);
    }
    // Its rules show the width of a grid, and a spreadsheet closes no row with a separator.
    let faults = misread([
        ("X|O| |\n-+-+-+-\n |X| |\n-+-+-+-\n | |O|\n-+-+-+-\n | | |", "XO../.X../..O./...."),
        ("X,O,,\n,X,,\n,,O,\n,,,", "XO../.X../..O./...."),
    ]);
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn reads_the_points_of_a_go_board() {
    let board = format!("{}..X....../...O.....{}", "........./".repeat(2), "/.........".repeat(5));
    let rows = |draw: &dyn Fn(usize, &str) -> String| -> String {
        board.split('/').enumerate().map(|(row, cells)| draw(row + 1, cells) + "\n").collect()
    };
    let spaced = |cells: &str| cells.chars().map(String::from).collect::<Vec<_>>().join(" ");
    let drawings = [
        rows(&|_, cells| spaced(cells).replace('.', "+")),
        rows(&|_, cells| cells.replace('.', "┼").replace('X', "●").replace('O', "○")),
        "  a b c d e f g h i\n".to_owned() + &rows(&|row, cells| format!("{row} {}", spaced(cells).replace('.', "╋"))),
        rows(&|row, cells| spaced(&if row == 7 { "..+...+..".into() } else { cells.to_owned() })),
    ];
    let faults = misread(drawings.iter().map(|text| (text.as_str(), board.as_str())));
    assert!(faults.is_empty(), "{faults:#?}");

    let framed = format!("+++++++++\n+X......+\n{}+++++++++", "+.......+\n".repeat(6));
    assert!(!framed.parse::<Position>().is_ok_and(|position| position.size().width() != 7));
}

#[test]
fn refuses_with_the_cause() {
    for (text, cause) in [
        ("XO./.X/..O", "rows 1 and 2 have 3 and 2 cells"),
        ("10002", "spreadsheet"),
        ("1.2E+08", "spreadsheet"),
        ("XO..X...", "8 cells make no square board: that is 1 too few"),
        ("[1,2,0,0,1,0,0,0,2,0]", "1 too many for 3x3"),
        ("XQ./.../...", "\"Q\" is not a mark"),
        ("XO#/.../...", "\"#\" is not a mark"),
        ("XO?/.../...", "\"?\" is not a mark"),
        ("1 2 0\n0 1 0\n0 0 -1", "both \"2\" and \"-1\""),
        ("1 2 0\n0 3 0\n0 0 0", "\"3\" is not a mark"),
        ("X2./.../...", "both \"X\" and \"2\""),
        ("X0./.../...", "X../.../... or XO./.../..."),
        ("X O\nO X\nX O", "X.O/O.X/X.O or XO./OX./XO."),
        ("XO.\n.X.\n..O\n...\n.X.\n...", "one 3x6 board or 2 boards of 3x3"),
        ("0,1,2\n1,2,0\n0,1,0\n0,0,2", ".XO/XO./.X./..O or XO./.X./..O"),
        (" X | O |   ", "3 cells"),
        ("7,XO./.X./..O", "such as id,board,move"),
        (r#"{"board": "3x3", "board": "4x4"}"#, "two fields named board"),
        ("who wins this one?", "is not a board"),
        ("", "is not a board"),
        ("[[1,0,0],[0,0,0]", "no partner"),
        (r#"{"id": 1}"#, "no board"),
        (r#"{"board": "3x3", "k": "many"}"#, "k is \"many\""),
        (r#"{"board": "3x3", "first": "me"}"#, "first is \"me\""),
        (r#"{"board": "X../.../...", "to_move": "X"}"#, "O did not start"),
        (r#"["XO..X...O", "....X...."]"#, "one 9x2 board or 2 boards of 3x3"),
        ("XO.\n...\n...\n\nXO.\n...\n...", "several"),
        (&"[".repeat(17), "deeper than 16"),
        (&".".repeat(2 << 20), "over 1 MiB"),
    ] {
        let error = text.parse::<Position>().expect_err(text).to_string();
        assert!(error.contains(cause), "{text:.40}: {error}");
    }
}

#[test]
fn a_record_states_its_own_rules_but_may_not_contradict_the_reader() {
    let text = r#"{"board": "XO../..../..../....", "k": 3, "to_move": "o"}"#;
    let position = Reader::new().position(text).unwrap();
    assert_eq!((position.rules().k(), position.first()), (3, Mark::O));
    assert_eq!(Reader::new().k(Some(4)).position(text), Err(ReadError::OtherK(3, 4)));
    assert_eq!(Reader::new().first(Some(Mark::X)).position(text), Err(ReadError::OtherFirst(Mark::O)));
    assert!(matches!(sized("3x3").position(text), Err(ReadError::WrongSize(..))));
}

#[test]
fn keeps_each_mark_in_its_drawn_column() {
    let diagonal = "X../.O./..X";
    let faults = misread([
        ("---------\n| X _ _ |\n| _ O _ |\n| _ _ X |\n---------", diagonal),
        ("|X__|\n|_O_|\n|__X|", diagonal),
        ("|X  |\n| O |\n|  X|", diagonal),
        ("[X    ]\n[  O  ]\n[    X]", diagonal),
        ("X | X |   | \nO | O |   | \n  |   |   | ", "XX./OO./..."),
        ("  | X |   | \n  | O |   | \n  |   |   | ", ".X./.O./..."),
        ("X\tO\tX\t\nO\tX\tO\t\n-\t-\t-\t", "XOX/OXO/..."),
        ("X, , ,\n ,O, ,\n , , ,", "X../.O./..."),
        ("X|.|.|\n.|O|.|\n.|.|.|\n.|.|.|", "X../.O./.../..."),
        ("> X . .\n> . O .\n> . . X", diagonal),
        ("| X |   |   |\n|   | O |   |  <-- why not a3?\n|   |   | X |", diagonal),
        ("X . .   Player 1: X\n. O .   Player 2: O\n. . X  # the last move", diagonal),
        (" X |   |\n   | O |      your move\n   |   | X", diagonal),
        ("Row 1: X . .\nRow 2: . O .\nRow 3: . . X", diagonal),
        (
            "-------------\n| X | 2 | 3 |\n-------------\n| 4 | O | 6 |\n-------------\n| 7 | 8 | X |\n-------------\nPick a square [1-9]: 7",
            diagonal,
        ),
        ("Enter a move:\n9\nX . .\n. O .\n. . X\nFree cells: [2, 3, 4, 6, 7, 8]", diagonal),
        ("7X9\n4O6\n123", ".X./.O./..."),
        ("grid = [\n    [1, 0, 0],  # it's the top\n    [0, -1, 0],\n    [0, 0, 1],\n]", diagonal),
        ("(9) ['X', '', '', '', 'O', '', '', '', 'X']", diagonal),
        ("0: (3) ['X', '', '']\n1: (3) ['', 'O', '']\n2: (3) ['', '', 'X']", diagonal),
        ("new int[][]{{1,0,0},{0,2,0},{0,0,1}}", diagonal),
        ("int[][] b = new int[3][3] {\n  {1,0,0},\n  {0,2,0},\n  {0,0,1}\n};", diagonal),
        ("let b: [[i8; 3]; 3] = [[1, 0, 0], [0, -1, 0], [0, 0, 1]];", diagonal),
        ("Out[3]: array([np.int64(1), 0, 0, 0, np.int64(-1), 0, 0, 0, 1])", diagonal),
        ("matrix(c(1,2,0,0,1,0,0,0,2), nrow=3)", "X../OX./..O"),
        ("matrix(c(1,2,0,0,1,0,0,0,2,0,0,0),\n       ncol = 4)", "X.../OX../..O."),
        ("structure(c(1L, 2L, 0L, 0L, 1L, 0L, 0L, 0L, 2L), dim = c(3L, 3L))", "X../OX./..O"),
        ("cbind(c(1,2,0), c(0,1,0), c(0,0,2))", "X../OX./..O"),
        ("b <- matrix(c(1,2,0,0,1,0,0,0,2), 3, 3, byrow=TRUE)", BOARD),
        ("t(matrix(c('X','O',NA,NA,'X',NA,NA,NA,'O'), 3))", BOARD),
        ("np.matrix([[1,2,0],[0,1,0],[0,0,2]])", BOARD),
        (" O  X  O\n    X\n X", "OXO/.X./X.."),
        ("board = [\n  'X', 'O', '',\n  '', 'X', '',\n  '', '', 'O'\n]", BOARD),
        ("b = \"XO..X...O\";", BOARD),
        ("V1,V2,V3\n1,2,0\n0,1,0\n0,0,2", BOARD),
        (r#"{"board": "Now:\n  X O .\n  . X .\n  . . O\n  \nYour move, please"}"#, BOARD),
        (r#"{"state": "running", "grid": "XO./.X./..O"}"#, BOARD),
        ("Player, Score\nAnn, 3\n\nX O .\n. X .\n. . O", BOARD),
        ("[X| | ]\n[ |O| ]\n[ | |X]", diagonal),
        ("    |X |   |  |\n    |  | O |  |\n    |  |   | X|", diagonal),
        ("|X | . | .|\n|. | O | .|\n|. | . | X|", diagonal),
        ("---------\n ,  ,  , \n---------\nX,  , X, \n---------\nO,  ,  , \n---------", ".../X.X/O.."),
        ("7 x 2", "......./......."),
    ]);
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn refuses_what_only_looks_like_one_board() {
    for text in [
        "-1.000000",
        "0.0000\n1.0000\n0.0000\n0.0000",
        "X . .     X . .\n. . .     . O .\n. . .     . . .",
        "X| |     X| | \n | |      |O| \n | |      | | ",
        "X,.,.,,X,.,.\n.,.,.,,.,O,.\n.,.,.,,.,.,.",
        "[[[1,1,1],[1,0,1],[1,1,1]],[[0,0,0],[0,0,0],[0,0,0]],[[0,0,0],[0,1,0],[0,0,0]]]",
        "np.transpose([[1,2,0],[0,1,0],[0,0,2]])",
        "np.array([[1,2,0],[0,1,0],[0,0,2]]).T",
        "reshape([1 2 0 0 1 0 0 0 2], 3, 3)",
        "matrix(c(1,2,0,0,1,0,0,0,2))",
        "X . . .\n. O . .\n. . . .\n. . oops .",
        "Free cells: [1, 2, 3, 4, 5, 6, 7, 8, 9]",
    ] {
        assert!(Reader::new().board(text).is_err(), "{text}: {:?}", Reader::new().board(text));
        assert!(split(text, Reader::new()).iter().all(|(_, board)| board == "!"), "{text}");
    }
}

#[test]
fn damaged_text_never_panics() {
    let mut random = fastrand::Rng::with_seed(6);
    let noise: Vec<char> = "XO.012-_|+=/,;:\"'\\[](){}#ab \t\n\n\r\0é❌│\u{1b}".chars().collect();
    let mut read = 0;
    for _ in 0..12_000 {
        let mut text: Vec<char> = random.choice(SPELLINGS).unwrap().chars().collect();
        for _ in 0..random.usize(1..5) {
            let at = random.usize(..=text.len());
            let longest_cut = if random.bool() { 2 } else { 30 };
            let end = text.len().min(at + random.usize(..longest_cut));
            text.splice(at..end, random.choice(&noise).copied().filter(|_| random.bool()));
        }
        let text: String = text.into_iter().collect();
        let reader = Reader::new().size(random.bool().then_some(Size::CLASSIC));
        read += usize::from(reader.position(&text).is_ok());
        assert!(split(&text, reader).is_sorted_by_key(|(line, _)| *line), "{text:?}");
    }
    assert!(read > 1_000, "the damage leaves only {read} boards to read");
}
