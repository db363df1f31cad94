// A console game in the style of C, which never flushes. Its arguments choose its habits.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const int LINES[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
static char board[] = "         ";
static char **habits;

static bool has(const char *habit) {
    for (char **word = habits; *word; word++)
        if (!strcmp(*word, habit)) return true;
    return false;
}

static bool won() {
    for (const int *l : LINES)
        if (board[l[0]] != ' ' && board[l[0]] == board[l[1]] && board[l[0]] == board[l[2]]) return true;
    return false;
}

static int score_after(int cell, char mark, int empty, int depth, int enough) {
    board[cell] = mark;
    int reply = won() ? -empty : empty == 1 || depth == 0 ? 0 : -99;
    bool is_open = reply == -99;
    for (int next = 0; is_open && next < 9 && reply < enough; next++) {
        if (board[next] != ' ') continue;
        int score = score_after(next, mark == 'H' ? 'C' : 'H', empty - 1, depth - 1, -reply);
        if (score > reply) reply = score;
    }
    board[cell] = ' ';
    return -reply;
}

static int choose(int empty) {
    if (empty == 9) return has("dice") ? rand() % 9 : 0;
    if (has("overwrites") && empty < 5) return strchr(board, 'H') - board;
    if (has("crashes") && empty < 3) abort();
    int best = -99, choice = 0;
    for (int cell = 0; cell < 9; cell++) {
        int score = board[cell] == ' ' ? score_after(cell, 'C', empty, has("short-sighted") ? 1 : 9, -best) : -99;
        if (score > best) best = score, choice = cell;
    }
    return choice;
}

static void draw() {
    if (has("no-board")) return;
    if (has("paints")) {
        printf("\033[2;1H   |   |\033[3;1H-----------\033[4;1H   |   |\033[5;1H-----------\033[6;1H   |   |");
        for (int cell = 0; cell < 9; cell++) printf("\033[%d;%dH%c", 2 + cell / 3 * 2, 2 + cell % 3 * 4, board[cell]);
        printf("\033[8;1H");
        return;
    }
    printf("\033[H\033[2J    1   2   3\n  +---+---+---+\n");
    for (int cell = 0; cell < 9; cell++) {
        if (cell % 3 == 0) printf("%d |", cell / 3 + 1);
        printf(" \033[1;3%dm%c\033[0m |%s", board[cell] == 'H' ? 1 : 4, board[cell], cell % 3 == 2 ? "\n  +---+---+---+\n" : "");
    }
}

static int ask() {
    for (;;) {
        int row = 0, column = 0;
        printf("Row and column: ");
        if (scanf("%d %d", &row, &column) == EOF) exit(1);
        int cell = 3 * (row - 1) + column - 1;
        if (row >= 1 && row <= 3 && column >= 1 && column <= 3 && board[cell] == ' ') return cell;
        puts("Not there.");
    }
}

int main(int, char **arguments) {
    habits = arguments;
    srand(time(NULL));
    char answer = 0;
    do {
        printf("Do you want to go first (y/n)? ");
        while (scanf(" %c", &answer) == 1 && answer != 'y' && answer != 'n') printf("y or n: ");
        memset(board, ' ', 9);
        bool is_human = has("tosses") ? getpid() % 7 < 4 : answer == 'y';
        for (int empty = 9; empty > 0 && !won(); empty--, is_human = !is_human) {
            draw();
            if (!is_human && has("sleeps")) puts("Thinking..."), sleep(1);
            int cell = is_human ? ask() : choose(empty);
            board[cell] = is_human ? 'H' : 'C';
            const char *verb = has("boasts") && empty < 6 ? "seize" : "take";
            if (!is_human && has("no-board")) printf("I %s row %d, column %d.\n", verb, cell / 3 + 1, cell % 3 + 1);
        }
        if (!has("hides-the-end")) draw();
        if (has("exits-with-result") && won()) return puts(is_human ? "I win!" : "You win!"), 2;
        printf("%s\nPlay again? ", !won() ? "A draw." : is_human ? "I win!" : "You win!");
    } while (scanf(" %c", &answer) == 1 && answer == 'y');
}
