/** A perfect player, to stand where yours will. A board is nine of 'X', 'O' or '.', along the rows. */
class Minimax {
    private static final int[][] LINES = {
        {0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6},
    };

    /** The index of a best move, or -1 if the board is full. */
    static int bestMove(char[] cells, char mark) {
        return search(cells, mark)[0];
    }

    /** A best move, and its score for the mover. Counting the empty cells makes a quick win worth more. */
    private static int[] search(char[] cells, char mark) {
        for (int[] line : LINES) {
            char first = cells[line[0]];
            if (first != '.' && first == cells[line[1]] && first == cells[line[2]]) {
                int empty = (int) new String(cells).chars().filter(cell -> cell == '.').count();
                return new int[] {-1, -(empty + 1)};
            }
        }
        int[] best = {-1, 0};
        for (int index = 0; index < 9; index++) {
            if (cells[index] != '.') continue;
            cells[index] = mark;
            int score = -search(cells, mark == 'X' ? 'O' : 'X')[1];
            cells[index] = '.';
            if (best[0] < 0 || score > best[1]) best = new int[] {index, score};
        }
        return best;
    }
}
