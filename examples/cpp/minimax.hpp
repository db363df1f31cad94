// A perfect player, to stand where yours will. A board is nine of 'X', 'O' or '.', along the rows.
#pragma once

#include <algorithm>
#include <string>

struct Move {
    int index;
    int score;
};

// The score is for `mark`, who is to move. Counting the empty cells makes a quick win worth more.
inline Move search(std::string& cells, char mark) {
    static const int lines[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                    {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
    for (const auto& line : lines) {
        char first = cells[line[0]];
        if (first != '.' && first == cells[line[1]] && first == cells[line[2]]) {
            return {-1, -static_cast<int>(std::count(cells.begin(), cells.end(), '.') + 1)};
        }
    }
    Move best = {-1, 0};
    for (int index = 0; index < 9; index++) {
        if (cells[index] != '.') continue;
        cells[index] = mark;
        int score = -search(cells, mark == 'X' ? 'O' : 'X').score;
        cells[index] = '.';
        if (best.index < 0 || score > best.score) best = {index, score};
    }
    return best;
}
