// Lets `noughts audit bot -- ./bot` talk to a `search(cells, mark)` function.
#include <iostream>

#include "minimax.hpp"

int main() {
    std::string rows;
    char mark;
    while (std::cin >> rows >> mark) {
        std::string cells = rows.substr(0, 3) + rows.substr(4, 3) + rows.substr(8, 3);
        int index = search(cells, mark).index;
        std::cout << "abc"[index % 3] << index / 3 + 1 << std::endl;
    }
}
