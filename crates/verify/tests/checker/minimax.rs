//! Plain minimax on a board's spelling.

use std::collections::HashMap;

#[derive(Default)]
pub struct Minimax(HashMap<(Vec<u8>, usize, u8), Option<u8>>);

fn has_line(board: &[u8], k: usize, mark: u8) -> bool {
    // The slash after each row keeps a line from running over the edge.
    let stride = board.iter().position(|&symbol| symbol == b'/').unwrap() + 1;
    let is_line = |start, step| (0..k).all(|at| board.get(start + at * step) == Some(&mark));
    (0..board.len()).any(|start| [1, stride - 1, stride, stride + 1].into_iter().any(|step| is_line(start, step)))
}

fn put(board: &[u8], cell: usize, mark: u8) -> Vec<u8> {
    [&board[..cell], &[mark], &board[cell + 1..]].concat()
}

fn empty(board: &[u8]) -> impl Iterator<Item = usize> {
    (0..board.len()).filter(|&cell| board[cell] == b'.')
}

fn wins_within(board: &[u8], k: usize, mover: u8, moves: usize) -> bool {
    let other = b'X' + b'O' - mover;
    let loses = |reply: Vec<u8>| !has_line(&reply, k, other) && wins_within(&reply, k, mover, moves - 1);
    let is_won = |next: Vec<u8>| {
        has_line(&next, k, mover) || moves > 1 && empty(&next).all(|cell| loses(put(&next, cell, other)))
    };
    empty(board).any(|cell| is_won(put(board, cell, mover)))
}

impl Minimax {
    fn winner(&mut self, board: &[u8], k: usize, mover: u8) -> Option<u8> {
        let (key, other) = ((board.to_vec(), k, mover), b'X' + b'O' - mover);
        if let Some(winner) = [other, mover].into_iter().find(|&mark| has_line(board, k, mark)) {
            return Some(winner);
        } else if let Some(&winner) = self.0.get(&key) {
            return winner;
        } else if empty(board).count() > 12 {
            assert!(wins_within(board, k, mover, 3), "too large for minimax");
            return Some(mover);
        }
        let winners = empty(board).map(|cell| self.winner(&put(board, cell, mover), k, other));
        let best =
            winners.max_by_key(|winner| winner.map_or(0, |winner| if winner == mover { 1 } else { -1 })).flatten();
        *self.0.entry(key).or_insert(best)
    }

    /// Whether the result on a proof's first line is true.
    pub fn agrees(&mut self, proof: &str) -> bool {
        let words: Vec<&str> = proof.split_whitespace().take(9).collect();
        let [_, _, board, _, k, _, first, _, result] = words[..] else { panic!("no header in {proof}") };
        let (first, marks) = (first.as_bytes()[0], board.matches(['X', 'O']).count());
        let mover = if marks % 2 == 0 { first } else { b'X' + b'O' - first };
        let winner = self.winner(board.as_bytes(), k.parse().unwrap(), mover);
        match result.as_bytes() {
            b"draw" => winner.is_none(),
            [b'n', b'o', b't', b'-', side] => winner != Some(*side),
            side => winner == Some(side[0]),
        }
    }
}
